// Package attribute holds the attribute names that more than one component uses, and sets their values.
package attribute

// What a log record, a summary or a span is about.
const (
	TablePath      = "hudi.table.path"
	TableName      = "hudi.table.name"
	TableMetadata  = "hudi.table.metadata"
	TableInferred  = "hudi.table.inferred"
	InstantTime    = "hudi.instant.time"
	InstantAction  = "hudi.instant.action"
	InstantState   = "hudi.instant.state"
	InstantOutcome = "hudi.instant.outcome"
)

// The envelope of a summary record.
const (
	SummaryVersion = "hudi.summary.version"
	// SummaryKey is 32 hex digits. Summaries with one key must reach one gateway.
	SummaryKey  = "hudi.summary.key"
	SummaryData = "hudi.summary.data"
)

// The parts of a parsed log record.
const (
	Logger              = "log.logger"
	Thread              = "thread.name"
	ExceptionType       = "exception.type"
	ExceptionMessage    = "exception.message"
	ExceptionStacktrace = "exception.stacktrace"
)

// Where a record was read, which makes a replay harmless.
const (
	// SourceID, on the resource, names one stream of lines and survives rotation.
	SourceID = "log.source.id"
	// SegmentID, on the resource, names one file's content within a source.
	SegmentID = "log.source.segment"
	// Offset, on the record, grows strictly within a segment.
	Offset = "log.file.record_offset"
	// LogFile is on the resource of a line, and on the record of a summary.
	LogFile = "log.file.path"
)

// Whose log it is, on the resource.
const (
	ServiceName     = "service.name"
	ApplicationID   = "spark.application.id"
	ApplicationName = "spark.application.name"
	Role            = "spark.role"
	ExecutorID      = "spark.executor.id"
)

// What other systems' logs say about whose they are. The job id is on the record, the rest on the resource.
const (
	H2ONode        = "h2o.node"
	H2OCloud       = "h2o.cloud.name"
	SeaTunnelJobID = "seatunnel.job.id"
)

// PassThrough is true, on a record between receiver and processor, while most of its log is not
// recognised. Such a record is never noise.
const PassThrough = "log.record.pass_through"

// Where a process ran, on the resource.
const (
	YARNContainerID = "yarn.container.id"
	// ClusterID is an EMR or Databricks cluster, or an EMR Serverless application.
	ClusterID   = "spark.cluster.id"
	AirflowDAG  = "airflow.dag.id"
	AirflowTask = "airflow.task.id"
	AirflowRun  = "airflow.run.id"
)
