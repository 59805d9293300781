package event

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/engine"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

var sparkForms = []form{
	{kind: AppStarted, template: "Running Spark version ", keep: true},
	{kind: AppStopped, template: "Successfully stopped SparkContext", keep: true},
	{kind: AppStopped, template: "Shutdown hook called", given: given{text: ByHook}},
	{kind: ShuttingDown, template: "Invoking stop() from shutdown hook"},
	{kind: AppStopped, template: "Driver commanded a shutdown"},

	{kind: JobFinished, template: "Job <job> finished: <text>, took <took>"},
	{kind: JobFailed, template: "Job <job> failed: <text>, took <took>", keep: true},
	{kind: TaskFailed, template: "Lost task <_> in stage <stage> (TID ", given: given{text: ByScheduler}},
	{kind: TaskFailed, template: "Exception in task <_> in stage <stage> (TID "},
	{kind: StageAborted, template: "Task <_> in stage <stage> failed <count> times; aborting job"},
	{kind: PossibleCause, template: "ResultStage <_> due to Job aborted due to stage failure: "},
	{kind: PossibleCause, template: "ShuffleMapStage <_> due to Job aborted due to stage failure: "},
	{kind: PossibleCause, template: "Lost executor <_> on ", given: given{text: ExecutorLost}},
	{kind: Figure, template: "Thread <number> spilling ", given: given{counts: summary.Spills}, seenIn: inSpark},

	{kind: BatchPlanned, template: "Committed offsets for batch <number>. "},
}

// endForms say that a process or a Flink job dies.
var endForms = []form{
	{kind: Thrown, template: `Exception in thread "main" `, given: given{fatal: summary.UncaughtException}, seenIn: inJVM},
	{kind: Thrown, template: "Uncaught exception in thread ", logger: "UncaughtExceptionHandler", given: given{fatal: summary.UncaughtException}},
	{kind: Thrown, template: "[Container in shutdown] Uncaught exception in thread ", logger: "UncaughtExceptionHandler", given: given{fatal: summary.UncaughtException}},
	{kind: Thrown, template: "User class threw exception", level: layout.Error, given: given{fatal: summary.UncaughtException}, seenIn: inSpark},
	{kind: Thrown, template: "User application exited with status ", level: layout.Error, given: given{fatal: summary.UncaughtException}},
	{kind: Thrown, template: "Final app status: FAILED", given: given{fatal: summary.UncaughtException}, keep: true},
	{kind: Thrown, template: "Application diagnostics message: ", level: layout.Error, given: given{fatal: summary.UncaughtException}, seenIn: inSpark},
	{kind: Thrown, template: "Error from Python:", level: layout.Error, given: given{fatal: summary.UncaughtException}},
	{kind: Thrown, template: "RECEIVED SIGNAL ", level: layout.Error, given: given{fatal: summary.Signal}},
	{kind: Thrown, template: "Job <_> switched from state <_> to FAILED.", given: given{fatal: summary.JobFailed}, keep: true},
}

var streamerForms = []form{
	{kind: SourceResumed, template: "Checkpoint to resume from : Option{val=<text>"},
	{kind: SourceResumed, template: "Checkpoint to resume from : Optional.empty"},
	{kind: NoNewData, template: "No new data, source checkpoint has not changed", keep: true},
	{kind: Planned, template: "Enqueuing new pending compaction instant (Option{val=<instant>", given: given{action: summary.Compaction}, keep: true},
	{kind: Rejected, template: "Delta Sync found errors when writing", level: layout.Error, seenIn: inHudiJar},
}

var flinkForms = []form{
	{kind: CheckpointOpened, template: "Create instant [<instant>] for table [<text>]", given: given{habits: engine.Flink}, keep: true},
	{kind: WriteReturned, template: "Commit instant [<instant>] success!", keep: true},
	{kind: CheckpointDone, template: "Completed checkpoint <number> for job "},
	{kind: CheckpointExpired, template: "Checkpoint <number> of job <_> expired before completing", keep: true, seenIn: inFlink},
	{kind: CheckpointAwaited, template: "Executor executes action [handle write metadata event for instant <instant>] success"},
	{kind: ErrorOn, template: "Executor executes action [commits the instant <instant>] error", level: layout.Error},
	{kind: ErrorOn, template: "Commit instant [<instant>] failed", level: layout.Error, seenIn: inHudiJar},
	// This names the instant that follows the commit.
	{kind: Thrown, template: "Executor executes action [sync hive metadata<_>] error", given: given{text: summary.StepSync, tool: "hive"}},
	{kind: ErrorOn, template: "Executor executes action [Execute compaction for instant <instant> from <_>] error", given: given{action: summary.Compaction}, seenIn: inHudiJar},
	{kind: ErrorOn, template: "Error while committing compaction instant: <instant>", given: given{action: summary.Compaction}, seenIn: inHudiJar},
	{kind: ErrorOn, template: "Error while committing clustering instant: <instant>", given: given{action: summary.Clustering}, seenIn: inHudiJar},
	{kind: FlinkJobStopped, template: "Job <_> switched from state <_> to CANCELLING."},
	{kind: FlinkJobStopped, template: "Job <_> switched from state <_> to FINISHED."},
}
