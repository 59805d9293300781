package rollback

import (
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
)

// JoinRestore makes a rollback that has just started a step of its table's restore, if one runs.
func (t *Tracker) JoinRestore(rollback *attempt.Attempt) {
	if !rollback.IsRollback() {
		return
	}
	restore := t.Attempts.Latest(func(a *attempt.Attempt) bool {
		return a.IsRestore() && a.SameTimeline(rollback) && !a.Failure.Is(attempt.Likely)
	})
	rollback.OfRestore = restore != nil
	if restore != nil {
		restore.Moved(t.Clock.Now)
		t.MergeIntoRestore(restore, rollback)
	}
}

// MergeIntoRestore turns a restore's rollbacks, but for the one that runs, into its steps and targets.
func (t *Tracker) MergeIntoRestore(restore, running *attempt.Attempt) {
	t.Attempts.Open = slices.DeleteFunc(t.Attempts.Open, func(a *attempt.Attempt) bool {
		if !a.OfRestore || a == running || !a.SameTimeline(restore) {
			return false
		}
		restore.AddStep(summary.Step{Name: summary.StepService, Detail: string(summary.RollbackOf), Start: a.First, End: a.Last}, t.Limits)
		restore.Last = max(restore.Last, a.Last)
		for _, target := range a.Targets {
			if undone := t.targetOf(restore, target.Time); undone != nil {
				*undone = *target
			}
		}
		return true
	})
}
