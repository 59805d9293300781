// Package aftercommit follows what writers do after their commits while the job waits: cleaning,
// archiving, inline services and catalog sync.
package aftercommit

import (
	"cmp"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/outbox"
)

// State is stored between runs.
type State struct {
	Commits []*work `json:"commits,omitempty"`
	// ShowsEnds is set once the log has shown that it says when such work is over.
	ShowsEnds bool `json:"shows_ends,omitempty"`
}

// Tracker reports the work as steps of the commit. It changes no verdict.
type Tracker struct {
	*State
	Clock    *logtime.Clock
	Attempts *attempt.Set
	Out      *outbox.Outbox
	Limits   *limit.Settings
}

// Begin takes a write that has just landed.
func (t *Tracker) Begin(a *attempt.Attempt) {
	t.drop(func(w *work) bool { return w.Ref.Table == a.Ref.Table && w.Thread == a.Thread })
	if !t.Limits.HasRoom(len(t.Commits), limit.AfterCommits) {
		oldest := t.Commits[0]
		t.drop(func(w *work) bool { return w == oldest })
	}
	if a.Ref.Table != "" && a.Facts.Operation != "cluster" {
		_, end := t.Attempts.Bounds(a, t.Clock)
		t.Commits = append(t.Commits, &work{Ref: a.Ref, Thread: a.Thread, Start: end, Last: t.Clock.Now})
	}
}

// End is for a thread that begins its next write. If its writer never returned, the error of a
// service that it ran inline ended both, and fail is given that service.
func (t *Tracker) End(thread string, fail func(*attempt.Attempt)) {
	// With no thread names, the write is known to be this writer's only if no other is under way.
	if thread == "" && t.Attempts.Any((*attempt.Attempt).IsDataWrite) {
		return
	}
	returnWouldShow := thread != "" || t.ShowsEnds
	died := func(a *attempt.Attempt) bool {
		return returnWouldShow && a.Failure.Is(attempt.Likely) && a.Thread == thread &&
			t.find(thread, func(w *work) bool { return w.runsInline(a) }) != nil
	}
	for a := t.Attempts.Latest(died); a != nil; a = t.Attempts.Latest(died) {
		fail(a)
	}
	t.drop(func(w *work) bool { return w.Thread == thread })
}

func (t *Tracker) drop(match func(*work) bool) {
	t.Commits = slices.DeleteFunc(t.Commits, func(w *work) bool {
		if match(w) {
			w.send(t.Out)
		}
		return match(w)
	})
}

// find returns the one commit that a line on this thread can follow.
func (t *Tracker) find(thread string, match func(*work) bool) (found *work) {
	for _, w := range t.Commits {
		if cmp.Or(thread, w.Thread) == w.Thread && match(w) {
			if found != nil {
				return nil
			}
			found = w
		}
	}
	return found
}

// Returned takes the write client's return from a commit.
func (t *Tracker) Returned(instantTime string) {
	t.ShowsEnds = true
	if w := t.find("", func(w *work) bool { return w.Ref.Time == instantTime }); w != nil {
		w.finishStep(t.Clock.Now)
		w.Returned = true
	}
}

// InCommitCall reports whether a writer is still within the call that completed its commit.
func (t *Tracker) InCommitCall(thread string) bool {
	return t.find(thread, func(w *work) bool { return !w.Returned }) != nil &&
		t.Attempts.Owner(thread, (*attempt.Attempt).IsDataWrite) == nil
}

// StartStep applies the first line of a step.
func (t *Tracker) StartStep(e *event.Event) {
	w := t.find(e.Thread, func(w *work) bool {
		mayFollow := !w.Returned || e.Text == summary.StepSync
		return mayFollow && w.step(e.Text) == nil
	})
	if now := t.Clock.Now; w != nil {
		w.finishStep(now)
		w.Steps, w.Running = append(w.Steps, summary.Step{Name: e.Text, Detail: e.Tool, Start: now, End: now}), true
	}
}

// ContinueStep applies its later lines. The metadata table's services log the same, but never within a step.
func (t *Tracker) ContinueStep(e *event.Event) {
	w := t.find(e.Thread, func(w *work) bool {
		mayGoOn := w.Running || e.Text == summary.StepSync
		return mayGoOn && w.lastStepIs(e.Text)
	})
	if w != nil {
		w.lastStep().End, w.Last = t.Clock.Now, t.Clock.Now
		w.noteReason(e.Text, e.Reason)
		w.Running = e.Kind == event.StepWorking
	}
}

// FailStep takes an error in a step. It reports whether the commit was found, and whether this is its first error.
func (t *Tracker) FailStep(e *event.Event, name string) (found, first bool) {
	thread := e.Thread
	if !slices.ContainsFunc(t.Commits, func(w *work) bool { return w.Thread == thread }) {
		thread = ""
	}
	w := t.find(thread, func(*work) bool { return true })
	if w == nil || w.Failed {
		return w != nil, false
	}
	w.Failed = true
	step := w.step(name)
	if step == nil || name == summary.StepService {
		w.finishStep(w.Last)
		w.Steps = append(w.Steps, summary.Step{Name: name, Start: w.Last})
		step = w.lastStep()
	}
	if e.Tool != "" {
		step.Detail = e.Tool
	} else if name == summary.StepService {
		step.Detail = string(e.Error.Within.Service)
	}
	step.End, step.Cause, w.Last = t.Clock.Now, new(t.Clock.Cause(e)), t.Clock.Now
	w.send(t.Out)
	return true, true
}

// LinkService links a service to the commit after which it was scheduled.
func (t *Tracker) LinkService(a *attempt.Attempt) {
	if !a.IsData() || slices.ContainsFunc(a.Facts.Links, func(l summary.Link) bool { return l.Relation == summary.StartedBy }) {
		return
	}
	precedes := func(w *work) bool {
		sameWriter := w.Ref.Table == a.Ref.Table
		if a.Ref.Table == "" {
			sameWriter = w.Thread == a.Thread
		}
		return sameWriter && w.Ref.Time <= a.Ref.Time
	}
	if w := cmp.Or(t.find(a.Thread, precedes), t.find("", precedes)); w != nil && w.mayStart(a) {
		a.Link(summary.StartedBy, w.Ref)
	}
}

// AddService makes a service that has ended a step, if the writer ran it before returning.
func (t *Tracker) AddService(a *attempt.Attempt) {
	w := t.find(a.Thread, func(w *work) bool { return w.runsInline(a) })
	if w == nil || a.Facts.Waiting {
		return
	}
	start, end := t.Attempts.Bounds(a, t.Clock)
	step := w.step(summary.StepClean)
	partOfClean := a.Ref.Action == summary.Clean || a.IsRollback()
	if step == nil || !partOfClean {
		if w.Failed {
			return
		}
		w.finishStep(max(start, w.Last))
		w.Steps = append(w.Steps, summary.Step{Name: summary.StepService, Detail: string(a.Ref.Action), Start: start})
		step = w.lastStep()
	}
	step.End, w.Last = max(step.End, end), max(w.Last, end)
	if a.Facts.Cause != nil && !w.Failed {
		step.Cause, w.Failed = a.Facts.Cause, true
	}
}

// Pending reports whether Flush has work.
func (t *Tracker) Pending() bool { return slices.ContainsFunc(t.Commits, (*work).hasSteps) }

// Flush sends the work that has gone quiet. One that is known to be running gets the instant's timeout.
func (t *Tracker) Flush(now summary.Millis) {
	for _, w := range t.Commits {
		wait := logtime.QuietWait
		stepRuns := w.Running && t.ShowsEnds
		if stepRuns || t.Attempts.Any(w.runsInline) {
			wait = max(wait, summary.Millis(t.Limits.Timeout.Milliseconds()))
		}
		if now-w.Last >= wait {
			w.send(t.Out)
		}
	}
}
