// Package lifecycle is the state machine: it says which lines move an attempt, and which prove its end.
//
//	request ──► requested ──► inflight ──► completed   the completed file, on that table's timeline
//	                │             │
//	                └─────────────┴──────► failed      a rollback, or an error that ended it
//	                              └──────► unknown     the log ends, or is silent, without either
package lifecycle

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/aftercommit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/opening"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/rollback"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/verdict"
)

// Machine has no state of its own. Each method returns the attempt that the line was about, if any.
type Machine struct {
	Clock       *logtime.Clock
	Attempts    *attempt.Set
	Opener      *opening.Opener
	Ender       *verdict.Ender
	AfterCommit *aftercommit.Tracker
	Rollbacks   *rollback.Tracker
}

// Transition applies a line that names a timeline file: table, instant, action and state at once.
func (m *Machine) Transition(e *event.Event) *attempt.Attempt {
	m.Opener.ShowsFiles = true
	a := m.Opener.OfFile(e)
	if a != nil && e.Instant.State == summary.StateCompleted {
		m.Rollbacks.DoubtTargets(a)
	}
	switch {
	case a == nil, e.Kind == event.FileSeen:
	case e.Instant.State == summary.StateInflight:
		m.start(a, e.Thread)
	case e.Instant.State == summary.StateCompleted && proves(e, a):
		m.Ender.Complete(a, e.Instant.Completion)
	case e.Instant.State == summary.StateCompleted:
		a.MayHaveLanded = true
	}
	return a
}

// proves reports whether a line with a completed file's name is whole. Before table version 8,
// "1.deltacommit" is also what a cut leaves of "1.deltacommit.inflight".
func proves(e *event.Event, a *attempt.Attempt) bool {
	switch {
	case e.Instant.Completion != "", e.Instant.Action == summary.Commit, a.MayBeMarked, a.Committing != 0:
		return true
	case e.Cut || a.Ref.Action == summary.DeltaCommit:
		return false
	default:
		return a.State == summary.StateInflight
	}
}

func (m *Machine) start(a *attempt.Attempt, thread string) {
	a.Moved(m.Clock.Now)
	if a.Inflight != 0 {
		return
	}
	a.State, a.Inflight, a.Thread = summary.StateInflight, m.Clock.Now, thread
	a.Facts.Waiting = a.CommitsAtCheckpoint
	m.AfterCommit.LinkService(a)
	m.Rollbacks.JoinRestore(a)
}

// RenameFailed applies Hudi's warning that a completed file is not in place.
func (m *Machine) RenameFailed(e *event.Event) *attempt.Attempt {
	a := m.Opener.OfFile(e)
	if a != nil {
		a.FailedRename = new(m.Clock.Cause(e))
		a.Touch(m.Clock.Now)
	}
	return a
}

// Undo applies a line about an instant that is being rolled back or removed.
func (m *Machine) Undo(e *event.Event) {
	switch by := m.Rollbacks.AddTarget(e); {
	case by != nil && by.Facts.Outcome == "":
		by.Moved(m.Clock.Now)
	case by != nil:
		m.Ender.Send(by)
	case e.Kind == event.Removed:
		// Hudi deletes an empty plan with no rollback.
		named := func(a *attempt.Attempt) bool { return a.Ref.Time == e.Instant.Time && a.Ref.Action == e.Instant.Action }
		if a := m.Attempts.Sole(named); a != nil {
			m.Ender.Close(a, summary.Withdrawn)
		}
	}
}
