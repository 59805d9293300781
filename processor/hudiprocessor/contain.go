package hudiprocessor

import (
	"context"
	"fmt"

	"go.uber.org/zap"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// contain is deferred around work on a source. After a panic the source is no longer followed, and
// its lines pass through until the next start.
func (v *visit) contain() {
	cause := recover()
	if cause == nil {
		return
	}
	src := v.src
	v.p.telemetry.ProcessorHudiPanics.Add(context.Background(), 1)
	v.p.logger.Error("Reading a log failed, which is a bug. Its lines pass through, and its instants are not followed until a restart.",
		zap.String("source", src.name()), zap.String("path", src.File), zap.Any("panic", cause), zap.Stack("stack"))
	damaged, first := src.timeline, !src.broken
	src.broken, src.timeline, src.stream = true, v.p.newTimeline(src.name()), nil
	src.timelineChanged(v.p)
	if !first {
		return
	}
	v.emitBlind(summary.Blind{Reason: summary.Panicked, Example: v.p.mask(fmt.Sprint(cause))})
	defer v.contain()
	damaged.Close(summary.EndOfInput)
	v.emitAll(damaged.Drain())
}
