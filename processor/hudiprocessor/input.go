package hudiprocessor

import (
	"go.opentelemetry.io/collector/pdata/plog"
	"go.uber.org/zap"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/noise"
	"github.com/otelcol-hudi/otelcol-hudi/internal/origin"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summarylog"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/intake"
)

// read takes a receiver's batch. If that is retried, the records without marks have been read
// before, and what came of them is in the outboxes.
func (b *batch) read(logs plog.Logs, retried bool) {
	records := b.sieve.records[:0]
	for _, resource := range logs.ResourceLogs().All() {
		attrs := resource.Resource().Attributes()
		id, segment := intake.Text(attrs, attribute.SourceID), intake.Text(attrs, attribute.SegmentID)
		for _, scope := range resource.ScopeLogs().All() {
			from := intake.Envelope{Resource: resource, Scope: scope}
			if records = b.passSummaries(from, records[:0]); len(records) == 0 {
				continue
			}
			if _, read := scope.Scope().Attributes().Get(readMark); read {
				b.filterAgain(from, records)
				continue
			}
			b.unmarked = b.unmarked || segment == ""
			switch {
			case retried && segment == "":
				b.sieve.replayed += int64(len(records))
			case id != "":
				b.feed(id, func(v *visit) { v.readParsed(from, segment, records) })
			default:
				b.readRaw(from, records)
			}
			clear(records)
		}
	}
	b.sieve.records = records
}

// passSummaries forwards the summaries in a scope, and appends its other records to rest.
func (b *batch) passSummaries(from intake.Envelope, rest []plog.LogRecord) []plog.LogRecord {
	for _, record := range from.Scope.LogRecords().All() {
		if summarylog.Is(record) {
			record.CopyTo(b.passing.add(heading{from: from}))
		} else {
			rest = append(rest, record)
		}
	}
	return rest
}

// filterAgain applies the drop setting and the masking to the lines that another processor has kept.
func (b *batch) filterAgain(from intake.Envelope, records []plog.LogRecord) {
	for _, record := range records {
		parsed := intake.Parsed(record)
		b.sieve.read++
		if logger := b.sieve.filter.Logger(parsed.Logger); logger.Judge(parsed.Level, parsed.Message) == noise.Drop {
			logger.CountDrop()
		} else {
			b.p.writeLine(b.passing.add(heading{from: from}), &parsed, record, timeline.Tag{})
		}
	}
}

// readRaw splits a scope's records into runs of one source: file_log mixes files in one batch.
func (b *batch) readRaw(from intake.Envelope, records []plog.LogRecord) {
	identifier := intake.NewIdentifier(b.p.config.SourceAttributes, from.Resource.Resource().Attributes())
	for len(records) > 0 {
		identity, end := identifier.Identify(records[0].Attributes()), 1
		for end < len(records) && identifier.Repeats(records[end].Attributes()) {
			end++
		}
		if identity.ByName {
			b.p.adviseFilePath.Do(func() {
				b.p.logger.Warn("Raw lines name their file but not its folder, so files of one name, such as stderr, are read as one log. " +
					"Set `include_file_path: true` on the file_log receiver.")
			})
		}
		if origin.IsLog(identity.Path) {
			b.feed(identity.ID, func(v *visit) { v.readRaw(from, identity.Path, records[:end]) })
		} else {
			b.sieve.discard(end)
		}
		records = records[end:]
	}
}

func (v *visit) readParsed(from intake.Envelope, segment string, records []plog.LogRecord) {
	v.segment = segment
	for _, from.Record = range records {
		v.parsed = intake.Parsed(from.Record)
		if standsOut(&v.parsed) || !v.Skip(v.parsed.Level, v.parsed.Logger, v.parsed.Message) {
			v.Take(&v.parsed, from)
		}
	}
}

func (v *visit) readRaw(from intake.Envelope, path string, records []plog.LogRecord) {
	src := v.src
	if !src.broken {
		v.do(func(*visit) { v.decode(from, path, records) })
	}
	// After a panic, the lines that came before it in this batch pass a second time.
	for i := 0; src.broken && i < len(records); i++ {
		from.Record = records[i]
		v.parsed = layout.Record{Message: from.Record.Body().AsString(), Offset: intake.NoOffset, Section: src.Section}
		v.Take(&v.parsed, from)
	}
}

func (v *visit) decode(from intake.Envelope, path string, records []plog.LogRecord) {
	src := v.src
	if src.stream == nil {
		src.stream = intake.NewStream(v.p.format, path)
	}
	v.checkOrder(records)
	stream := src.stream
	stream.Feed(v, from, records)
	for range stream.Truncated() {
		v.p.telemetry.limitReached(limitRecordSize)
	}
	src.changed(v.p)
}

// checkOrder notices a batch that a later one has overtaken, which cannot be undone here.
func (v *visit) checkOrder(records []plog.LogRecord) {
	first, last := records[0].ObservedTimestamp(), records[len(records)-1].ObservedTimestamp()
	if first != 0 && first < v.src.observed {
		v.p.adviseOrder.Do(func() {
			v.p.logger.Warn("Raw lines of a log have arrived out of order, so its traces and verdicts cannot be trusted. "+
				"Start the collector that runs file_log with --feature-gates="+orderGate+".", zap.String("source", v.src.id))
		})
	}
	v.src.observed = max(v.src.observed, last)
}
