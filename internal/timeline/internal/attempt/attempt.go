// Package attempt holds what a log has shown of each attempt at an instant, and finds the one that a line is about.
package attempt

import (
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/tables"
)

// Attempt is stored between runs, so a released field keeps its JSON name and meaning.
type Attempt struct {
	Ref summary.Ref `json:"ref"`
	// FileNamed is set once a line has named one of its timeline files. Until then Ref.Metadata is a guess.
	FileNamed bool          `json:"bound,omitempty"`
	Hint      tables.Hint   `json:"hint,omitzero"`
	State     summary.State `json:"state"`
	Thread    string        `json:"thread,omitempty"`
	// CommitsAtCheckpoint is its engine's habit: it can land after any error, even after a restart.
	CommitsAtCheckpoint bool `json:"streamed,omitempty"`
	// OfRestore marks a rollback that is a step of a restore, and never completes.
	OfRestore bool `json:"of_restore,omitempty"`
	// Marking is set between `Marking instant complete` and the next line that names a file.
	Marking bool `json:"marking,omitempty"`
	// MayBeMarked is set at a `Marking` line that can be this instant's. Completing is set where it is
	// taken to be, since an error from then on leaves the completed file in doubt.
	MayBeMarked   bool `json:"may_be_marked,omitempty"`
	Completing    bool `json:"completing,omitempty"`
	MetadataBegun bool `json:"metadata_begun,omitempty"`
	// FailedRename is Hudi's warning that the completed file, which it will log as created, was not.
	FailedRename *summary.Cause `json:"failed_rename,omitempty"`
	// JobStopped is set once a Flink job has been stopped, so that no checkpoint is expected.
	JobStopped bool `json:"job_stopped,omitempty"`
	// MayHaveLanded marks a commit whose end the log may not show. Only an error that names it can fail it.
	MayHaveLanded bool `json:"may_have_landed,omitempty"`

	// The times of its first line, of its steps forward, and of its last line.
	First summary.Millis `json:"first"`
	// Requested is its instant time on the log's clock as that was at its first line.
	Requested  summary.Millis `json:"requested,omitempty"`
	Inflight   summary.Millis `json:"inflight,omitempty"`
	Committing summary.Millis `json:"committing,omitempty"`
	Completed  summary.Millis `json:"completed,omitempty"`
	Last       summary.Millis `json:"last"`
	LockWanted summary.Millis `json:"lock_wanted,omitempty"`

	// Facts gathers the summary.
	Facts     summary.Instant   `json:"facts"`
	Steps     []phasedStep      `json:"steps,omitempty"`
	Index     string            `json:"index,omitempty"`
	Operation Operation         `json:"operation,omitzero"`
	Files     Files             `json:"files,omitzero"`
	Failure   *FailureEvidence  `json:"suspect,omitempty"`
	Targets   []*Target         `json:"targets,omitempty"`
	Evidence  *summary.Evidence `json:"evidence,omitempty"`
	// Children are its metadata table's ended instants, which wait to learn their parent's span id.
	Children []summary.Summary `json:"children,omitempty"`
}

// Target is an instant that a rollback or a restore undoes.
type Target struct {
	Time   string         `json:"time"`
	Action summary.Action `json:"action,omitempty"`
	// State is the furthest that a line has shown it in.
	State summary.State `json:"state,omitempty"`
	// Certain is set if State is what it was before the rollback, which first reverts a completed one.
	Certain bool `json:"certain,omitempty"`
	// Doubtful is set when lines about the metadata table's instant may have been taken for its own.
	Doubtful bool `json:"doubtful,omitempty"`
	// Removed is set once one of its files is gone, and PlanRemoved names its request if that is.
	Removed     bool           `json:"removed,omitempty"`
	PlanRemoved summary.Action `json:"plan_removed,omitempty"`
}

// IsData is false on the metadata table.
func (a *Attempt) IsData() bool { return !a.Ref.Metadata }

// IsDataWrite reports whether it may ingest data.
func (a *Attempt) IsDataWrite() bool { return MayBeDataWrite(a.Ref) }

// MayBeDataWrite lets an action that is not known be a write.
func MayBeDataWrite(ref summary.Ref) bool {
	mayWrite := ref.Action == "" || ref.Action.IsWrite()
	return mayWrite && !ref.Metadata
}

// IsRestore reports whether its action is a restore.
func (a *Attempt) IsRestore() bool { return a.Ref.Action == summary.Restore }

// IsRollback reports whether its action is a rollback.
func (a *Attempt) IsRollback() bool { return a.Ref.Action == summary.RollbackOf }

// IsCommitting also goes by the metadata table's commit, for a log without the write client's lines.
func (a *Attempt) IsCommitting() bool { return a.Committing != 0 || a.MetadataBegun }

// IsUnstartedPlan is true of a service that waits for some process to run it.
func (a *Attempt) IsUnstartedPlan() bool { return a.Facts.Waiting && !a.CommitsAtCheckpoint }

// IsWorking reports whether a process is at work on it, and so may own lines that name no instant.
func (a *Attempt) IsWorking() bool { return a.IsData() && !a.OfRestore && !a.IsUnstartedPlan() }

// AwaitsTarget is true of a rollback that has named no target: a service's file goes only after it.
func (a *Attempt) AwaitsTarget() bool { return a.IsRollback() && len(a.Targets) == 0 }

// MayBe reports whether it can be the instant that ref names.
func (a *Attempt) MayBe(ref summary.Ref) bool { return mayBe(&a.Ref, &ref) }

func mayBe(a, b *summary.Ref) bool {
	return a.Time == b.Time && a.Metadata == b.Metadata && SameAction(a.Action, b.Action) && instant.MayBeSameTable(a.Table, b.Table)
}

// SameAction treats an action that is not known as any, and a service as what it completes as.
func SameAction(a, b summary.Action) bool {
	return a == "" || b == "" || a.CompletesAs() == b.CompletesAs()
}

// SameTimeline reports whether both are on one table's timeline.
func (a *Attempt) SameTimeline(other *Attempt) bool {
	return a.Ref.Table == other.Ref.Table && a.Ref.Metadata == other.Ref.Metadata
}

// Link adds a link once.
func (a *Attempt) Link(relation summary.Relation, to summary.Ref) {
	if l := (summary.Link{Relation: relation, To: to}); !slices.Contains(a.Facts.Links, l) {
		a.Facts.Links = append(a.Facts.Links, l)
	}
}

// Moved records a step forward, which shows that no earlier error had ended it.
func (a *Attempt) Moved(now summary.Millis) {
	a.Last = now
	a.Failure, a.MayHaveLanded, a.Facts.Cause = nil, false, nil
	a.Facts.Conflict = false
	a.Facts.Links = slices.DeleteFunc(a.Facts.Links, func(l summary.Link) bool { return l.Relation == summary.LostTo })
}

// Touch records a sign of life. After a likely failure, such a line may be the next write's.
func (a *Attempt) Touch(now summary.Millis) {
	if !a.Failure.Is(Likely) {
		a.Last = max(a.Last, now)
	}
}

// Count adds to one of summary.AllNumbers.
func (a *Attempt) Count(number string, more int64) {
	if a.Facts.Numbers == nil {
		a.Facts.Numbers = summary.Numbers{}
	}
	a.Facts.Numbers[number] += more
}
