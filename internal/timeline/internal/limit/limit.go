// Package limit bounds what one log's timeline holds. Reaching a limit costs detail, never a verdict.
package limit

import (
	"slices"
	"time"
)

// Settings are the limits that a caller chooses.
type Settings struct {
	// Timeout closes an instant as unknown when no line has moved it for this long.
	Timeout time.Duration
	// MaxOpen is the most open instants. Past it, the oldest closes as unknown.
	MaxOpen int
	// MaxSteps is the most spans that one instant keeps besides its phases.
	MaxSteps int
	// LimitReached, if not nil, is called with a limit's name each time that it is reached.
	LimitReached func(limit string)
}

// The names under which MaxOpen and MaxSteps are counted.
const (
	OpenInstants = "open_instants"
	Steps        = "spans_per_instant"
)

// Limit is the size of one list.
type Limit struct {
	Name string
	Size int
}

// The fixed limits.
var (
	Tables         = Limit{"tables_per_source", 256}
	Errors         = Limit{"errors_per_instant", 5}
	Targets        = Limit{"targets_per_rollback", 1000}
	Partitions     = Limit{"partitions_per_instant", 1000}
	OpenFiles      = Limit{"open_files", 256}
	FileSets       = Limit{"instants_per_executor", 16}
	LogReads       = Limit{"open_log_reads", 64}
	UnownedErrors  = Limit{"errors_per_source", 32}
	RollbacksAsked = Limit{"rollbacks_asked", 64}
	Links          = Limit{"links_per_instant", 32}
	AfterCommits   = Limit{"commits_with_work_after", 64}
)

// These lists keep the latest or the greatest by design, so that reaching their size is no loss.
const (
	RecentInstants   = 48
	DormantInstants  = 16
	RecentStages     = 4
	RecentFailures   = 64
	SlowestFiles     = 10
	MergesPerSummary = 256
)

// Reached counts a limit.
func (s *Settings) Reached(name string) {
	if s.LimitReached != nil {
		s.LimitReached(name)
	}
}

// HasRoom reports whether a list of this length may grow, and counts it if not.
func (s *Settings) HasRoom(length int, l Limit) bool {
	if length >= l.Size {
		s.Reached(l.Name)
	}
	return length < l.Size
}

// AppendLatest appends an item, and drops the oldest if the list would pass its size.
func AppendLatest[T any](list []T, item T, size int) []T {
	if len(list) >= size {
		list = slices.Delete(list, 0, 1)
	}
	return append(list, item)
}

// Append is AppendLatest for a list whose oldest item is missed, so that dropping it is counted.
func Append[T any](s *Settings, list []T, item T, l Limit) []T {
	s.HasRoom(len(list), l)
	return AppendLatest(list, item, l.Size)
}
