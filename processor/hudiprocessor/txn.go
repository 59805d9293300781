package hudiprocessor

import (
	"cmp"
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/noise"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/classify"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/intake"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/logwriter"
)

// sourceTxn is one batch's work on one source, under that source's lock. It passes records to the
// source's tracker, and writes out what is kept and what the tracker makes of them.
type sourceTxn struct {
	p          *hudiProcessor
	src        *source
	classifier *classify.Classifier
	now        time.Time
	// replayable takes the lines that their sender will offer again if they are refused.
	replayable *logwriter.Builder
	// lines and summaries go to the source's outbox.
	lines, summaries logwriter.Builder

	// gotInput is set unless only time has passed.
	gotInput bool
	// skipOutbox leaves the source's outbox out of the batch.
	skipOutbox bool
	// segment is empty if the input has no offsets.
	segment string
	parsed  layout.Record
	// key is that of the last record taken, from which src.resource was made.
	key     logwriter.ResourceKey
	h2oNode string
}

func (t *sourceTxn) do(work func(*sourceTxn)) {
	defer t.containPanic()
	work(t)
}

// containPanic is deferred around work on a source, whose lines then pass through until the next start.
func (t *sourceTxn) containPanic() {
	if cause := recover(); cause != nil {
		t.p.telemetry.ProcessorHudiPanics.Add(context.Background(), 1)
		t.src.tracker.Panic(cause)
		t.src.stream, t.src.changed = nil, true
		t.writeSummaries()
	}
}

// Skip is the test that a receiver with skip_noise applies.
func (t *sourceTxn) Skip(level layout.Level, logger, message string) bool {
	return t.classifier.Skip(level, logger, message)
}

// Unrecognised warns that the source's layout is not known.
func (t *sourceTxn) Unrecognised() {
	t.p.logger.Warn("Most lines of a log have no header that is recognised, so it passes through whole. "+
		"Set `pattern` to its Log4j conversion pattern.", zap.String("source", t.src.id))
}

// Take reads a record that was not skipped, and then keeps or drops it.
func (t *sourceTxn) Take(record *layout.Record, from intake.Envelope) {
	t.classifier.Read++
	if record.Level == layout.NoLevel {
		t.classifier.Unrecognised++
	}
	t.followOrigin(record, from)
	logger := t.classifier.Filter.Logger(record.Logger)
	verdict := logger.Judge(record.Level, record.Message)
	if t.p.config.MaskSecrets {
		record.Message = t.src.tracker.Key.Hide(record.Message)
	}
	tag, lifecycle := t.track(record, logger)

	wanted := verdict == noise.Keep
	if verdict == noise.Noise {
		wanted = lifecycle || classify.NeverNoise(record) || t.src.tracker.Panicked()
	}
	switch {
	case !wanted || t.isH2OCopy(record):
		logger.CountDrop()
	case t.segment != "":
		t.p.lineWriter.Write(t.replayable.Add(t.key), record, from.Record, tag)
	default:
		t.p.lineWriter.Write(t.lines.Add(t.key), record, from.Record, tag)
	}
}

// track applies a record, unless it is a replay, and returns what it belongs to.
func (t *sourceTxn) track(record *layout.Record, logger *noise.Logger) (tag timeline.Tag, lifecycle bool) {
	defer t.containPanic()
	log := t.src.tracker
	replayed := t.segment != "" && record.Offset != intake.NoOffset && !log.Offsets.Advance(t.segment, record.Offset)
	t.src.changed = t.src.changed || !replayed
	if log.Panicked() {
		return tag, false
	}
	said := t.classifier.Reader.Read(record)
	if t.segment == "" {
		said.Offset = 0 // Only the spark_log receiver knows where a line is in its file.
	}
	if replayed {
		t.classifier.Replayed++
		return log.Peek(said), said.Lifecycle
	}
	tag = log.Apply(record, logger.IsHudi(), said, t.now)
	t.writeSummaries()
	return tag, said.Lifecycle
}

// followOrigin notes a change of whose log it is.
func (t *sourceTxn) followOrigin(record *layout.Record, from intake.Envelope) {
	log := t.src.tracker
	if record.Section != log.Section {
		t.closeTracker(summary.EndOfInput)
		log.BeginSection(record.Section)
		t.key = logwriter.ResourceKey{}
	}
	if from.Scope == t.key.From.Scope && record.Origin == t.key.Origin {
		return
	}
	t.key = logwriter.ResourceKey{From: intake.Envelope{Resource: from.Resource, Scope: from.Scope}, Origin: record.Origin, Source: log.Name()}
	t.summaries.EndResource()
	t.src.setResource(t.key.SummaryResource())
	log.File = cmp.Or(intake.Text(from.Resource.Resource().Attributes(), attribute.LogFile), intake.Text(from.Record.Attributes(), attribute.LogFile))
	t.h2oNode = intake.Text(t.src.resource, attribute.H2ONode)
}

// isH2OCopy reports whether another of the files to which H2O writes a record has given it already.
func (t *sourceTxn) isH2OCopy(record *layout.Record) bool {
	return t.h2oNode != "" && t.p.h2oCopies.Seen(t.key.Source, t.h2oNode, record.Time, record.Thread, record.Message)
}

func (t *sourceTxn) writeSummaries() {
	if made := t.src.tracker.Drain(); len(made) > 0 {
		t.src.changed = true
		t.write(&t.summaries, made)
	}
}

func (t *sourceTxn) write(to *logwriter.Builder, made []summary.Summary) {
	for i := range made {
		if err := to.AddSummary(t.src.resource, &made[i], t.src.tracker.File); err != nil {
			t.p.logger.Error("A summary is lost.", zap.String("source", t.src.id), zap.Error(err))
		}
	}
}

// idle lets time pass. A raw record first waits a moment for the rest of its stack trace.
func (t *sourceTxn) idle(passed time.Duration) {
	src := t.src
	if src.hasPendingRecord() {
		silence := src.silentFor(t.now)
		if silence < flushAfter {
			return
		}
		src.stream.Flush(t)
		src.changed = true
		if log := src.tracker; log.AppliedAt == summary.MillisOf(t.now) {
			log.AppliedAt, log.Silence = summary.MillisOf(t.now.Add(-silence)), flushAfter
		}
	}
	src.tracker.Idle(passed, t.now)
	t.writeSummaries()
}

// close ends all that the source has pending or open.
func (t *sourceTxn) close(why summary.Closure) {
	if t.src.stream != nil {
		t.src.stream.Flush(t)
	}
	t.closeTracker(why)
}

func (t *sourceTxn) closeTracker(why summary.Closure) {
	t.src.tracker.Close(why)
	t.src.changed = true
	t.writeSummaries()
}

// retire closes the source, which is forgotten as soon as it has nothing left to send.
func (t *sourceTxn) retire(why summary.Closure) {
	t.close(why)
	t.p.sources.setRetired(t.src, true)
}

// commit moves what was written to the source's outbox, and reports whether there was any.
func (t *sourceTxn) commit() (wrote bool) {
	wrote = t.lines.Used() || t.summaries.Used()
	if t.lines.Used() {
		t.src.outbox.Add(t.lines.Logs, false)
	}
	if t.summaries.Used() {
		t.src.outbox.Add(t.summaries.Logs, true)
	}
	t.lines, t.summaries = logwriter.Builder{}, logwriter.Builder{}
	return wrote
}
