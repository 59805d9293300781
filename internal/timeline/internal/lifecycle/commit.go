package lifecycle

import (
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
)

// Committing applies the line of that name, which a table and its metadata table both log, twice each.
func (m *Machine) Committing(e *event.Event) *attempt.Attempt {
	a := m.committer(e)
	if a == nil {
		return nil
	}
	a.Moved(m.Clock.Now)
	a.Facts.Waiting, a.MayHaveLanded = false, !a.FileNamed
	first := a.Committing == 0
	if first {
		a.Committing = m.Clock.Now
	}
	a.Operation.Waiting = first && !e.Instant.Action.IsService()
	return a
}

func (m *Machine) committer(e *event.Event) *attempt.Attempt {
	a, inner := m.Attempts.NamedBy(e, false), m.Attempts.NamedBy(e, true)
	if a != nil && !e.Instant.Action.IsService() && !a.IsDataWrite() {
		a = nil
	}
	switch {
	case a == nil && inner == nil && e.Kind == event.Committing:
		return m.Opener.Imply(e)
	case a == nil:
		return inner
	case inner == nil || inner.State != summary.StateInflight:
		return a
	case a.Committing != 0 || e.Kind == event.AutoCommit:
		return inner
	default:
		return a
	}
}

// Committed applies the line of that name, which the metadata table logs too, and so proves nothing.
func (m *Machine) Committed(e *event.Event) {
	if a := m.Opener.Imply(e); a != nil {
		a.Committing, a.MayHaveLanded = m.Clock.Now, true
	}
}

func markedBy(e *event.Event) func(*attempt.Attempt) bool {
	return func(a *attempt.Attempt) bool {
		return a.Ref.Time == e.Instant.Time && attempt.SameAction(a.Ref.Action, e.Instant.Action)
	}
}

// Marking applies the line before a completion, which names no table.
func (m *Machine) Marking(e *event.Event) *attempt.Attempt {
	m.Opener.Imply(e)
	fits := markedBy(e)
	// The metadata table's commit completes first.
	inner := m.Attempts.Latest(func(a *attempt.Attempt) bool { return fits(a) && a.Ref.Metadata && !a.Completing })
	for _, a := range m.Attempts.Open {
		if fits(a) {
			a.MayBeMarked = true
			a.Completing = a.Completing || inner == nil || inner == a
		}
	}
	a := m.Attempts.Sole(fits)
	if a != nil {
		a.Marking = true
		a.Moved(m.Clock.Now)
	}
	return a
}

// Marked applies the line after a completion. It counts only if no file was named since Marking, as
// with a timeline that renames its files, and no other instant fits.
func (m *Machine) Marked(e *event.Event) *attempt.Attempt {
	a := m.Attempts.Sole(markedBy(e))
	if a == nil || !a.Marking || !a.IsData() || e.Instant.Action == summary.DeltaCommit {
		return nil
	}
	m.Ender.Complete(a, "")
	return a
}

// WriteReturned applies the writer's word that a commit succeeded. The writer also says so of an
// empty commit that it skipped, so it counts only after `Committing`, and only for an instant whose
// files the log does not name.
func (m *Machine) WriteReturned(e *event.Event) *attempt.Attempt {
	defer m.AfterCommit.Returned(e.Instant.Time)
	a := m.Attempts.NamedBy(e, false)
	if a == nil {
		return nil
	}
	a.Moved(m.Clock.Now)
	switch fileWouldShow := m.Opener.ShowsFiles && a.Ref.Table != ""; {
	case a.Committing != 0 && !a.FileNamed && !fileWouldShow:
		m.Ender.Complete(a, "")
	case a.Committing != 0 || a.MayBeMarked:
		m.Ender.Close(a, summary.EndNotShown)
	default:
		m.Ender.Close(a, summary.EmptySkipped)
	}
	return a
}

// BatchSucceeded applies the line that names a commit's streaming batch just after it.
func (m *Machine) BatchSucceeded(e *event.Event) {
	if i := slices.IndexFunc(m.Attempts.Unsent, func(a *attempt.Attempt) bool { return a.Ref.Time == e.Instant.Time }); i >= 0 {
		a := m.Attempts.Unsent[i]
		a.Facts.BatchID = e.Text
		m.Ender.Send(a)
	}
}
