package summary

import "slices"

// Outcome is the verdict on an instant.
type Outcome string

// The verdicts.
const (
	Unknown   Outcome = "unknown"
	Failed    Outcome = "failed"
	Completed Outcome = "completed"
)

// Beats reports whether o stands when another source gave the other verdict.
func (o Outcome) Beats(other Outcome) bool {
	order := []Outcome{"", Unknown, Failed, Completed}
	return slices.Index(order, o) > slices.Index(order, other)
}

// State is an instant's state on Hudi's timeline.
type State string

// The states, in order.
const (
	StateRequested State = "requested"
	StateInflight  State = "inflight"
	StateCompleted State = "completed"
)

// Action is what an instant was requested as.
type Action string

// The actions of Hudi 0.12 to 1.2.
const (
	Commit        Action = "commit"
	DeltaCommit   Action = "deltacommit"
	ReplaceCommit Action = "replacecommit"
	Compaction    Action = "compaction"
	LogCompaction Action = "logcompaction"
	Clustering    Action = "clustering"
	Clean         Action = "clean"
	RollbackOf    Action = "rollback"
	Savepoint     Action = "savepoint"
	Restore       Action = "restore"
	Indexing      Action = "indexing"
)

// CompletesAs is the action in the name of the instant's completed file.
func (a Action) CompletesAs() Action {
	switch a {
	case Compaction:
		return Commit
	case LogCompaction:
		return DeltaCommit
	case Clustering:
		return ReplaceCommit
	default:
		return a
	}
}

// IsService reports whether the action is planned first and may run more than once.
func (a Action) IsService() bool { return a.CompletesAs() != a }

// IsWrite reports whether the action ingests data.
func (a Action) IsWrite() bool { return a == Commit || a == DeltaCommit || a == ReplaceCommit }

// Ref names one attempt at one instant, and so one span.
type Ref struct {
	// Table is the data table's path, also for its metadata table. Empty if the log never gave it.
	Table    string `json:"table,omitempty"`
	Metadata bool   `json:"metadata,omitempty"`
	Time     string `json:"time,omitempty"`
	// Action is empty if the log never gave it.
	Action Action `json:"action,omitempty"`
	// Attempt is zero for the attempt that requested the instant, else the time at which this one began.
	Attempt Millis `json:"attempt,omitempty"`
	// Landed is set when the attempt completed.
	Landed bool `json:"landed,omitempty"`
}

// Closure says why an instant was closed without a verdict.
type Closure string

// The reasons for the outcome Unknown.
const (
	ApplicationStopped Closure = "application_stopped"
	TimedOut           Closure = "timeout"
	EndOfInput         Closure = "end_of_input"
	LimitReached       Closure = "limit"
	// Superseded: the writer went on to a later instant, as Flink does after a checkpoint without data.
	Superseded Closure = "superseded"
	// Withdrawn: Hudi deleted the instant itself, as a restore does with its rollbacks.
	Withdrawn Closure = "withdrawn"
	// EmptySkipped: Hudi skipped a commit that had no data. Its later rollback is no failure.
	EmptySkipped Closure = "empty_commit_skipped"
	// CommitInterrupted: an error came while the completed file was being written, so that file may exist.
	CommitInterrupted Closure = "commit_interrupted"
	// RenameFailed: Hudi warned that it could not rename the completed file, and went on as if it had.
	RenameFailed Closure = "rename_failed"
	// EndNotShown: the writer went on, but the log lacks the line that proves how the instant ended.
	EndNotShown Closure = "end_not_shown"
	// NoCheckpoint: Flink's instant waited far too long for a checkpoint to complete.
	NoCheckpoint Closure = "no_checkpoint"
)

// IsByDesign reports whether Hudi meant the instant never to complete.
func (c Closure) IsByDesign() bool { return c == Superseded || c == Withdrawn || c == EmptySkipped }

// Instant is one attempt at an instant, as one source's log shows it.
type Instant struct {
	State State `json:"state"`
	// Outcome is empty while the instant is open.
	Outcome Outcome `json:"outcome,omitempty"`
	Closure Closure `json:"closure,omitempty"`
	// Start is the instant time, or for a later attempt its first line. End is the completion
	// time, or else the attempt's last line.
	Start Millis `json:"start"`
	End   Millis `json:"end"`
	// Elapsed is the time in milliseconds from the instant time to End, across all attempts.
	Elapsed int64 `json:"elapsed,omitempty"`
	// AttemptNumber counts from 1 the attempts that this source has seen.
	AttemptNumber int    `json:"attempt_number,omitempty"`
	Operation     string `json:"operation,omitempty"`
	// Waiting marks an instant that is open by design: Flink's between checkpoints, or a plan
	// that no one has begun to run. It is neither stuck nor a failed write.
	Waiting bool `json:"waiting,omitempty"`

	// Parent is the instant in the same trace whose child this is: a metadata commit's data commit.
	Parent *Ref   `json:"parent,omitempty"`
	Links  []Link `json:"links,omitempty"`
	// Steps holds the phases, and any step that lies in no phase. Each lies within its parent.
	Steps        []Step `json:"steps,omitempty"`
	StepsDropped int    `json:"steps_dropped,omitempty"`

	// Cause is the error that ended the attempt. With the outcome Unknown it may have landed all the same.
	Cause *Cause `json:"cause,omitempty"`
	// DiedIn is the phase that a failed or unknown attempt had reached.
	DiedIn string `json:"died_in,omitempty"`
	// Errors were seen during the attempt but did not end it, such as retried tasks.
	Errors        []Cause `json:"errors,omitempty"`
	ErrorsDropped int     `json:"errors_dropped,omitempty"`
	// Conflict is set when the attempt lost to another writer.
	Conflict bool `json:"conflict,omitempty"`
	// RollsBack lists the instant times that a rollback or restore undid.
	RollsBack []string `json:"rolls_back,omitempty"`

	// FilesWritten is zero when this source does not show it; executors' summaries then may.
	FilesWritten     int            `json:"files_written,omitempty"`
	FilesByPartition map[string]int `json:"files_by_partition,omitempty"`
	// Files are the file writes in this source's own log.
	Files   *Files `json:"files,omitempty"`
	Records *int64 `json:"records,omitempty"`

	BatchID string `json:"batch_id,omitempty"`
	// Recovered is set when the streaming batch had failed before this attempt landed.
	Recovered bool `json:"recovered,omitempty"`
	// Checkpoint is HoodieStreamer's source checkpoint, or Flink's checkpoint id.
	Checkpoint string `json:"checkpoint,omitempty"`
	// NoFiles is set when the source says that no file was written.
	NoFiles bool `json:"no_files,omitempty"`
	// Numbers holds further figures, by the names in AllNumbers.
	Numbers Numbers `json:"numbers,omitempty"`

	// Table holds what only the table's timeline knows.
	Table *TableFacts `json:"table,omitempty"`
}

// Relation says what a link's target is to the instant that holds the link.
type Relation string

// The relations.
const (
	RollsBack    Relation = "rolls_back"
	LostTo       Relation = "lost_to"
	StartedBy    Relation = "started_by"
	BlockedBy    Relation = "blocked_by"
	Retries      Relation = "retries"
	PendingAgain Relation = "pending_again"
)

// Link leads to another instant's span.
type Link struct {
	Relation Relation `json:"relation"`
	To       Ref      `json:"to"`
}

// The names of steps.
const (
	StepPrepare     = "prepare"
	StepWrite       = "write"
	StepCommit      = "commit"
	StepIndexLookup = "index lookup"
	StepLogRead     = "log read"
	StepLockWait    = "lock wait"
	StepSparkJob    = "spark job"
	StepAfterCommit = "after commit"
	StepClean       = "clean"
	StepArchive     = "archive"
	StepService     = "table service"
	StepSync        = "sync"
)

// Step is a timed part of an instant, or of the work after it.
type Step struct {
	Name  string `json:"name"`
	Start Millis `json:"start"`
	End   Millis `json:"end"`
	// Detail is the index of an index lookup, the call site of a Spark job, the action of a table
	// service or the tool of a sync.
	Detail string `json:"detail,omitempty"`
	// JobID is a Spark job's number.
	JobID string `json:"job_id,omitempty"`
	// Merged is the number of instants that a log read merged.
	Merged int `json:"merged,omitempty"`
	// Cause is set when the step failed.
	Cause *Cause `json:"cause,omitempty"`
	Steps []Step `json:"steps,omitempty"`
}

// IsPhase reports whether the step is one of the three that cover a write.
func (s *Step) IsPhase() bool {
	return s.Name == StepPrepare || s.Name == StepWrite || s.Name == StepCommit
}

// Cause is an error: its innermost exception, and the stack trace that holds it.
type Cause struct {
	Time    Millis `json:"time"`
	Type    string `json:"type,omitempty"`
	Message string `json:"message,omitempty"`
	Stack   string `json:"stack,omitempty"`
	// Context is the message of an outer exception, if that names a file or column and Message does not.
	Context string `json:"context,omitempty"`
	// Count is how often an error that was survived came. Zero means once.
	Count int `json:"count,omitempty"`
}

// IsEmpty reports whether a cause, which may be nil, has neither a type nor a message.
func (c *Cause) IsEmpty() bool { return c == nil || c.Type+c.Message == "" }

// Rollback is a rollback's or a restore's notice to its target. The target failed unless Ref.Landed
// is set, or Undecided.
type Rollback struct {
	By    Ref    `json:"by"`
	Start Millis `json:"start"`
	End   Millis `json:"end"`
	// Undecided is set when the log does not show whether the target had completed.
	Undecided bool `json:"undecided,omitempty"`
	// PendingAgain is set when the target's plan stays on the timeline, to be run again.
	PendingAgain bool `json:"pending_again,omitempty"`
	// EmptySkipped is set, with Undecided, when the target was an empty commit that Hudi had skipped.
	EmptySkipped bool `json:"empty_skipped,omitempty"`
}

// Verdict is what the notice says about its target.
func (r *Rollback) Verdict(target Ref) Outcome {
	switch {
	case target.Landed:
		return Completed
	case r.Undecided:
		return Unknown
	default:
		return Failed
	}
}

// Named is an instant that a log only refers to: a rollback began to undo it, or a service failed on
// it. It gives the instant a row, with the outcome Unknown unless another summary knows more.
type Named struct {
	// By is NamedByRollback or NamedByError.
	By string `json:"by"`
	// State is empty if the line does not give it.
	State State  `json:"state,omitempty"`
	Cause *Cause `json:"cause,omitempty"`
}

// What can name an instant.
const (
	NamedByRollback = "rollback"
	NamedByError    = "error"
)

// Evidence says why a verdict was given.
type Evidence struct {
	// Reason is a sentence without its full stop, such as "the completed file was created".
	Reason string `json:"reason"`
	// Line is the first line of the deciding message, or the table's file. It is empty if silence decided.
	Line string `json:"line,omitempty"`
	Time Millis `json:"time,omitempty"`
	// Offset is where the record begins in its file.
	Offset int64 `json:"offset,omitempty"`
}

// Files counts one process's file writes for an instant, and keeps the slowest.
type Files struct {
	Count   int    `json:"count"`
	Slowest []File `json:"slowest,omitempty"`
	// ByPartition leaves out the partitions past its limit.
	ByPartition map[string]int `json:"by_partition,omitempty"`
	Records     int64          `json:"records,omitempty"`
}

// File is one file write.
type File struct {
	Partition string `json:"partition"`
	ID        string `json:"id"`
	// Handle is create, merge or append.
	Handle string `json:"handle"`
	Start  Millis `json:"start"`
	End    Millis `json:"end"`
}

// Failure is a failed write that no line ties to an instant.
type Failure struct {
	Cause     Cause  `json:"cause"`
	Operation string `json:"operation,omitempty"`
	BatchID   string `json:"batch_id,omitempty"`
	Conflict  bool   `json:"conflict,omitempty"`
	// AfterCommit is set when what failed runs after a commit, as a catalog sync does.
	AfterCommit bool `json:"after_commit,omitempty"`
	// Step is the step after a commit that failed, if it is known.
	Step string `json:"step,omitempty"`
	// MayHaveLanded is set when the error came while a completed file was being written. It is no verdict.
	MayHaveLanded bool   `json:"may_have_landed,omitempty"`
	Links         []Link `json:"links,omitempty"`
}
