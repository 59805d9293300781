package report

import (
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Instant is the verdict on one instant, over all the logs and attempts that mention it.
type Instant struct {
	Table
	Metadata  bool            `json:"metadata_table"`
	Time      string          `json:"instant"`
	Action    summary.Action  `json:"action,omitempty"`
	Outcome   summary.Outcome `json:"outcome"`
	State     summary.State   `json:"state,omitempty"`
	TraceID   string          `json:"trace_id"`
	Operation string          `json:"operation,omitempty"`
	// DurationMS runs from the instant time to the verdict.
	DurationMS       int64          `json:"duration_ms,omitempty"`
	Phases           []Phase        `json:"phases,omitempty"`
	FilesByPartition map[string]int `json:"files_by_partition,omitempty"`
	// Cause may be set on a completed table service, for an earlier attempt.
	Cause        *Cause   `json:"cause,omitempty"`
	DiedIn       string   `json:"died_in,omitempty"`
	RollsBack    []string `json:"rolls_back,omitempty"`
	RolledBackBy string   `json:"rolled_back_by,omitempty"`
	BatchID      string   `json:"batch_id,omitempty"`
	// RecoveredBy is the instant under which this one's streaming batch landed in the end.
	RecoveredBy string `json:"recovered_by,omitempty"`
	// Expected marks an unknown outcome that is no fault, such as Flink's instant between checkpoints.
	Expected    bool           `json:"expected,omitempty"`
	AfterCommit []AfterFailure `json:"failures_after_commit,omitempty"`
	// Closure says why a log left the outcome unknown.
	Closure summary.Closure `json:"closure,omitempty"`
	// Checkpoint is HoodieStreamer's source checkpoint, or Flink's checkpoint id.
	Checkpoint string `json:"checkpoint,omitempty"`
	// Numbers holds further figures, by the names in summary.AllNumbers.
	Numbers summary.Numbers `json:"numbers,omitempty"`
	// Origin is the log that followed the instant. It is empty if only the table shows it.
	Origin
	Evidence *Evidence `json:"-"`
	// Inferred is set when the cause named no instant, and this was the only one pending then.
	Inferred bool `json:"cause_inferred,omitempty"`

	// Volume is from the table's completed file.
	Volume *summary.Volume `json:"volume,omitempty"`
	// Pending is set when the table has the instant as requested or inflight now.
	Pending bool `json:"pending,omitempty"`
	// PendingMS is the time from its request to the listing.
	PendingMS int64 `json:"pending_ms,omitempty"`
	// Abandoned is set when it is pending, and its writer's heartbeat has expired.
	Abandoned bool `json:"abandoned,omitempty"`
	// Disputed is the outcome that a log gave and the table overruled.
	Disputed summary.Outcome `json:"disputed_log_outcome,omitempty"`
	// Partitions holds the largest of the PartitionCount partitions that the commit wrote to.
	Partitions     map[string]summary.Volume `json:"-"`
	PartitionCount int                       `json:"-"`
	// InLog and OnTable say which witnesses show the instant.
	InLog, OnTable bool `json:"-"`
	// NamedBy is summary.NamedByRollback or summary.NamedByError if logs only refer to the instant.
	NamedBy string `json:"-"`
	// Errors are those that the instant survived.
	Errors []*Cause `json:"-"`
	// NoFiles is set when the instant is known to have written no file.
	NoFiles bool `json:"-"`

	Start, End summary.Millis `json:"-"`
	Attempts   int            `json:"-"`
	LockWaitMS int64          `json:"-"`
	// Failures counts the attempts that failed.
	Failures int `json:"-"`
	// Undone is set when the instant completed, and a restore or rollback then removed it.
	Undone bool `json:"-"`
	// PendingAgain is set when a rollback left the instant's plan to be run again.
	PendingAgain bool `json:"-"`
	// Recovered is set when the instant landed a streaming batch that had failed before.
	Recovered bool `json:"-"`
	// MetadataLanded is set on a data instant whose metadata commit completed.
	MetadataLanded bool `json:"-"`
	// First marks the first write in its log, which also paid for starting the JVM and Spark.
	First bool `json:"-"`
	// LastError is the last error that did not, as far as the log shows, end the instant.
	LastError *Cause         `json:"-"`
	Links     []summary.Link `json:"-"`
	Files     int            `json:"-"`
	// Parent is the time of the data commit that a metadata commit belongs to.
	Parent string `json:"-"`

	sources []string
}

// Phase is prepare, write or commit.
type Phase struct {
	Name       string `json:"name"`
	DurationMS int64  `json:"duration_ms"`
}

// AfterFailure is a step that failed once its commit had landed.
type AfterFailure struct {
	Step string `json:"step"`
	// Detail is the tool of a sync, or the action of a table service.
	Detail string `json:"detail,omitempty"`
	Cause  *Cause `json:"cause,omitempty"`
}

// Unresolved reports whether the instant should have ended, and the logs do not show that it did.
func (i *Instant) Unresolved() bool { return i.Outcome == summary.Unknown && !i.Expected }

// Troubled reports whether the instant failed or is unresolved.
func (i *Instant) Troubled() bool { return i.Outcome == summary.Failed || i.Unresolved() }

// IsJobsWork reports whether the instant is work that a job was asked to do. The metadata table,
// cleans and rollbacks are Hudi's own housekeeping, which the next write takes up again.
func (i *Instant) IsJobsWork() bool {
	return !i.Metadata && i.Action != summary.Clean && i.Action != summary.RollbackOf
}

// linkRecoveries ties each failed streaming batch to the later instant of that batch that landed.
// The instants are in order of time.
func linkRecoveries(instants []*Instant) {
	type batch struct{ table, id string }
	failed := map[batch][]*Instant{}
	for _, instant := range instants {
		if instant.BatchID == "" || instant.Metadata {
			continue
		}
		key := batch{instant.Path, instant.BatchID}
		switch instant.Outcome {
		case summary.Failed:
			failed[key] = append(failed[key], instant)
		case summary.Completed:
			for _, earlier := range failed[key] {
				// Batch ids start again with each new checkpoint folder, so another application's proves nothing.
				if instant.Recovered || slices.ContainsFunc(earlier.sources, instant.hasSource) {
					earlier.RecoveredBy, instant.Recovered = instant.Time, true
				}
			}
			delete(failed, key)
		case summary.Unknown:
		}
	}
}

func (i *Instant) hasSource(source string) bool { return slices.Contains(i.sources, source) }

func markFirstWrites(instants []*Instant) {
	type writer struct{ table, source string }
	seen := map[writer]bool{}
	for _, instant := range instants {
		if instant.Metadata || !instant.Action.IsWrite() {
			continue
		}
		for _, source := range instant.sources {
			instant.First = instant.First || !seen[writer{instant.Path, source}]
			seen[writer{instant.Path, source}] = true
		}
	}
}
