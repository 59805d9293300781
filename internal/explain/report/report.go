// Package report merges the summaries of any number of logs into one account of what happened.
// Its JSON form is the output of hudi-explain --json, so a released key never changes.
package report

import (
	"strings"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/advice"
	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Report is what a set of logs shows. Its lists are in a fixed order.
type Report struct {
	Instants []*Instant `json:"instants"`
	// Failures are the failed writes that no line ties to an instant.
	Failures []Failure `json:"failures"`
	// Applications are the drivers and Flink jobs that died.
	Applications []ApplicationEnd `json:"application_ends,omitempty"`
	// Errors are the exceptions and ERROR lines that no instant, failure or application's end owns.
	Errors []LoggedError `json:"errors,omitempty"`
	// Blind are the logs that may hold commits which are not seen.
	Blind []Blind `json:"blind_logs,omitempty"`
	// Listings are the tables whose timelines were read.
	Listings []Listing `json:"tables,omitempty"`
	Reads    []Read    `json:"reads"`
	Layouts  []Layout  `json:"layouts"`
	Findings []Finding `json:"findings"`
	// Notice says why the logs cannot show commits, and what to turn on.
	Notice string `json:"notice,omitempty"`
	// Problems name the files that were not read whole, or not recognised.
	Problems []string `json:"problems"`
	Records  Records  `json:"records"`
	// Limits counts how often each limit was reached, which costs detail.
	Limits map[string]int `json:"limits_reached,omitempty"`

	Statuses []*Status `json:"-"`
	// FilesWithoutDriver counts the instants that only executors' logs mention.
	FilesWithoutDriver int `json:"-"`
}

// Records counts the log records that were read, and those that were not noise.
type Records struct {
	Read int64 `json:"read"`
	Kept int64 `json:"kept"`
}

// Table names a data table. Both fields are empty if the log does not say.
type Table struct {
	Path string `json:"table,omitempty"`
	Name string `json:"-"`
}

// Cause is the innermost exception of an error.
type Cause struct {
	Type    string `json:"type,omitempty"`
	Message string `json:"message,omitempty"`
	// Context is the message of an outer exception that names the file or column.
	Context string `json:"context,omitempty"`
	// Kind is the known failure that this is, or empty.
	Kind  string `json:"kind,omitempty"`
	Stack string `json:"-"`
	// Count is how often it came, and at least 1.
	Count int `json:"-"`
}

func causeOf(cause *summary.Cause) *Cause {
	if cause.IsEmpty() {
		return nil
	}
	return &Cause{Type: cause.Type, Message: cause.Message, Context: cause.Context, Kind: advice.Kind(cause), Stack: cause.Stack, Count: max(1, cause.Count)}
}

// String is the cause as Java prints it.
func (c *Cause) String() string {
	if c.Type == "" || c.Message == "" {
		return c.Type + c.Message
	}
	return c.Type + ": " + c.Message
}

// Brief is the cause without its type's package, which only pushes the message out of sight.
func (c *Cause) Brief() string {
	return (&Cause{Type: c.Type[strings.LastIndexByte(c.Type, '.')+1:], Message: c.Message}).String()
}

// Failure is a failure that no line ties to an instant.
type Failure struct {
	Table
	// Instant is set when the error names an instant of which the logs show nothing else.
	Instant   string `json:"instant,omitempty"`
	Operation string `json:"operation,omitempty"`
	BatchID   string `json:"batch_id,omitempty"`
	// AfterCommit is set when what failed runs after a commit, which therefore landed.
	AfterCommit bool `json:"after_commit,omitempty"`
	// Step is the step after a commit that failed, if it is known.
	Step string `json:"step,omitempty"`
	// MayHaveLanded is set when the error came while a completed file was being written.
	MayHaveLanded bool `json:"may_have_landed,omitempty"`
	Origin
	Cause   *Cause `json:"cause,omitempty"`
	TraceID string `json:"trace_id"`

	Time  time.Time      `json:"time,omitzero"`
	Links []summary.Link `json:"-"`
}

// Read is one query.
type Read struct {
	Table
	QueryType string `json:"query_type"`
	// Inferred is set when no line names the type.
	Inferred bool            `json:"inferred,omitempty"`
	Slices   *summary.Slices `json:"file_slices,omitempty"`

	Time summary.Millis `json:"-"`
}

// Layout is the latest report of one tool on a table's files.
type Layout struct {
	Table
	summary.Layout

	time summary.Millis
}

// Status is the latest news of a table, or of its metadata table.
type Status struct {
	Table
	Metadata bool
	// DeltaCommits is the number of deltacommits since the last compaction.
	DeltaCommits int
	// OnTable is set if the table's timeline gave that number.
	OnTable bool
	// Merged is the number of instants that the latest log-file read merged.
	Merged int
	// Idle is set when a writer looked for data and found none.
	Idle bool
	// Checkpoint is where the writer's source has stood from IdleSince to IdleUntil.
	Checkpoint           string
	IdleSince, IdleUntil summary.Millis

	backlog  reconcile.Backlog
	mergedAt summary.Millis
}

// Severity says whether a finding needs someone's attention.
type Severity string

// The severities.
const (
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Finding is something that a person should know besides the verdicts.
type Finding struct {
	Kind     string   `json:"kind"`
	Severity Severity `json:"severity"`
	Table
	Instant string `json:"instant,omitempty"`
	Message string `json:"message"`
	Remedy  string `json:"remedy,omitempty"`
}

// Listing is the state of a table, or of its metadata table, when its timeline was read.
type Listing struct {
	Table
	Metadata bool `json:"metadata_table"`
	summary.Listing

	Time summary.Millis `json:"-"`
}

// Evidence says why a verdict was given.
type Evidence struct {
	Reason string
	// Line is the deciding message or the table's file. It is empty if silence decided.
	Line string
	// File is the log that holds the line, and Offset where its record begins.
	File   string
	Offset int64
	Time   summary.Millis
}
