package layout

import (
	"slices"
	"strings"
)

// A streamID is one of a container's outputs.
type streamID uint8

const (
	noStream streamID = iota
	stdout
	stderr
	streams
)

func (s streamID) String() string { return [...]string{"", "stdout", "stderr"}[s] }

func streamOf(name string) streamID {
	switch name {
	case "stdout":
		return stdout
	case "stderr":
		return stderr
	default:
		return noStream
	}
}

// maxWaitingLines bounds the lines of one stream that wait for the other's line or record to end.
const maxWaitingLines = 256

// unwrapCRI reads "2026-12-25T09:14:36.501000000Z stderr F text". A partial line has P for F.
func unwrapCRI(l *line, memo *timeMemo) (partial, found bool) {
	const shortestTime, fields = len("2026-12-25T09:14:36Z"), len(" stderr F")
	if len(l.text) < shortestTime+fields || l.text[10] != 'T' {
		return false, false
	}
	end := shortestTime + strings.IndexByte(l.text[shortestTime:], ' ')
	if end < shortestTime || end+fields > len(l.text) {
		return false, false
	}
	stream, tag := streamOf(l.text[end+1:end+7]), l.text[end+7:end+fields]
	var written timestamp
	if stream == noStream || tag != " F" && tag != " P" || memo.scan(l.text[:end], &written) != end || written.form != fullDate {
		return false, false
	}
	l.text, l.stream, l.written = l.text[min(end+fields+1, len(l.text)):], stream, written
	return tag == " P", true
}

// containerQueue holds a container's lines, in the order of their beginnings, while a partial line
// or a stack trace on one stream is not complete.
type containerQueue struct {
	lines []queuedLine
	// free holds buffers for the next lines.
	free [][]byte
}

type queuedLine struct {
	text []byte
	place
	partial bool
}

func (q *containerQueue) firstOffset() (int64, bool) {
	if len(q.lines) == 0 {
		return 0, false
	}
	return q.lines[0].offset, true
}

// add queues a line, or joins it to its stream's partial line, up to one byte past the limit.
func (q *containerQueue) add(l *line, partial bool, limit int) {
	i := slices.IndexFunc(q.lines, func(queued queuedLine) bool { return queued.partial && queued.stream == l.stream })
	if i < 0 {
		i = len(q.lines)
		q.lines = append(q.lines, queuedLine{place: l.place})
		if last := len(q.free) - 1; last >= 0 {
			q.lines[i].text, q.free = q.free[last], q.free[:last]
		}
	}
	queued := &q.lines[i]
	queued.text = append(queued.text, l.text[:min(len(l.text), limit+1-len(queued.text))]...)
	queued.partial, queued.last, queued.cut = partial, l.last, partial || l.cut
}

func (q *containerQueue) remove(i int) {
	if text := q.lines[i].text; cap(text) <= keptBufferSize && len(q.free) < int(streams) {
		q.free = append(q.free, text[:0])
	}
	q.lines = slices.Delete(q.lines, i, i+1)
}

func (q *containerQueue) isFull(limit int) bool {
	size := 0
	for i := range q.lines {
		if !q.lines[i].partial {
			size += len(q.lines[i].text)
		}
	}
	return len(q.lines) > maxWaitingLines || size > limit
}

// fromContainer takes a line, or part of one, from a container runtime's log.
func (d *Decoder) fromContainer(l *line, partial bool) {
	if l.offset < d.state.Consumed[l.stream] {
		return
	}
	if len(d.container.lines) == 0 && !partial && (l.stream == d.open.stream || !d.expectsMore()) {
		l.text = trimLine(l.text)
		d.unwrapped(l)
		return
	}
	d.container.add(l, partial, d.format.maxSize)
	d.drainContainer(d.container.isFull(d.format.maxSize))
}

// expectsMore reports whether the pending record is worth making the other stream wait for.
func (d *Decoder) expectsMore() bool {
	r := d.open
	return r.active && r.stream != noStream && (r.header.level >= Warn || r.shaped && r.shape.Phase != inOutput)
}

// drainContainer decodes the queued lines that need not wait, or if forced all of them.
func (d *Decoder) drainContainer(forced bool) {
	for q := &d.container; len(q.lines) > 0; {
		i, ready := d.nextQueued()
		if !ready && !forced {
			return
		}
		l := line{text: trimLine(view(q.lines[i].text)), place: q.lines[i].place}
		d.unwrapped(&l)
		q.remove(i)
	}
}

// nextQueued picks the line that continues the pending record, or else the first.
func (d *Decoder) nextQueued() (index int, ready bool) {
	lines := d.container.lines
	if lines[0].stream == d.open.stream || !d.expectsMore() {
		return 0, !lines[0].partial
	}
	i := slices.IndexFunc(lines, func(queued queuedLine) bool { return queued.stream == d.open.stream })
	if i < 0 || lines[i].partial {
		return 0, false
	}
	if d.wouldExtend(trimLine(view(lines[i].text))) {
		return i, true
	}
	return 0, !lines[0].partial
}

// wouldExtend reports whether decode is sure to add the line to the pending record, so that taking
// it out of turn cannot begin a record out of order.
func (d *Decoder) wouldExtend(text string) bool {
	if d.state.Prefix != "" || d.state.Dump.Phase != outsideDump || strings.ContainsRune(text, escape) ||
		hasAnyPrefix(text, "[", `{"`, logTypeKey) || strings.Contains(text, containerKey) ||
		len(d.open.body())+1+maxBlankLines+len(text) > d.format.maxSize {
		return false
	}
	next := *d.open.currentShape()
	return skipBlanks(text, 0) == len(text) || !d.scan(text, &d.spare.header) && next.takes(text)
}
