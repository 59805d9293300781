// Package rollback finds out what each rollback and restore undoes.
package rollback

import (
	"cmp"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/outbox"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/tables"
)

// Asked are the instants that Hudi has said it will roll back. It is stored between runs.
type Asked []asked

type asked struct {
	Ref  summary.Ref    `json:"ref"`
	At   summary.Millis `json:"at"`
	Hint tables.Hint    `json:"hint,omitzero"`
}

// Tracker keeps the targets with their rollback's attempt. It ends no attempt.
type Tracker struct {
	Asked    *Asked
	Clock    *logtime.Clock
	Attempts *attempt.Set
	Out      *outbox.Outbox
	Limits   *limit.Settings
}

// hasPlan is true of the services, and of a replacecommit, which before Hudi 1.0 may be a clustering.
func hasPlan(action summary.Action) bool {
	return action.IsService() || action == summary.ReplaceCommit
}

// Ask applies Hudi's word that it will roll an instant back.
func (t *Tracker) Ask(e *event.Event) {
	if a := t.Attempts.FindSole(e.Ref()); a != nil && e.Table != "" {
		a.Ref.Table = e.Table
	}
	t.ask(e.Ref(), e.Thread)
}

func (t *Tracker) ask(ref summary.Ref, thread string) {
	same := func(a asked) bool { return a.Ref.Time == ref.Time }
	if !ref.Metadata && t.Attempts.IsNewDataTime(ref.Time) && !slices.ContainsFunc(*t.Asked, same) {
		*t.Asked = limit.Append(t.Limits, *t.Asked, asked{ref, t.Clock.Now, t.Out.Tables.HintFor(thread)}, limit.RollbacksAsked)
	}
}

// Pending reports whether Flush has work.
func (t *Tracker) Pending() bool { return len(*t.Asked) > 0 }

// Flush names the targets of the rollbacks that the log does not show to have run.
func (t *Tracker) Flush(now summary.Millis) {
	*t.Asked = slices.DeleteFunc(*t.Asked, func(a asked) bool {
		if t.Attempts.Knows(a.Ref.Time) {
			return true
		}
		if now-a.At < logtime.QuietWait || t.Attempts.Any((*attempt.Attempt).IsRollback) {
			return false
		}
		t.Out.AddNamed(a.Ref, a.At, a.Hint, summary.Named{By: summary.NamedByRollback})
		return true
	})
}

// AddTarget applies a line about an instant that is being undone, and returns the rollback, if one runs.
func (t *Tracker) AddTarget(e *event.Event) *attempt.Attempt {
	rollback := t.Find(e)
	if rollback == nil {
		return nil
	}
	if target := t.targetOf(rollback, e.Instant.Time); target != nil {
		learn(target, e)
		sawStart := rollback.Inflight != 0 || e.Kind == event.RollingBack
		// A metadata commit that is rolled back had mostly completed, so a lost line must not say otherwise.
		followed := rollback.IsData() && sawStart
		if unchanged := followed || e.Text == event.StateBefore; unchanged && !target.Doubtful && target.State != "" {
			target.Certain = true
		}
	}
	return rollback
}

func (t *Tracker) targetOf(rollback *attempt.Attempt, targetTime string) *attempt.Target {
	if i := slices.IndexFunc(rollback.Targets, func(target *attempt.Target) bool { return target.Time == targetTime }); i >= 0 {
		return rollback.Targets[i]
	}
	if !t.Limits.HasRoom(len(rollback.Targets), limit.Targets) {
		return nil
	}
	target := &attempt.Target{Time: targetTime}
	rollback.Targets = append(rollback.Targets, target)
	return target
}

func learn(target *attempt.Target, e *event.Event) {
	if e.Instant.Action == "" {
		return
	}
	target.Action = instant.RequestedAction(target.Action, e.Instant.Action)
	// A later line that says completed is about the metadata table's instant of the same time.
	target.State = cmp.Or(target.State, e.Instant.State)
	if e.Kind == event.Removed {
		target.Removed = true
		if e.Instant.State == summary.StateRequested {
			target.PlanRemoved = e.Instant.Action
		}
	}
}

// DoubtTargets is for a metadata table's rollback that ends though its start was not seen. Its lines
// have then gone to the data table's.
func (t *Tracker) DoubtTargets(inner *attempt.Attempt) {
	if inner.IsData() || !inner.AwaitsTarget() {
		return
	}
	for _, outer := range t.Attempts.Open {
		if !outer.IsData() || !outer.IsRollback() || outer.Ref.Table != inner.Ref.Table {
			continue
		}
		for _, target := range outer.Targets {
			if target.Action == summary.DeltaCommit && target.State == summary.StateCompleted {
				*target = attempt.Target{Time: target.Time, Doubtful: true}
			}
		}
	}
}

// Notices returns a summary for each instant that an ended rollback or restore has undone.
func (t *Tracker) Notices(by *attempt.Attempt) (notices []summary.Summary) {
	if len(by.Targets) == 0 {
		return nil
	}
	start, end := t.Attempts.Bounds(by, t.Clock)
	for _, target := range by.Targets {
		ref := t.Attempts.Resolve(summary.Ref{
			Table: by.Ref.Table, Metadata: by.Ref.Metadata, Time: target.Time, Action: target.Action,
			Landed: target.State == summary.StateCompleted,
		})
		by.Link(summary.RollsBack, ref)
		if !by.Ref.Landed && !target.Removed {
			t.ask(ref, by.Thread)
			continue
		}
		by.Facts.RollsBack = append(by.Facts.RollsBack, target.Time)
		stateUnknown := !target.Certain && !ref.Landed
		// A service's files are removed after its rollback, so one that has not ended may be another's.
		mayBeAnothers := by.IsRollback() && !by.Ref.Landed && ref.Action.IsService()
		notice := &summary.Rollback{By: by.Ref, Start: start, End: end, Undecided: stateUnknown || mayBeAnothers}
		if earlier := t.Attempts.Remembered(ref); earlier != nil && earlier.Closure == summary.EmptySkipped {
			notice.Undecided, notice.EmptySkipped = true, true
		}
		// A service's plan outlives a rollback, and a restore on Hudi 1.x leaves a clustering's.
		notice.PendingAgain = hasPlan(ref.Action) && target.PlanRemoved != ref.Action
		if notice.PendingAgain {
			by.Link(summary.PendingAgain, ref)
		}
		made := t.Out.New(summary.KindRolledBack, ref, end)
		made.Rollback, made.Evidence = notice, by.Evidence
		notices = append(notices, made)
	}
	return notices
}
