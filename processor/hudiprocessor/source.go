package hudiprocessor

import (
	"container/list"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-hudi/otelcol-hudi/internal/mask"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/tablelayout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/intake"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/outbox"
)

// source is all that the processor holds about one log.
type source struct {
	id string
	// place is in sources.bySilence, and under its lock.
	place *list.Element

	// These may be read without the lock, to find a source worth locking.
	lastSeen atomic.Int64 // in Unix nanoseconds
	open     atomic.Int64
	awake    atomic.Bool // the timer has work here
	retired  atomic.Bool // closed, and forgotten once its outbox is empty

	mu sync.Mutex
	progress
	timeline *timeline.Source
	// stream is nil if a receiver parses the lines.
	stream *intake.Stream
	// observed is the latest time at which a receiver saw a raw record.
	observed pcommon.Timestamp
	// resource is the one that summaries are sent under.
	resource pcommon.Map
	outbox   outbox.Outbox
	unsent   int

	watch
	zone zoneCheck
	// broken is set by a panic.
	broken bool
	// unsaved is set when the storage lacks a change.
	unsaved bool
	// encodedTimeline is the timeline's JSON form, or nil if it has changed since.
	encodedTimeline []byte
	forgotten       bool
}

// progress is the part of a source that is stored as it is.
type progress struct {
	// Section is the part of a `yarn logs` dump that a raw stream has reached.
	Section string `json:"section,omitempty"`
	Marks   marks  `json:"marks,omitempty"`
	// Latest is the greatest time of a record applied.
	Latest summary.Millis `json:"latest,omitempty"`
	// AppliedAt is the wall clock's time when a record was last applied.
	AppliedAt summary.Millis `json:"applied_at,omitempty"`
	// Silence is the time since then during which lines could have come.
	Silence time.Duration `json:"silence_ns,omitempty"`

	Layouts      tablelayout.Collector `json:"layouts,omitzero"`
	LayoutSerial int64                 `json:"layout_serial,omitempty"`
	BlindSerial  int64                 `json:"blind_serial,omitempty"`
	verbosity
	Key mask.KeyBlock `json:"key,omitzero"`
	// File is the path of the last record taken.
	File string `json:"file,omitempty"`
}

func (p *hudiProcessor) newSource(id string) *source {
	src := &source{id: id, resource: pcommon.NewMap()}
	src.timeline = p.newTimeline(id)
	src.lastSeen.Store(time.Now().UnixNano())
	return src
}

func (p *hudiProcessor) newTimeline(id string) *timeline.Source {
	return timeline.NewSource(id, timeline.Settings{
		Timeout:      p.config.InstantTimeout,
		MaxOpen:      min(p.config.MaxOpenInstants, maxOpenPerSource),
		MaxSteps:     maxSteps,
		LimitReached: p.telemetry.limitReached,
	})
}

// silentFor is the wall time since the source last got input.
func (s *source) silentFor(now time.Time) time.Duration {
	return now.Sub(time.Unix(0, s.lastSeen.Load()))
}

// name is the id under which the source's records and summaries go out.
func (s *source) name() string {
	if s.Section == "" {
		return s.id
	}
	return s.id + "/" + s.Section
}

// marks holds how far each of a source's newest segments has been applied, the newest last.
type marks []mark

type mark struct {
	Segment string `json:"segment"`
	Offset  int64  `json:"offset"`
}

// advance moves a segment's mark to an offset. It reports false if the mark is there or past it.
func (m *marks) advance(segment string, offset int64) bool {
	for i := range slices.Backward(*m) {
		if known := &(*m)[i]; known.Segment == segment {
			advanced := offset > known.Offset
			known.Offset = max(known.Offset, offset)
			return advanced
		}
	}
	*m = append(slices.Delete(*m, 0, max(0, len(*m)+1-maxSegments)), mark{Segment: segment, Offset: offset})
	return true
}
