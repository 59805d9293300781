package timeline

import (
	"cmp"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// request opens an instant from a line that names no table.
func (s *Source) request(e *event.Event) *instant {
	ref := summary.Ref{Time: e.Instant.Time, Action: e.Instant.Action}
	if e.Kind == event.Planned {
		return s.plan(ref, e.Thread)
	}
	again := s.latest(func(in *instant) bool {
		return in.Ref.Time == ref.Time && sameAction(in.Ref.Action, ref.Action) &&
			in.State == summary.StateRequested && in.Thread == e.Thread
	})
	if again != nil {
		again.Ref.Action = requestedAs(again.Ref.Action, ref.Action)
		return again
	}
	s.guessMetadata(&ref, e.Thread)
	if !ref.Metadata && (ref.Action.IsWrite() || ref.Action == "") {
		s.learnSkewFromRequest(ref.Time)
		s.beginWrite(e.Thread)
		if left := s.Planning.Left; left.Time != "" && !s.isKnown(left.Time) {
			s.Planning.Left = summary.Ref{}
			s.plan(left, e.Thread)
		}
	}
	in := s.open(ref, e.Thread)
	in.Requested = s.timeOf(ref.Time)
	if e.Instant.State == summary.StateInflight {
		in.State = summary.StateInflight
	}
	in.OfRestore = ref.Action == summary.RollbackOf && s.latest(isRestore) != nil
	return in
}

// plan opens a service that is scheduled, and waits for some process to run it.
func (s *Source) plan(ref summary.Ref, thread string) *instant {
	if in := s.latest(func(in *instant) bool { return in.mayBe(ref) }); in != nil || s.remembered(ref) != nil {
		return in
	}
	in := s.open(ref, thread)
	in.Facts.Waiting = true
	s.linkToStarter(in)
	return in
}

// planning is the data table's service that was scheduled last, and may have found nothing to do.
type planning struct {
	Ref summary.Ref `json:"ref,omitzero"`
	// Left is a plan that an earlier job left. It counts once the log has shown itself a writer's.
	Left summary.Ref `json:"left,omitzero"`
	// Metadata is the time of one that the metadata table has scheduled since.
	Metadata string `json:"metadata,omitempty"`
}

// notePlanning opens a compaction once a line shows that scheduling it gave a plan.
func (s *Source) notePlanning(e *event.Event) *instant {
	p := &s.Planning
	if e.Kind == event.Scheduling {
		if p.Metadata = e.Instant.Time; !e.Metadata && isOwnTime(e.Instant.Time) {
			p.Ref, p.Metadata = summary.Ref{Table: e.Table, Time: e.Instant.Time, Action: e.Instant.Action}, ""
		}
		return nil
	}
	ref := p.Ref
	if e.Instant.Time != "" && isOwnTime(e.Instant.Time) && e.Instant.Time != p.Metadata && e.Instant.Time != ref.Time {
		p.Left = summary.Ref{Time: e.Instant.Time, Action: e.Instant.Action}
	}
	if found := e.Count > 0 && p.Metadata == "" || e.Instant.Time == ref.Time; !found || ref.Time == "" {
		return nil
	}
	p.Ref = summary.Ref{}
	return s.plan(ref, e.Thread)
}

// guessMetadata tells whose instant a request is. The line that names its file has the last word.
func (s *Source) guessMetadata(ref *summary.Ref, thread string) {
	const withSuffix = 20
	if ref.Action != summary.DeltaCommit && ref.Action != summary.RollbackOf {
		return
	}
	parent := s.parentOf(*ref)
	// Two tables can request one time at once, but not on one thread, nor once one has gone inflight.
	if parent != nil && (parent.State == summary.StateInflight || !s.ShowsFiles && parent.Thread == thread) {
		ref.Table, ref.Metadata = parent.Ref.Table, true
		parent.moved(s.Now)
		return
	}
	ref.Metadata = strings.HasPrefix(ref.Time, "0000") || len(ref.Time) == withSuffix ||
		ref.Action == summary.DeltaCommit && s.latest(isRestore) != nil
}

// beginWrite ends what a thread did before its next write.
func (s *Source) beginWrite(thread string) {
	s.StoppedAt = 0
	s.endAfterCommit(thread)
	s.flushQuery(never)
	s.Failures.Told = nil
	for _, in := range s.Instants {
		if in.isDataWrite() && in.Thread == thread && in.Suspect == nil && (thread != "" || in.isCommitting()) {
			in.MayHaveLanded = true
		}
	}
}

func (s *Source) open(ref summary.Ref, thread string) *instant {
	if s.settings.MaxOpen > 0 && len(s.Instants) >= s.settings.MaxOpen {
		s.reached(openInstantsLimit)
		s.abandon(s.Instants[0], summary.LimitReached)
	}
	s.notBefore(s.timeOf(ref.Time))
	in := &instant{Ref: ref, State: summary.StateRequested, Thread: thread, First: s.Now, Last: s.Now}
	in.Facts.AttemptNumber = 1
	in.Hint = s.Tables.hintFor(thread)
	if in.isDataWrite() {
		s.Stream.describe(in)
	}
	s.Instants = append(s.Instants, in)
	return in
}

// bind finds or opens the instant of a timeline file. It returns nil for a line that repeats an end.
func (s *Source) bind(e *event.Event) *instant {
	ref := summary.Ref{Table: e.Table, Metadata: e.Metadata, Time: e.Instant.Time, Action: e.Instant.Action}
	if e.Table != "" {
		s.noteTable(e.Table, e.Thread)
	}
	// Another instant's file between the two lines around a completion shows that they were its.
	for _, in := range s.Instants {
		in.Marking = in.Marking && (in.Ref.Time != ref.Time || e.Kind == event.FileSeen)
	}
	in := s.latest(func(in *instant) bool { return in.Bound && in.mayBe(ref) })
	if in == nil {
		in = s.unbound(ref, e.Thread)
	}
	if in == nil {
		if in = s.resume(ref, e); in == nil {
			return nil
		}
	}
	if earlier := s.remembered(ref); !in.Bound && ref.Metadata && in.Ref.Attempt == 0 && earlier != nil && earlier.Outcome != summary.Unknown {
		// A metadata commit is requested again under its time when its service is run again, or its table overwritten.
		in.Ref.Attempt = in.First
	}
	in.Ref.Table, in.Ref.Metadata, in.Bound = cmp.Or(ref.Table, in.Ref.Table), ref.Metadata, true
	in.Ref.Action = requestedAs(in.Ref.Action, ref.Action)
	if ref.Metadata {
		s.implyParent(in)
	} else {
		s.Tables.wrote(ref.Table)
	}
	if parent := s.parentOf(ref); ref.Metadata && parent != nil {
		parent.Ref.Table, parent.MetadataBegun = ref.Table, true
		parent.moved(s.Now)
	}
	return in
}

// unbound returns the request that a timeline file answers, by what was guessed of it if possible.
func (s *Source) unbound(ref summary.Ref, thread string) *instant {
	fits := func(in *instant) bool {
		return !in.Bound && in.Ref.Time == ref.Time && sameAction(in.Ref.Action, ref.Action)
	}
	asGuessed := func(in *instant) bool { return fits(in) && in.mayBe(ref) }
	if in := s.onThread(thread, asGuessed); in != nil {
		return in
	}
	if in := s.latest(asGuessed); in != nil {
		return in
	}
	return s.latest(fits)
}

// resume opens an instant whose request is not in sight: a service, another attempt, or one that
// had been closed as unknown.
func (s *Source) resume(ref summary.Ref, e *event.Event) *instant {
	earlier := s.remembered(ref)
	if earlier == nil {
		if s.timeOf(ref.Time) > s.Now {
			s.learnSkewFromRequest(ref.Time)
		}
		in := s.open(ref, e.Thread)
		if e.Kind == event.FileSeen && e.Instant.State != summary.StateCompleted {
			in.State = e.Instant.State
		}
		return in
	}
	before := *earlier
	restarts := e.Kind == event.Transitioned && e.Instant.State == summary.StateInflight
	if !restarts && (before.Outcome == summary.Completed || e.Kind == event.FileSeen) {
		return nil
	}
	ref.Action = requestedAs(ref.Action, before.Ref.Action)
	in := s.open(ref, e.Thread)
	if before.Outcome == summary.Unknown && (!restarts || before.State == summary.StateRequested) {
		in.Facts.AttemptNumber = before.Attempts
		if before.State != summary.StateRequested {
			in.Ref.Attempt = before.Ref.Attempt
		}
		return in
	}
	in.Ref.Attempt, in.Facts.AttemptNumber = s.Now, before.Attempts+1
	in.link(summary.Retries, before.Ref)
	return in
}
