package timeline

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// noteException applies a stack trace on a line that says nothing else.
func (s *Source) noteException(e *event.Event) *instant {
	err := e.Error
	switch {
	case e.Text != "":
		s.failAfterCommit(e, e.Text)
	case e.Fatal == summary.Signal || e.Fatal != "" && !err.Place.Writer && err.Ends == "":
	case err.Ends != "" && err.Place.Step == "":
		return s.failNamed(e)
	case !err.Place.Writer:
		s.noteUnowned(e)
	case !err.Escaped:
		s.noteTrouble(e)
	case err.Place.Step != "":
		s.failAfterCommit(e, err.Place.Step)
		if err.Place.Service != "" {
			return s.reject(e, err.Place.Service)
		}
	case err.Place.Unlocking && s.hasJustLanded(e.Thread):
		s.failAfterCommit(e, summary.StepAfterCommit)
	case err.Place.Instant || err.Place.Service != "":
		return s.reject(e, err.Place.Service)
	default:
		return s.failWriter(e)
	}
	return nil
}

// hasJustLanded reports whether a writer is still within the call that completed its commit.
func (s *Source) hasJustLanded(thread string) bool {
	return s.afterCommitAt(thread, func(a *afterCommit) bool { return !a.Returned }) != nil &&
		s.owner(thread, (*instant).isDataWrite) == nil
}

// failNamed applies an exception that names the instant it ended.
func (s *Source) failNamed(e *event.Event) *instant {
	ref := summary.Ref{Time: e.Error.Ends}
	cause := s.causeOf(e)
	in := s.owner(e.Thread, func(in *instant) bool { return in.mayBe(ref) })
	if in == nil {
		earlier := s.remembered(ref)
		switch {
		case earlier == nil && ref.Time[0] == '0':
			// The metadata table's first commit, within a write.
			return s.reject(e, "")
		case earlier == nil:
			s.acquitAllOf(cause)
			s.accuseStray(cause, certain)
			s.describeStray(e.Error)
			s.sendStray(ref.Time, e.Thread)
			return nil
		case earlier.Outcome == summary.Completed:
			s.failAfterCommit(e, summary.StepAfterCommit)
			return nil
		case earlier.Outcome == summary.Failed:
			return nil
		}
		before := *earlier
		in = s.open(before.Ref, e.Thread)
		in.State, in.Bound, in.Streamed = before.State, before.Ref.Table != "", s.Stream.Flink
	}
	in.accuseByName(cause, certain)
	s.addLinks(in, e.Error)
	in.Completing = in.Completing || e.Error.Place.Completing
	if in.Suspect.is(certain) {
		s.citeLine(e)
		s.abandon(in, summary.CommitInterrupted)
	}
	return in
}

// failWriter applies an exception that left the writer from where it may or may not have an instant.
func (s *Source) failWriter(e *event.Event) *instant {
	cause := s.causeOf(e)
	in := s.onThread(e.Thread, (*instant).isDataWrite)
	if in == nil {
		in = s.sole(func(in *instant) bool {
			return in.isDataWrite() && in.Suspect.is(likely) && in.Suspect.Cause.Type == cause.Type
		})
	}
	// Outside the write client, an error is an inflight write's only if its Spark job has just failed
	// of it. Otherwise that write is an earlier one of the same thread.
	if in != nil && (in.State == summary.StateRequested && !in.Suspect.is(likely) || in.Suspect.is(likely) && in.Suspect.Cause.Type == cause.Type) {
		in.accuse(cause, certain)
		s.addLinks(in, e.Error)
		return in
	}
	s.accuseStray(cause, certain)
	s.describeStray(e.Error)
	// Up to Hudi 0.14 the instant comes before the schema check. Whether the open one moves on will tell.
	in = s.sole(func(in *instant) bool {
		return in.isDataWrite() && in.State == summary.StateRequested && !in.Suspect.is(likely)
	})
	if in != nil && (e.Thread == "" || in.Thread == "") && !s.Failures.isRetold(cause, s.Now) {
		in.accuse(cause, likely)
		s.Failures.Doubtful = true
		return nil
	}
	s.sendStray("", e.Thread)
	return nil
}
