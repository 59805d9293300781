package layout

import (
	"math"
	"strings"
)

// hole is what a crash leaves in place of the rest of a line.
const hole = "\x00\x00\x00\x00\x00\x00\x00\x00"

// Feed takes whole lines, of which the last may lack its ending, until about that many records have
// been emitted. It returns the number of bytes taken, at least a line's, and does not retain them.
// Each line's offset is offset plus its place in text.
func (d *Decoder) Feed(text []byte, offset int64, records int) (taken int) {
	return d.feed(view(text), offset, records)
}

// FeedText is Feed for all of a text.
func (d *Decoder) FeedText(text string, offset int64) { d.feed(text, offset, math.MaxInt) }

func (d *Decoder) feed(text string, offset int64, records int) (taken int) {
	holes := strings.IndexByte(text, 0) >= 0
	runs := !holes && d.format.pattern == nil && len(firstLine(text)) < len(text) && strings.IndexByte(text, escape) < 0
	for d.emitted = 0; taken < len(text) && (taken == 0 || d.emitted < records); {
		if runs && d.inUsualRun() {
			taken += d.feedUsualRun(text[taken:], offset+int64(taken), records)
		}
		physical := firstLine(text[taken:])
		length := len(physical)
		if holes {
			physical, length = cutAtHole(physical)
		}
		d.physical(physical, offset+int64(taken))
		taken += length
	}
	return taken
}

func firstLine(text string) string {
	if end := strings.IndexByte(text, '\n'); end >= 0 {
		return text[:end+1]
	}
	return text
}

// cutAtHole ends a line at its first hole, and returns the length with the hole.
func cutAtHole(physical string) (before string, length int) {
	before, after, _ := strings.Cut(physical, hole)
	return before, len(physical) - len(strings.TrimLeft(after, "\x00"))
}

// inUsualRun reports whether the last line was a bare header, so that the next ones probably are.
func (d *Decoder) inUsualRun() bool {
	return d.open.active && d.open.header.usual && d.open.written.form == noTime && d.open.stream == noStream &&
		d.state.Dump.Phase == outsideDump && len(d.container.lines) == 0
}

// feedUsualRun takes lines with usual headers for as long as another follows. Each is then a whole
// record, and needs no draft. It returns their length, and always leaves a line.
func (d *Decoder) feedUsualRun(text string, offset int64, records int) (taken int) {
	var headers [2]header
	var from place
	var none Exception
	for next, n := 0, 0; next < len(text) && d.emitted < records; n++ {
		physical := firstLine(text[next:])
		if len(physical) > d.format.maxSize || !scanUsual(trimEnding(physical), &d.headerTime, &d.format.loggers, &headers[n&1]) {
			break
		}
		if n == 0 {
			d.finishBefore(&headers[0].time)
		} else {
			h := &headers[(n-1)&1]
			if d.state.Clock.isOutlier(&h.time, &headers[n&1].time, d.format.zone) {
				h.time = timestamp{}
			}
			from.offset, from.last = offset+int64(taken), offset+int64(taken)
			d.state.Recognition.header()
			d.deliver(h, &from, h.message, &none)
		}
		taken, next = next, next+len(physical)
	}
	return taken
}
