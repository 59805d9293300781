// Package causes gives each error to the attempt that it is about, with the strength that it has.
package causes

import (
	"cmp"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/aftercommit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/application"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/opening"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/orphan"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/outbox"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/stream"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/verdict"
)

// Exceptions assigns stack traces and Hudi's own errors. It has no state of its own.
type Exceptions struct {
	Clock       *logtime.Clock
	Attempts    *attempt.Set
	Opener      *opening.Opener
	Ender       *verdict.Ender
	Orphans     *orphan.Tracker
	AfterCommit *aftercommit.Tracker
	Application *application.Watcher
	Stream      *stream.Writer
	Out         *outbox.Outbox
	Limits      *limit.Settings
}

// Thrown applies a stack trace on a line that says nothing else.
func (x *Exceptions) Thrown(e *event.Event) *attempt.Attempt {
	err, within := e.Error, e.Error.Within
	diedOutsideWrite := e.Fatal != "" && !within.Writer && err.Ends == ""
	switch {
	case e.Text != "":
		x.failStep(e, e.Text)
	case e.Fatal == summary.Signal || diedOutsideWrite:
	case err.Ends != "" && within.Step == "":
		return x.failNamed(e)
	case !within.Writer:
		x.Orphans.AddError(e)
	case !err.Escaped:
		x.PossibleCause(e)
	case within.Step != "":
		x.failStep(e, within.Step)
		if within.Service != "" {
			return x.Reject(e, within.Service)
		}
	case within.Unlocking && x.AfterCommit.InCommitCall(e.Thread):
		x.failStep(e, summary.StepAfterCommit)
	case within.Instant || within.Service != "":
		return x.Reject(e, within.Service)
	default:
		return x.failWriter(e)
	}
	return nil
}

// BatchFailed applies the failure of a streaming batch.
func (x *Exceptions) BatchFailed(e *event.Event) *attempt.Attempt {
	x.Stream.FailBatch(e.Text)
	if step := e.Error.Within.Step; step != "" {
		x.failStep(e, step)
		return nil
	}
	x.Orphans.Details.BatchID = e.Text
	a := x.Attempts.Owner(e.Thread, (*attempt.Attempt).IsDataWrite)
	if a != nil {
		a.Facts.BatchID = e.Text
	}
	switch {
	case e.Error.Ends != "":
		a = x.failNamed(e)
	case e.Error.Within.Instant || !e.Error.Within.Writer:
		a = x.Reject(e, "")
	default:
		a = x.failWriter(e)
	}
	if a != nil {
		x.Orphans.Details.BatchID = ""
	}
	return a
}

// PossibleCause applies an error that may explain a failure, but is none.
func (x *Exceptions) PossibleCause(e *event.Event) {
	cause := x.Clock.Cause(e)
	a := x.Attempts.Sole(func(a *attempt.Attempt) bool { return a.IsData() && slices.Contains(e.Mentions, a.Ref.Time) })
	if a == nil {
		a = x.Attempts.Owner(e.Thread, (*attempt.Attempt).IsWorking)
	}
	switch {
	case e.Error.Killed:
	case a != nil:
		a.AddFailureEvidence(cause, attempt.Possible)
		a.AddError(cause, 1, x.Limits)
		if e.Text == event.ExecutorLost {
			a.Count(summary.ExecutorsLost, 1)
		}
	case len(x.Attempts.Open) == 0:
		x.Orphans.AddEvidence(cause, attempt.Possible)
		fallthrough
	default:
		x.Orphans.AddError(e)
	}
}

// Survived applies an error that names an instant, and after which Hudi goes on.
func (x *Exceptions) Survived(e *event.Event) *attempt.Attempt {
	ref, cause := summary.Ref{Time: e.Instant.Time, Action: e.Instant.Action}, x.Clock.Cause(e)
	a := x.Attempts.NamedBy(e, false)
	switch earlier := x.Attempts.Remembered(ref); {
	case a != nil:
		a.AddFailureEvidence(cause, attempt.Possible)
		a.Facts.Waiting, a.Facts.Cause = false, &cause
	case earlier != nil && earlier.Ref.Landed:
		x.failStep(e, summary.StepAfterCommit)
	default:
		named := summary.Named{By: summary.NamedByError, State: e.Instant.State, Cause: &cause}
		x.Out.AddNamed(x.Attempts.Resolve(ref), x.Clock.Now, x.Out.Tables.HintFor(e.Thread), named)
	}
	return a
}

// Reject applies an error that has ended a write, or a service if one is given, but may not name it.
func (x *Exceptions) Reject(e *event.Event, service summary.Action) *attempt.Attempt {
	match := func(a *attempt.Attempt) bool {
		if service != "" {
			return a.Ref.Metadata == e.Metadata && isRunning(a, service)
		}
		return a.IsDataWrite() && cmp.Or(e.Instant.Time, a.Ref.Time) == a.Ref.Time
	}
	cause := x.Clock.Cause(e)
	a := cmp.Or(x.Attempts.OnThread(e.Thread, match), x.Attempts.Sole(match))
	switch {
	case a != nil && e.Instant.Time != "":
		a.AddNamedFailureEvidence(cause, attempt.Certain)
	case a != nil && service == "" && a.IsCommitting() && e.Error.Within.Writing:
		// This write was past that, so the error is a later one's whose first lines are missing.
		x.Orphans.AddEvidence(cause, attempt.Certain)
		return nil
	case a != nil:
		a.Completing = a.Completing || e.Error.Within.MayHaveLanded()
		a.AddFailureEvidence(cause, attempt.Certain)
		addLinks(x.Attempts, a, e.Error)
	case !addLikelyCause(x.Attempts, match, cause) && !e.Metadata:
		x.Orphans.AddFailure(e)
	}
	return a
}

func isRunning(a *attempt.Attempt, service summary.Action) bool {
	// Before Hudi 1.0 a clustering is a replacecommit, and logs no write's operation.
	mayBeClustering := a.Ref.Action == summary.ReplaceCommit && a.Facts.Operation == "" && attempt.SameAction(a.Ref.Action, service)
	mayBeService := a.Ref.Action == service || mayBeClustering
	return mayBeService && a.State == summary.StateInflight
}

// failStep applies an error in the work after a commit, which stays completed.
func (x *Exceptions) failStep(e *event.Event, name string) {
	cause := x.Clock.Cause(e)
	x.Application.MarkAfterCommit(cause)
	switch found, first := x.AfterCommit.FailStep(e, name); {
	case first:
		x.Orphans.OwnerFound(&attempt.FailureEvidence{Cause: cause, At: cause.Time})
	case !found:
		x.Orphans.AddEvidence(cause, attempt.Certain)
		x.Orphans.Details.AfterCommit, x.Orphans.Details.Step = true, name
		x.Orphans.Report("", e.Thread)
	}
}

// failNamed applies an exception that names the instant it ended.
func (x *Exceptions) failNamed(e *event.Event) *attempt.Attempt {
	ref, cause := summary.Ref{Time: e.Error.Ends}, x.Clock.Cause(e)
	a := x.Attempts.Owner(e.Thread, func(a *attempt.Attempt) bool { return a.MayBe(ref) })
	if a == nil {
		earlier := x.Attempts.Remembered(ref)
		switch {
		case earlier == nil && instant.IsPlaceholder(ref.Time):
			// The metadata table's first commit, within a write.
			return x.Reject(e, "")
		case earlier == nil:
			x.clearIncident(cause.Time)
			x.Orphans.AddFailure(e)
			x.Orphans.Report(ref.Time, e.Thread)
			return nil
		case earlier.Outcome == summary.Completed:
			x.failStep(e, summary.StepAfterCommit)
			return nil
		case earlier.Outcome == summary.Failed:
			return nil
		}
		before := *earlier
		a = x.Opener.Open(before.Ref, e.Thread)
		a.State, a.FileNamed, a.CommitsAtCheckpoint = before.State, before.Ref.Table != "", x.Stream.CommitsAtCheckpoint
	}
	a.AddNamedFailureEvidence(cause, attempt.Certain)
	addLinks(x.Attempts, a, e.Error)
	a.Completing = a.Completing || e.Error.Within.Completing
	if a.Failure.Is(attempt.Certain) {
		x.CiteLine(e)
		x.Ender.Close(a, summary.CommitInterrupted)
	}
	return a
}

// clearIncident takes from every open attempt an incident whose exception names another instant.
func (x *Exceptions) clearIncident(at summary.Millis) {
	for _, a := range x.Attempts.Open {
		if a.Failure.IsFresh(at) && !a.Facts.Conflict {
			a.Failure, a.Facts.Errors, a.MayHaveLanded = nil, nil, true
		}
	}
}

// failWriter applies an exception that left the writer from where it may or may not have an instant.
func (x *Exceptions) failWriter(e *event.Event) *attempt.Attempt {
	cause := x.Clock.Cause(e)
	jobFailedOfIt := func(a *attempt.Attempt) bool {
		return a.IsDataWrite() && a.Failure.Is(attempt.Likely) && a.Failure.Cause.Type == cause.Type
	}
	preparing := func(a *attempt.Attempt) bool {
		return a.IsDataWrite() && a.State == summary.StateRequested && !a.Failure.Is(attempt.Likely)
	}
	// Outside the write client, an error is an inflight write's only if its Spark job has just failed
	// of it. Otherwise that write is an earlier one of the same thread.
	if a := cmp.Or(x.Attempts.OnThread(e.Thread, (*attempt.Attempt).IsDataWrite), x.Attempts.Sole(jobFailedOfIt)); a != nil {
		if preparing(a) || jobFailedOfIt(a) {
			a.AddFailureEvidence(cause, attempt.Certain)
			addLinks(x.Attempts, a, e.Error)
			return a
		}
	}
	x.Orphans.AddFailure(e)
	// Up to Hudi 0.14 the instant comes before the schema check. Whether the open one moves on will tell.
	a := x.Attempts.Sole(preparing)
	threadsTell := a != nil && a.Thread != "" && e.Thread != ""
	if a == nil || threadsTell || x.Orphans.WasReported(cause, cause.Time) {
		x.Orphans.Report("", e.Thread)
		return nil
	}
	a.AddFailureEvidence(cause, attempt.Likely)
	x.Orphans.Doubtful = true
	return nil
}

// CiteLine notes the line that has just added to some attempts' evidence.
func (x *Exceptions) CiteLine(e *event.Event) {
	for _, a := range x.Attempts.Open {
		if a.Failure != nil && a.Failure.Line == "" {
			a.Failure.Line, a.Failure.Offset = e.Quote(), e.Offset
		}
	}
}
