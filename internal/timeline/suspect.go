package timeline

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// strength says what an error proves about an instant that has not moved since.
type strength int

const (
	// possible: it is the cause, should something else prove a failure.
	possible strength = iota + 1
	// likely: the instant failed, should the application stop.
	likely
	// certain: the instant failed. The verdict waits a moment for a fuller account.
	certain
)

// A suspect is the best account so far of why a write may have failed.
type suspect struct {
	Cause    summary.Cause `json:"cause"`
	Strength strength      `json:"strength"`
	// At is the time of the last line that added to it.
	At summary.Millis `json:"at"`
	// Line and Offset are that line's.
	Line   string `json:"line,omitempty"`
	Offset int64  `json:"offset,omitempty"`
}

func (u *suspect) is(least strength) bool { return u != nil && u.Strength >= least }

func (u *suspect) isDue(now summary.Millis) bool { return u.is(certain) && now-u.At >= graceWait }

// isFresh reports whether a line at this time is about the same incident.
func (u *suspect) isFresh(now summary.Millis) bool { return u != nil && now-u.At <= settleWait }

// with adds an error. One incident is logged several times, most exactly at first, so a later
// line's cause is taken only if it names another exception.
func (u *suspect) with(cause summary.Cause, level strength) *suspect {
	next := &suspect{Cause: cause, Strength: level, At: cause.Time}
	if u == nil {
		return next
	}
	if u.Strength > level && level == possible {
		return u
	}
	next.Strength = max(level, u.Strength)
	if u.isFresh(cause.Time) && (cause.Type == "" || cause.Type == u.Cause.Type) {
		next.Cause = u.Cause
	}
	return next
}

func sameError(a, b summary.Cause) bool { return a.Type == b.Type && a.Message == b.Message }

// accuse adds an error to an instant's suspect. An error alone never ends an instant of Flink.
func (in *instant) accuse(cause summary.Cause, level strength) {
	// Once it is committing, a failed Spark job may be a later write's, so an exception must confirm it.
	if in.Streamed || in.MayHaveLanded || in.isCommitting() && level == likely && !in.Facts.Conflict {
		level = possible
	}
	in.touch(cause.Time)
	in.Suspect = in.Suspect.with(cause, level)
}

// outlive forgets an error after which the instant's work has gone on.
func (in *instant) outlive(now summary.Millis) {
	if !in.Suspect.is(likely) && !in.Suspect.isFresh(now) {
		in.Suspect = nil
	}
}

// accuseByName is accuse for an error that gives the instant's time.
func (in *instant) accuseByName(cause summary.Cause, level strength) {
	in.MayHaveLanded = false
	in.accuse(cause, level)
}

// citeLine notes the line that has just added to some suspects.
func (s *Source) citeLine(e *event.Event) {
	for _, in := range s.Instants {
		if in.Suspect != nil && in.Suspect.Line == "" {
			in.Suspect.Line, in.Suspect.Offset = e.Quote(), e.Offset
		}
	}
}

// confirmSuspects is for an application that has stopped: an instant that has not moved since a
// job failed died of it, unless the job could as well have been another open instant's.
func (s *Source) confirmSuspects() {
	for _, in := range s.Instants {
		if in.Suspect.is(likely) && s.sole(in.sharesSuspect) == in {
			in.Suspect.Strength = certain
		}
	}
}

func (in *instant) sharesSuspect(other *instant) bool {
	return other.Suspect != nil && other.Suspect.Cause == in.Suspect.Cause
}

// explained clears the other instants of an error, now that one has been found to have died of it.
func (s *Source) explained(u *suspect) {
	s.Failures.tell(u)
	s.Unowned.claim(u.Cause)
	if stray := s.Failures.Stray; stray != nil && sameError(stray.Cause, u.Cause) {
		s.Failures.forgetStray()
	}
	for _, in := range s.Instants {
		if in.Suspect != nil && in.Suspect.Strength == likely && in.Suspect != u && sameError(in.Suspect.Cause, u.Cause) {
			in.Suspect = nil
		}
	}
}
