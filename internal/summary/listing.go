package summary

// Listing is the state of a table, or of its metadata table, at one whole listing of its timeline.
// The summary's Time is when the listing began.
type Listing struct {
	Version int `json:"version,omitempty"`
	// Type is COPY_ON_WRITE or MERGE_ON_READ.
	Type string `json:"type,omitempty"`
	// Pending holds the oldest of the instants that are requested or inflight, and PendingCount counts all.
	Pending      []Pending      `json:"pending,omitempty"`
	PendingCount map[Action]int `json:"pending_count,omitempty"`
	// LastCompleted is when an instant of each action last completed.
	LastCompleted map[Action]Millis `json:"last_completed,omitempty"`
	// DeltaCommits counts the deltacommits since the last compaction, on a Merge-on-Read table.
	DeltaCommits *int `json:"delta_commits,omitempty"`
	// Instants counts the instants on the active timeline.
	Instants int `json:"instants,omitempty"`
	// Newest is the time of the latest change that the listing shows. A copy is at least that recent.
	Newest Millis `json:"newest,omitempty"`
}

// Pending is an instant that is requested or inflight.
type Pending struct {
	Time   string `json:"time"`
	Action Action `json:"action"`
	State  State  `json:"state"`
	// Since is when it was requested.
	Since Millis `json:"since"`
	// Abandoned is set when its writer's heartbeat has expired.
	Abandoned bool `json:"abandoned,omitempty"`
}

// TableFacts is what an instant's files on the timeline say.
type TableFacts struct {
	// Volume is nil unless a completed commit file was read.
	Volume *Volume `json:"volume,omitempty"`
	// Partitions holds the partitions with the most changed rows or bytes, and PartitionCount counts all.
	Partitions     map[string]Volume `json:"partitions,omitempty"`
	PartitionCount int               `json:"partition_count,omitempty"`
	// Abandoned is set on a pending instant whose writer's heartbeat has expired.
	Abandoned bool `json:"abandoned,omitempty"`
}

// Volume is how much a commit wrote. Written also counts rows that were only copied to a new file.
type Volume struct {
	Inserted int64 `json:"inserted"`
	Updated  int64 `json:"updated"`
	Deleted  int64 `json:"deleted"`
	Written  int64 `json:"written"`
	Errors   int64 `json:"errors"`
	Bytes    int64 `json:"bytes"`
	Files    int64 `json:"files"`
}

// Changed is the number of rows that were inserted, updated or deleted.
func (v Volume) Changed() int64 { return v.Inserted + v.Updated + v.Deleted }
