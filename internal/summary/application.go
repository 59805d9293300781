package summary

// EndReason says what ended an application.
type EndReason string

// The ways in which an application dies. One that stops normally gives no summary.
const (
	UncaughtException EndReason = "uncaught_exception"
	OutOfMemory       EndReason = "out_of_memory"
	Signal            EndReason = "signal"
	JobFailed         EndReason = "job_failed"
)

// ApplicationEnd is the death of a driver or a Flink job.
type ApplicationEnd struct {
	Reason EndReason `json:"reason"`
	Cause  Cause     `json:"cause"`
	// AfterCommit is set when the error came from a step after a commit that landed.
	AfterCommit bool `json:"after_commit,omitempty"`
	// Inferred is set when the log just ends with a script's traceback, which the script may have caught and printed.
	Inferred bool `json:"inferred,omitempty"`
	// Tables are the data tables that the application wrote to.
	Tables []string `json:"tables,omitempty"`
}

// LoggedError is an exception or an ERROR line that none of its log's instants owns. It is no verdict.
type LoggedError struct {
	// Cause has the time of the first, and the count so far in this source: a later summary replaces an earlier.
	Cause  Cause  `json:"cause"`
	Logger string `json:"logger,omitempty"`
	// Warning is set for an exception that was logged below ERROR.
	Warning bool `json:"warning,omitempty"`
}

// BlindReason says why a log cannot show commits.
type BlindReason string

// The reasons.
const (
	// LevelTooHigh: Hudi's INFO lines are not logged.
	LevelTooHigh BlindReason = "level"
	// UnknownWording: a timeline logger named an instant in words that match no form.
	UnknownWording BlindReason = "wording"
	// Panicked: the collector failed on a line, and no longer follows the log.
	Panicked BlindReason = "panic"
)

// Blind says that a log may hold commits that are not seen.
type Blind struct {
	Reason BlindReason `json:"reason"`
	// Engine is spark, streamer, flink or seatunnel, or empty if the log does not show it.
	Engine string `json:"engine,omitempty"`
	// Lowered is set, with LevelTooHigh, when the log began at INFO, as with setLogLevel("WARN").
	Lowered bool `json:"lowered,omitempty"`
	// Count is the number of lines so far in this source, and Example the first.
	Count   int    `json:"count,omitempty"`
	Example string `json:"example,omitempty"`
	// Over takes back an earlier summary of this reason: the log shows commits after all.
	Over bool `json:"over,omitempty"`
}
