// Package steps adds to an open attempt what fills its time: Spark jobs, the index lookup, lock waits, and figures.
package steps

import (
	"slices"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
)

// Recorder has no state of its own.
type Recorder struct {
	Clock    *logtime.Clock
	Attempts *attempt.Set
	Limits   *limit.Settings
}

// hudiCallSites are parts of the call sites of a write's jobs. A stream's all have its `start`.
var hudiCallSites = [...]string{
	" at Hoodie", " at Spark", "Partitioner.", "ActionExecutor.", "Sync.java", "IndexSupport.", "start at ", "save at ",
}

func isHudiCallSite(site string) bool {
	return slices.ContainsFunc(hudiCallSites[:], func(part string) bool { return strings.Contains(site, part) })
}

// Job applies the end of a Spark job, which the thread that ran it logs.
func (r *Recorder) Job(e *event.Event) *attempt.Attempt {
	a := r.Attempts.OnThread(e.Thread, (*attempt.Attempt).IsWorking)
	if e.Thread == "" && isHudiCallSite(e.Text) {
		a = r.Attempts.Owner("", (*attempt.Attempt).IsWorking)
	}
	if a != nil {
		r.Clock.NotBefore(max(a.EarliestNextJob(), r.Attempts.Innermost(a).EarliestNextJob()) + summary.Millis(e.Took))
	}
	now := r.Clock.Now
	step := summary.Step{Name: summary.StepSparkJob, Detail: e.Text, JobID: e.JobID, Start: now - summary.Millis(e.Took), End: now}
	if e.Kind == event.JobFailed {
		return r.failedJob(e, a, step)
	}
	if a != nil {
		a.Touch(now)
		a.ForgetSurvivedError(now)
		a = r.Attempts.Innermost(a)
		a.AddStep(step, r.Limits)
	}
	return a
}

func (r *Recorder) failedJob(e *event.Event, a *attempt.Attempt, step summary.Step) *attempt.Attempt {
	now, isScript := r.Clock.Now, strings.Contains(e.Text, ".py:")
	ownerIsClear := a != nil || !isHudiCallSite(e.Text)
	if threadTells := e.Thread != "" && ownerIsClear; threadTells || isScript {
		r.clearEvidence(a)
	}
	if a == nil || isScript || a.Failure.IsEarlierIncident(now) {
		return nil
	}
	a.AddFailureEvidence(r.Clock.Cause(e), attempt.Likely)
	a.Last = now
	step.Cause = &summary.Cause{Time: now, Type: a.Failure.Cause.Type, Message: a.Failure.Cause.Message}
	a.AddStep(step, r.Limits)
	return a
}

// clearEvidence takes from every attempt but one an error that has just been shown not to be theirs.
func (r *Recorder) clearEvidence(except *attempt.Attempt) {
	for _, a := range r.Attempts.Open {
		if a != except && a.Failure.IsFresh(r.Clock.Now) && !a.Failure.Is(attempt.Certain) && !a.Facts.Conflict {
			cause := a.Failure.Cause
			a.Facts.Errors = slices.DeleteFunc(a.Facts.Errors, func(e summary.Cause) bool { return attempt.SameError(e, cause) })
			a.Failure = nil
		}
	}
}

// Preparation applies what a write logs before it goes inflight.
func (r *Recorder) Preparation(e *event.Event) *attempt.Attempt {
	a := r.Attempts.Owner(e.Thread, func(a *attempt.Attempt) bool { return a.IsDataWrite() && a.State == summary.StateRequested })
	if a == nil {
		return nil
	}
	otherThread := e.Thread != "" && e.Thread != a.Thread && e.Kind != event.IndexUsed
	// The metadata table logs the same lines.
	if otherThread || r.Attempts.Any(func(other *attempt.Attempt) bool { return other.Ref.Metadata && other.Thread == e.Thread }) {
		return nil
	}
	switch now := r.Clock.Now; e.Kind {
	case event.IndexUsed:
		a.Index = e.Text
	case event.Workload:
		a.Facts.Records = new(int64(e.Count))
	default:
		a.AddStep(summary.Step{Name: summary.StepIndexLookup, Start: now - summary.Millis(e.Took), End: now}, r.Limits)
	}
	return a
}

// Lock applies a line about the table's lock. The metadata table takes its own lock under the
// same words, but only once it is committing.
func (r *Recorder) Lock(e *event.Event) *attempt.Attempt {
	a, inner := r.Attempts.NamedBy(e, false), r.Attempts.NamedBy(e, true)
	if innerCommits := inner != nil && inner.Committing != 0; innerCommits || a == nil {
		a = inner
	}
	switch now := r.Clock.Now; {
	case a == nil:
	case e.Kind == event.LockWanted:
		a.LockWanted = now
		a.Touch(now)
	case e.Kind == event.LockTaken && a.LockWanted != 0:
		a.AddStep(summary.Step{Name: summary.StepLockWait, Start: a.LockWanted, End: now}, r.Limits)
		a.LockWanted = 0
	case e.Kind == event.LockReleased && a.Facts.Conflict && a.Failure.Is(attempt.Likely):
		a.Failure.Strength, a.Failure.At, a.Last = attempt.Certain, now, now
	}
	return a
}

// Figure applies a line whose form names some of summary.AllNumbers.
func (r *Recorder) Figure(e *event.Event) *attempt.Attempt {
	a := r.Attempts.Owner(e.Thread, (*attempt.Attempt).IsWorking)
	for _, figure := range e.Figures {
		if a != nil && figure.Name != "" {
			a.Count(figure.Name, int64(figure.Value))
		}
	}
	return a
}

// Operation applies `Creating metadata`, which names the operation but no instant.
func (r *Recorder) Operation(e *event.Event) *attempt.Attempt {
	name := strings.ToLower(e.Text)
	waits := func(a *attempt.Attempt) bool { return a.Operation.Waiting }
	if name == "cluster" {
		waits = func(a *attempt.Attempt) bool {
			return a.Ref.Action.CompletesAs() == summary.ReplaceCommit && a.Committing == 0 && a.Facts.Operation == ""
		}
	}
	if a := r.Attempts.Owner(e.Thread, waits); a != nil {
		a.Facts.Operation, a.Facts.FilesWritten, a.Facts.NoFiles = name, e.Count, e.Count == 0
		a.Operation = attempt.Operation{}
		return a
	}
	prepped := strings.HasSuffix(name, "_prepped")
	metadataWaits := r.Attempts.Any(func(a *attempt.Attempt) bool { return waits(a) && a.Ref.Metadata })
	for _, a := range r.Attempts.Open {
		if otherTables := metadataWaits && prepped != a.Ref.Metadata; waits(a) && !otherTables {
			a.Operation.AddCandidate(name, e.Count)
		}
	}
	return nil
}
