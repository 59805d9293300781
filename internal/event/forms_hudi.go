package event

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/engine"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// timelineForms are the changes to a timeline. Only a path says whose timeline it is.
var timelineForms = []form{
	{kind: Transitioned, template: "Create new file for toInstant ?<path>", keep: true},
	{kind: Transitioned, template: "Created new file for toInstant: <path>", keep: true},
	{kind: RenameFailed, template: "Fail to rename <_> to <path>", level: layout.Warn},
	{kind: RenameFailed, template: "Failed to rename <_> to <path>", level: layout.Warn, seenIn: inHudiJar},
	{kind: FileSeen, template: "Checking for file exists ?<path>"},
	{kind: FileSeen, template: "Created a new file in meta path: <path>"},
	{kind: Announced, template: "Generate a new instant time: <instant> action: <action>"},
	{kind: Announced, template: "Generate a new instant time <instant>"},
	{kind: Requested, template: "Creating a new instant<token>", keep: true},
	{kind: Requested, template: "Requesting <_> with instant time <token>", keep: true},
	{kind: Marking, template: "Marking instant complete <token>"},
	{kind: Marked, template: "Completed <token>"},
	{kind: TableOpened, template: "Loading Active commit timeline for <table>", dataOnly: true},

	{kind: RollbackAsked, template: "Begin rollback of instant <instant> for table <table>", keep: true},
	{kind: RollbackAsked, template: "Begin rollback of instant <instant>", keep: true},
	{kind: RollingBack, template: "Rolling back instant <token>", given: given{text: StateBefore}},
	{kind: RollingBack, template: "Clean out all base files generated for commit: <token>"},
	{kind: RollingBack, template: "Unpublishing instant <token>"},
	{kind: RollingBack, template: "Reverting instant to inflight <token>", keep: true},
	{kind: RollingBack, template: "Reverted <token> to inflight "},
	{kind: RollingBack, template: "Rolled back inflight instant <instant>", keep: true},
	{kind: Removed, template: "Removed instant <token>", keep: true},
	{kind: RollingBack, template: "Un-publishing instant <token>", seenIn: inHudiJar},
	{kind: Mentioned, template: "Begin restore to instant <instant>", keep: true},
}

// writeForms are the steps of a write.
var writeForms = []form{
	{kind: Committing, template: "Committing <instant> action <action>", keep: true},
	{kind: AutoCommit, template: "Auto commit enabled: Committing <instant>", keep: true},
	{kind: Committing, template: "Commiting <instant>", keep: true}, //nolint:misspell // Hudi's own spelling
	{kind: Committing, template: "Committing Compaction <instant>", given: given{action: summary.Compaction}, keep: true},
	{kind: Committing, template: "Committing Clustering <instant>", given: given{action: summary.Clustering}, keep: true},
	{kind: Committing, template: "Committing Log Compaction <instant>", given: given{action: summary.LogCompaction}, keep: true},
	{kind: Operation, template: "Creating  metadata for <text> numWriteStats:<count> "},
	{kind: Committed, template: "Committed <instant>", keep: true},
	{kind: Figure, template: "Some records failed to <_> but forcing commit since commitOnErrors set. Errors/Total=<records_failed>/<records_offered>"},
	{kind: Blocked, template: "Cannot initialize metadata table as operation(s) are in progress on the dataset"},
	{kind: WriteReturned, template: "Commit <instant> successful!", keep: true},
	{kind: Workload, template: "Input workload profile :WorkloadProfile {globalStat=WorkloadStat {numInserts=<add>, numUpdates=<add>}"},

	{kind: IndexLookup, template: "Source read and index timer <took>"},
	{kind: IndexUsed, template: "Input parallelism: <count>, Index parallelism: ", given: given{text: "bloom"}},
	{kind: IndexUsed, template: "Read bloom filter from ", given: given{text: "bloom"}},
	{kind: IndexUsed, template: "Use bucket index, numBuckets = ", given: given{text: "bucket"}},

	{kind: LockWanted, template: "Transaction starting for Option{val=<token>}"},
	{kind: LockTaken, template: "Transaction started for Option{val=<token>}"},
	{kind: LockReleased, template: "Transaction ending with transaction owner Option{val=<token>}"},
	{kind: LockWanted, template: "State change starting for Option{val=<token>}"},
	{kind: LockTaken, template: "State change started for Option{val=<token>}"},
	{kind: LockReleased, template: "State change ending for action instant Option{val=<token>}"},

	{kind: Conflict, template: "Found conflicting writes between first operation = <_>instantTime=<instant>,<_>instantTime=<winner>", keep: true},
	{kind: Conflict, template: "Conflict encountered between current instant = <_>instantTime=<instant>,<_>instantTime=<winner>", keep: true},
	{kind: ConflictResolved, template: "Successfully resolved conflicts"},

	{kind: ValidatorError, template: "Mismatch query result. "},
	{kind: ValidatorError, template: "validation failed for "},
	{kind: Rejected, template: "At least one pre-commit validation failed", level: layout.Error},
	{kind: Rejected, template: "Commit <instant> failed!", keep: true},
	{kind: Rejected, template: "UPSERT<_>failed with <_>error", level: layout.Error},
	{kind: Rejected, template: "INSERT<_>failed with <_>error", level: layout.Error, seenIn: inHudiJar},
	{kind: Rejected, template: "BULK_INSERT<_>failed with <_>error", level: layout.Error, seenIn: inHudiJar},
	{kind: Rejected, template: "DELETE<_>failed with <_>error", level: layout.Error, seenIn: inHudiJar},

	{kind: StreamStarted, template: "Ignore TableNotFoundException as it is first microbatch", given: given{habits: engine.StructuredStreaming}},
	{kind: BatchSucceeded, template: "Micro batch id=<number> succeeded for commit=<instant>", given: given{habits: engine.StructuredStreaming}, keep: true},
	{kind: BatchFailed, template: "Micro batch id=<number> threw following exception", given: given{habits: engine.StructuredStreaming}},
	{kind: BatchFailed, template: "Micro batch id=<number> ended up with errors", given: given{habits: engine.StructuredStreaming}, seenIn: inHudiJar},
}

// fileForms are the writes of single files, in a driver or an executor.
var fileForms = []form{
	{kind: FileAssigned, template: "Merging updates for commit <instant> for file <fileID>", dataOnly: true},
	{kind: FileOpened, template: "[timeline-server-based] Created marker file with early conflict detection <marker> in "},
	{kind: FileOpened, template: "[timeline-server-based] Created marker file <marker> in "},
	{kind: FileOpened, template: "[direct] Created marker file <marker> in ", dataOnly: true},
	{kind: FileRecords, template: "Closing the file <fileID> as we are done with all the records <count>"},
	{kind: FileClosed, template: "CreateHandle for partitionPath <_> fileID <fileID>, took <took>"},
	{kind: FileClosed, template: "MergeHandle for partitionPath <_> fileID <fileID>, took <took>"},
	{kind: FileClosed, template: "AppendHandle for partitionPath <_> filePath <file>, took <took>", dataOnly: true},
	{kind: FileClosed, template: "Closing bulk insert file <file>"},
}

// serviceForms are the work after a commit. A reason is a metric's label: keep it short, and for ever.
var serviceForms = []form{
	{kind: Planned, template: "Compaction Scheduled is Option{val=<instant>}", given: given{action: summary.Compaction}, keep: true},

	{kind: Planned, template: "Clustering Scheduled is Option{val=<instant>}", given: given{action: summary.Clustering}, keep: true, seenIn: inHudiJar},
	{kind: Scheduling, template: "Scheduling compaction at instant time: <instant> for table <table>", given: given{action: summary.Compaction}},
	{kind: Scheduling, template: "Scheduling compaction at instant time :<instant>", given: given{action: summary.Compaction}},
	{kind: Scheduling, template: "Scheduling log compaction at instant time: <instant>", given: given{action: summary.LogCompaction}},
	{kind: PlanFound, template: "Total of <count> compaction operations are retrieved"},
	{kind: PlanFound, template: "Loaded instants upto : <plan>"},
	{kind: ErrorOn, template: "Failed to perform previous clean operation, instant: <token>", level: layout.Warn},

	{kind: StepStarted, template: "Start to clean synchronously", given: given{text: summary.StepClean}},
	{kind: StepDone, template: "No earliest commit to retain", given: given{text: summary.StepClean, reason: "all_commits_retained"}},
	{kind: StepDone, template: "Nothing to clean here", given: given{text: summary.StepClean, reason: "nothing_to_clean"}},
	{kind: StepDone, template: "Partitions to clean returned empty", given: given{text: summary.StepClean, reason: "nothing_to_clean"}},

	{kind: StepStarted, template: "Start to archive synchronously", given: given{text: summary.StepArchive}},
	{kind: StepDone, template: "Not archiving as there is no compaction yet", given: given{text: summary.StepArchive, reason: "metadata_table_not_compacted"}},
	{kind: StepWorking, template: "Limiting archiving of instants to latest compaction", given: given{text: summary.StepArchive, reason: "limited_by_metadata_compaction"}},
	{kind: StepDone, template: "No Instants to archive", given: given{text: summary.StepArchive, reason: "nothing_to_archive"}},
	{kind: StepDone, template: "Deleting archived instants ", given: given{text: summary.StepArchive}},
	{kind: StepDone, template: "Archiving and deleting instants ", given: given{text: summary.StepArchive}},

	{kind: StepStarted, template: "Syncing target hoodie table with hive table(", given: given{text: summary.StepSync, tool: "hive"}},
	{kind: StepDone, template: "Sync complete for ", given: given{text: summary.StepSync}},
	{kind: Thrown, template: "SyncTool class <tool> failed with exception", given: given{text: summary.StepSync}, keep: true},

	{kind: CompactionBlocked, template: "Cannot compact metadata table as there are ", given: given{reason: "pending_data_instants"}},
	{kind: Blocked, template: "Earliest write inflight instant time must be later than compaction time", seenIn: inHudiJar},
	{kind: Rejected, level: layout.Error, template: "Compactor executor failed", given: given{action: summary.Compaction}},
	{kind: Rejected, level: layout.Error, template: "Clustering executor failed", given: given{action: summary.Clustering}, seenIn: inHudiJar},
	{kind: Rejected, level: layout.Error, template: "Error in scheduling and executing compaction in metadata table", given: given{action: summary.Compaction, metadata: true}},
}

// readForms are a query's planning, and any merge of log files.
var readForms = []form{
	{kind: QueryTable, template: "Obtained hudi table path: <table>"},
	{kind: QueryTyped, template: "Is bootstrapped table => <_>queryType is: <text>"},
	{kind: QueryAsOf, template: "[table=<_>] HoodieFileIndex.listPartitionPathFiles <_>queryInstant=<instant>"},
	{kind: QueryCDC, template: "No partition predicates provided, ", logger: "CDCFileIndex"},
	{kind: QuerySkipping, template: "Total file slices: <count>; candidate file slices after data skipping: <kept>;"},

	{kind: LogScanning, template: "Scanning log file HoodieLogFile{pathStr='<inTable>'"},
	{kind: LogScanned, template: "Number of log files scanned => "},
	{kind: LogScanned, template: "Scanned <count> log files with stats"},
	{kind: LogMerging, template: "Total valid instants found are <count>. Instants are [<newest>]"},
	{kind: LogFileClosed, template: "Closing Log file reader <file>"},
}

// ignoredForms are the other wordings in which the timeline and rollbacks name an instant. Each
// comes beside a line that says more.
var ignoredForms = []form{
	{kind: ignored, template: "Loaded instants upto : "},
	{kind: ignored, template: "Deleting instant "},
	{kind: ignored, template: "Deleted instant "},
	{kind: ignored, template: "Deleted pending commit "},
	{kind: ignored, template: "Creating a new complete instant ", seenIn: inHudiJar},
	{kind: ignored, template: "The commit <_> to remove does not exist", seenIn: inHudiJar},
	{kind: ignored, template: "Index rolled back for commits "},
	{kind: ignored, template: "Rollback of Commits <_> is complete"},
	{kind: ignored, template: "Commits <_> rollback is complete"},
	{kind: ignored, template: "Copied instant <_> to backup dir", seenIn: inHudiJar},
	{kind: ignored, template: "Failed to backup rollback instant", seenIn: inHudiJar},
	{kind: ignored, template: "Ignoring already rolledback instant ", seenIn: inHudiJar},
	{kind: ignored, template: "Request Rollback found with instant time ", seenIn: inHudiJar},
	{kind: ignored, template: "Rollback finished without deleting inflight instant file"},
	{kind: ignored, template: "Unpublished "},
}
