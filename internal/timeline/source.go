// Package timeline follows instants through the events of one log. It knows no collector, file or
// wall clock. The state machine is in lifecycle.go.
package timeline

import (
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Settings bound what one source holds. The fixed limits are in limits.go.
type Settings struct {
	// Timeout closes an instant as unknown when no line has moved it for this long.
	Timeout time.Duration
	// MaxOpen is the most open instants. Past it, the oldest closes as unknown.
	MaxOpen int
	// MaxSteps is the most spans that one instant keeps besides its phases.
	MaxSteps int
	// LimitReached, if not nil, is called with a limit's name each time that it is reached.
	LimitReached func(limit string)
}

// Source follows one log. Its JSON form is its whole state: to restore it, unmarshal into NewSource.
type Source struct {
	state
	id       string
	settings Settings
	outbox   []summary.Summary
	// expiredAt is the log time at which deadlines were last checked.
	expiredAt summary.Millis
	// wholeSeconds is set when the current event's time has no milliseconds.
	wholeSeconds bool
	// line is the event that is being applied, and nil while silence decides.
	line *event.Event
}

// state is stored between runs, so a released field keeps its name and meaning.
type state struct {
	Now summary.Millis `json:"now,omitempty"`
	// Serials number the summaries that have no instant to tell them apart. Each kind has its own,
	// because the number of statuses depends on when the log fell silent, and a span's id must not.
	Serials map[summary.Kind]int64 `json:"serials,omitempty"`
	// Skew is what to add to an instant time, read as UTC, to get the log's time.
	Skew      summary.Millis `json:"skew,omitempty"`
	StoppedAt summary.Millis `json:"stopped_at,omitempty"`
	// ShowsFiles is set once the log has named a timeline file, the only evidence that tells a
	// table from its metadata table.
	ShowsFiles bool `json:"shows_files,omitempty"`

	// Instants are open, oldest first. Held have ended, and wait a moment for a line that follows.
	Instants []*instant `json:"instants,omitempty"`
	Held     []*instant `json:"held,omitempty"`
	Recent   []past     `json:"recent,omitempty"`
	// Dormant were closed by silence, and may yet go on.
	Dormant  []*instant      `json:"dormant,omitempty"`
	Asked    []askedRollback `json:"asked,omitempty"`
	Planning planning        `json:"planning,omitzero"`

	Application application   `json:"application,omitzero"`
	Unowned     unownedErrors `json:"unowned,omitempty"`
	Wording     wording       `json:"wording,omitzero"`

	Tables   tables     `json:"tables,omitzero"`
	Failures failures   `json:"failures,omitzero"`
	After    afterWork  `json:"after,omitzero"`
	Files    fileWrites `json:"files,omitzero"`
	Query    query      `json:"query,omitzero"`
	LogReads logReads   `json:"log_reads,omitzero"`
	Stream   stream     `json:"stream,omitzero"`
}

// NewSource returns the state of a log that has said nothing yet.
func NewSource(id string, settings Settings) *Source { return &Source{id: id, settings: settings} }

// Apply takes the log's next event, and returns what its line belongs to.
func (s *Source) Apply(e *event.Event) Tag {
	s.advance(e)
	s.line = e
	s.revive(e)
	if s.Application.observe(e, s.Now, s.Stopped()) && !s.Stopped() {
		s.StoppedAt = s.Now
	}
	owner := s.dispatch(e)
	s.line = nil
	if e.Error != nil {
		s.citeLine(e)
	}
	if owner != nil {
		return s.tagOf(owner.Ref, owner.State)
	}
	return s.Peek(e)
}

// dispatch returns the instant that the event was about, if it found one.
func (s *Source) dispatch(e *event.Event) *instant {
	switch e.Kind {
	case event.AppStarted:
		s.Close(summary.ApplicationStopped)
		s.state = state{Now: s.Now, Serials: s.Serials, Wording: s.Wording, Application: application{IsDriver: true}}
	case event.AppStopped:
		s.StoppedAt = s.Now
	case event.TableOpened:
		s.noteTable(e.Table, e.Thread)
	case event.Announced, event.Requested, event.Planned:
		return s.request(e)
	case event.Scheduling, event.PlanFound:
		return s.notePlanning(e)
	case event.RenameFailed:
		return s.noteFailedRename(e)
	case event.Committed:
		s.noteCommitted(e)
	case event.RecordsLost, event.Spilled:
		return s.noteNumbers(e)
	case event.Blocked:
		return s.noteBlocked(e)
	case event.UnknownForm:
		s.Wording.add(e.Quote(), s.Now)
	case event.ErrorOn:
		return s.noteErrorOn(e)
	case event.Logged:
		s.noteUnowned(e)
	case event.FileSeen, event.Transitioned:
		return s.transition(e)
	case event.Committing, event.AutoCommit:
		return s.beginCommit(e)
	case event.Marking, event.Marked:
		return s.mark(e)
	case event.WriteReturned:
		return s.writeReturned(e)
	case event.Operation:
		return s.noteOperation(e)
	case event.RollbackAsked, event.RollingBack, event.Removed:
		s.undo(e)
	case event.JobFinished, event.JobFailed:
		return s.noteJob(e)
	case event.IndexLookup, event.IndexUsed, event.Workload:
		return s.notePreparation(e)
	case event.LockWanted, event.LockTaken, event.LockReleased:
		return s.noteLock(e)
	case event.FileAssigned, event.FileOpened, event.FileRecords, event.FileClosed:
		if e.Instant.Time != "" && !e.Metadata {
			s.noteLaterWrite(e.Instant.Time)
		}
		return s.noteFile(e)
	case event.StepStarted, event.StepWorking, event.StepDone, event.CompactionBlocked:
		s.noteAfterCommit(e)
	case event.QueryTable, event.QueryTyped, event.QueryAsOf, event.QueryCDC, event.QuerySkipping:
		s.noteQuery(e)
	case event.LogScanning, event.LogScanned, event.LogMerging, event.LogFileClosed:
		s.noteLogRead(e)
	case event.TaskFailed, event.StageAborted, event.Trouble, event.Objection, event.Rejected,
		event.Conflict, event.ConflictResolved:
		return s.noteError(e)
	case event.Thrown:
		return s.noteException(e)
	case event.StreamStarted, event.BatchPlanned, event.BatchSucceeded, event.BatchFailed,
		event.SourceResumed, event.NoNewData:
		return s.noteStream(e)
	case event.CheckpointOpened, event.CheckpointDone, event.CheckpointExpired, event.CheckpointAwaited, event.FlinkJobStopped:
		return s.noteCheckpoint(e)
	}
	return nil
}

// Drain returns the summaries made since the last call, and forgets them.
func (s *Source) Drain() []summary.Summary {
	made := s.outbox
	s.outbox = nil
	return made
}

// Open returns a summary of kind KindOpen for each open instant.
func (s *Source) Open() []summary.Summary {
	var open []summary.Summary
	for _, in := range s.Instants {
		if !in.OfRestore {
			open = append(open, s.openSummary(in))
		}
	}
	return open
}

// OpenCount is the number of open instants.
func (s *Source) OpenCount() int { return len(s.Instants) }

// Stopped reports whether the application has logged its end.
func (s *Source) Stopped() bool { return s.StoppedAt != 0 }
