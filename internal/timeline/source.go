// Package timeline follows instants through the events of one log. It knows no collector, file or
// wall clock. Each part is a package under internal, and the state machine is internal/lifecycle.
package timeline

import (
	"encoding/json"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
)

// Settings bound what one source holds.
type Settings = limit.Settings

// Source follows one log: it gives each event to the part that handles it, and lets time pass.
type Source struct {
	state    state
	settings Settings
	parts
	// expiredAt is the log time at which deadlines were last checked.
	expiredAt summary.Millis
}

// NewSource returns the state of a log that has said nothing yet.
func NewSource(id string, settings Settings) *Source {
	s := &Source{settings: settings}
	s.connect(id, &s.state, &s.settings, s.beforeWrite)
	return s
}

// MarshalJSON gives the whole state.
func (s *Source) MarshalJSON() ([]byte, error) { return json.Marshal(&s.state) }

// UnmarshalJSON restores it in a new source.
func (s *Source) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &s.state) }

// Apply takes the log's next event, and returns what its line belongs to.
func (s *Source) Apply(e *event.Event) Tag {
	st := &s.state
	if st.Clock.Set(e); st.Now != s.expiredAt && e.Kind != event.AppStarted {
		s.expiredAt = st.Now
		s.expire(st.Now)
	}
	s.ender.Line = e
	s.opener.Reopen(e)
	st.Stream.AddHabits(e.Habits)
	if st.Application.Observe(e, st.Now, s.Stopped()) && !s.Stopped() {
		st.StoppedAt = st.Now
	}
	owner := s.dispatch(e)
	s.ender.Line = nil
	if e.Error != nil {
		s.exceptions.CiteLine(e)
	}
	if owner != nil {
		return s.tagOf(owner.Ref, owner.State)
	}
	return s.Peek(e)
}

// dispatch returns the attempt that the event was about, if it found one.
func (s *Source) dispatch(e *event.Event) *attempt.Attempt {
	switch st := &s.state; e.Kind {
	case event.AppStarted:
		s.Close(summary.ApplicationStopped)
		st.beginApplication()
	case event.AppStopped:
		st.StoppedAt = st.Now
	case event.TableOpened:
		s.opener.NoteTable(e)
	case event.UnknownForm:
		st.Wording.Add(e.Quote(), st.Now)

	case event.Announced, event.Requested:
		return s.opener.Request(e)
	case event.Planned:
		return s.opener.Plan(summary.Ref{Time: e.Instant.Time, Action: e.Instant.Action}, e.Thread)
	case event.Scheduling:
		s.opener.Schedule(e)
	case event.PlanFound:
		return s.opener.PlanFound(e)
	case event.FileSeen, event.Transitioned:
		return s.lifecycle.Transition(e)
	case event.RenameFailed:
		if e.Instant.State == summary.StateCompleted {
			return s.lifecycle.RenameFailed(e)
		}
		s.orphans.AddError(e)
	case event.Committing, event.AutoCommit:
		return s.lifecycle.Committing(e)
	case event.Committed:
		s.lifecycle.Committed(e)
	case event.Marking:
		return s.lifecycle.Marking(e)
	case event.Marked:
		return s.lifecycle.Marked(e)
	case event.WriteReturned:
		return s.lifecycle.WriteReturned(e)
	case event.RollbackAsked:
		s.rollbacks.Ask(e)
	case event.RollingBack, event.Removed:
		s.lifecycle.Undo(e)

	case event.JobFinished, event.JobFailed:
		return s.steps.Job(e)
	case event.IndexLookup, event.IndexUsed, event.Workload:
		return s.steps.Preparation(e)
	case event.LockWanted, event.LockTaken, event.LockReleased:
		return s.steps.Lock(e)
	case event.Operation:
		return s.steps.Operation(e)
	case event.Figure:
		return s.steps.Figure(e)
	case event.FileAssigned, event.FileOpened:
		s.opener.LaterWrite(e)
		return s.files.Begin(e)
	case event.FileRecords, event.FileClosed:
		s.opener.LaterWrite(e)
		return s.files.Finish(e)
	case event.StepStarted:
		s.afterCommit.StartStep(e)
	case event.StepWorking, event.StepDone:
		s.afterCommit.ContinueStep(e)
	case event.QueryTable:
		s.opener.NoteTable(e)
		s.query.Apply(e)
	case event.QueryTyped, event.QueryAsOf, event.QueryCDC, event.QuerySkipping:
		s.query.Apply(e)
	case event.LogScanning, event.LogScanned, event.LogMerging, event.LogFileClosed:
		s.logReads.Apply(e)

	case event.TaskFailed:
		s.tasks.Failed(e)
	case event.StageAborted:
		s.tasks.StageAborted(e)
	case event.Conflict:
		return s.contention.Conflict(e)
	case event.ConflictResolved:
		s.contention.Resolved(e)
	case event.Blocked:
		return s.contention.Blocked(e)
	case event.CompactionBlocked:
		s.contention.CompactionBlocked(e)
	case event.ValidatorError:
		s.orphans.NextIncident()
		s.exceptions.PossibleCause(e)
	case event.PossibleCause:
		s.exceptions.PossibleCause(e)
	case event.Rejected:
		return s.exceptions.Reject(e, e.Instant.Action)
	case event.Thrown:
		return s.exceptions.Thrown(e)
	case event.ErrorOn:
		return s.exceptions.Survived(e)
	case event.Logged:
		s.orphans.AddError(e)

	case event.BatchPlanned:
		st.Stream.PlanBatch(e.Text, e.Thread)
	case event.BatchSucceeded:
		s.lifecycle.BatchSucceeded(e)
	case event.BatchFailed:
		return s.exceptions.BatchFailed(e)
	case event.SourceResumed:
		st.Stream.Resume(e.Text)
		s.afterCommit.End(e.Thread, s.ender.Fail)
	case event.NoNewData:
		s.out.AddStatus(summary.Ref{}, st.Now, st.Tables.HintFor(e.Thread), st.Stream.Idle(st.Now))
	case event.CheckpointOpened:
		return s.checkpoints.Open(e)
	case event.CheckpointAwaited:
		return st.NamedBy(e, false)
	case event.CheckpointDone:
		s.checkpoints.Complete(e)
	case event.CheckpointExpired:
		s.checkpoints.Expire(e)
	case event.FlinkJobStopped:
		s.checkpoints.StopJob()
	}
	return nil
}

// beforeWrite ends what a thread did before its next write.
func (s *Source) beforeWrite(thread string) {
	s.state.StoppedAt = 0
	s.afterCommit.End(thread, s.ender.Fail)
	s.query.Flush(logtime.Never)
	s.orphans.NextWrite()
}

// Drain returns the summaries made since the last call, and forgets them.
func (s *Source) Drain() []summary.Summary { return s.out.Drain() }

// Open returns a summary of kind KindOpen for each open instant.
func (s *Source) Open() (open []summary.Summary) {
	for _, a := range s.state.Open {
		if !a.OfRestore {
			open = append(open, s.ender.OpenSummary(a))
		}
	}
	return open
}

// OpenCount is the number of open instants.
func (s *Source) OpenCount() int { return len(s.state.Open) }

// Stopped reports whether the application has logged its end.
func (s *Source) Stopped() bool { return s.state.StoppedAt != 0 }
