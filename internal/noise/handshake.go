// Package noise decides which log records are worth keeping.
package noise

import (
	"context"

	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
)

// Skipper is a processor's own test, "noise, and says nothing", lent to a receiver.
// It belongs to one goroutine at a time.
type Skipper interface {
	// Skip reports whether the processor would ignore and drop this record, and if so counts it.
	// The strings may be views of a read buffer, and are not retained.
	Skip(level layout.Level, logger, message string) bool
	// Ignores is Skip without the counting.
	Ignores(level layout.Level, logger, message string) bool
	// Flush publishes the counts of what was skipped.
	Flush(ctx context.Context)
}

// Offer travels in the context of a receiver's ConsumeLogs. The hudi processors that the call
// reaches answer it. With no answer, the receiver skips nothing.
type Offer struct {
	Answers []func() Skipper
}

type offerKey struct{}

// WithOffer attaches an offer.
func WithOffer(ctx context.Context, offer *Offer) context.Context {
	return context.WithValue(ctx, offerKey{}, offer)
}

// OfferIn returns the attached offer, or nil.
func OfferIn(ctx context.Context) *Offer {
	offer, _ := ctx.Value(offerKey{}).(*Offer)
	return offer
}
