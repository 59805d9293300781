package attribute

// What an instant's span says beyond its table, time, action, state and outcome.
const (
	Operation        = "hudi.operation"
	InstantAttempt   = "hudi.instant.attempt"
	InstantClosure   = "hudi.instant.closure"
	InstantDiedIn    = "hudi.instant.died_in"
	InstantElapsed   = "hudi.instant.elapsed"
	InstantWaiting   = "hudi.instant.waiting"
	InstantConflict  = "hudi.instant.conflict"
	InstantRollsBack = "hudi.instant.rolls_back"
	BatchID          = "hudi.batch.id"
	BatchRecovered   = "hudi.batch.recovered"
	Checkpoint       = "hudi.checkpoint"
	FilesCount       = "hudi.files.count"
	FilesByPartition = "hudi.files.by_partition"
	RecordsCount     = "hudi.records.count"
	StepsDropped     = "hudi.steps.dropped"
	ErrorType        = "error.type"
	ErrorKind        = "hudi.error.kind"
	Witness          = "hudi.witness"
	Disputed         = "hudi.instant.disputed"
	Change           = "hudi.change"
	ErrorContext     = "hudi.error.context"
	ErrorCount       = "hudi.error.count"
	EndReason        = "hudi.application.end_reason"
	EndInferred      = "hudi.application.end_inferred"
	AfterCommit      = "hudi.after_commit"
	LinkRelation     = "hudi.link.relation"
)

// What the spans within an instant's trace say.
const (
	RollbackTime         = "hudi.rollback.time"
	RollbackAction       = "hudi.rollback.action"
	RollbackPendingAgain = "hudi.rollback.pending_again"
	IndexType            = "hudi.index.type"
	MergedInstants       = "hudi.merged_instants"
	Service              = "hudi.service"
	SyncTool             = "hudi.sync.tool"
	JobID                = "spark.job.id"
	JobCallSite          = "spark.job.call_site"
	Partition            = "hudi.partition"
	FileID               = "hudi.file.id"
	FileHandle           = "hudi.file.handle"
	FileDuration         = "hudi.file.duration"
)

// What a read's span says.
const (
	QueryType        = "hudi.query.type"
	QueryInferred    = "hudi.query.inferred"
	QueryInstant     = "hudi.query.instant"
	SlicesTotal      = "hudi.query.slices.total"
	SlicesCandidates = "hudi.query.slices.candidates"
)
