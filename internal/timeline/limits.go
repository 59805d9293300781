package timeline

import "slices"

// A limit bounds one list of one source. Reaching it costs detail, never a verdict.
type limit struct {
	name string
	size int
}

var (
	tableLimit     = limit{"tables_per_source", 256}
	errorLimit     = limit{"errors_per_instant", 5}
	targetLimit    = limit{"targets_per_rollback", 1000}
	partitionLimit = limit{"partitions_per_instant", 1000}
	handleLimit    = limit{"open_files", 256}
	fileSetLimit   = limit{"instants_per_executor", 16}
	logReadLimit   = limit{"open_log_reads", 64}
	unownedLimit   = limit{"errors_per_source", 32}
	askedLimit     = limit{"rollbacks_asked", 64}
	linkLimit      = limit{"links_per_instant", 32}
	afterLimit     = limit{"commits_with_work_after", 64}
)

const (
	openInstantsLimit = "open_instants"
	stepsLimit        = "spans_per_instant"
)

// These lists keep the latest or the greatest by design, so that reaching their size is no loss.
const (
	recentInstants   = 48
	dormantInstants  = 16
	recentStages     = 4
	slowestFiles     = 10
	mergesPerSummary = 256
)

func (s *Source) reached(name string) {
	if s.settings.LimitReached != nil {
		s.settings.LimitReached(name)
	}
}

// hasRoom reports whether a list of this length may grow, and counts it if not.
func (s *Source) hasRoom(length int, l limit) bool {
	if length >= l.size {
		s.reached(l.name)
	}
	return length < l.size
}

// appendLatest appends an item, and drops the oldest if the list would pass its size.
func appendLatest[T any](list []T, item T, size int) []T {
	if len(list) >= size {
		list = slices.Delete(list, 0, 1)
	}
	return append(list, item)
}

// appendLimited is appendLatest for a list whose oldest item is missed.
func appendLimited[T any](s *Source, list []T, item T, l limit) []T {
	s.hasRoom(len(list), l)
	return appendLatest(list, item, l.size)
}
