// Package opening is the one place that opens an attempt: at its request, at its first timeline
// file, or at a later line where the log lacks those.
package opening

import (
	"slices"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/aftercommit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/stream"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/tables"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/verdict"
)

// State is stored between runs.
type State struct {
	// ShowsFiles is set once the log has named a timeline file, the only evidence that tells a
	// table from its metadata table.
	ShowsFiles bool     `json:"shows_files,omitempty"`
	Planning   planning `json:"planning,omitzero"`
}

// Opener adds attempts to the set.
type Opener struct {
	*State
	Clock       *logtime.Clock
	Attempts    *attempt.Set
	Tables      *tables.List
	Stream      *stream.Writer
	AfterCommit *aftercommit.Tracker
	Ender       *verdict.Ender
	Limits      *limit.Settings
	// BeforeWrite is called when a thread is about to begin a write.
	BeforeWrite func(thread string)
}

// Open begins a requested attempt.
func (o *Opener) Open(ref summary.Ref, thread string) *attempt.Attempt {
	if o.Limits.MaxOpen > 0 && len(o.Attempts.Open) >= o.Limits.MaxOpen {
		o.Limits.Reached(limit.OpenInstants)
		o.Ender.Close(o.Attempts.Open[0], summary.LimitReached)
	}
	o.Clock.NotBefore(o.Clock.Of(ref.Time))
	ref.Time = strings.Clone(ref.Time) // It outlives its line.
	a := &attempt.Attempt{Ref: ref, State: summary.StateRequested, Thread: thread, First: o.Clock.Now, Last: o.Clock.Now}
	a.Facts.AttemptNumber = 1
	a.Hint = o.Tables.HintFor(thread)
	if a.IsDataWrite() {
		o.Stream.BeginWrite(a)
	}
	o.Attempts.Open = append(o.Attempts.Open, a)
	return a
}

// Request applies a line that requests an instant but names no table.
func (o *Opener) Request(e *event.Event) *attempt.Attempt {
	ref := summary.Ref{Time: e.Instant.Time, Action: e.Instant.Action}
	again := o.Attempts.Latest(func(a *attempt.Attempt) bool {
		return a.Ref.Time == ref.Time && attempt.SameAction(a.Ref.Action, ref.Action) &&
			a.State == summary.StateRequested && a.Thread == e.Thread
	})
	if again != nil {
		again.Ref.Action = instant.RequestedAction(again.Ref.Action, ref.Action)
		return again
	}
	o.guessMetadata(&ref, e.Thread)
	if attempt.MayBeDataWrite(ref) {
		o.Clock.LearnFromRequest(ref.Time)
		o.beginWrite(e.Thread)
	}
	a := o.Open(ref, e.Thread)
	a.Requested = o.Clock.Of(ref.Time)
	if e.Instant.State == summary.StateInflight {
		a.State = summary.StateInflight
	}
	a.OfRestore = a.IsRollback() && o.Attempts.Any((*attempt.Attempt).IsRestore)
	return a
}

// guessMetadata tells whose instant a request is. The line that names its file has the last word.
func (o *Opener) guessMetadata(ref *summary.Ref, thread string) {
	if ref.Action != summary.DeltaCommit && ref.Action != summary.RollbackOf {
		return
	}
	if parent := o.Attempts.ParentOf(*ref); parent != nil {
		// Two tables can request one time at once, but not on one thread, nor once one has gone inflight.
		sameWriter := !o.ShowsFiles && parent.Thread == thread
		if sameWriter || parent.State == summary.StateInflight {
			ref.Table, ref.Metadata = parent.Ref.Table, true
			parent.Moved(o.Clock.Now)
			return
		}
	}
	withinRestore := ref.Action == summary.DeltaCommit && o.Attempts.Any((*attempt.Attempt).IsRestore)
	ref.Metadata = withinRestore || !attempt.IsDataTime(ref.Time)
}

// beginWrite notes that the thread's earlier writes have ended in some way, though the log may not show how.
func (o *Opener) beginWrite(thread string) {
	o.BeforeWrite(thread)
	for _, a := range o.Attempts.Open {
		sameWriter := a.Thread == thread
		if thread == "" {
			sameWriter = sameWriter && a.IsCommitting()
		}
		if sameWriter && a.IsDataWrite() && a.Failure == nil {
			a.MayHaveLanded = true
		}
	}
	if left := o.Planning.Left; left.Time != "" && !o.Attempts.Knows(left.Time) {
		o.Planning.Left = summary.Ref{}
		o.Plan(left, thread)
	}
}

// LaterWrite is for a line about a file of a write that may not be open. The lines between it and the
// open writes before it are then missing, and with them perhaps their ends.
func (o *Opener) LaterWrite(e *event.Event) {
	instantTime := e.Instant.Time
	if instantTime == "" || e.Metadata || !o.Attempts.IsNewDataTime(instantTime) {
		return
	}
	for _, a := range o.Attempts.Open {
		if a.IsDataWrite() && a.Ref.Time < instantTime && !a.Failure.Is(attempt.Likely) {
			a.MayHaveLanded = true
		}
	}
}

// Imply opens the instant of a line that only a commit under way logs, unless the log has shown it.
func (o *Opener) Imply(e *event.Event) *attempt.Attempt {
	mayBeCutTime := e.Cut && e.Kind == event.Committed
	withinWrite := len(o.Attempts.Open)+len(o.Attempts.Recent) > 0 || o.Planning.Metadata != ""
	mayBeMetadataService := withinWrite && e.Instant.Action.IsService()
	if mayBeCutTime || mayBeMetadataService || !o.Attempts.IsNewDataTime(e.Instant.Time) {
		return nil
	}
	return o.openInflight(summary.Ref{Time: e.Instant.Time, Action: e.Instant.Action}, e.Thread)
}

func (o *Opener) openInflight(ref summary.Ref, thread string) *attempt.Attempt {
	a := o.Open(ref, thread)
	a.State = summary.StateInflight
	return a
}

// Reopen takes up again an attempt that silence had closed, if the line shows that it goes on.
func (o *Opener) Reopen(e *event.Event) {
	set := o.Attempts
	set.TimedOut = slices.DeleteFunc(set.TimedOut, func(a *attempt.Attempt) bool {
		if !goesOn(a, e) {
			return false
		}
		set.Recent = slices.DeleteFunc(set.Recent, func(r attempt.Ended) bool { return r.Ref == a.Ref })
		a.Facts.Outcome, a.Facts.Closure, a.Facts.Waiting, a.Last = "", "", a.CommitsAtCheckpoint, o.Clock.Now
		set.Open = append(set.Open, a)
		return true
	})
}

func goesOn(a *attempt.Attempt, e *event.Event) bool {
	sameTime := e.Instant.Time == a.Ref.Time && instant.MayBeSameTable(e.Table, a.Ref.Table)
	switch e.Kind {
	case event.CheckpointDone:
		return a.CommitsAtCheckpoint
	case event.Committing, event.Marking, event.LockWanted, event.LockTaken, event.Requested:
		return sameTime
	case event.Transitioned:
		// A service that goes inflight again is on another attempt.
		again := e.Metadata == a.Ref.Metadata && e.Instant.State == a.State
		return sameTime && !again
	default:
		return false
	}
}
