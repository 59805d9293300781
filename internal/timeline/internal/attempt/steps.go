package attempt

import (
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
)

// phasedStep remembers the phase in which a step's line came, which times in whole seconds cannot tell.
type phasedStep struct {
	summary.Step
	Phase string `json:"phase"`
}

// AddStep keeps a step. Past the limit the shortest gives way, since a slow step is what is looked for.
func (a *Attempt) AddStep(added summary.Step, limits *limit.Settings) {
	a.Touch(added.End)
	step := phasedStep{added, a.phase()}
	if limits.MaxSteps <= 0 || len(a.Steps) < limits.MaxSteps {
		a.Steps = append(a.Steps, step)
		return
	}
	limits.Reached(limit.Steps)
	a.Facts.StepsDropped++
	shortest := &a.Steps[0]
	for i := range a.Steps {
		if kept := &a.Steps[i]; kept.End-kept.Start < shortest.End-shortest.Start {
			shortest = kept
		}
	}
	if shortest.End-shortest.Start < step.End-step.Start {
		*shortest = step
	}
}

// EarliestNextJob is the earliest that its next Spark job can have begun, as they run in turn.
func (a *Attempt) EarliestNextJob() summary.Millis {
	boundary := max(a.First, a.Inflight, a.Committing)
	for i := range slices.Backward(a.Steps) {
		if step := &a.Steps[i]; step.Name == summary.StepSparkJob {
			return max(boundary, step.End)
		}
	}
	return boundary
}

func (a *Attempt) phase() string {
	switch {
	case a.Committing != 0:
		return summary.StepCommit
	case a.State == summary.StateRequested:
		return summary.StepPrepare
	default:
		return summary.StepWrite
	}
}

// stepTree returns the phases with the other steps within them, and sets the phase of death.
func (a *Attempt) stepTree(facts *summary.Instant) []summary.Step {
	root := summary.Step{Start: facts.Start, End: facts.End, Steps: a.phases(facts)}
	if last := len(root.Steps) - 1; last >= 0 && !a.Ref.Landed {
		facts.DiedIn = root.Steps[last].Name
	}
	steps := a.Steps
	if a.LockWanted != 0 {
		steps = append(steps, phasedStep{summary.Step{Name: summary.StepLockWait, Start: a.LockWanted, End: facts.End}, a.phase()})
	}
	// An index lookup holds other steps, so it is placed before them.
	for _, lookups := range []bool{true, false} {
		for _, step := range steps {
			afterDeath := step.Start > facts.End && !a.Ref.Landed
			if afterDeath || lookups != (step.Name == summary.StepIndexLookup) {
				continue
			}
			if lookups {
				step.Detail = a.Index
			}
			if facts.Outcome != summary.Failed {
				step.Cause = nil
			}
			insert(&root, &step)
		}
	}
	return root.Steps
}

// phases cuts a write at the lines that the log has. A phase whose end no line shows is left out,
// unless the attempt ended in it.
func (a *Attempt) phases(facts *summary.Instant) (phases []summary.Step) {
	neverRan := facts.Waiting && a.State == summary.StateRequested
	if neverRan || !a.Ref.Action.CompletesAs().IsWrite() {
		return nil
	}
	sawInflight, sawCommitting := a.Inflight != 0, a.Committing != 0
	inflight, committing := facts.End, facts.End
	if sawCommitting {
		committing = min(max(a.Committing, facts.Start), facts.End)
	}
	if sawInflight {
		inflight = min(max(a.Inflight, facts.Start), committing)
	}
	endedPreparing := a.State == summary.StateRequested && !sawCommitting
	if sawInflight || endedPreparing {
		phases = append(phases, summary.Step{Name: summary.StepPrepare, Start: facts.Start, End: inflight})
	}
	writeEndIsKnown := sawCommitting || !a.Ref.Landed
	if sawInflight && writeEndIsKnown {
		phases = append(phases, summary.Step{Name: summary.StepWrite, Start: inflight, End: committing})
	}
	if sawCommitting {
		phases = append(phases, summary.Step{Name: summary.StepCommit, Start: committing, End: facts.End})
	}
	return phases
}

// insert puts a step into the innermost step that it ran in, and cuts it to fit.
func insert(parent *summary.Step, step *phasedStep) {
	for i := range parent.Steps {
		if inner := &parent.Steps[i]; step.ranIn(inner) {
			insert(inner, step)
			return
		}
	}
	Fit(&step.Step, parent.Start, parent.End)
	parent.Steps = append(parent.Steps, step.Step)
}

func (s *phasedStep) ranIn(outer *summary.Step) bool {
	if outer.IsPhase() {
		return outer.Name == s.Phase
	}
	middle := s.Start + (s.End-s.Start)/2
	return outer.Name == summary.StepIndexLookup && outer.Start <= middle && middle <= outer.End
}

// Fit moves a step into its parent, and cuts it only if it is the longer: Spark and Hudi log a
// step's length exactly, even where the line's time is not.
func Fit(step *summary.Step, start, end summary.Millis) {
	length := min(max(step.End-step.Start, 0), end-start)
	step.Start = min(max(step.Start, start), end-length)
	step.End = step.Start + length
}
