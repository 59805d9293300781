package hudiprocessor

import (
	"cmp"

	"go.uber.org/zap"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/noise"
	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/tablelayout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/intake"
)

// visit is a batch's work on one source, under that source's lock.
type visit struct {
	*batch
	src *source
	fed bool
	// withhold leaves the source's outbox out of the batch.
	withhold bool
	// segment is empty if the input has no marks.
	segment string
	parsed  layout.Record
	// heading is that of the last record taken, from which src.resource was made.
	heading heading
	h2oNode string
	// lines and summaries go to the source's outbox.
	lines, summaries sheet
}

// Skip is the test that a receiver borrows.
func (v *visit) Skip(level layout.Level, logger, message string) bool {
	return v.sieve.Skip(level, logger, message)
}

// Take reads a record that was not skipped, and then keeps or drops it.
func (v *visit) Take(record *layout.Record, from intake.Envelope) {
	v.sieve.read++
	if record.Level == layout.NoLevel {
		v.sieve.unrecognised++
	}
	v.enter(record, from)
	logger := v.sieve.filter.Logger(record.Logger)
	verdict := logger.Judge(record.Level, record.Message)
	if v.p.config.MaskSecrets {
		record.Message = v.src.Key.Hide(record.Message)
	}
	tag, lifecycle := v.read(record, logger)

	switch wanted := verdict == noise.Keep || verdict == noise.Noise && (lifecycle || standsOut(record) || v.src.broken); {
	case !wanted || v.isH2OCopy(record):
		logger.CountDrop()
	case v.segment != "":
		v.p.writeLine(v.passing.add(v.heading), record, from.Record, tag)
	default:
		v.p.writeLine(v.lines.add(v.heading), record, from.Record, tag)
	}
}

func (v *visit) do(work func(*visit)) {
	defer v.contain()
	work(v)
}

// read applies a record, unless it is a replay, and returns what it belongs to.
func (v *visit) read(record *layout.Record, logger *noise.Logger) (tag timeline.Tag, lifecycle bool) {
	defer v.contain()
	src := v.src
	replayed := v.segment != "" && record.Offset != intake.NoOffset && !src.Marks.advance(v.segment, record.Offset)
	if src.broken {
		src.changed(v.p)
		return tag, false
	}
	said := v.sieve.reader.Read(record)
	if v.segment == "" {
		said.Offset = 0 // Only the spark_log receiver knows where a line is in its file.
	}
	if replayed {
		v.sieve.replayed++
		return src.timeline.Peek(said), said.Lifecycle
	}
	tag = v.apply(record, said)
	if src.note(record, logger, said) {
		v.emitBlind(summary.Blind{Reason: summary.LevelTooHigh, Over: true})
	}
	if behind, found := src.zone.observe(record.Time, v.now); found && v.p.once == nil {
		v.p.logger.Warn("A live log's times are whole hours off this host's clock. Set `timezone` to the zone that the job logs in.",
			zap.String("source", src.name()), zap.String("path", src.File), zap.Duration("behind", behind))
	}
	return tag, said.Lifecycle
}

// Unrecognised warns that the source's layout is not known.
func (v *visit) Unrecognised() {
	v.p.logger.Warn("Most lines of a log have no header that is recognised, so it passes through whole. "+
		"Set `pattern` to its Log4j conversion pattern.", zap.String("source", v.src.id))
}

// enter follows a change of whose log it is.
func (v *visit) enter(record *layout.Record, from intake.Envelope) {
	src := v.src
	if record.Section != src.Section {
		v.endTimeline(summary.EndOfInput)
		src.progress = progress{Section: record.Section}
		src.timeline = v.p.newTimeline(src.name())
		v.heading = heading{}
	}
	if from.Scope == v.heading.from.Scope && record.Origin == v.heading.origin {
		return
	}
	v.heading = heading{from: intake.Envelope{Resource: from.Resource, Scope: from.Scope}, origin: record.Origin, source: src.name()}
	v.summaries.turn()
	src.resource = v.heading.summaryResource()
	src.File = cmp.Or(intake.Text(from.Resource.Resource().Attributes(), attribute.LogFile), intake.Text(from.Record.Attributes(), attribute.LogFile))
	v.h2oNode = intake.Text(src.resource, attribute.H2ONode)
}

func (v *visit) apply(record *layout.Record, said *event.Event) timeline.Tag {
	src := v.src
	if said.Kind == event.AppStarted && said.Time != 0 && said.Time < src.Latest {
		// Old lines have come again. This start does not show that what is open has stopped.
		src.timeline.Close(summary.EndOfInput)
		src.Latest = 0
	}
	src.Latest = max(src.Latest, said.Time)
	tag := src.timeline.Apply(said)
	src.AppliedAt, src.Silence = summary.MillisOf(v.now), 0
	src.timelineChanged(v.p)
	v.drain()
	if tablelayout.Matters(record.Logger, record.Message) {
		v.readLayout(record, said.Time)
	}
	return tag
}

func (v *visit) readLayout(record *layout.Record, at summary.Millis) {
	src := v.src
	reports, lost := src.Layouts.Read(record.Logger, v.p.mask(record.Message))
	for range lost {
		v.p.telemetry.limitReached(limitLayoutReport)
	}
	for _, report := range reports {
		src.LayoutSerial++
		// The analyzer's output has no time of its own.
		report.Source, report.Serial, report.Time = src.name(), src.LayoutSerial, cmp.Or(at, src.AppliedAt)
		v.emit(&v.summaries, &report)
	}
}

// drain takes the timeline's new summaries. It reports whether there were any.
func (v *visit) drain() bool {
	made := v.src.timeline.Drain()
	v.emitAll(made)
	return len(made) > 0
}

func (v *visit) emitAll(made []summary.Summary) {
	for i := range made {
		v.emit(&v.summaries, &made[i])
		v.explainVerdict(&made[i])
		if status, moves := reconcile.MoveOf(&made[i]); moves {
			v.emit(&v.summaries, &status)
		}
	}
}

func (v *visit) explainVerdict(s *summary.Summary) {
	if entry := v.p.logger.Check(zap.DebugLevel, "An instant has its verdict."); entry != nil && s.Evidence != nil {
		entry.Write(zap.Stringer("instant", s), zap.String("because", s.Evidence.Reason),
			zap.String("line", s.Evidence.Line), zap.String("path", v.src.File), zap.Int64("offset", s.Evidence.Offset))
	}
}

func (v *visit) emit(to *sheet, s *summary.Summary) {
	if err := to.addSummary(v.src.resource, s, v.src.File); err != nil {
		v.p.logger.Error("A summary is lost.", zap.String("source", v.src.id), zap.Error(err))
	}
}

// isH2OCopy reports whether another of the files to which H2O writes a record has given it already.
func (v *visit) isH2OCopy(record *layout.Record) bool {
	return v.h2oNode != "" && v.p.h2oCopies.Seen(v.heading.source, v.h2oNode, record.Time, record.Thread, record.Message)
}

// close ends all that the source has pending or open.
func (v *visit) close(why summary.Closure) {
	if v.src.stream != nil {
		v.src.stream.Flush(v)
	}
	v.endTimeline(why)
}

func (v *visit) endTimeline(why summary.Closure) {
	v.src.timeline.Close(why)
	v.src.timelineChanged(v.p)
	v.drain()
	v.reportBlindness()
}

// retire closes the source, which is forgotten as soon as it has nothing left to send.
func (v *visit) retire(why summary.Closure) {
	v.close(why)
	v.p.sources.setRetired(v.src, true)
}

// finish moves what the visit has written to the source's outbox.
func (v *visit) finish() {
	if v.lines.used() {
		v.src.outbox.Add(v.lines.logs, false)
	}
	if v.summaries.used() {
		v.src.outbox.Add(v.summaries.logs, true)
	}
	v.lines, v.summaries = sheet{}, sheet{}
}
