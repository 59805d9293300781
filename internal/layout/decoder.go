package layout

import (
	"cmp"
	"strings"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/origin"
)

// Stream says where a decoder's lines come from and where its records go.
type Stream struct {
	// Path is the file's path, or empty. It says whose log it is.
	Path string
	// Emit takes each finished record. The Record is reused, but its strings may be retained.
	Emit func(*Record)
	// Unrecognised, if not nil, is called once if most lines turn out to have no known header.
	Unrecognised func()
}

// Counts are what a decoder has seen.
type Counts struct {
	// Records includes those skipped.
	Records int64
	Skipped int64
	// Unrecognised counts lines that have no header and continue nothing. They are emitted.
	Unrecognised int64
	// Truncated counts lines cut at the maximum size, and records that go on in another because of it.
	Truncated int64
}

// Checkpoint is what a decoder has learned from earlier lines. Its JSON form is stable.
//
// It changes only when a record is finished, and so always describes the stream just before the
// pending record. Nothing in it points into a buffer.
type Checkpoint struct {
	Origin      *origin.Origin `json:"origin,omitempty"`
	Clock       clock          `json:"clock,omitzero"`
	Dump        dump           `json:"dump,omitzero"`
	Recognition recognition    `json:"recognition,omitzero"`
	// Prefix is what another program put before the last header.
	Prefix string `json:"prefix,omitempty"`
	// Interrupted is the last record, if it was finished before its end was seen.
	Interrupted *interrupted `json:"interrupted,omitempty"`
	// Consumed is, for each stream of a container, the offset below which its lines are in finished records.
	Consumed [streams]int64 `json:"consumed,omitzero"`
}

// Decoder turns one stream's lines into records. It belongs to one goroutine at a time.
//
// It takes each line out of its wrapper, and then passes it through its parts in their order.
type Decoder struct {
	format      *Format
	wrapper     jsonLine
	wrapperTime timeMemo

	container containerReader
	dump      dumpReader
	joiner    joiner
	out       emitter
}

// line is one line of the log's own text, and where it came from.
type line struct {
	text string
	position
}

type position struct {
	// offset and last differ for a line that a container runtime has split.
	offset, last int64
	// written is the time that a wrapper gives, if any.
	written timestamp
	stream  streamID
	// cut is set for a line that is not whole.
	cut bool
}

// NewDecoder returns a decoder for a stream's beginning.
func NewDecoder(format *Format, stream Stream) *Decoder {
	d := &Decoder{format: format, out: emitter{zone: format.zone, stream: stream, origin: origin.FromPath(stream.Path)}}
	d.joiner = joiner{format: format, out: &d.out, beginsDump: d.dump.beginsDump, open: new(draft), spare: new(draft)}
	d.dump = dumpReader{next: &d.joiner, out: &d.out}
	d.container = containerReader{next: &d.dump, joiner: &d.joiner}
	d.SetModTime(time.Now())
	return d
}

// SetSkip sets the test for records that need not be emitted, or with nil removes it.
//
// It is asked once for each finished record that has a level and no exception, with what Emit would
// get. The strings are views of a buffer, and must not be retained.
func (d *Decoder) SetSkip(skip func(level Level, logger, message string) bool) { d.out.skip = skip }

// SetModTime gives a time that no line is later than: the file's mtime, or when a line was received.
// It dates the lines of a layout without a date until they date themselves.
func (d *Decoder) SetModTime(latest time.Time) {
	if latest.Unix() > 0 {
		d.out.latest = wallOf(latest.In(d.format.zone))
	}
}

// Flush finishes what is pending. After it, offsets may start again, as in the next file of a rotation.
func (d *Decoder) Flush() {
	d.container.drain(true)
	d.joiner.interrupt()
	d.out.consumed = [streams]int64{}
	d.out.warnIfUnrecognised(passThroughBalance)
}

// Pending returns the offset of the first line that is in no finished record, if there is one.
func (d *Decoder) Pending() (offset int64, ok bool) {
	if d.joiner.open.active {
		return d.joiner.open.offset, true
	}
	return d.container.queue.firstOffset()
}

// Checkpoint returns the state with which to read again from Pending, or else from the next line.
// It must not be called from Emit.
func (d *Decoder) Checkpoint() Checkpoint {
	checkpoint := Checkpoint{
		Origin: d.out.origin, Clock: d.out.clock, Recognition: d.out.recognition, Consumed: d.out.consumed,
		Dump: d.dump.state, Prefix: d.joiner.prefix, Interrupted: d.joiner.interrupted,
	}
	from, pending := d.Pending()
	for stream, consumed := range checkpoint.Consumed {
		if !pending || consumed <= from {
			checkpoint.Consumed[stream] = 0
		}
	}
	return checkpoint
}

// Restore gives a new decoder a checkpoint.
func (d *Decoder) Restore(checkpoint Checkpoint) {
	d.out.origin = cmp.Or(checkpoint.Origin, d.out.origin)
	d.out.clock, d.out.recognition, d.out.consumed = checkpoint.Clock, checkpoint.Recognition, checkpoint.Consumed
	d.dump.state, d.out.section = checkpoint.Dump, checkpoint.Dump.Section
	d.joiner.prefix, d.joiner.interrupted = checkpoint.Prefix, checkpoint.Interrupted
}

// TakeCounts returns the counts since the last call.
func (d *Decoder) TakeCounts() Counts {
	counts := d.out.counts
	d.out.counts = Counts{}
	return counts
}

func (d *Decoder) physical(text string, offset int64) {
	l := line{text: trimLine(text), position: position{offset: offset, last: offset, cut: !strings.HasSuffix(text, "\n")}}
	if partial, found := unwrapCRI(&l, &d.wrapperTime); found {
		d.container.take(&l, partial)
		return
	}
	if scanned := mayBeDocker(l.text) && d.wrapper.scan(l.text); !scanned || !d.wrapper.isDocker() {
		if scanned && d.wrapper.isAirflow() {
			d.fromAirflow(l)
			return
		}
		if len(d.container.queue.lines) > 0 {
			d.container.drain(true)
		}
		d.dump.take(&l)
		return
	}
	l.cut = false
	d.container.take(&l, d.wrapper.unwrapDocker(&l, &d.wrapperTime))
}

// fromAirflow takes the lines of an event. Each has an offset of its own within the JSON line.
func (d *Decoder) fromAirflow(whole line) {
	d.wrapper.log = d.wrapper.event
	d.wrapper.unwrapDocker(&whole, &d.wrapperTime)
	for text := range strings.Lines(whole.text) {
		l := whole
		l.text, l.cut = trimLine(text), false
		d.dump.take(&l)
		whole.offset++
	}
}
