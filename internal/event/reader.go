package event

import (
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/noise"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Reader matches records against the message forms. It belongs to one goroutine at a time.
type Reader struct {
	// Mask, if not nil, hides secrets in the free text of an event. Forms are matched before it.
	Mask func(string) string
	// Rewrites are applied to table paths.
	Rewrites instant.Rewrites

	event    Event
	mentions []string
	loggers  *noise.Filter
	unknown  unknownStarts
}

// NewReader returns a Reader.
func NewReader() *Reader {
	return &Reader{loggers: noise.NewRules(noise.Selector{}, noise.Selector{}).NewFilter()}
}

// Says reports whether a record below WARN, with no stack trace, may say something. It does not
// allocate, and never looks at the strings after it returns.
func (r *Reader) Says(logger, message string) bool {
	if f := r.match(logger, message); f != nil {
		return f.kind != ignored
	}
	return isTimelineLogger(logger)
}

// Knows reports whether a message has a form, be it one that says nothing.
func (r *Reader) Knows(logger, message string) bool { return r.match(logger, message) != nil }

func isTimelineLogger(logger string) bool {
	end := len(logger)
	for end > 0 && (logger[end-1] == 'V' || logger[end-1] >= '0' && logger[end-1] <= '9') {
		end--
	}
	return strings.HasSuffix(logger[:end], "ActiveTimeline")
}

// Read returns what the record says. The event is valid until the next call.
func (r *Reader) Read(record *layout.Record) *Event {
	e := &r.event
	f := r.match(record.Logger, record.Message)
	if f != nil && f.kind != ignored && r.isGenuine(f, record) {
		e.Kind, e.Lifecycle, e.Fatal, e.Habits = f.kind, f.keep, f.given.fatal, f.given.habits
		if f.given.counts != "" {
			e.Figures[0] = NamedFigure{f.given.counts, 1}
		}
	} else {
		r.mentions = appendMentions(r.mentions[:0], record.Message)
		*e = Event{Mentions: r.mentions}
		e.Kind = kindWithoutForm(record, f == nil && len(e.Mentions) > 0)
		e.Lifecycle = e.Kind == UnknownForm
	}
	if !record.Time.IsZero() {
		e.Time = summary.MillisOf(record.Time)
	}
	e.Thread, e.Offset, e.Cut = record.Thread, record.Offset, record.Cut
	if e.Kind == Nothing {
		return e
	}
	e.line, e.mask = firstLine(record.Message), r.Mask
	hasFreeText := e.Kind == SourceResumed || e.Kind == JobFinished || e.Kind == JobFailed
	if r.Mask != nil && hasFreeText {
		e.Text = r.Mask(e.Text)
	}
	if e.Table != "" {
		e.Table = r.Rewrites.Apply(e.Table)
	}
	if e.Kind == Blocked || e.Kind == CompactionBlocked {
		e.Pending = pendingIn(record.Message)
	}
	if e.Kind.hasError() {
		e.Error = readError(r.masked(record), r.loggers.Logger(record.Logger).IsHudi())
	}
	return e
}

// isGenuine tells a message from a job's own line in the same words.
func (r *Reader) isGenuine(f *compiledForm, record *layout.Record) bool {
	if record.Level != layout.NoLevel && record.Level < f.level {
		return false
	}
	return !f.kind.decides() || record.Logger == "" || r.loggers.Logger(record.Logger).IsHudi()
}

func kindWithoutForm(record *layout.Record, namesInstant bool) Kind {
	switch {
	case record.Exception.Stacktrace != "" && strings.Contains(firstLine(record.Message), " to FAILED"):
		// Flink's line for a failed task begins with the operator's name.
		return PossibleCause
	case record.Exception.Stacktrace != "" || record.Exception.Type != "":
		return Thrown
	case record.Level >= layout.Error:
		return Logged
	case namesInstant && record.Level != layout.Debug && record.Level != layout.Trace && isTimelineLogger(record.Logger) &&
		!strings.Contains(record.Message, "/.schema/"):
		return UnknownForm
	default:
		return Nothing
	}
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

// match returns the first form that the message has, and leaves its fields in r.event.
func (r *Reader) match(logger, message string) *compiledForm {
	if r.unknown.has(message) {
		return nil
	}
	candidates := knownForms.candidates(message)
	if r.unknown.learn(message, candidates) || len(candidates) == 0 {
		return nil
	}
	start := startOf(message, startLetters)
	for i := range candidates {
		f := &candidates[i]
		if start&f.startMask != f.start {
			continue
		}
		rest, begins := f.pattern.prefix.cutPrefix(message)
		if !begins || !strings.HasSuffix(logger, f.logger) {
			continue
		}
		r.event = Event{}
		r.event.Instant.Action, r.event.Text, r.event.Tool, r.event.Reason = f.given.action, f.given.text, f.given.tool, f.given.reason
		r.event.Metadata = f.given.metadata
		if !f.pattern.fill(rest, &r.event) {
			continue
		}
		if leftOut := f.dataOnly && r.event.Metadata; !leftOut {
			return f
		}
	}
	return nil
}
