package layout

import (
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
type Decoder struct {
	format *Format
	stream Stream
	skip   func(level Level, logger, message string) bool
	// latest is a time that no line is later than.
	latest wall
	state  Checkpoint
	counts Counts

	// open is the pending record. A line is scanned into spare, and if it has a header the two swap.
	open, spare *draft
	container   containerQueue
	json        jsonLine
	record      Record
	names       recentNames
	// emitted counts the calls of Emit.
	emitted int

	headerTime, wrapperTime timeMemo
}

// line is one line of the log's own text, and where it came from.
type line struct {
	text string
	place
}

type place struct {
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
	d := &Decoder{format: format, stream: stream, open: new(draft), spare: new(draft)}
	d.state.Origin = origin.FromPath(stream.Path)
	d.SetModTime(time.Now())
	return d
}

// SetSkip sets the test for records that need not be emitted, or with nil removes it.
//
// It is asked once for each finished record that has a level and no exception, with what Emit would
// get. The strings are views of a buffer, and must not be retained.
func (d *Decoder) SetSkip(skip func(level Level, logger, message string) bool) { d.skip = skip }

// SetModTime gives a time that no line is later than: the file's mtime, or when a line was received.
// It dates the lines of a layout without a date until they date themselves.
func (d *Decoder) SetModTime(latest time.Time) {
	if latest.Unix() > 0 {
		d.latest = wallOf(latest.In(d.format.zone))
	}
}

// Flush finishes what is pending. After it, offsets may start again, as in the next file of a rotation.
func (d *Decoder) Flush() {
	d.drainContainer(true)
	d.interrupt()
	d.state.Consumed = [streams]int64{}
	d.warnIfUnrecognised(passThroughBalance)
}

// Pending returns the offset of the first line that is in no finished record, if there is one.
func (d *Decoder) Pending() (offset int64, ok bool) {
	if d.open.active {
		return d.open.offset, true
	}
	return d.container.firstOffset()
}

// Checkpoint returns the state with which to read again from Pending, or else from the next line.
// It must not be called from Emit.
func (d *Decoder) Checkpoint() Checkpoint {
	checkpoint := d.state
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
	if checkpoint.Origin == nil {
		checkpoint.Origin = d.state.Origin
	}
	d.state = checkpoint
}

// TakeCounts returns the counts since the last call.
func (d *Decoder) TakeCounts() Counts {
	counts := d.counts
	d.counts = Counts{}
	return counts
}

func (d *Decoder) physical(text string, offset int64) {
	l := line{text: trimLine(text), place: place{offset: offset, last: offset, cut: !strings.HasSuffix(text, "\n")}}
	if partial, found := unwrapCRI(&l, &d.wrapperTime); found {
		d.fromContainer(&l, partial)
		return
	}
	if scanned := mayBeDocker(l.text) && d.json.scan(l.text); !scanned || !d.json.isDocker() {
		if scanned && d.json.isAirflow() {
			d.fromAirflow(l)
			return
		}
		if len(d.container.lines) > 0 {
			d.drainContainer(true)
		}
		d.unwrapped(&l)
		return
	}
	l.cut = false
	d.fromContainer(&l, d.json.unwrapDocker(&l, &d.wrapperTime))
}

// fromAirflow takes the lines of an event. Each has an offset of its own within the JSON line.
func (d *Decoder) fromAirflow(whole line) {
	d.json.log = d.json.event
	d.json.unwrapDocker(&whole, &d.wrapperTime)
	for text := range strings.Lines(whole.text) {
		l := whole
		l.text, l.cut = trimLine(text), false
		d.unwrapped(&l)
		whole.offset++
	}
}

// unwrapped takes a line that is out of any container runtime's wrapper.
func (d *Decoder) unwrapped(l *line) {
	if at(l.text, 0) == '[' {
		unwrapAirflow(l)
		l.text = trimProgressBars(l.text)
	}
	if d.state.Dump.Phase != outsideDump {
		d.inDump(l)
		return
	}
	d.decode(l)
}

// decode takes a line of the log itself.
func (d *Decoder) decode(l *line) {
	if isJSON(l.text) && d.decodeJSON(l) {
		return
	}
	next := d.spare
	next.truncated = len(l.text) > d.format.maxSize
	next.line = appendWithoutColours(next.line[:0], l.text[:min(len(l.text), d.format.maxSize)])
	if l.text = view(next.line); !d.scan(l.text, &next.header) {
		d.withoutHeader(l)
		return
	}
	d.finishBefore(&next.header.time)
	d.begin(logged, l)
	if prefix := l.text[:next.header.prefix]; prefix != "" || d.state.Prefix != "" {
		d.notePrefix(prefix)
	}
}

// scan fills h and reports whether the line begins with a header.
func (d *Decoder) scan(text string, h *header) bool {
	return d.format.pattern != nil && d.format.pattern.scan(text, h) || scanUsual(text, &d.headerTime, &d.format.loggers, h) || scanHeader(text, h)
}

func (d *Decoder) withoutHeader(l *line) {
	if d.spare.truncated {
		d.counts.Truncated++
		d.spare.truncated, l.cut = false, true
	}
	if d.state.Dump.Phase == outsideDump && d.beginsDump(l.text) {
		return
	}
	if l.text = trimPrefixLike(l.text, d.state.Prefix); skipBlanks(l.text, 0) == len(l.text) {
		d.open.blanks++
		return
	}
	if d.open.isWrappedBefore(l) {
		d.open.cut = true
	}
	if d.extend(l) {
		return
	}
	d.finish()
	d.beginWithoutHeader(l)
}
