package hudiprocessor

import (
	"container/list"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// sources holds every source. Its lock is never held while a source's is taken.
type sources struct {
	mu   sync.Mutex
	byID map[string]*source
	// bySilence has the source that was asked for last at its back.
	bySilence list.List

	// The totals over all sources. Retired ones are not followed.
	followed, finished, open, unsent atomic.Int64
}

func newSources() *sources { return &sources{byID: map[string]*source{}} }

// get returns the source with an id, which it creates if there is none.
func (s *sources) get(id string, create func(id string) *source) *source {
	s.mu.Lock()
	defer s.mu.Unlock()
	src := s.byID[id]
	if src == nil {
		src = create(id)
		s.byID[id], src.element = src, s.bySilence.PushBack(src)
		s.followed.Add(1)
	}
	s.bySilence.MoveToBack(src.element)
	return src
}

// setRetired, recount and forget need the source's lock.
func (s *sources) setRetired(src *source, retired bool) {
	setCounted(&src.retired, retired, &s.followed, -1)
}

// setCounted sets a flag that adds weight to a total while it is true.
func setCounted(flag *atomic.Bool, to bool, total *atomic.Int64, weight int64) {
	switch was := flag.Swap(to); {
	case to && !was:
		total.Add(weight)
	case was && !to:
		total.Add(-weight)
	}
}

func (s *sources) recount(src *source) {
	open, unsent := int64(src.tracker.OpenCount()), src.outbox.Records()
	s.open.Add(open - src.open.Swap(open))
	s.unsent.Add(int64(unsent - src.unsent))
	src.unsent = unsent
	src.awake.Store(unsent > 0 || src.changed || !src.tracker.Settled() || src.hasPendingRecord())
	setCounted(&src.finished, src.tracker.Stopped() && !src.awake.Load() && !src.retired.Load(), &s.finished, 1)
}

func (s *sources) forget(src *source) {
	src.forgotten = true
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.byID, src.id)
	s.bySilence.Remove(src.element)
}

// where returns up to most sources that pass a test, which may read only what needs no lock.
// Those that have been silent for longest come first.
func (s *sources) where(most int, test func(*source) bool) (found []*source) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for at := s.bySilence.Front(); at != nil && len(found) < most; at = at.Next() {
		if src := at.Value.(*source); test(src) {
			found = append(found, src)
		}
	}
	return found
}

// every lifts the bound on where.
const every = math.MaxInt

func (s *sources) sorted() []*source {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedFunc(maps.Values(s.byID), func(a, b *source) int { return strings.Compare(a.id, b.id) })
}
