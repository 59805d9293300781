package sparklogreceiver

import (
	"context"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/noise"
)

// unanimous skips a record only if the processor of every pipeline would.
type unanimous []noise.Skipper

func (u unanimous) Ignores(level layout.Level, logger, message string) bool {
	return !slices.ContainsFunc(u, func(skipper noise.Skipper) bool { return !skipper.Ignores(level, logger, message) })
}

// Skip asks all before any counts, since a record that one keeps reaches every one.
func (u unanimous) Skip(level layout.Level, logger, message string) bool {
	if !u.Ignores(level, logger, message) {
		return false
	}
	for _, skipper := range u {
		skipper.Skip(level, logger, message)
	}
	return true
}

func (u unanimous) Flush(ctx context.Context) {
	for _, skipper := range u {
		skipper.Flush(ctx)
	}
}
