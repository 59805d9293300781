// Package classify says whether a record is noise, and what it tells.
package classify

import (
	"context"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/noise"
	"github.com/otelcol-hudi/otelcol-hudi/internal/tablelayout"
)

// Counts are of records, since they were last published.
type Counts struct{ Read, Unrecognised, Replayed int64 }

// Classifier belongs to one goroutine at a time. A receiver with skip_noise uses one as its
// noise.Skipper, so that it drops only what the processor would.
type Classifier struct {
	Filter *noise.Filter
	Reader *event.Reader
	// OtherFilters are those of the other processors that the receiver may feed.
	OtherFilters []*noise.Filter
	Publish      func(context.Context, Counts)
	Counts
}

// Skip reports whether a record is not wanted and says nothing, and if so counts it.
func (c *Classifier) Skip(level layout.Level, logger, message string) bool {
	ignored := c.ignored(level, logger, message)
	if ignored != nil {
		ignored.CountDrop()
		c.Read++
	}
	return ignored != nil
}

// Ignores is Skip without the counting.
func (c *Classifier) Ignores(level layout.Level, logger, message string) bool {
	return c.ignored(level, logger, message) != nil
}

// ignored returns the logger of a record that can be skipped, and otherwise nil.
func (c *Classifier) ignored(level layout.Level, logger, message string) *noise.Logger {
	if level == layout.NoLevel || level >= layout.Warn || c.Reader.Says(logger, message) {
		return nil
	}
	known := c.Filter.Logger(logger)
	if known.Judge(level, message) == noise.Keep || tablelayout.Matters(logger, message) {
		return nil
	}
	for _, other := range c.OtherFilters {
		if other.Logger(logger).Judge(level, message) == noise.Keep {
			return nil
		}
	}
	return known
}

// Discard counts the lines of a file that is not a log.
func (c *Classifier) Discard(lines int) {
	for range lines {
		c.Filter.Logger("").CountDrop()
		c.Read++
	}
}

// Flush publishes the counts.
func (c *Classifier) Flush(ctx context.Context) {
	c.Filter.Flush()
	c.Publish(ctx, c.Counts)
	c.Counts = Counts{}
}

// NeverNoise reports whether a record is kept whatever its logger.
func NeverNoise(record *layout.Record) bool {
	return record.PassThrough || record.Exception.Stacktrace != ""
}
