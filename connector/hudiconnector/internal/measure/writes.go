package measure

import (
	"cmp"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/series"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/spans"
	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// stepOther stands for work after a commit that the log does not name.
const stepOther = "other"

var afterCommitSteps = []string{summary.StepClean, summary.StepArchive, summary.StepService, summary.StepSync, stepOther}

func unixSeconds(m summary.Millis) float64 { return float64(m) / 1000 }

// declare starts at zero what alerts watch, since Prometheus sees no increase in a series' first sample.
func (r reading) declare() {
	r.Declare(failures, action(r.Ref))
	r.Declare(openInstants, action(r.Ref), flag(attribute.InstantWaiting, false))
	r.Declare(openAge, action(r.Ref))
	r.Declare(rollbacks, label(attribute.InstantOutcome, summary.Failed))
	if r.Ref.Metadata || !r.Ref.Action.IsWrite() {
		return
	}
	r.Declare(failures)
	r.Declare(conflicts)
	for _, step := range afterCommitSteps {
		r.Declare(afterFailures, label(labelStep, step))
	}
}

func (r reading) ended(news news) {
	in := r.Instant
	var errorType string
	if in.Outcome == summary.Failed {
		errorType = spans.ErrorType(in.Cause)
	}
	if news.Repeated {
		// The log that told of it first may not have known its table.
		r.Raise(lastFailure, unixSeconds(in.End))
	}
	if news.Other == nil || news.Completion {
		r.Observe(instantDuration, in.End.Sub(cmp.Or(in.Start, in.End)).Seconds(), r.span, action(r.Ref),
			label(attribute.Operation, in.Operation), label(attribute.InstantOutcome, in.Outcome), label(attribute.ErrorType, errorType))
	}
	r.lockWaits(in.Steps)
	r.count(news, in.End)
	r.reportEnd(news)
	if lacksVerdict(in) {
		r.unknown(in.Closure)
	}
	if in.Outcome != summary.Completed {
		return
	}
	for name, value := range in.Numbers {
		if counter := numberCounters[name]; counter != nil {
			r.Add(counter, float64(value), r.span, action(r.Ref))
		}
	}
	r.Raise(lastCompleted, unixSeconds(in.End), action(r.Ref))
	for i := range in.Steps {
		if step := &in.Steps[i]; step.IsPhase() {
			r.phase(step.Name, step)
		}
	}
}

// written counts a completed attempt's files and records, and returns what its log lacks.
func (r reading) written(news news) lacking {
	in := r.Instant
	if in.Outcome != summary.Completed {
		return lacking{}
	}
	own := cmp.Or(in.Files, new(summary.Files))
	if count := cmp.Or(in.FilesWritten, own.Count); count > 0 && news.Completion {
		r.Add(files, float64(count), r.span, action(r.Ref))
	}
	if r.Witness == summary.FromTable {
		r.volume()
		return lacking{}
	}
	if in.Records != nil || own.Records > 0 {
		r.Add(records, float64(*cmp.Or(in.Records, &own.Records)), r.span, action(r.Ref))
	}
	countedByDriver := in.Records != nil || own.Count >= in.FilesWritten
	if in.FilesWritten > 0 && countedByDriver {
		return lacking{}
	}
	return lacking{Owner: new(r.owner), Files: in.FilesWritten == 0 && news.Completion, Records: in.Records == nil}
}

func (r reading) phase(name string, step *summary.Step) {
	r.Observe(phaseDuration, step.End.Sub(step.Start).Seconds(), r.span, action(r.Ref), label(labelPhase, name))
}

func (r reading) lockWaits(steps []summary.Step) {
	for i := range steps {
		if steps[i].Name == summary.StepLockWait {
			r.Observe(lockWait, steps[i].End.Sub(steps[i].Start).Seconds(), r.span)
		}
		r.lockWaits(steps[i].Steps)
	}
}

func (r reading) count(news news, at summary.Millis) {
	if news.Disputed != "" {
		r.Add(disputes, 1, r.span, label(attribute.Disputed, news.Disputed))
	}
	if news.Conflict {
		r.Add(conflicts, 1, r.span)
	}
	if news.Failure {
		r.Add(failures, 1, r.span, action(r.Ref))
		r.Raise(lastFailure, unixSeconds(cmp.Or(at, r.Time)))
	}
}

func (r reading) rolledBack(news news) {
	if news.Rollback {
		r.Add(rollbacks, 1, r.span, label(attribute.InstantOutcome, r.Outcome()))
	}
	r.count(news, r.Rollback.End)
	r.settle()
	if news.Failure {
		r.reportFailure(r.rolledBackTime(), nil)
	}
}

func (r reading) afterCommit() {
	r.phase(summary.StepAfterCommit, r.After)
	r.lockWaits(r.After.Steps)
	named := false
	for i := range r.After.Steps {
		step := &r.After.Steps[i]
		if step.Cause != nil {
			r.failedAfterCommit(step.Name, step.End, step.Cause)
			named = true
		}
		if step.Name == summary.StepSync && step.Cause != nil {
			r.report(syncProblem, failureTime(step.End), "", step.Cause)
		} else if step.Name == summary.StepSync {
			r.Raise(lastSync, unixSeconds(step.End))
		}
	}
	if !named && r.After.Cause != nil {
		r.failedAfterCommit(stepOther, r.After.End, r.After.Cause)
	}
}

func (r reading) failedAfterCommit(step string, at summary.Millis, cause *summary.Cause) {
	r.report(afterCommitProblem, 0, "", cause)
	r.Add(afterFailures, 1, r.span, label(labelStep, step))
	r.Raise(lastAfterFailure, unixSeconds(at))
}

func (r reading) unknown(why summary.Closure) {
	r.Add(unknownEnds, 1, r.span, action(r.Ref), label(attribute.InstantClosure, why))
}

func (r reading) died(end *summary.ApplicationEnd) {
	r.Add(applicationEnds, 1, r.span, label(attribute.EndReason, end.Reason), flag(attribute.AfterCommit, end.AfterCommit))
}

func (r reading) blind() {
	r.reportBlind()
	if !r.Blind.Over {
		r.Add(blindLogs, 1, series.Exemplar{}, label(labelReason, r.Blind.Reason))
	}
}
