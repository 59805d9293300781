package timeline

// The state machine:
//
//	request ──► requested ──► inflight ──► completed   the completed file, on that table's timeline
//	                │             │
//	                └─────────────┴──────► failed      a rollback, or an error that ended it
//	                              └──────► unknown     the log ends, or is silent, without either

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// transition applies a line that names a timeline file: table, instant, action and state at once.
func (s *Source) transition(e *event.Event) *instant {
	s.ShowsFiles = true
	in := s.bind(e)
	if in != nil && e.Instant.State == summary.StateCompleted {
		s.doubtTargets(in)
	}
	switch {
	case in == nil, e.Kind == event.FileSeen:
	case e.Instant.State == summary.StateInflight:
		s.start(in, e.Thread)
	case e.Instant.State == summary.StateCompleted && in.isProvedBy(e):
		s.complete(in, e.Instant.Completion)
	case e.Instant.State == summary.StateCompleted:
		in.MayHaveLanded = true
	}
	return in
}

// isProvedBy reports whether a line with a completed file's name is whole. Before table version 8,
// "1.deltacommit" is also what a cut leaves of "1.deltacommit.inflight".
func (in *instant) isProvedBy(e *event.Event) bool {
	switch {
	case e.Instant.Completion != "", e.Instant.Action == summary.Commit, in.MayBeMarked, in.Committing != 0:
		return true
	case e.Cut || in.Ref.Action == summary.DeltaCommit:
		return false
	default:
		return in.State == summary.StateInflight
	}
}

// noteFailedRename applies Hudi's warning that a timeline file is not in place.
func (s *Source) noteFailedRename(e *event.Event) *instant {
	if e.Instant.State != summary.StateCompleted {
		s.noteUnowned(e)
		return nil
	}
	in := s.bind(e)
	if in != nil {
		in.FailedRename = new(s.causeOf(e))
		in.touch(s.Now)
	}
	return in
}

func (s *Source) start(in *instant, thread string) {
	in.moved(s.Now)
	if in.Inflight != 0 {
		return
	}
	in.State, in.Inflight, in.Thread = summary.StateInflight, s.Now, thread
	in.Facts.Waiting = in.Streamed
	s.linkToStarter(in)
	s.joinRestore(in)
}

func (s *Source) complete(in *instant, completionTime string) {
	in.moved(s.Now)
	if in.FailedRename != nil {
		s.abandon(in, summary.RenameFailed)
		return
	}
	in.State, in.Completed, in.Ref.Landed = summary.StateCompleted, s.Now, true
	if date := dateOf(completionTime); date != 0 {
		s.learnSkewFromCompletion(date)
		in.Completed = date + s.Skew
		s.notBefore(in.Completed)
	}
	in.Facts.Waiting, in.OfRestore = false, false
	s.end(in, summary.Completed)
}

func (s *Source) fail(in *instant) {
	if in.Suspect != nil {
		in.Facts.Cause = &in.Suspect.Cause
		s.explained(in.Suspect)
	}
	in.Facts.Waiting = false
	s.end(in, summary.Failed)
}

// abandon ends an instant of which no more will be heard. It failed only if an error had ended it.
func (s *Source) abandon(in *instant, why summary.Closure) {
	switch {
	case in.FailedRename != nil:
		why, in.Facts.Cause, in.Facts.Waiting = summary.RenameFailed, in.FailedRename, false
	case in.Suspect.is(certain) && in.Completing:
		why, in.Facts.Cause = summary.CommitInterrupted, &in.Suspect.Cause
		s.explained(in.Suspect)
	case in.Suspect.is(certain):
		s.fail(in)
		return
	case !why.IsByDesign() && s.Stream.isOverdue(in, s.Now):
		why, in.Facts.Waiting = summary.NoCheckpoint, false
	}
	in.Facts.Closure = why
	s.end(in, summary.Unknown)
}

// mark applies the two lines around a completion. They name no table, so they count only if no
// file was named in between, as with a timeline that renames its files, and no other instant fits.
func (s *Source) mark(e *event.Event) *instant {
	fits := func(in *instant) bool {
		return in.Ref.Time == e.Instant.Time && sameAction(in.Ref.Action, e.Instant.Action)
	}
	if e.Kind == event.Marking {
		s.beginCompleting(e, fits)
	}
	in := s.sole(fits)
	switch {
	case in == nil:
	case e.Kind == event.Marking:
		in.Marking = true
		in.moved(s.Now)
	case in.Marking && in.isData() && e.Instant.Action != summary.DeltaCommit:
		s.complete(in, "")
	default:
		return nil
	}
	return in
}

func (s *Source) beginCompleting(e *event.Event, fits func(*instant) bool) {
	s.implyFromLine(e)
	for _, in := range s.Instants {
		in.MayBeMarked = in.MayBeMarked || fits(in)
	}
	// The metadata table's commit completes first.
	inner := s.latest(func(in *instant) bool { return fits(in) && in.Ref.Metadata && !in.Completing })
	for _, in := range s.Instants {
		in.Completing = in.Completing || in == inner || inner == nil && fits(in)
	}
}

// writeReturned applies the writer's word that a commit succeeded. The writer also says so of an
// empty commit that it skipped, so it counts only after `Committing`, and only for an instant whose
// files the log does not name.
func (s *Source) writeReturned(e *event.Event) *instant {
	in := s.named(e, false)
	if in != nil {
		in.moved(s.Now)
	}
	switch {
	case in == nil:
	case in.Committing != 0 && !in.Bound && (!s.ShowsFiles || in.Ref.Table == ""):
		s.complete(in, "")
	case in.Committing != 0 || in.MayBeMarked:
		s.abandon(in, summary.EndNotShown)
	default:
		s.abandon(in, summary.EmptySkipped)
	}
	s.afterReturn(e.Instant.Time)
	return in
}
