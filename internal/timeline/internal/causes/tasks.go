package causes

import (
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/orphan"
)

// Tasks follows the errors of Spark's tasks, whose lines name a stage and no instant.
type Tasks struct {
	Recent   *RecentTasks
	Clock    *logtime.Clock
	Attempts *attempt.Set
	Orphans  *orphan.Tracker
	Limits   *limit.Settings
}

// RecentTasks holds the last error of each recent stage. It is stored between runs.
type RecentTasks []taskError

type taskError struct {
	Stage    string        `json:"stage"`
	Cause    summary.Cause `json:"cause"`
	InWriter bool          `json:"in_writer,omitempty"`
}

func (r RecentTasks) index(stage string) int {
	return slices.IndexFunc(r, func(t taskError) bool { return t.Stage == stage })
}

// Failed applies one attempt of a task, which may be retried.
func (t *Tasks) Failed(e *event.Event) {
	if e.Error.Killed {
		return
	}
	failed := taskError{Stage: e.Stage, Cause: t.Clock.Cause(e), InWriter: e.Error.Within.Writer}
	switch i := t.Recent.index(e.Stage); {
	case i < 0:
		*t.Recent = limit.AppendLatest(*t.Recent, failed, limit.RecentStages)
	case failed.Cause.Stack != "" || failed.Cause.Type == "ExecutorLostFailure":
		(*t.Recent)[i] = failed
	default:
		// Spark's line for a repeated error has only its outermost exception.
		failed.Cause = (*t.Recent)[i].Cause
	}
	switch a := t.Attempts.Owner("", (*attempt.Attempt).IsWorking); {
	case a == nil:
		t.Orphans.Unowned.Add(failed.Cause, e.Error, t.Limits)
	case e.Text == event.ByScheduler:
		a.Count(summary.TasksRetried, 1)
		a.AddError(failed.Cause, 1, t.Limits)
	default:
		a.AddError(failed.Cause, 0, t.Limits)
	}
}

// StageAborted applies a failed stage, whose job may be any open instant's or none's.
func (t *Tasks) StageAborted(e *event.Event) {
	failed := taskError{Cause: t.Clock.Cause(e)}
	if i := t.Recent.index(e.Stage); i >= 0 {
		failed = (*t.Recent)[i]
		failed.Cause.Time = t.Clock.Now
	}
	if !addLikelyCause(t.Attempts, (*attempt.Attempt).IsWorking, failed.Cause) && failed.InWriter {
		t.Orphans.NextIncident()
		t.Orphans.AddEvidence(failed.Cause, attempt.Certain)
	}
}

// addLikelyCause gives an error to each attempt that matches, and reports whether any did.
func addLikelyCause(set *attempt.Set, match func(*attempt.Attempt) bool, cause summary.Cause) (found bool) {
	for _, a := range set.Open {
		if !match(a) {
			continue
		}
		found = true
		if !a.Failure.IsEarlierIncident(cause.Time) {
			a.AddFailureEvidence(cause, attempt.Likely)
		}
	}
	return found
}
