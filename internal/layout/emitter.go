package layout

import (
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/origin"
)

// emitter gives finished records their time and origin, and passes on those that are not skipped.
type emitter struct {
	zone   *time.Location
	stream Stream
	skip   func(level Level, logger, message string) bool
	// latest is a time that no line is later than.
	latest wall
	// section is the part of a dump that the records are in.
	section string

	// These four are as in Checkpoint.
	origin      *origin.Origin
	clock       clock
	recognition recognition
	consumed    [streams]int64

	counts Counts
	// emitted counts the calls of Emit.
	emitted int
	record  Record
}

func (e *emitter) emit(h *header, from *position, message string, exception *Exception) {
	if from.written.form == noTime {
		e.clock.advance(&h.time, message, e.latest)
	} else {
		e.clock.advanceWrapped(&h.time, &from.written, message)
	}
	// While the garbage collector runs, storing a pointer costs far more than comparing it.
	if learned := e.origin.Learn(h.logger, message); learned != e.origin {
		e.origin = learned
	}
	if h.node != "" {
		e.origin = e.origin.OnH2ONode(h.node)
	}
	e.consumed[from.stream] = from.last + 1
	e.counts.Records++

	passThrough := e.recognition.Balance >= passThroughBalance
	if e.skip != nil && h.level != NoLevel && exception.Stacktrace == "" && !passThrough && e.skip(h.level, h.logger, message) {
		e.counts.Skipped++
		return
	}
	e.record = Record{
		Time: e.clock.moment(e.zone), Level: h.level, Logger: own(h.logger), Thread: own(h.thread),
		Message: own(message), Offset: from.offset, LastOffset: from.last,
		Origin: e.origin, Section: e.section, Stream: from.stream.String(), JobID: own(h.job), PassThrough: passThrough, Cut: from.cut,
	}
	if *exception != (Exception{}) {
		e.record.Exception = Exception{Type: own(exception.Type), Message: own(exception.Message), Stacktrace: own(exception.Stacktrace)}
	}
	e.emitted++
	e.stream.Emit(&e.record)
}
