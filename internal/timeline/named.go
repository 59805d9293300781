package timeline

// This file gives a row to the instants that a log refers to but does not follow from their request.

import (
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	times "github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// askedRollback is an instant that Hudi has said it will roll back.
type askedRollback struct {
	Ref  summary.Ref    `json:"ref"`
	At   summary.Millis `json:"at"`
	Hint tableHint      `json:"hint,omitzero"`
}

// isOwnTime is false for the times that only a metadata table has.
func isOwnTime(instantTime string) bool {
	return !times.IsPlaceholder(instantTime) && !times.HasSuffix(instantTime)
}

// isKnown reports whether any open or recent instant has this time.
func (s *Source) isKnown(instantTime string) bool {
	return s.latest(func(in *instant) bool { return in.Ref.Time == instantTime }) != nil ||
		slices.ContainsFunc(s.Recent, func(p past) bool { return p.Ref.Time == instantTime })
}

// imply opens an inflight instant whose earlier lines the log lacks.
func (s *Source) imply(ref summary.Ref, thread string) *instant {
	in := s.open(ref, thread)
	in.State = summary.StateInflight
	return in
}

// implyFromLine opens the instant of a line that only a commit under way logs.
func (s *Source) implyFromLine(e *event.Event) *instant {
	isService := e.Instant.Action.IsService()
	// Within a write, a service that is not known may be the metadata table's.
	if e.Cut && e.Kind == event.Committed || !isOwnTime(e.Instant.Time) || s.isKnown(e.Instant.Time) ||
		isService && (len(s.Instants)+len(s.Recent) > 0 || s.Planning.Metadata != "") {
		return nil
	}
	return s.imply(summary.Ref{Time: e.Instant.Time, Action: e.Instant.Action}, e.Thread)
}

// implyParent opens the data instant of a metadata commit, where the log begins between the two.
func (s *Source) implyParent(child *instant) {
	ref := summary.Ref{Table: child.Ref.Table, Time: child.Ref.Time}
	if child.Ref.Action == summary.DeltaCommit && isOwnTime(ref.Time) && s.latest((*instant).isData) == nil &&
		!slices.ContainsFunc(s.Recent, func(p past) bool { return !p.Ref.Metadata }) {
		s.imply(ref, child.Thread)
	}
}

func (s *Source) noteAsked(ref summary.Ref, thread string) {
	asked := func(a askedRollback) bool { return a.Ref.Time == ref.Time }
	if !ref.Metadata && isOwnTime(ref.Time) && !s.isKnown(ref.Time) && !slices.ContainsFunc(s.Asked, asked) {
		s.Asked = appendLimited(s, s.Asked, askedRollback{ref, s.Now, s.Tables.hintFor(thread)}, askedLimit)
	}
}

// flushAsked names the targets of the rollbacks that the log does not show to have run.
func (s *Source) flushAsked(now summary.Millis) {
	s.Asked = slices.DeleteFunc(s.Asked, func(a askedRollback) bool {
		if s.isKnown(a.Ref.Time) {
			return true
		}
		if now-a.At < quietWait || s.latest(func(in *instant) bool { return in.Ref.Action == summary.RollbackOf }) != nil {
			return false
		}
		s.sendNamed(a.Ref, a.At, a.Hint, summary.Named{By: summary.NamedByRollback})
		return true
	})
}

func (s *Source) sendNamed(ref summary.Ref, at summary.Millis, hint tableHint, named summary.Named) {
	made := s.numberedSummary(summary.KindNamed, ref, at, hint)
	made.Named = &named
	s.outbox = append(s.outbox, made)
}

// noteErrorOn applies an error that names an instant, and after which Hudi goes on.
func (s *Source) noteErrorOn(e *event.Event) *instant {
	ref, cause := summary.Ref{Time: e.Instant.Time, Action: e.Instant.Action}, s.causeOf(e)
	in := s.named(e, false)
	switch earlier := s.remembered(ref); {
	case in != nil:
		in.accuse(cause, possible)
		in.Facts.Waiting, in.Facts.Cause = false, &cause
	case earlier != nil && earlier.Ref.Landed:
		s.failAfterCommit(e, summary.StepAfterCommit)
	default:
		s.sendNamed(s.refTo(ref), s.Now, s.Tables.hintFor(e.Thread), summary.Named{By: summary.NamedByError, State: e.Instant.State, Cause: &cause})
	}
	return in
}

// noteBlocked links the running write to the pending instants that Hudi says hold up its work.
func (s *Source) noteBlocked(e *event.Event) *instant {
	in := s.owner(e.Thread, (*instant).isWorking)
	for _, pending := range e.Pending {
		ref := summary.Ref{Time: pending.Time, Action: pending.Action}
		switch {
		case in == nil:
			s.sendNamed(ref, s.Now, s.Tables.hintFor(e.Thread), summary.Named{By: summary.NamedByError, State: pending.State})
		case pending.Time != in.Ref.Time && s.hasRoom(len(in.Facts.Links), linkLimit):
			ref.Table = in.Ref.Table
			in.link(summary.BlockedBy, s.refTo(ref))
		}
	}
	return in
}

// revive takes up again an instant that silence had closed, with all that was known of it.
func (s *Source) revive(e *event.Event) {
	s.Dormant = slices.DeleteFunc(s.Dormant, func(in *instant) bool {
		if !in.goesOnAt(e) {
			return false
		}
		s.Recent = slices.DeleteFunc(s.Recent, func(p past) bool { return p.Ref == in.Ref })
		in.Facts.Outcome, in.Facts.Closure, in.Facts.Waiting, in.Last = "", "", in.Streamed, s.Now
		s.Instants = append(s.Instants, in)
		return true
	})
}

func (in *instant) goesOnAt(e *event.Event) bool {
	sameTime := e.Instant.Time == in.Ref.Time && (e.Table == "" || times.MayBeSameTable(e.Table, in.Ref.Table))
	switch e.Kind {
	case event.CheckpointDone:
		return in.Streamed
	case event.Committing, event.Marking, event.LockWanted, event.LockTaken, event.Requested:
		return sameTime
	case event.Transitioned:
		// A service that goes inflight again is on another attempt.
		again := e.Metadata == in.Ref.Metadata && e.Instant.State == in.State
		return sameTime && !again
	default:
		return false
	}
}
