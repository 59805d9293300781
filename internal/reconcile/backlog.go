package reconcile

import (
	"slices"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

const (
	// maxDeltaCommits are remembered by their time. Older ones are only counted.
	maxDeltaCommits = 128
	// maxCompactions lets the count fall back to an earlier compaction after a restore.
	maxCompactions = 4
	maxUndone      = 64
)

// Backlog counts the deltacommits of a data table or a metadata table since its last compaction.
// Its JSON form is its whole state.
type Backlog struct {
	Path     string `json:"path"`
	Metadata bool   `json:"metadata,omitempty"`

	// Each list holds the newest instant times, sorted as Hudi sorts them: as strings.
	DeltaCommits []string `json:"delta_commits,omitempty"`
	Compactions  []string `json:"compactions,omitempty"`
	Undone       []string `json:"undone,omitempty"`
	// Older counts the deltacommits since the last compaction that no longer fit in the list.
	// None is newer than OlderUntil.
	Older      int    `json:"older,omitempty"`
	OlderUntil string `json:"older_until,omitempty"`

	// Floor is the count of a released processor, which may have watched for longer. It holds until
	// the next compaction or restore.
	Floor int `json:"floor,omitempty"`
	// ListedAt is when the table's own timeline last gave the count.
	ListedAt summary.Millis `json:"listed_at,omitempty"`
}

// IsListed reports whether the table's timeline is being polled, whose count outranks that from logs.
func (t *Backlog) IsListed(at summary.Millis) bool {
	return t.ListedAt > 0 && at.Sub(t.ListedAt) < time.Hour
}

// MoveOf returns a status for a summary that can change its table's backlog. A fleet routes it by
// table, so that one gateway counts for each.
func MoveOf(s *summary.Summary) (status summary.Summary, moves bool) {
	ref := s.Ref
	compaction := ref.Action.CompletesAs() == summary.Commit
	switch {
	case ref.Table == "" || ref.Time == "":
	case s.Kind == summary.KindEnded:
		// A compaction whose plan the log lacks shows as a commit without a write's operation.
		mayCompact := ref.Action == summary.Compaction || s.Instant.Operation == "" || s.Instant.Operation == "compact"
		compacts := compaction && mayCompact
		moves = ref.Action == summary.DeltaCommit || compacts
		moves = moves && ref.Landed
	case s.Kind == summary.KindRolledBack:
		undoesCompaction := ref.Landed && compaction
		moves = ref.Action == "" || ref.Action == summary.DeltaCommit || undoesCompaction
	}
	if !moves {
		return status, false
	}
	status = statusOf(ref, s.Source, summary.Move{Time: ref.Time, Compaction: compaction, Undone: s.Kind == summary.KindRolledBack})
	status.Time, status.TableName = s.Time, s.TableName
	return status, true
}

func statusOf(table summary.Ref, source string, move summary.Move) summary.Summary {
	return summary.Summary{
		Kind: summary.KindStatus, Source: source, Ref: summary.Ref{Table: table.Table, Metadata: table.Metadata},
		Status: &summary.Status{Move: &move},
	}
}

// Statuses returns the moves from which another Backlog would reach this count.
func (t *Backlog) Statuses(source string) (statuses []summary.Summary) {
	table, since := summary.Ref{Table: t.Path, Metadata: t.Metadata}, t.lastCompaction()
	if since != "" {
		statuses = append(statuses, statusOf(table, source, summary.Move{Time: since, Compaction: true}))
	}
	for _, deltaCommit := range t.DeltaCommits {
		status := statusOf(table, source, summary.Move{Time: deltaCommit, Since: since})
		status.Status.DeltaCommits = new(t.count())
		statuses = append(statuses, status)
	}
	return statuses
}

// Merge takes a status with a move, and returns the count. It is not known for a table that has
// shown no deltacommit.
func (t *Backlog) Merge(status *summary.Status) (count int, known bool) {
	move, before := *status.Move, t.count()
	t.apply(move)
	undoneSince := len(t.Undone) > 0 && t.Undone[len(t.Undone)-1] > move.Since
	switch {
	case status.DeltaCommits != nil && move.Since >= t.lastCompaction() && !undoneSince:
		t.Floor = *status.DeltaCommits
	case move.Compaction || move.Undone:
		t.Floor = 0
	case t.Floor > 0:
		t.Floor += t.count() - before
	}
	emptied := move.Undone && before > 0
	return max(t.count(), t.Floor), len(t.DeltaCommits) > 0 || status.DeltaCommits != nil || emptied
}

func (t *Backlog) apply(move summary.Move) {
	switch {
	case move.Undone:
		t.undo(move.Time)
	case move.Compaction:
		t.addCompaction(move.Time)
	default:
		t.addDeltaCommit(move.Time)
	}
}

func (t *Backlog) lastCompaction() string {
	if len(t.Compactions) == 0 {
		return ""
	}
	return t.Compactions[len(t.Compactions)-1]
}

func (t *Backlog) count() int {
	compacted, found := slices.BinarySearch(t.DeltaCommits, t.lastCompaction())
	if found {
		compacted++
	}
	return t.Older + len(t.DeltaCommits) - compacted
}

func (t *Backlog) addDeltaCommit(instant string) {
	if slices.Contains(t.Undone, instant) {
		return
	}
	var oldest string
	if t.DeltaCommits, oldest = insert(t.DeltaCommits, instant, maxDeltaCommits); oldest > t.lastCompaction() {
		t.Older++
		t.OlderUntil = max(t.OlderUntil, oldest)
	}
}

// addCompaction disregards Undone: a compaction that was rolled back runs again under the same time.
func (t *Backlog) addCompaction(instant string) {
	t.Compactions, _ = insert(t.Compactions, instant, maxCompactions)
	if instant >= t.OlderUntil {
		t.Older, t.OlderUntil = 0, ""
	}
}

func (t *Backlog) undo(instant string) {
	is := func(other string) bool { return other == instant }
	t.Undone, _ = insert(t.Undone, instant, maxUndone)
	t.DeltaCommits = slices.DeleteFunc(t.DeltaCommits, is)
	t.Compactions = slices.DeleteFunc(t.Compactions, is)
}

// insert adds an instant to a sorted set, and returns the oldest if that no longer fits.
func insert(set []string, instant string, limit int) (_ []string, oldest string) {
	at, found := slices.BinarySearch(set, instant)
	if !found {
		set = slices.Insert(set, at, instant)
	}
	if len(set) <= limit {
		return set, ""
	}
	oldest = set[0]
	return slices.Delete(set, 0, 1), oldest
}
