package hudiprocessor

import (
	"slices"

	"go.opentelemetry.io/collector/pdata/plog"
	"go.uber.org/zap"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/noise"
	"github.com/otelcol-hudi/otelcol-hudi/internal/origin"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summarylog"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/classify"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/intake"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/logwriter"
)

// input sorts the records of one receiver's batch by source, and by whether they are parsed.
type input struct {
	batch *batch
	// retried is set if its raw records have been read before. What came of them is in the outboxes.
	retried bool
	// hasNoOffsets is set by raw records, whose retry cannot be told from new input by an offset.
	hasNoOffsets bool
}

func (in *input) read(logs plog.Logs) {
	var records []plog.LogRecord
	for _, resource := range logs.ResourceLogs().All() {
		attrs := resource.Resource().Attributes()
		id, segment := intake.Text(attrs, attribute.SourceID), intake.Text(attrs, attribute.SegmentID)
		for _, scope := range resource.ScopeLogs().All() {
			from := intake.Envelope{Resource: resource, Scope: scope}
			if records = in.passSummaries(from, records[:0]); len(records) == 0 {
				continue
			}
			if _, read := scope.Scope().Attributes().Get(logwriter.ReadMark); read {
				in.filterAgain(from, records)
				continue
			}
			in.hasNoOffsets = in.hasNoOffsets || segment == ""
			switch {
			case in.retried && segment == "":
				in.batch.classifier.Replayed += int64(len(records))
			case id != "":
				in.batch.withInput(id, func(t *sourceTxn) { takeParsed(t, from, segment, records) })
			default:
				in.readRaw(from, records)
			}
		}
	}
}

// passSummaries forwards the summaries in a scope, and appends its other records to rest.
func (in *input) passSummaries(from intake.Envelope, rest []plog.LogRecord) []plog.LogRecord {
	rest = slices.Grow(rest, from.Scope.LogRecords().Len())
	for _, record := range from.Scope.LogRecords().All() {
		if summarylog.Is(record) {
			record.CopyTo(in.batch.replayable.Add(logwriter.ResourceKey{From: from}))
		} else {
			rest = append(rest, record)
		}
	}
	return rest
}

// filterAgain applies the drop setting and the masking to the lines that another processor has kept.
func (in *input) filterAgain(from intake.Envelope, records []plog.LogRecord) {
	b := in.batch
	for _, record := range records {
		parsed := intake.Parsed(record)
		b.classifier.Read++
		if logger := b.classifier.Filter.Logger(parsed.Logger); logger.Judge(parsed.Level, parsed.Message) == noise.Drop {
			logger.CountDrop()
		} else {
			b.p.lineWriter.Write(b.replayable.Add(logwriter.ResourceKey{From: from}), &parsed, record, timeline.Tag{})
		}
	}
}

// readRaw splits a scope's records into runs of one source: file_log mixes files in one batch.
func (in *input) readRaw(from intake.Envelope, records []plog.LogRecord) {
	p := in.batch.p
	identifier := intake.NewIdentifier(p.config.SourceAttributes, from.Resource.Resource().Attributes())
	for len(records) > 0 {
		identity, end := identifier.Identify(records[0].Attributes()), 1
		for end < len(records) && identifier.Repeats(records[end].Attributes()) {
			end++
		}
		if identity.ByName {
			p.adviseFilePath.Do(func() {
				p.logger.Warn("Raw lines name their file but not its folder, so files of one name, such as stderr, are read as one log. " +
					"Set `include_file_path: true` on the file_log receiver.")
			})
		}
		if origin.IsLog(identity.Path) {
			in.batch.withInput(identity.ID, func(t *sourceTxn) { takeRaw(t, from, identity.Path, records[:end]) })
		} else {
			in.batch.classifier.Discard(end)
		}
		records = records[end:]
	}
}

func takeParsed(t *sourceTxn, from intake.Envelope, segment string, records []plog.LogRecord) {
	t.segment = segment
	for _, from.Record = range records {
		t.parsed = intake.Parsed(from.Record)
		if classify.NeverNoise(&t.parsed) || !t.Skip(t.parsed.Level, t.parsed.Logger, t.parsed.Message) {
			t.Take(&t.parsed, from)
		}
	}
}

func takeRaw(t *sourceTxn, from intake.Envelope, path string, records []plog.LogRecord) {
	log := t.src.tracker
	if !log.Panicked() {
		t.do(func(*sourceTxn) { decode(t, from, path, records) })
	}
	// After a panic, the lines that came before it in this batch pass a second time.
	for i := 0; log.Panicked() && i < len(records); i++ {
		from.Record = records[i]
		t.parsed = layout.Record{Message: from.Record.Body().AsString(), Offset: intake.NoOffset, Section: log.Section}
		t.Take(&t.parsed, from)
	}
}

func decode(t *sourceTxn, from intake.Envelope, path string, records []plog.LogRecord) {
	src := t.src
	if src.stream == nil {
		src.stream = intake.NewStream(t.p.format, path)
	}
	checkOrder(t.p, src, records)
	stream := src.stream
	stream.Feed(t, from, records)
	for range stream.Truncated() {
		t.p.telemetry.limitReached(limitRecordSize)
	}
	src.changed = true
}

// checkOrder notices a batch that a later one has overtaken, which cannot be undone here.
func checkOrder(p *hudiProcessor, src *source, records []plog.LogRecord) {
	first, last := records[0].ObservedTimestamp(), records[len(records)-1].ObservedTimestamp()
	if first != 0 && first < src.observed {
		p.adviseOrder.Do(func() {
			p.logger.Warn("Raw lines of a log have arrived out of order, so its traces and verdicts cannot be trusted. "+
				"Start the collector that runs file_log with --feature-gates="+orderGate+".", zap.String("source", src.id))
		})
	}
	src.observed = max(src.observed, last)
}
