// Package verdict is the one place that ends an attempt.
package verdict

import (
	"cmp"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/aftercommit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/orphan"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/outbox"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/rollback"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/stream"
)

// Ender gives verdicts. It has no state that outlives a line.
type Ender struct {
	// Line is the event that is being applied, and nil while silence decides.
	Line *event.Event

	Clock       *logtime.Clock
	Attempts    *attempt.Set
	Stream      *stream.Writer
	AfterCommit *aftercommit.Tracker
	Orphans     *orphan.Tracker
	Rollbacks   *rollback.Tracker
	Out         *outbox.Outbox
}

// Complete takes the proof that an attempt landed. completionTime is empty before table version 8.
func (v *Ender) Complete(a *attempt.Attempt, completionTime string) {
	a.Moved(v.Clock.Now)
	if a.FailedRename != nil {
		v.Close(a, summary.RenameFailed)
		return
	}
	a.State, a.Completed, a.Ref.Landed = summary.StateCompleted, v.Clock.Completion(completionTime), true
	a.Facts.Waiting, a.OfRestore = false, false
	v.end(a, summary.Completed)
}

// Fail takes the proof that an attempt did not land.
func (v *Ender) Fail(a *attempt.Attempt) {
	if a.Failure != nil {
		a.Facts.Cause = &a.Failure.Cause
		v.Orphans.OwnerFound(a.Failure)
	}
	a.Facts.Waiting = false
	v.end(a, summary.Failed)
}

// Close ends an attempt of which no more will be heard. It is unknown, unless an error had ended it.
func (v *Ender) Close(a *attempt.Attempt, why summary.Closure) {
	switch {
	case a.FailedRename != nil:
		why, a.Facts.Cause, a.Facts.Waiting = summary.RenameFailed, a.FailedRename, false
	case a.Failure.Is(attempt.Certain) && a.Completing:
		why, a.Facts.Cause = summary.CommitInterrupted, &a.Failure.Cause
		v.Orphans.OwnerFound(a.Failure)
	case a.Failure.Is(attempt.Certain):
		v.Fail(a)
		return
	case !why.IsByDesign() && v.Stream.IsOverdue(a, v.Clock.Now):
		why, a.Facts.Waiting = summary.NoCheckpoint, false
	}
	a.Facts.Closure = why
	v.end(a, summary.Unknown)
}

// CloseAll is Close for every open attempt. Once the application has stopped, one that has not moved
// since a job failed died of it, unless the job could as well have been another open attempt's.
func (v *Ender) CloseAll(why summary.Closure) {
	for _, a := range v.Attempts.Open {
		shares := func(other *attempt.Attempt) bool {
			return other.Failure != nil && other.Failure.Cause == a.Failure.Cause
		}
		if why == summary.ApplicationStopped && a.Failure.Is(attempt.Likely) && v.Attempts.Sole(shares) == a {
			a.Failure.Strength = attempt.Certain
		}
	}
	for len(v.Attempts.Open) > 0 {
		v.Close(v.Attempts.Open[0], why)
	}
}

func (v *Ender) closeMatching(why summary.Closure, match func(*attempt.Attempt) bool) {
	for a := v.Attempts.Latest(match); a != nil; a = v.Attempts.Latest(match) {
		v.Close(a, why)
	}
}

// end sends the attempt, unless a line that adds to it may follow.
func (v *Ender) end(a *attempt.Attempt, outcome summary.Outcome) {
	set, landed := v.Attempts, outcome == summary.Completed
	a.Facts.Outcome = outcome
	if a.IsRestore() {
		v.Rollbacks.MergeIntoRestore(a, nil)
	}
	if !landed && a.IsData() {
		v.closeMatching(cmp.Or(a.Facts.Closure, summary.Superseded), func(child *attempt.Attempt) bool {
			return child.Ref.Metadata && child.Ref.Time == a.Ref.Time && set.ParentOf(child.Ref) == a
		})
	}
	set.Open = slices.DeleteFunc(set.Open, func(other *attempt.Attempt) bool { return other == a })
	if a.OfRestore {
		return
	}
	if a.Facts.Cause != nil {
		v.Orphans.Unowned.Claim(*a.Facts.Cause)
	}
	if a.Facts.Waiting && a.State == summary.StateRequested {
		// The id of the first attempt is left for the process that runs the plan.
		a.Ref.Attempt = a.Last
	}
	a.Evidence = v.evidenceFor(a)
	set.Remember(attempt.Ended{
		Ref: a.Ref, State: a.State, Outcome: outcome, Attempts: a.Facts.AttemptNumber, Closure: a.Facts.Closure,
		Last: a.Last, Rewinds: v.Clock.RewindsAt(a.Last),
	})
	bySilence := a.Facts.Closure == summary.TimedOut || a.Facts.Closure == summary.NoCheckpoint
	if bySilence && !a.IsUnstartedPlan() {
		set.TimedOut = limit.AppendLatest(set.TimedOut, a, limit.DormantInstants)
	}
	v.AfterCommit.AddService(a)
	if landed && a.IsDataWrite() {
		v.Out.Tables.Landed(a.Ref)
		v.closeMatching(summary.Superseded, func(passed *attempt.Attempt) bool {
			return passed.CommitsAtCheckpoint && passed.SameTimeline(a) && passed.Ref.Time < a.Ref.Time
		})
		v.AfterCommit.Begin(a)
	}
	if moreFollows := a.AwaitsTarget() || v.Stream.AwaitsBatch(a); landed && moreFollows {
		set.Unsent = append(set.Unsent, a)
		return
	}
	v.Send(a)
}

// undo applies a rollback's notice to its target.
func (v *Ender) undo(ref summary.Ref, outcome summary.Outcome) {
	set := v.Attempts
	if a := set.Find(ref); a != nil {
		a.Ref.Table = ref.Table
		if outcome == summary.Failed {
			v.Fail(a)
		} else {
			v.Close(a, summary.Withdrawn)
		}
		return
	}
	v.Out.Tables.Undone(ref)
	set.TimedOut = slices.DeleteFunc(set.TimedOut, func(a *attempt.Attempt) bool { return a.MayBe(ref) })
	if earlier := set.Remembered(ref); earlier == nil {
		set.Remember(attempt.Ended{Ref: ref, State: summary.StateInflight, Outcome: outcome, Attempts: 1})
	} else if outcome.Beats(earlier.Outcome) {
		earlier.Outcome = outcome
	}
}

// evidenceFor says why an attempt that has just ended got its verdict.
func (v *Ender) evidenceFor(a *attempt.Attempt) *summary.Evidence {
	evidence := new(summary.Evidence)
	switch {
	case a.Ref.Landed:
		evidence.Reason = "Hudi logged its completion"
	case a.Facts.Outcome != summary.Failed:
		evidence.Reason = "the log shows no end: " + string(a.Facts.Closure)
	case a.Failure.Is(attempt.Likely):
		evidence.Reason = "an error ended it before it began to complete"
	default:
		evidence.Reason = "it was rolled back while pending"
	}
	switch {
	case a.Facts.Cause != nil && a.Failure.Is(attempt.Likely):
		evidence.Line, evidence.Time, evidence.Offset = a.Failure.Line, a.Failure.At, a.Failure.Offset
	case v.Line != nil:
		evidence.Line, evidence.Time, evidence.Offset = v.Line.Quote(), v.Clock.Now, v.Line.Offset
	}
	return evidence
}
