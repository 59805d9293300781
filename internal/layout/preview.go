package layout

import (
	"strings"
	"time"
)

// HeadSize is how much of a file's beginning Preview can use.
const HeadSize = 256 << 10

// previewSpan is how long after the first stamp a later one may still correct the date.
const previewSpan = 10 * time.Minute

// Preview lets a new decoder learn from the beginning of its file what the first lines cannot tell:
// their date, their prefix, and whether lines without a header are a banner or the rule.
// Call SetModTime first.
func (d *Decoder) Preview(head []byte) {
	if d.out.clock != (clock{}) {
		return
	}
	scout := NewDecoder(d.format, Stream{Emit: func(*Record) {}})
	scout.out.latest, scout.out.skip = d.out.latest, func(Level, string, string) bool { return true }
	seen := &scout.out.clock
	var first, datedAt wall
	var section string
	enough := func() bool {
		if first == 0 && seen.Wall != 0 {
			first, section = seen.Wall-seen.corrected, scout.dump.state.Section
			d.joiner.prefix = scout.joiner.prefix
		}
		if datedAt == 0 && seen.Dated {
			datedAt = seen.Wall - seen.corrected
		}
		inNextFile := first != 0 && scout.dump.state.Section != section
		dateIsSure := datedAt != 0 && seen.Wall-seen.corrected > datedAt+previewSpan
		return inNextFile || dateIsSure
	}
	for physical := range strings.Lines(view(head[:min(len(head), HeadSize)])) {
		scout.FeedText(physical, 0)
		if scout.out.consumed = ([streams]int64{}); enough() {
			break
		}
	}
	if !enough() {
		scout.joiner.finish()
		enough()
	}
	if balance := scout.out.recognition.Balance; balance < 0 || balance >= passThroughBalance {
		d.out.recognition.Balance = balance
	}
	if first == 0 || seen.Wall == 0 {
		return
	}
	d.out.clock = clock{First: first + seen.corrected, Dated: seen.Dated, Order: seen.Order}
	if ahead := seen.Wall - d.out.latest; !seen.Dated && seen.Start != 0 {
		d.out.clock.First -= ahead
	} else if !seen.Dated && ahead > clockSkew {
		d.out.clock.First -= ahead.Truncate(oneDay) + oneDay
	}
}
