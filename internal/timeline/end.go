package timeline

import (
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// end gives an instant its verdict, and sends it unless a line that adds to it may follow.
func (s *Source) end(in *instant, outcome summary.Outcome) {
	in.Facts.Outcome = outcome
	if isRestore(in) {
		s.foldRestoreSteps(in, nil)
	}
	if outcome != summary.Completed && in.isData() {
		s.abandonChildren(in)
	}
	s.Instants = slices.DeleteFunc(s.Instants, func(other *instant) bool { return other == in })
	if in.OfRestore {
		return
	}
	if in.Facts.Cause != nil {
		s.Unowned.claim(*in.Facts.Cause)
	}
	if in.Facts.Waiting && in.State == summary.StateRequested {
		// The id of the first attempt is left for the process that runs the plan.
		in.Ref.Attempt = in.Last
	}
	in.Evidence = s.evidenceFor(in)
	s.remember(past{Ref: in.Ref, State: in.State, Outcome: outcome, Attempts: in.Facts.AttemptNumber, Closure: in.Facts.Closure})
	if why := in.Facts.Closure; (why == summary.TimedOut || why == summary.NoCheckpoint) && (!in.Facts.Waiting || in.Streamed) {
		s.Dormant = appendLatest(s.Dormant, in, dormantInstants)
	}
	s.noteServiceEnd(in)
	if outcome == summary.Completed && in.isDataWrite() {
		s.Tables.landed(in.Ref)
		s.supersede(in)
		s.beginAfterCommit(in)
	}
	if outcome == summary.Completed && (in.awaitsTarget() || s.Stream.awaitsBatch(in)) {
		s.Held = append(s.Held, in)
		return
	}
	s.send(in)
}

func (s *Source) abandonChildren(parent *instant) {
	why := parent.Facts.Closure
	if why == "" {
		why = summary.Superseded
	}
	isChild := func(in *instant) bool {
		return in.Ref.Metadata && in.Ref.Time == parent.Ref.Time && s.parentOf(in.Ref) == parent
	}
	for child := s.latest(isChild); child != nil; child = s.latest(isChild) {
		s.abandon(child, why)
	}
}

func (s *Source) remember(p past) { s.Recent = appendLatest(s.Recent, p, recentInstants) }

func (s *Source) release(in *instant) {
	s.Held = slices.DeleteFunc(s.Held, func(other *instant) bool { return other == in })
	s.send(in)
}

func (s *Source) send(in *instant) {
	if in.isDataWrite() {
		s.Stream.noteEnd(in)
	}
	notices := s.settleTargets(in)
	ended := s.endedSummary(in)
	if in.Ref.Metadata {
		if parent := s.parentOf(ended.Ref); parent != nil {
			parent.Children = append(parent.Children, ended)
			s.outbox = append(s.outbox, notices...)
			return
		}
		if parent := s.remembered(summary.Ref{Table: ended.Ref.Table, Time: in.Ref.Time}); parent != nil {
			ended.Instant.Parent = new(parent.Ref)
		}
	}
	// Executors' files are joined by instant time, so another table that shares it must be known first.
	for _, other := range s.Instants {
		if in.isData() && other.isData() && other.Ref.Time == in.Ref.Time {
			s.outbox = append(s.outbox, s.openSummary(other))
		}
	}
	s.outbox = append(s.outbox, ended)
	s.sendChildren(in)
	s.outbox = append(s.outbox, notices...)
}

func (s *Source) sendChildren(in *instant) {
	for _, child := range in.Children {
		parent := in.Ref
		parent.Table = child.Ref.Table
		child.Instant.Parent = &parent
		s.outbox = append(s.outbox, child)
	}
	in.Children = nil
}

// evidenceFor says why an instant that has just ended got its verdict.
func (s *Source) evidenceFor(in *instant) *summary.Evidence {
	evidence := &summary.Evidence{Reason: "the log shows no end: " + string(in.Facts.Closure)}
	switch {
	case in.Ref.Landed:
		evidence.Reason = "Hudi logged its completion"
	case in.Facts.Outcome == summary.Failed && in.Suspect.is(likely):
		evidence.Reason = "an error ended it before it began to complete"
	case in.Facts.Outcome == summary.Failed:
		evidence.Reason = "it was rolled back while pending"
	}
	switch {
	case in.Facts.Cause != nil && in.Suspect.is(likely):
		evidence.Line, evidence.Time, evidence.Offset = in.Suspect.Line, in.Suspect.At, in.Suspect.Offset
	case s.line != nil:
		evidence.Line, evidence.Time, evidence.Offset = s.line.Quote(), s.Now, s.line.Offset
	}
	return evidence
}
