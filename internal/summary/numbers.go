package summary

// Numbers holds an instant's figures by Number.Name.
type Numbers map[string]int64

// Number describes a figure. Its row is all that it takes to reach a span, a metric, the JSON and the terminal.
type Number struct {
	// Name is its key in summaries and in the JSON.
	Name string
	// Attribute is its name on the instant's span.
	Attribute string
	// Metric, if not empty, names a counter to which completed instants add it.
	Metric, Unit string
	// Label, if not empty, follows the figure in the terminal: "900 records failed".
	Label string
	// Warns is set when a value above zero needs someone's attention.
	Warns bool
}

// The numbers that code refers to.
const (
	RecordsFailed  = "records_failed"
	RecordsOffered = "records_offered"
	TasksRetried   = "tasks_retried"
	ExecutorsLost  = "executors_lost"
	Spills         = "spills"

	FilesCleaned      = "files_cleaned"
	LogFilesCompacted = "log_files_compacted"
	LogBytesCompacted = "log_bytes_compacted"
	SlowestFile       = "slowest_file_ms"
	MedianFile        = "median_file_ms"
	EventTimeLag      = "event_time_lag_ms"
)

// AllNumbers lists the figures from logs, and then those from tables.
var AllNumbers = []Number{
	{Name: RecordsFailed, Attribute: "hudi.records.failed", Metric: "hudi.write.records.failed", Unit: "{record}", Label: "records failed", Warns: true},
	{Name: RecordsOffered, Attribute: "hudi.records.offered", Label: "records offered"},
	{Name: TasksRetried, Attribute: "spark.tasks.failed", Metric: "hudi.write.tasks.failed", Unit: "{task}", Label: "task attempts failed"},
	{Name: ExecutorsLost, Attribute: "spark.executors.lost", Label: "executors lost"},
	{Name: Spills, Attribute: "spark.spills", Label: "spills to disk"},

	{Name: FilesCleaned, Attribute: "hudi.clean.files", Metric: "hudi.clean.files", Unit: "{file}", Label: "files cleaned"},
	{Name: LogFilesCompacted, Attribute: "hudi.compaction.log_files", Label: "log files compacted"},
	{Name: LogBytesCompacted, Attribute: "hudi.compaction.log_bytes", Metric: "hudi.compaction.log_bytes", Unit: "By", Label: "bytes of logs compacted"},
	{Name: SlowestFile, Attribute: "hudi.files.slowest_ms"},
	{Name: MedianFile, Attribute: "hudi.files.median_ms"},
	{Name: EventTimeLag, Attribute: "hudi.event_time_lag_ms"},
}
