package hudiprocessor

import (
	"container/list"
	"sync"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/origin"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/intake"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/outbox"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/tracker"
)

// source is all that the processor holds about one log.
type source struct {
	id string
	// element is in sources.bySilence, and under its lock.
	element *list.Element

	// These may be read without the lock, to find a source worth locking.
	lastSeen atomic.Int64 // in Unix nanoseconds
	open     atomic.Int64
	awake    atomic.Bool // the timer has work here
	finished atomic.Bool // its application has stopped, and it waits for nothing
	retired  atomic.Bool // closed, and forgotten once its outbox is empty

	mu      sync.Mutex
	tracker *tracker.Tracker
	// stream is nil if a receiver parses the lines.
	stream *intake.Stream
	// observed is the latest time at which a receiver saw a raw record.
	observed pcommon.Timestamp
	// resource is the one that summaries are sent under.
	resource pcommon.Map
	outbox   outbox.Outbox
	unsent   int

	// retryExpectedUntil is set while the source's receiver may be waiting to offer refused lines again.
	retryExpectedUntil time.Time
	resendAt           time.Time
	// changed is set until the store has been given the change.
	changed   bool
	forgotten bool
}

func (p *hudiProcessor) newSource(id string) *source {
	src := &source{id: id, tracker: tracker.New(id, &p.tracking), resource: pcommon.NewMap()}
	src.lastSeen.Store(time.Now().UnixNano())
	return src
}

func (s *source) setResource(resource pcommon.Map) {
	s.resource, s.tracker.IsExecutor = resource, intake.Text(resource, attribute.Role) == origin.Executor
}

// silentFor is the wall time since the source last got input.
func (s *source) silentFor(now time.Time) time.Duration {
	return now.Sub(time.Unix(0, s.lastSeen.Load()))
}

func (s *source) hasPendingRecord() bool { return s.stream != nil && s.stream.Pending() }
