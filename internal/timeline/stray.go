package timeline

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// accuseStray adds an error to the account of a write that has no instant, or whose instant the
// log does not show.
func (s *Source) accuseStray(cause summary.Cause, level strength) {
	f := &s.Failures
	if f.Doubtful && !sameError(f.Stray.Cause, cause) {
		s.sendStray("", "")
	}
	f.Stray = f.Stray.with(cause, level)
}

// endStray reports a failure that still waits for a fuller account, because another has begun.
func (s *Source) endStray() {
	if s.Failures.Stray.is(certain) && !s.Failures.Doubtful {
		s.sendStray("", "")
	}
}

func (s *Source) describeStray(err *event.Error) {
	details := &s.Failures.Details
	details.MayHaveLanded = details.MayHaveLanded || err.Place.Completing || err.Place.Unlocking
	details.Conflict = details.Conflict || err.Conflict
	details.Links = s.linksOf(err, summary.Ref{})
}

// isRetold reports whether an error is the last reported failure, logged again by an outer caller.
func (f *failures) isRetold(cause summary.Cause, at summary.Millis) bool {
	told := f.Told
	return told != nil && told.Type == cause.Type &&
		(at-told.Time <= graceWait || told.Message == cause.Message && at-told.Time <= quietWait)
}

// sendStray reports the failure, with the instant time if its exception named one.
func (s *Source) sendStray(instantTime, thread string) {
	f := &s.Failures
	stray, details := f.Stray, f.Details
	f.forgetStray()
	if instantTime == f.ToldInstant && instantTime != "" || instantTime == "" && f.isRetold(stray.Cause, stray.At) {
		return
	}
	f.tell(stray)
	s.Unowned.claim(stray.Cause)
	f.ToldInstant = instantTime
	var hint tableHint
	if thread != "" {
		hint = s.Tables.hintFor(thread)
	}
	made := s.numberedSummary(summary.KindFailure, summary.Ref{Time: instantTime}, stray.At, hint)
	details.Cause = stray.Cause
	made.Failure = &details
	s.outbox = append(s.outbox, made)
}

func (s *Source) flushFailure(now summary.Millis) {
	f := &s.Failures
	due := f.Stray.isDue(now)
	if f.Doubtful {
		accused := func(in *instant) bool { return in.Suspect != nil && sameError(in.Suspect.Cause, f.Stray.Cause) }
		due = s.latest(accused) == nil || now-f.Stray.At >= quietWait
	}
	if due {
		s.sendStray("", "")
	}
}

func (f *failures) forgetStray() { f.Stray, f.Details, f.Doubtful = nil, summary.Failure{}, false }

func (f *failures) tell(u *suspect) {
	f.Told = &summary.Cause{Time: u.At, Type: u.Cause.Type, Message: u.Cause.Message}
}
