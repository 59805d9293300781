package noise

import (
	"strings"
	"sync"
	"sync/atomic"
)

const (
	// maxLabels is the most loggers that are counted by name.
	maxLabels      = 256
	maxLabelLength = 128
	// otherLabel counts the loggers past maxLabels, and records without a logger.
	otherLabel = "other"
)

// tally counts dropped records by their logger's class.
type tally struct {
	mu     sync.Mutex
	counts map[string]*atomic.Int64
}

func (t *tally) counter(class string) *atomic.Int64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	label := strings.ToValidUTF8(class, "?")
	noRoom := t.counts[label] == nil && len(t.counts) >= maxLabels
	if label == "" || len(label) > maxLabelLength || noRoom {
		label = otherLabel
	}
	if t.counts == nil {
		t.counts = map[string]*atomic.Int64{}
	}
	if t.counts[label] == nil {
		t.counts[label] = new(atomic.Int64)
	}
	return t.counts[label]
}

// Dropped calls visit with the number of records that each logger has had dropped, as of the
// filters' last Flush.
func (r *Rules) Dropped(visit func(logger string, records int64)) {
	r.tally.mu.Lock()
	defer r.tally.mu.Unlock()
	for label, count := range r.tally.counts {
		visit(label, count.Load())
	}
}
