package timeline

import (
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// afterWork follows what writers do after their commits, while the job waits.
type afterWork struct {
	Commits []*afterCommit `json:"commits,omitempty"`
	// ShowsEnds is set once the log has shown that it says when such work is over.
	ShowsEnds bool `json:"shows_ends,omitempty"`
}

type afterCommit struct {
	Ref    summary.Ref    `json:"ref"`
	Thread string         `json:"thread,omitempty"`
	Start  summary.Millis `json:"start"`
	Last   summary.Millis `json:"last"`
	// Steps and Skipped are what has not been sent. Sent counts the summaries that have.
	Steps   []summary.Step    `json:"steps,omitempty"`
	Skipped []summary.Skipped `json:"skipped,omitempty"`
	Sent    int64             `json:"sent,omitempty"`
	// Running is set until a line shows that the last step is over.
	Running bool `json:"running,omitempty"`
	// Returned is set once the write client has returned. Only a sync can follow.
	Returned bool `json:"returned,omitempty"`
	Failed   bool `json:"failed,omitempty"`
}

func (a *afterCommit) hasNews() bool { return len(a.Steps) > 0 }

func (a *afterCommit) step(name string) *summary.Step {
	if i := slices.IndexFunc(a.Steps, func(step summary.Step) bool { return step.Name == name }); i >= 0 {
		return &a.Steps[i]
	}
	return nil
}

// finishStep ends the running step at a line that shows the writer to have gone on.
func (a *afterCommit) finishStep(now summary.Millis) {
	if a.Running && a.hasNews() {
		a.Steps[len(a.Steps)-1].End = now
	}
	a.Running, a.Last = false, now
}

func (s *Source) beginAfterCommit(in *instant) {
	s.dropAfterCommits(func(a *afterCommit) bool { return a.Ref.Table == in.Ref.Table && a.Thread == in.Thread })
	if !s.hasRoom(len(s.After.Commits), afterLimit) {
		oldest := s.After.Commits[0]
		s.dropAfterCommits(func(a *afterCommit) bool { return a == oldest })
	}
	if in.Ref.Table != "" && in.Facts.Operation != "cluster" {
		_, end := s.bounds(in)
		s.After.Commits = append(s.After.Commits, &afterCommit{Ref: in.Ref, Thread: in.Thread, Start: end, Last: s.Now})
	}
}

// endAfterCommit ends the work of a thread that begins its next write. With no thread names, that
// is known only if no other write is under way.
func (s *Source) endAfterCommit(thread string) {
	if thread == "" && s.latest((*instant).isDataWrite) != nil {
		return
	}
	// A writer that never returned was running its service inline, and the service's error ended both.
	died := func(in *instant) bool {
		return in.Suspect.is(likely) && in.Thread == thread && (thread != "" || s.After.ShowsEnds) &&
			s.afterCommitAt(thread, func(a *afterCommit) bool { return !a.Returned && in.startedBy(a) }) != nil
	}
	for in := s.latest(died); in != nil; in = s.latest(died) {
		s.fail(in)
	}
	s.dropAfterCommits(func(a *afterCommit) bool { return a.Thread == thread })
}

func (s *Source) dropAfterCommits(match func(*afterCommit) bool) {
	s.After.Commits = slices.DeleteFunc(s.After.Commits, func(a *afterCommit) bool {
		if match(a) {
			s.sendAfterCommit(a)
		}
		return match(a)
	})
}

// afterCommitAt returns the one commit that a line on this thread can follow.
func (s *Source) afterCommitAt(thread string, match func(*afterCommit) bool) (found *afterCommit) {
	for _, a := range s.After.Commits {
		if (thread == "" || a.Thread == thread) && match(a) {
			if found != nil {
				return nil
			}
			found = a
		}
	}
	return found
}

func (s *Source) afterReturn(instantTime string) {
	s.After.ShowsEnds = true
	if a := s.afterCommitAt("", func(a *afterCommit) bool { return a.Ref.Time == instantTime }); a != nil {
		a.finishStep(s.Now)
		a.Returned = true
	}
}

func (s *Source) noteAfterCommit(e *event.Event) {
	if e.Kind == event.CompactionBlocked {
		skipped := []summary.Skipped{{Service: string(summary.Compaction), Reason: e.Other}}
		if in := s.noteBlocked(e); in != nil {
			s.sendStatus(summary.Ref{Table: in.Ref.Table, Metadata: true}, s.Now, in.Hint, summary.Status{Skipped: skipped})
		}
		return
	}
	if e.Kind == event.StepStarted {
		a := s.afterCommitAt(e.Thread, func(a *afterCommit) bool {
			return a.step(e.Text) == nil && (!a.Returned || e.Text == summary.StepSync)
		})
		if a != nil {
			a.finishStep(s.Now)
			a.Steps, a.Running = append(a.Steps, summary.Step{Name: e.Text, Detail: e.Other, Start: s.Now, End: s.Now}), true
		}
		return
	}
	// The metadata table's services log the same lines, but never within these steps.
	a := s.afterCommitAt(e.Thread, func(a *afterCommit) bool {
		return a.hasNews() && a.Steps[len(a.Steps)-1].Name == e.Text && (a.Running || e.Text == summary.StepSync)
	})
	if a == nil {
		return
	}
	a.Steps[len(a.Steps)-1].End, a.Last = s.Now, s.Now
	s.noteReason(a, e)
	a.Running = e.Kind == event.StepWorking
}

// noteReason keeps why a service did nothing. A line that comes before the end explains it better.
func (s *Source) noteReason(a *afterCommit, e *event.Event) {
	i := slices.IndexFunc(a.Skipped, func(skipped summary.Skipped) bool { return skipped.Service == e.Text })
	switch {
	case e.Other == "" && i >= 0:
		a.Skipped = slices.Delete(a.Skipped, i, i+1)
	case e.Other != "" && i < 0:
		a.Skipped = append(a.Skipped, summary.Skipped{Service: e.Text, Reason: e.Other})
	}
}

// failAfterCommit applies an error in the work after a commit, which stays completed.
func (s *Source) failAfterCommit(e *event.Event, name string) {
	cause := s.causeOf(e)
	s.Application.landedDespite(cause)
	thread := e.Thread
	if !slices.ContainsFunc(s.After.Commits, func(a *afterCommit) bool { return a.Thread == thread }) {
		thread = ""
	}
	a := s.afterCommitAt(thread, func(*afterCommit) bool { return true })
	if a == nil {
		s.accuseStray(cause, certain)
		s.Failures.Details.AfterCommit, s.Failures.Details.Step = true, name
		s.sendStray("", e.Thread)
		return
	}
	if a.Failed {
		return
	}
	a.Failed = true
	s.explained(&suspect{Cause: cause, At: s.Now})
	step := a.step(name)
	if step == nil || name == summary.StepService {
		a.finishStep(a.Last)
		a.Steps = append(a.Steps, summary.Step{Name: name, Start: a.Last})
		step = &a.Steps[len(a.Steps)-1]
	}
	if e.Kind == event.Thrown && e.Other != "" {
		step.Detail = e.Other
	} else if name == summary.StepService {
		step.Detail = string(e.Error.Place.Service)
	}
	step.End, step.Cause, a.Last = s.Now, &cause, s.Now
	s.sendAfterCommit(a)
}

func (s *Source) flushAfterCommit(now summary.Millis) {
	for _, a := range s.After.Commits {
		wait := quietWait
		if a.Running && s.After.ShowsEnds || s.latest(func(in *instant) bool { return !a.Returned && in.startedBy(a) }) != nil {
			wait = max(wait, summary.Millis(s.settings.Timeout.Milliseconds()))
		}
		if now-a.Last >= wait {
			s.sendAfterCommit(a)
		}
	}
}

func (s *Source) sendAfterCommit(a *afterCommit) {
	if !a.hasNews() {
		return
	}
	after := &summary.Step{Name: summary.StepAfterCommit, Start: a.Start, End: max(a.Start, a.Last)}
	for _, step := range a.Steps {
		fit(&step, after.Start, after.End)
		if step.Name == summary.StepAfterCommit {
			after.Cause = step.Cause
		} else {
			after.Steps = append(after.Steps, step)
		}
	}
	made := s.newSummary(summary.KindAfterCommit, a.Ref, after.End)
	made.Serial, made.After = a.Sent, after
	s.outbox = append(s.outbox, made)
	if len(a.Skipped) > 0 {
		s.sendStatus(summary.Ref{Table: a.Ref.Table}, after.End, tableHint{}, summary.Status{Skipped: a.Skipped})
	}
	a.Steps, a.Skipped, a.Running, a.Start = nil, nil, false, after.End
	a.Sent++
}
