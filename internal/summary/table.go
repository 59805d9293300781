package summary

// The query types.
const (
	Snapshot      = "snapshot"
	ReadOptimized = "read_optimized"
	TimeTravel    = "time_travel"
	Incremental   = "incremental"
	CDC           = "cdc"
)

// Read is one query's planning.
type Read struct {
	QueryType string `json:"query_type"`
	// Inferred is set when no line names the type, as with time travel on Hudi 1.2.
	Inferred     bool    `json:"inferred,omitempty"`
	QueryInstant string  `json:"query_instant,omitempty"`
	Start        Millis  `json:"start"`
	End          Millis  `json:"end"`
	Slices       *Slices `json:"slices,omitempty"`
}

// Slices counts a query's file slices before and after data skipping.
type Slices struct {
	Total      int `json:"total"`
	Candidates int `json:"candidates"`
}

// Status is news about a table that belongs to no instant. Any of its fields may be set.
type Status struct {
	// DeltaCommits is the number of deltacommits since the last compaction, as the first release's
	// processor counted them.
	DeltaCommits *int  `json:"delta_commits,omitempty"`
	Move         *Move `json:"move,omitempty"`
	// Merged holds, for each log-file read in order, the number of instants merged.
	Merged []int `json:"merged,omitempty"`
	// Idle is set when a writer looked for data and found none. Such a status may lack its table.
	Idle bool `json:"idle,omitempty"`
	// Checkpoint, with Idle, is where the writer's source has stood since IdleSince.
	Checkpoint string    `json:"checkpoint,omitempty"`
	IdleSince  Millis    `json:"idle_since,omitempty"`
	Skipped    []Skipped `json:"skipped,omitempty"`
}

// Move is an instant that bears on a table's compaction backlog. From every processor's moves, a
// connector can count the backlog of a table whose writers and compactions run on different nodes.
type Move struct {
	// Time is that of a deltacommit that landed, unless one of the flags is set.
	Time       string `json:"time"`
	Compaction bool   `json:"compaction,omitempty"`
	Undone     bool   `json:"undone,omitempty"`
	// Since is the last compaction that the processor knows of.
	Since string `json:"since,omitempty"`
}

// Skipped says why a table service did nothing. Both fields come from short fixed lists.
type Skipped struct {
	Service string `json:"service"`
	Reason  string `json:"reason"`
}
