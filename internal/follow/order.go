package follow

import (
	"cmp"
	"slices"
	"time"
)

// sortByAge believes a date in a name first, then the first record, then the file's time. An index
// alone comes last, because Log4j 2 counts up and others down.
func sortByAge(probes []*probe, began func([]byte, time.Time) time.Time) {
	if len(probes) < 2 {
		return
	}
	names, times := map[*probe]name{}, map[*probe]time.Time{}
	for _, p := range probes {
		names[p], times[p] = parseName(p.path), p.stamp.modified()
		_ = p.withHead(func(head []byte) { times[p] = cmp.Or(began(head, times[p]), times[p]) })
	}
	slices.SortStableFunc(probes, func(a, b *probe) int {
		x, y := names[a], names[b]
		if x.date != "" || y.date != "" {
			return cmp.Or(compareBool(x.date == "", y.date == ""), cmp.Compare(x.date, y.date), cmp.Compare(x.index, y.index))
		}
		return cmp.Or(times[a].Compare(times[b]), cmp.Compare(a.stamp.ModTime, b.stamp.ModTime), cmp.Compare(y.index, x.index))
	})
}

// sortLiveLast puts each run of a container after the one before, and its live file after its rolled ones.
func (s *source) sortLiveLast() {
	ranks := map[*segment]int{}
	for _, seg := range s.segments {
		n := parseName(seg.Path)
		ranks[seg] = 2 * n.restart
		if seg.lost.IsZero() && family(seg.Path) == family(s.path) {
			ranks[seg]++
		}
	}
	slices.SortStableFunc(s.segments, func(a, b *segment) int { return cmp.Compare(ranks[a], ranks[b]) })
}

// compareBool puts false first.
func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	default:
		return 1
	}
}
