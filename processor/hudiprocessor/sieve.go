package hudiprocessor

import (
	"context"

	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/noise"
	"github.com/otelcol-hudi/otelcol-hudi/internal/tablelayout"
)

// sieve holds the caches with which one goroutine judges and reads records. It is also the
// noise.Skipper that a receiver borrows, so that skipping early changes nothing.
type sieve struct {
	filter    *noise.Filter
	others    []*noise.Filter
	reader    *event.Reader
	telemetry *telemetry
	// records is room for the records of one scope.
	records []plog.LogRecord
	// The counts since the last Flush.
	read, unrecognised, replayed int64
}

func (p *hudiProcessor) newSieve() *sieve {
	reader := event.NewReader()
	reader.Mask, reader.Rewrites = p.mask, p.config.rewrites()
	return &sieve{filter: p.rules.NewFilter(), reader: reader, telemetry: p.telemetry}
}

// Skip reports whether a record is not wanted and says nothing, and if so counts it.
func (s *sieve) Skip(level layout.Level, logger, message string) bool {
	ignored := s.ignored(level, logger, message)
	if ignored != nil {
		ignored.CountDrop()
		s.read++
	}
	return ignored != nil
}

func (s *sieve) Ignores(level layout.Level, logger, message string) bool {
	return s.ignored(level, logger, message) != nil
}

// ignored returns the logger of a record that can be skipped, and otherwise nil.
func (s *sieve) ignored(level layout.Level, logger, message string) *noise.Logger {
	if level == layout.NoLevel || level >= layout.Warn || s.reader.Says(logger, message) {
		return nil
	}
	known := s.filter.Logger(logger)
	if known.Judge(level, message) == noise.Keep || tablelayout.Matters(logger, message) {
		return nil
	}
	for _, other := range s.others {
		if other.Logger(logger).Judge(level, message) == noise.Keep {
			return nil
		}
	}
	return known
}

// lendSieve returns a sieve for a receiver, which may feed other processors too.
func (p *hudiProcessor) lendSieve() noise.Skipper {
	lent := p.newSieve()
	lent.others = running.othersKeeping(p)
	return lent
}

// discard counts the lines of a file that is not a log.
func (s *sieve) discard(lines int) {
	for range lines {
		s.filter.Logger("").CountDrop()
		s.read++
	}
}

// Flush publishes the counts.
func (s *sieve) Flush(ctx context.Context) {
	s.filter.Flush()
	add(ctx, s.telemetry.ProcessorHudiRecordsRead, s.read)
	add(ctx, s.telemetry.ProcessorHudiRecordsUnrecognised, s.unrecognised)
	add(ctx, s.telemetry.ProcessorHudiRecordsReplayed, s.replayed)
	s.read, s.unrecognised, s.replayed = 0, 0, 0
}

// standsOut reports whether a record is never noise, whatever its logger.
func standsOut(record *layout.Record) bool {
	return record.PassThrough || record.Exception.Stacktrace != ""
}

const maxIdleSieves = 16

func (p *hudiProcessor) borrowSieve() *sieve {
	select {
	case idle := <-p.sieves:
		return idle
	default:
		return p.newSieve()
	}
}

func (p *hudiProcessor) returnSieve(s *sieve) {
	select {
	case p.sieves <- s:
	default:
	}
}
