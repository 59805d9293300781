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
	isTag := tag == " F" || tag == " P"
	if stream == noStream || !isTag || memo.scan(l.text[:end], &written) != end || written.form != fullDate {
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
	position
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
		q.lines = append(q.lines, queuedLine{position: l.position})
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

// containerReader puts the lines of a container's two streams together, and in order.
type containerReader struct {
	queue  containerQueue
	next   *dumpReader
	joiner *joiner
}

// take takes a line, or part of one, from a container runtime's log.
func (c *containerReader) take(l *line, partial bool) {
	if l.offset < c.joiner.out.consumed[l.stream] {
		return
	}
	if len(c.queue.lines) == 0 && !partial && !c.mustWait(l.stream) {
		l.text = trimLine(l.text)
		c.next.take(l)
		return
	}
	c.queue.add(l, partial, c.joiner.format.maxSize)
	c.drain(c.queue.isFull(c.joiner.format.maxSize))
}

// mustWait reports whether another stream has a pending record that is worth waiting for.
func (c *containerReader) mustWait(stream streamID) bool {
	r := c.joiner.open
	if !r.active || r.stream == noStream || r.stream == stream {
		return false
	}
	inStackTrace := r.shaped && r.shape.Phase != inOutput
	return inStackTrace || r.header.level >= Warn
}

// drain decodes the queued lines that need not wait, or if forced all of them.
func (c *containerReader) drain(forced bool) {
	for q := &c.queue; len(q.lines) > 0; {
		i, ready := c.nextQueued()
		if !ready && !forced {
			return
		}
		l := line{text: trimLine(view(q.lines[i].text)), position: q.lines[i].position}
		c.next.take(&l)
		q.remove(i)
	}
}

// nextQueued picks the line that continues the pending record, or else the first.
func (c *containerReader) nextQueued() (index int, ready bool) {
	lines := c.queue.lines
	if !c.mustWait(lines[0].stream) {
		return 0, !lines[0].partial
	}
	i := slices.IndexFunc(lines, func(queued queuedLine) bool { return queued.stream == c.joiner.open.stream })
	if i < 0 || lines[i].partial {
		return 0, false
	}
	if c.wouldExtend(trimLine(view(lines[i].text))) {
		return i, true
	}
	return 0, !lines[0].partial
}

// wouldExtend reports whether decode is sure to add the line to the pending record, so that taking
// it out of turn cannot begin a record out of order.
func (c *containerReader) wouldExtend(text string) bool {
	if c.joiner.prefix != "" || c.next.state.Phase != outsideDump || strings.ContainsRune(text, escape) ||
		hasAnyPrefix(text, "[", `{"`, logTypeKey) || strings.Contains(text, containerKey) ||
		len(c.joiner.open.body())+1+maxBlankLines+len(text) > c.joiner.format.maxSize {
		return false
	}
	next := *c.joiner.open.currentShape()
	if skipBlanks(text, 0) == len(text) {
		return true
	}
	return !c.joiner.scan(text, &c.joiner.spare.header) && next.takes(text)
}
