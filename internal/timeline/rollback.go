package timeline

import (
	"slices"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// target is an instant that a rollback or a restore undoes.
type target struct {
	Time   string         `json:"time"`
	Action summary.Action `json:"action,omitempty"`
	// State is the furthest that a line has shown it in.
	State summary.State `json:"state,omitempty"`
	// Certain is set if State is what it was before the rollback, which first reverts a completed one.
	Certain bool `json:"certain,omitempty"`
	// Doubtful is set when lines about the metadata table's instant may have been taken for its own.
	Doubtful bool `json:"doubtful,omitempty"`
	// Removed is set once one of its files is gone, and PlanRemoved names its request if that is.
	Removed     bool           `json:"removed,omitempty"`
	PlanRemoved summary.Action `json:"plan_removed,omitempty"`
}

// awaitsTarget is true of a rollback that has named no target: a service's file goes only after it.
func (in *instant) awaitsTarget() bool {
	return in.Ref.Action == summary.RollbackOf && len(in.Targets) == 0
}

// hasPlan is true of the services, and of a replacecommit, which before Hudi 1.0 may be a clustering.
func hasPlan(action summary.Action) bool {
	return action.IsService() || action == summary.ReplaceCommit
}

func (s *Source) undo(e *event.Event) {
	ref := summary.Ref{Table: e.Table, Metadata: e.Metadata, Time: e.Instant.Time, Action: e.Instant.Action}
	if e.Kind == event.RollbackAsked {
		if in := s.sole(func(in *instant) bool { return in.mayBe(ref) }); in != nil && e.Table != "" {
			in.Ref.Table = e.Table
		}
		s.noteAsked(ref, e.Thread)
		return
	}
	rollback := s.rollbackAt(e)
	if rollback == nil {
		if e.Kind == event.Removed {
			s.withdraw(ref)
		}
		return
	}
	if t := s.targetOf(rollback, ref.Time); t != nil {
		t.learn(e)
		// A metadata commit that is rolled back had mostly completed, so a lost line must not say otherwise.
		fromStart := rollback.isData() && (rollback.Inflight != 0 || e.Kind == event.RollingBack)
		t.Certain = t.Certain || !t.Doubtful && t.State != "" && (fromStart || e.Text == event.StateBefore)
	}
	if rollback.Facts.Outcome == "" {
		rollback.moved(s.Now)
	} else {
		s.release(rollback)
	}
}

// doubtTargets is for a metadata table's rollback that ends though its start was not seen. Its lines
// have then gone to the data table's.
func (s *Source) doubtTargets(inner *instant) {
	if inner.isData() || inner.Ref.Action != summary.RollbackOf || len(inner.Targets) > 0 {
		return
	}
	for _, outer := range s.Instants {
		if outer.isData() && outer.Ref.Action == summary.RollbackOf && outer.Ref.Table == inner.Ref.Table {
			for _, t := range outer.Targets {
				if t.Action == summary.DeltaCommit && t.State == summary.StateCompleted {
					*t = target{Time: t.Time, Doubtful: true}
				}
			}
		}
	}
}

// withdraw ends an instant that Hudi deleted with no rollback, as it does with an empty plan.
func (s *Source) withdraw(ref summary.Ref) {
	if in := s.sole(func(in *instant) bool { return in.Ref.Time == ref.Time && in.Ref.Action == ref.Action }); in != nil {
		s.abandon(in, summary.Withdrawn)
	}
}

// rollbackAt returns the rollback that a line about a target belongs to. The metadata table's
// rollback runs within the data table's, so it is the one that began last.
func (s *Source) rollbackAt(e *event.Event) *instant {
	if action := e.Instant.Action; action != "" && !action.CompletesAs().IsWrite() {
		return nil
	}
	followsRollback := e.Kind == event.Removed && hasPlan(e.Instant.Action)
	var candidates []*instant
	for _, in := range slices.Concat(s.Instants, s.Held) {
		running := in.State == summary.StateInflight || in.awaitsTarget() && in.Ref.Landed && followsRollback
		if in.Ref.Action == summary.RollbackOf && running && in.Thread == e.Thread && in.Ref.Time != e.Instant.Time &&
			(len(in.Targets) == 0 || in.Targets[0].Time == e.Instant.Time) {
			candidates = append(candidates, in)
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	if slices.ContainsFunc(candidates, func(in *instant) bool { return in.Ref.Table != candidates[0].Ref.Table }) {
		return s.rollbackAmongTables(candidates, e.Instant.Time)
	}
	last := candidates[len(candidates)-1]
	// The metadata table's is requested only when it is about to run.
	inner := s.latest(func(in *instant) bool {
		return in.Ref.Metadata && in.Ref.Action == summary.RollbackOf && strings.HasPrefix(in.Ref.Time, last.Ref.Time) && in.Thread == e.Thread
	})
	if inner != nil && last.isData() {
		return inner
	}
	return last
}

// rollbackAmongTables chooses among rollbacks that run at once on several tables, if anything tells.
func (s *Source) rollbackAmongTables(candidates []*instant, targetTime string) *instant {
	known := s.knownTag(summary.Ref{Time: targetTime}, false).Ref.Table
	for _, in := range candidates {
		if len(in.Targets) > 0 {
			known = in.Ref.Table
		}
	}
	for _, in := range slices.Backward(candidates) {
		if in.Ref.Table == known {
			return in
		}
	}
	return nil
}

func (s *Source) targetOf(rollback *instant, targetTime string) *target {
	if i := slices.IndexFunc(rollback.Targets, func(t *target) bool { return t.Time == targetTime }); i >= 0 {
		return rollback.Targets[i]
	}
	if !s.hasRoom(len(rollback.Targets), targetLimit) {
		return nil
	}
	t := &target{Time: targetTime}
	rollback.Targets = append(rollback.Targets, t)
	return t
}

func (t *target) learn(e *event.Event) {
	if e.Instant.Action == "" {
		return
	}
	t.Action = requestedAs(t.Action, e.Instant.Action)
	// A later line that says completed is about the metadata table's instant of the same time.
	if t.State == "" {
		t.State = e.Instant.State
	}
	if e.Kind == event.Removed {
		t.Removed = true
		if e.Instant.State == summary.StateRequested {
			t.PlanRemoved = e.Instant.Action
		}
	}
}

// settleTargets ends what an ended rollback or restore has undone, and returns its notices.
func (s *Source) settleTargets(by *instant) (notices []summary.Summary) {
	start, end := s.bounds(by)
	for _, t := range by.Targets {
		ref := s.refTo(summary.Ref{
			Table: by.Ref.Table, Metadata: by.Ref.Metadata, Time: t.Time, Action: t.Action,
			Landed: t.State == summary.StateCompleted,
		})
		by.link(summary.RollsBack, ref)
		if !by.Ref.Landed && !t.Removed {
			s.noteAsked(ref, by.Thread)
			continue
		}
		by.Facts.RollsBack = append(by.Facts.RollsBack, t.Time)
		notice := &summary.Rollback{By: by.Ref, Start: start, End: end, Undecided: !t.Certain && !ref.Landed}
		// A service's files are removed after its rollback, so one that has not ended may be another's.
		notice.Undecided = notice.Undecided || by.Ref.Action == summary.RollbackOf && !by.Ref.Landed && ref.Action.IsService()
		if earlier := s.remembered(ref); earlier != nil && earlier.Closure == summary.EmptySkipped {
			notice.Undecided, notice.EmptySkipped = true, true
		}
		// A service's plan outlives a rollback, and a restore on Hudi 1.x leaves a clustering's.
		notice.PendingAgain = hasPlan(ref.Action) && t.PlanRemoved != ref.Action
		if notice.PendingAgain {
			by.link(summary.PendingAgain, ref)
		}
		s.markUndone(ref, notice)
		made := s.newSummary(summary.KindRolledBack, ref, end)
		made.Rollback, made.Evidence = notice, by.Evidence
		notices = append(notices, made)
	}
	return notices
}

func (s *Source) markUndone(ref summary.Ref, notice *summary.Rollback) {
	if in := s.latest(func(in *instant) bool { return in.mayBe(ref) }); in != nil {
		in.Ref.Table = ref.Table
		if notice.Verdict(ref) == summary.Failed {
			s.fail(in)
		} else {
			s.abandon(in, summary.Withdrawn)
		}
		return
	}
	s.Tables.undone(ref)
	s.Dormant = slices.DeleteFunc(s.Dormant, func(in *instant) bool { return in.mayBe(ref) })
	if earlier := s.remembered(ref); earlier == nil {
		s.remember(past{Ref: ref, State: summary.StateInflight, Outcome: notice.Verdict(ref), Attempts: 1})
	} else if verdict := notice.Verdict(ref); verdict.Beats(earlier.Outcome) {
		earlier.Outcome = verdict
	}
}
