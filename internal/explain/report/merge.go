package report

import (
	"cmp"
	"encoding/hex"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

var states = []summary.State{summary.StateRequested, summary.StateInflight, summary.StateCompleted}

// mergeGroups returns an instant for each group. The groups are in order of time.
func mergeGroups(groups []*group) []*Instant {
	instants := make([]*Instant, len(groups))
	landedMetadata := map[summary.Ref]bool{}
	for n, g := range groups {
		i := g.finish()
		instants[n] = i
		if i.Metadata && i.Action.IsWrite() && i.Outcome == summary.Completed && i.InLog {
			landedMetadata[summary.Ref{Table: i.Path, Time: i.Time}] = true
		}
	}
	for _, i := range instants {
		i.MetadataLanded = !i.Metadata && landedMetadata[summary.Ref{Table: i.Path, Time: i.Time}]
	}
	return instants
}

// judge returns the verdict, and the summary that decided it.
func (g *group) judge() (reconcile.Verdict, mention) {
	witnesses := slices.DeleteFunc(slices.Clone(g.mentions), func(m mention) bool { return m.After != nil || m.Files != nil })
	claims := make([]reconcile.Claim, len(witnesses))
	for n, m := range witnesses {
		claims[n] = reconcile.ClaimOf(m.Summary)
	}
	verdict := reconcile.Judge(claims)
	if verdict.By < 0 {
		return verdict, g.mentions[0]
	}
	return verdict, witnesses[verdict.By]
}

func (g *group) merge() *Instant {
	verdict, decided := g.judge()
	instant := &Instant{
		Metadata: g.ref.Metadata, Time: g.ref.Time, Action: g.ref.Action, Inferred: g.inferred,
		Outcome: verdict.Outcome, Disputed: verdict.Disputed, Failures: verdict.Failures, Origin: decided.origin,
	}
	if why := decided.Evidence; why != nil {
		instant.Evidence = &Evidence{Reason: why.Reason, Line: why.Line, File: decided.origin.File, Offset: why.Offset, Time: why.Time}
	}
	var shown *mention
	attempts := map[summary.Millis]bool{}
	executors := summary.Files{ByPartition: map[string]int{}}
	for _, m := range g.mentions {
		instant.identify(m.Summary)
		switch {
		case m.Instant != nil && m.Witness == summary.FromLog:
			attempts[m.Ref.Attempt] = true
			instant.sources = append(instant.sources, m.Source)
			instant.addAttempt(m.Instant)
			if shown == nil || saysMore(m.Instant, shown.Instant) {
				shown = &m
			}
		case m.After != nil:
			instant.addAfterFailures(m.After)
		case m.Files != nil:
			executors.Count += m.Files.Count
			for partition, count := range m.Files.ByPartition {
				executors.ByPartition[partition] += count
			}
		}
	}
	instant.Attempts, instant.InLog = len(attempts), shown != nil
	if shown != nil {
		instant.takeVerdictFrom(shown.Instant)
		instant.Origin = shown.origin
	} else {
		shown = &decided
	}
	// The trace is the one that has the attempt's span, whose log may spell the table in its own way.
	trace := shown.TraceID()
	instant.TraceID = hex.EncodeToString(trace[:])
	if shown.Ref.Table != "" {
		instant.Table = tableOf(shown.Summary)
	}
	instant.addExecutorsFiles(&executors)
	for _, m := range g.mentions {
		instant.addHearsay(m)
	}
	if instant.Outcome == summary.Completed {
		instant.State, instant.DiedIn, instant.Closure = summary.StateCompleted, "", ""
		if !instant.Action.IsService() {
			instant.Cause = nil
		}
	}
	return instant
}

// addHearsay takes what a summary says that is not from the attempt's own log.
func (i *Instant) addHearsay(m mention) {
	switch {
	case m.Instant != nil && m.Witness == summary.FromTable:
		i.addTableFacts(m)
	case m.Rollback != nil:
		i.addRollback(m.Ref, m.Rollback)
	case m.Failure != nil:
		i.addFailure(m.Failure)
	case m.Named != nil:
		i.Cause = cmp.Or(i.Cause, causeOf(m.Named.Cause))
		if !i.InLog && i.Start == 0 {
			i.NamedBy, i.State, i.Start, i.End = m.Named.By, m.Named.State, m.Time, m.Time
		}
	}
}

func (i *Instant) identify(mention *summary.Summary) {
	if table := tableOf(mention); i.Path == "" && table != (Table{}) {
		i.Table = table
	}
	if mention.Ref.Action.IsService() {
		i.Action = mention.Ref.Action
	}
}

// saysMore reports whether an attempt should be shown rather than an earlier one. Two files of one
// process give the same attempt, and the one with more loggers on has the phases.
func saysMore(attempt, earlier *summary.Instant) bool {
	switch {
	case attempt.Outcome != earlier.Outcome:
		return attempt.Outcome.Beats(earlier.Outcome)
	case attempt.Waiting != earlier.Waiting:
		return earlier.Waiting // one process planned it, another ran it
	default:
		return attempt.Start > earlier.Start || len(attempt.Steps) >= len(earlier.Steps)
	}
}

// addAttempt takes the facts that hold for the instant whichever attempt showed them.
func (i *Instant) addAttempt(attempt *summary.Instant) {
	if slices.Index(states, attempt.State) > slices.Index(states, i.State) {
		i.State = attempt.State
	}
	i.Operation = cmp.Or(attempt.Operation, i.Operation)
	i.BatchID = cmp.Or(attempt.BatchID, i.BatchID)
	i.Cause = cmp.Or(causeOf(attempt.Cause), i.Cause)
	i.Recovered = i.Recovered || attempt.Recovered
	if attempt.Parent != nil {
		i.Parent = attempt.Parent.Time
	}
	if len(attempt.FilesByPartition) > 0 {
		i.FilesByPartition = attempt.FilesByPartition
	}
	i.Files = cmp.Or(attempt.FilesWritten, i.Files)
	i.RollsBack = appendNew(i.RollsBack, attempt.RollsBack)
	i.Links = appendNew(i.Links, attempt.Links)
}

func appendNew[T comparable](known, items []T) []T {
	for _, item := range items {
		if !slices.Contains(known, item) {
			known = append(known, item)
		}
	}
	return known
}

func (i *Instant) takeVerdictFrom(attempt *summary.Instant) {
	i.Start, i.End, i.Closure, i.DiedIn = attempt.Start, attempt.End, attempt.Closure, attempt.DiedIn
	i.Files = cmp.Or(attempt.FilesWritten, i.Files)
	if len(attempt.FilesByPartition) > 0 {
		i.FilesByPartition = attempt.FilesByPartition
	}
	for _, step := range attempt.Steps {
		if step.IsPhase() {
			i.Phases = append(i.Phases, Phase{Name: step.Name, DurationMS: int64(step.End - step.Start)})
		} else {
			i.LockWaitMS += int64(step.End - step.Start)
		}
	}
	if count := len(attempt.Errors); count > 0 {
		i.LastError = causeOf(&attempt.Errors[count-1])
	}
	for n := range attempt.Errors {
		if cause := causeOf(&attempt.Errors[n]); cause != nil {
			i.Errors = append(i.Errors, cause)
		}
	}
	i.Numbers, i.NoFiles, i.Checkpoint = attempt.Numbers, attempt.NoFiles, attempt.Checkpoint
	if i.Outcome == summary.Unknown {
		i.Expected = attempt.Waiting || attempt.Closure.IsByDesign()
	} else if attempt.Outcome == i.Outcome {
		i.DurationMS = attempt.Elapsed
	}
}

// addExecutorsFiles fills in what the driver's log lacks, unless the driver's own count shows that
// an executor's log is missing or that a task ran twice.
func (i *Instant) addExecutorsFiles(files *summary.Files) {
	i.Files = cmp.Or(i.Files, files.Count)
	placed := 0
	for _, count := range files.ByPartition {
		placed += count
	}
	if i.FilesByPartition == nil && placed > 0 && placed == i.Files {
		i.FilesByPartition = files.ByPartition
	}
}

func (i *Instant) addRollback(target summary.Ref, rollback *summary.Rollback) {
	i.RolledBackBy = rollback.By.Time
	if rollback.EmptySkipped && i.Outcome == summary.Unknown {
		i.Closure, i.Expected = summary.EmptySkipped, true
	}
	if i.Start == 0 {
		i.Start, i.End = rollback.Start, rollback.Start // only the rollback's log mentions it
	}
	if i.Outcome == summary.Completed {
		// A table service is also rolled back before it runs again, which undoes nothing that landed.
		ranOnce := !i.Action.IsService() && i.Attempts < 2
		i.Undone = target.Landed || ranOnce || rollback.Start > i.End
	}
	stands := i.Outcome == summary.Completed && !i.Undone
	i.PendingAgain = rollback.PendingAgain && !stands
}

func (i *Instant) addAfterFailures(after *summary.Step) {
	for _, step := range failedSteps(after) {
		failure := AfterFailure{Step: step.Name, Detail: step.Detail, Cause: causeOf(step.Cause)}
		// Of two files of one process, only one may name the tool.
		seen := slices.IndexFunc(i.AfterCommit, func(known AfterFailure) bool {
			detailsAgree := known.Detail == step.Detail || known.Detail == "" || step.Detail == ""
			return known.Step == step.Name && detailsAgree
		})
		switch {
		case seen < 0:
			i.AfterCommit = append(i.AfterCommit, failure)
		case step.Detail != "":
			i.AfterCommit[seen].Detail = step.Detail
		}
	}
}

// failedSteps returns the innermost steps that failed.
func failedSteps(step *summary.Step) []*summary.Step {
	var failed []*summary.Step
	for i := range step.Steps {
		if step.Steps[i].Name != summary.StepSparkJob { // a job's failure is its step's, or was retried
			failed = append(failed, failedSteps(&step.Steps[i])...)
		}
	}
	if len(failed) == 0 && step.Cause != nil {
		return []*summary.Step{step}
	}
	return failed
}
