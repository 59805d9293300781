package event

import (
	"strings"
	"unsafe"

	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

type compiledForm struct {
	form
	pattern template
}

// keyLength is the length of the shortest prefix, "Job ".
const keyLength = 4

// formsByKey finds the few forms that can match a message from its first bytes.
var formsByKey = func() (index [256][]*compiledForm) {
	for _, f := range allForms() {
		compiled := &compiledForm{f, compile(f.template)}
		key := keyOf(compiled.pattern.prefix)
		index[key] = append(index[key], compiled)
	}
	return index
}()

func keyOf(text string) uint8 {
	const goldenRatio = 0x9E3779B1
	word := uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16 | uint32(text[3])<<24
	return uint8(word * goldenRatio >> 24)
}

// Reader matches records against the message forms. It belongs to one goroutine at a time.
type Reader struct {
	// Mask, if not nil, hides secrets in the free text of an event. Forms are matched before it.
	Mask func(string) string
	// Rewrites are applied to table paths.
	Rewrites instant.Rewrites

	event    Event
	mentions []string
	// said is the form, if any, that filled event from saidBy.
	said   *compiledForm
	saidBy struct{ logger, message string }
}

// NewReader returns a Reader.
func NewReader() *Reader { return &Reader{} }

// Says reports whether a record below WARN, with no stack trace, says something. It does not
// allocate, and never looks at the strings after it returns.
func (r *Reader) Says(logger, message string) bool {
	f := r.match(logger, message)
	if f != nil || r.said != nil {
		r.said, r.saidBy.logger, r.saidBy.message = f, logger, message
	}
	return f != nil
}

// telling is the length of a prefix that few messages have unless they match its form.
const telling = 18

// MaySay is a quicker Says, which is also true for a few records that say nothing.
func (r *Reader) MaySay(logger, message string) bool {
	if len(message) < keyLength {
		return false
	}
	for _, f := range formsByKey[keyOf(message)] {
		if f.pattern.begins(message) {
			return len(f.pattern.prefix) >= telling && !f.dataOnly || r.Says(logger, message)
		}
	}
	return false
}

// formOf spares a record the second match if Says has just seen its very strings. An equal copy does
// not count, because the event would point into the original.
func (r *Reader) formOf(record *layout.Record) *compiledForm {
	f := r.said
	if r.said = nil; f != nil && identical(r.saidBy.message, record.Message) && identical(r.saidBy.logger, record.Logger) {
		return f
	}
	return r.match(record.Logger, record.Message)
}

func identical(a, b string) bool {
	return len(a) == len(b) && (a == "" || unsafe.StringData(a) == unsafe.StringData(b))
}

// Read returns what the record says. The event is valid until the next call.
func (r *Reader) Read(record *layout.Record) *Event {
	e := &r.event
	if f := r.formOf(record); f != nil {
		e.Kind, e.Lifecycle = f.kind, f.keep
	} else {
		r.mentions = appendMentions(r.mentions[:0], record.Message)
		*e = Event{Mentions: r.mentions}
	}
	if !record.Time.IsZero() {
		e.Time = summary.MillisOf(record.Time)
	}
	e.Thread = record.Thread
	if e.Table != "" {
		e.Table = r.Rewrites.Apply(e.Table)
	}
	if e.Kind == Nothing && record.Exception.Stacktrace != "" {
		e.Kind = Thrown
	}
	switch e.Kind {
	case JobFailed, TaskFailed, StageAborted, Trouble, Objection, Rejected, Conflict, Thrown, BatchFailed, CheckpointExpired:
		e.Error = readError(r.masked(record))
	}
	return e
}

func (r *Reader) masked(record *layout.Record) *layout.Record {
	if r.Mask == nil {
		return record
	}
	masked := *record
	masked.Message = r.Mask(record.Message)
	masked.Exception.Message, masked.Exception.Stacktrace = r.Mask(record.Exception.Message), r.Mask(record.Exception.Stacktrace)
	return &masked
}

func (r *Reader) match(logger, message string) *compiledForm {
	if len(message) < keyLength {
		return nil
	}
	for _, f := range formsByKey[keyOf(message)] {
		if !f.pattern.begins(message) || f.logger != "" && !strings.HasSuffix(logger, f.logger) {
			continue
		}
		r.event = Event{Instant: Instant{Action: f.given.action}, Metadata: f.given.metadata, Text: f.given.text, Other: f.given.other}
		if f.pattern.match(message, &r.event) && (!f.dataOnly || !r.event.Metadata) {
			return f
		}
	}
	return nil
}
