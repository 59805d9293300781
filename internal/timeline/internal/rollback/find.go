package rollback

import (
	"slices"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
)

// Find returns the rollback that a line about a target belongs to. The metadata table's
// rollback runs within the data table's, so it is the one that began last.
func (t *Tracker) Find(e *event.Event) *attempt.Attempt {
	if action := e.Instant.Action; action != "" && !action.CompletesAs().IsWrite() {
		return nil
	}
	candidates := slices.DeleteFunc(slices.Concat(t.Attempts.Open, t.Attempts.Unsent), func(a *attempt.Attempt) bool { return !mayUndo(a, e) })
	if len(candidates) == 0 {
		return nil
	}
	if slices.ContainsFunc(candidates, func(a *attempt.Attempt) bool { return a.Ref.Table != candidates[0].Ref.Table }) {
		return onTableOf(candidates, t.Attempts.TableOf(e.Instant.Time))
	}
	last := candidates[len(candidates)-1]
	// The metadata table's is requested only when it is about to run.
	inner := t.Attempts.Latest(func(a *attempt.Attempt) bool {
		return a.Ref.Metadata && a.IsRollback() && strings.HasPrefix(a.Ref.Time, last.Ref.Time) && a.Thread == e.Thread
	})
	if inner != nil && last.IsData() {
		return inner
	}
	return last
}

func mayUndo(a *attempt.Attempt, e *event.Event) bool {
	if !a.IsRollback() || a.Thread != e.Thread || a.Ref.Time == e.Instant.Time {
		return false
	}
	if len(a.Targets) > 0 && a.Targets[0].Time != e.Instant.Time {
		return false
	}
	// A service's file is removed just after its rollback has completed.
	removesPlan := a.AwaitsTarget() && a.Ref.Landed && e.Kind == event.Removed && hasPlan(e.Instant.Action)
	return a.State == summary.StateInflight || removesPlan
}

// onTableOf chooses among rollbacks that run at once on several tables, if anything tells.
func onTableOf(candidates []*attempt.Attempt, targetsTable string) *attempt.Attempt {
	for _, a := range candidates {
		if len(a.Targets) > 0 {
			targetsTable = a.Ref.Table
		}
	}
	for _, a := range slices.Backward(candidates) {
		if a.Ref.Table == targetsTable {
			return a
		}
	}
	return nil
}
