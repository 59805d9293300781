// Package event tells what a log record says. It holds no state about any log.
package event

import (
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/engine"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Kind is what a record says. Each comment names the fields of Event that come with it.
type Kind uint8

// The kinds of event.
const (
	Nothing Kind = iota

	AppStarted
	AppStopped   // Text: ByHook if the JVM is exiting
	ShuttingDown // the JVM exits with Spark still running
	TableOpened  // Table

	Announced     // Instant, about to be requested
	Requested     // Instant
	Planned       // Instant, a service's plan that some process will run
	Scheduling    // Instant, perhaps Table: a service that may find nothing to plan
	PlanFound     // Count of operations, or Instant
	FileSeen      // Table, Instant: a file that exists on the timeline
	Transitioned  // Table, Instant: a file that was just created on the timeline
	RenameFailed  // Table, Instant: a file that is logged as created though it was not; Error
	Committing    // Instant
	Committed     // Instant, on a table that the line does not name
	AutoCommit    // Instant: the client that commits as it writes, mostly the metadata table's
	Operation     // Text, Count of write statuses
	Marking       // Instant
	Marked        // Instant, completed on a table that the line does not name
	WriteReturned // Instant
	Figure        // Figures
	Blocked       // Pending
	Mentioned     // Instant, with no news
	UnknownForm   // Instant: a timeline's logger names it in words that match no form

	RollbackAsked // Instant (the target), perhaps Table
	RollingBack   // Instant (the target); Text is StateBefore if the line precedes any change to it
	Removed       // Instant

	JobFinished  // Text (the call site), JobID, Took
	JobFailed    // as JobFinished
	IndexLookup  // Took
	IndexUsed    // Text
	LockWanted   // Instant
	LockTaken    // Instant
	LockReleased // Instant
	Workload     // Count of records

	FileAssigned // Instant, File.ID
	FileOpened   // File, perhaps Instant and Table
	FileRecords  // File.ID, Count
	FileClosed   // File.ID, Took

	StepStarted       // Text (the step after a commit), Tool
	StepWorking       // Text
	StepDone          // Text, and Reason if it did nothing
	CompactionBlocked // Reason, Pending

	QueryTable    // Table
	QueryTyped    // Text
	QueryAsOf     // Instant
	QueryCDC      //
	QuerySkipping // Count of slices, Kept
	LogScanning   // Table
	LogScanned    //
	LogMerging    // Count of instants, Instant (the newest)
	LogFileClosed // Instant, Metadata

	TaskFailed       // Stage, Error; Text is ByScheduler in the one line that each attempt has
	StageAborted     // Stage
	PossibleCause    // Error: may explain a failure, but is none
	ValidatorError   // Error: a validator's, to a write whose tasks have all run
	Rejected         // Error: the write cannot go on; perhaps Instant
	Conflict         // Instant (the loser), Winner, Error
	ConflictResolved //
	Thrown           // Error
	ErrorOn          // Instant, Error: Hudi went on after it
	Logged           // Error: an ERROR with no stack trace

	StreamStarted     //
	BatchPlanned      // Text (the batch id)
	BatchSucceeded    // Text, Instant
	BatchFailed       // Text, Error
	SourceResumed     // Text (the checkpoint)
	NoNewData         //
	CheckpointOpened  // Instant, Text (the table's name)
	CheckpointDone    // Text (the checkpoint's number)
	CheckpointExpired // Error
	CheckpointAwaited // Instant, which has data
	FlinkJobStopped

	// ignored is a known wording that says nothing.
	ignored
)

// Values of Text.
const (
	ByHook       = "hook"
	ByScheduler  = "scheduler"
	StateBefore  = "before"
	ExecutorLost = "executor"
)

// Event is what one record says.
type Event struct {
	Kind Kind
	// Lifecycle marks a line that is kept whatever its logger: a step in an instant's life.
	Lifecycle bool
	// Time is zero if the record has none.
	Time   summary.Millis
	Thread string
	line   string
	mask   func(string) string
	// Offset is where the record begins in its file.
	Offset int64
	// Cut is set if the line may not be whole.
	Cut bool

	Instant Instant
	// Table is the data table's path. Metadata is set when the line is about its metadata table.
	Table    string
	Metadata bool

	Text string
	// JobID and Stage are Spark's. Winner is an instant time. Tool syncs a catalog. Reason is from a short fixed list.
	JobID, Stage, Winner, Tool, Reason string
	// Figures holds values of summary.AllNumbers. Those that are not used have no name.
	Figures [2]NamedFigure
	// Habits are those of the engine whose wording the line has.
	Habits engine.Habits

	Count int
	Kept  int
	// Took is in milliseconds.
	Took  int64
	File  summary.File
	Error *Error
	// Fatal is set, with Error, when the line says that its process or Flink job ends.
	Fatal summary.EndReason
	// Pending are the instants that Hudi says stand in the way.
	Pending []Instant

	// Mentions holds, for a line that says nothing else, the first few words shaped like instant times.
	Mentions []string
}

// NamedFigure is a value to add to one of an instant's numbers.
type NamedFigure struct {
	Name  string
	Value int
}

// Ref is as much of a reference as the line gives.
func (e *Event) Ref() summary.Ref {
	return summary.Ref{Table: e.Table, Metadata: e.Metadata, Time: e.Instant.Time, Action: e.Instant.Action}
}

// Quote is the start of the message, without secrets, for a summary to cite.
func (e *Event) Quote() string {
	const most = 512
	line := e.line
	if e.mask != nil {
		line = e.mask(line)
	}
	return strings.Clone(cut(line, most))
}

// Instant is as much of an instant as one line gives.
type Instant struct {
	Time       string
	Action     summary.Action
	State      summary.State
	Completion string
}
