package timeline

import (
	"slices"

	times "github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// instant is one attempt at one instant.
type instant struct {
	Ref summary.Ref `json:"ref"`
	// Bound is set once a line has named its table. Until then Ref.Metadata is a guess.
	Bound  bool          `json:"bound,omitempty"`
	Hint   tableHint     `json:"hint,omitzero"`
	State  summary.State `json:"state"`
	Thread string        `json:"thread,omitempty"`
	// Streamed marks an instant of Flink, which can commit it after any error, even after a restart.
	Streamed bool `json:"streamed,omitempty"`
	// OfRestore marks a rollback that is a step of a restore, and never completes.
	OfRestore bool `json:"of_restore,omitempty"`
	Marking   bool `json:"marking,omitempty"`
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
	Operation operationOffer    `json:"operation,omitzero"`
	Files     fileSet           `json:"files,omitzero"`
	Suspect   *suspect          `json:"suspect,omitempty"`
	Targets   []*target         `json:"targets,omitempty"`
	Evidence  *summary.Evidence `json:"evidence,omitempty"`
	// Children are its metadata table's ended instants, which wait to learn their parent's span id.
	Children []summary.Summary `json:"children,omitempty"`
}

// past is what is remembered of an instant that has ended.
type past struct {
	Ref      summary.Ref     `json:"ref"`
	State    summary.State   `json:"state,omitempty"`
	Outcome  summary.Outcome `json:"outcome,omitempty"`
	Attempts int             `json:"attempts,omitempty"`
	Closure  summary.Closure `json:"closure,omitempty"`
}

func (in *instant) isData() bool { return !in.Ref.Metadata }

func (in *instant) isDataWrite() bool {
	return in.isData() && (in.Ref.Action.IsWrite() || in.Ref.Action == "")
}

// isCommitting also goes by the metadata table's commit, for a log without the write client's lines.
func (in *instant) isCommitting() bool { return in.Committing != 0 || in.MetadataBegun }

// isWorking reports whether a process is at work on it, and so may own lines that name no instant.
func (in *instant) isWorking() bool {
	return in.isData() && !in.OfRestore && (!in.Facts.Waiting || in.Streamed)
}

// mayBe reports whether the instant can be the one that ref names.
func (in *instant) mayBe(ref summary.Ref) bool {
	return in.Ref.Time == ref.Time && in.Ref.Metadata == ref.Metadata && sameAction(in.Ref.Action, ref.Action) &&
		times.MayBeSameTable(in.Ref.Table, ref.Table)
}

// sameAction treats an action that is not known as any, and a service as what it completes as.
func sameAction(a, b summary.Action) bool {
	return a == "" || b == "" || a.CompletesAs() == b.CompletesAs()
}

// requestedAs picks, of two names for one action, the one that says more.
func requestedAs(known, other summary.Action) summary.Action {
	if known == "" || other.IsService() {
		return other
	}
	return known
}

func (in *instant) link(relation summary.Relation, to summary.Ref) {
	if l := (summary.Link{Relation: relation, To: to}); !slices.Contains(in.Facts.Links, l) {
		in.Facts.Links = append(in.Facts.Links, l)
	}
}

// moved records a step forward, which shows that no earlier error had ended it.
func (in *instant) moved(now summary.Millis) {
	in.Last = now
	in.Suspect, in.MayHaveLanded, in.Facts.Cause = nil, false, nil
	in.Facts.Conflict = false
	in.Facts.Links = slices.DeleteFunc(in.Facts.Links, func(l summary.Link) bool { return l.Relation == summary.LostTo })
}

// touch records a sign of life. After a likely failure, such a line may be the next write's.
func (in *instant) touch(now summary.Millis) {
	if !in.Suspect.is(likely) {
		in.Last = max(in.Last, now)
	}
}

func (in *instant) count(number string, more int64) {
	if in.Facts.Numbers == nil {
		in.Facts.Numbers = summary.Numbers{}
	}
	in.Facts.Numbers[number] += more
}
