package report

import (
	"cmp"
	"encoding/hex"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

var states = []summary.State{summary.StateRequested, summary.StateInflight, summary.StateCompleted}

// mergeGroups returns the instants of one instant time.
func mergeGroups(groups []*group) []*Instant {
	var instants []*Instant
	for _, g := range groups {
		instants = append(instants, g.merge())
	}
	for _, data := range instants {
		data.MetadataLanded = !data.Metadata && slices.ContainsFunc(instants, func(i *Instant) bool {
			return i.Metadata && i.Path == data.Path && i.Action.IsWrite() && i.Outcome == summary.Completed
		})
	}
	return instants
}

func (g *group) merge() *Instant {
	trace := g.ref.TraceID(g.mentions[0].Source)
	instant := &Instant{
		Metadata: g.ref.Metadata, Time: g.ref.Time, Action: g.ref.Action,
		Outcome: summary.Unknown, TraceID: hex.EncodeToString(trace[:]),
	}
	var decisive *summary.Instant
	attempts := map[summary.Millis]bool{}
	executors := summary.Files{ByPartition: map[string]int{}}
	for _, mention := range g.mentions {
		instant.identify(mention)
		if mention.Outcome().Beats(instant.Outcome) {
			instant.Outcome = mention.Outcome()
		}
		switch {
		case mention.Instant != nil:
			attempts[mention.Ref.Attempt] = true
			instant.sources = append(instant.sources, mention.Source)
			instant.addAttempt(mention.Instant)
			if decisive == nil || saysMore(mention.Instant, decisive) {
				decisive = mention.Instant
			}
		case mention.After != nil:
			instant.addAfterFailures(mention.After)
		case mention.Files != nil:
			executors.Count += mention.Files.Count
			for partition, count := range mention.Files.ByPartition {
				executors.ByPartition[partition] += count
			}
		}
	}
	instant.Attempts = len(attempts)
	if decisive != nil {
		instant.takeVerdictFrom(decisive)
	}
	instant.addExecutorsFiles(&executors)
	for _, mention := range g.mentions {
		if mention.Rollback != nil {
			instant.addRollback(mention.Ref, mention.Rollback)
		}
	}
	if instant.Outcome == summary.Completed {
		instant.State, instant.DiedIn = summary.StateCompleted, ""
		if !instant.Action.IsService() {
			instant.Cause = nil
		}
	}
	return instant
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
		i.Phases = append(i.Phases, Phase{Name: step.Name, DurationMS: int64(step.End - step.Start)})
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
	if i.Start == 0 {
		i.Start, i.End = rollback.Start, rollback.Start // only the rollback's log mentions it
	}
	if i.Outcome == summary.Completed {
		// A table service is also rolled back before it runs again, which undoes nothing that landed.
		i.Undone = target.Landed || !i.Action.IsService() || rollback.Start > i.End
	}
	i.PendingAgain = rollback.PendingAgain && (i.Undone || i.Outcome != summary.Completed)
}

func (i *Instant) addAfterFailures(after *summary.Step) {
	for _, step := range failedSteps(after) {
		failure := AfterFailure{Step: step.Name, Detail: step.Detail, Cause: causeOf(step.Cause)}
		// Of two files of one process, only one may name the tool.
		seen := slices.IndexFunc(i.AfterCommit, func(known AfterFailure) bool {
			return known.Step == step.Name && (known.Detail == step.Detail || known.Detail == "" || step.Detail == "")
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
