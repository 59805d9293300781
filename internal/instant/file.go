package instant

import (
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// File is what the name of a file on a timeline says.
type File struct {
	Time   string
	Action summary.Action
	State  summary.State
	// Completion is the completion time, which names have from table version 8.
	Completion string
}

// ParseFile reads "<time>[_<completion>].<action>[.<state>]". A commit's inflight file is "<time>.inflight".
func ParseFile(name string) (file File, ok bool) {
	times, suffix, _ := strings.Cut(name, ".")
	if suffix == "inflight" {
		suffix = "commit.inflight"
	}
	action, state, hasState := strings.Cut(suffix, ".")
	var hasCompletion bool
	file.Time, file.Completion, hasCompletion = strings.Cut(times, "_")
	file.Action = ActionNamed(action)
	switch {
	case !hasState && !file.Action.IsService(): // A service completes under another action's name.
		file.State = summary.StateCompleted
	case state == "requested":
		file.State = summary.StateRequested
	case state == "inflight":
		file.State = summary.StateInflight
	}
	if hasCompletion && !IsTime(file.Completion) {
		return file, false
	}
	return file, IsTime(file.Time) && file.Action != "" && file.State != ""
}

var actions = [...]summary.Action{
	summary.DeltaCommit, summary.Commit, summary.ReplaceCommit, summary.Compaction, summary.LogCompaction,
	summary.Clustering, summary.Clean, summary.RollbackOf, summary.Savepoint, summary.Restore, summary.Indexing,
}

// ActionNamed returns the constant, which keeps no line in memory, or nothing for an unknown name.
func ActionNamed(name string) summary.Action {
	for _, action := range actions {
		if string(action) == name {
			return action
		}
	}
	return ""
}
