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
	for d.out.emitted = 0; taken < len(text) && (taken == 0 || d.out.emitted < records); {
		if runs && d.inUsualRun() {
			taken += d.joiner.feedUsualRun(text[taken:], offset+int64(taken), records)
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
	return d.joiner.open.active && d.joiner.open.header.usual && d.joiner.open.written.form == noTime && d.joiner.open.stream == noStream &&
		d.dump.state.Phase == outsideDump && len(d.container.queue.lines) == 0
}
