package follow

import (
	"fmt"
	"time"
)

// savedSegment is the part of a segment that outlives the process.
type savedSegment struct {
	ID          string      `json:"id"`
	Fingerprint fingerprint `json:"fingerprint"`
	// Path and Stamp are those of the file that was last known to hold it. The source's own path is not stored again.
	Path  string `json:"path,omitempty"`
	Stamp stamp  `json:"stamp"`
	// Offset is where the first line begins whose record has not been accepted.
	Offset int64 `json:"offset"`
	// Torn is the latest line that was written without its end.
	Torn span `json:"torn,omitzero"`
	// Finished says that all of the file, as of Stamp, has been accepted.
	Finished bool `json:"finished,omitempty"`
	// Ignored content is recognised so that it is not read.
	Ignored bool `json:"ignored,omitempty"`
}

type span struct {
	Start int64 `json:"start"`
	End   int64 `json:"end"`
}

type segment struct {
	savedSegment
	// next is where reading goes on. It is past Offset while the sink holds lines back.
	next int64
	// atEnd says that nothing is left to read as of Stamp.
	atEnd bool
	// consumed is how many of the file's bytes have been read.
	consumed int64
	// changed is when Stamp was seen to change, and lost when no file was found to hold the segment.
	changed, lost time.Time
	// held is the open file, or nil.
	held *content
}

// isGone reports whether no file holds the segment, not even a deleted one that is still open.
func (seg *segment) isGone() bool { return !seg.lost.IsZero() && seg.held == nil }

func (s *source) move(seg *segment, to *probe) {
	if !seg.Stamp.sameInode(to.stamp) {
		s.release(seg)
		seg.consumed = 0
	}
	if to.short {
		seg.Fingerprint = to.fingerprint
	}
	seg.Path, seg.lost = to.path, time.Time{}
	seg.restamp(to.stamp)
}

// lose notes that no file holds a segment. If it is still open, it can be read to its end.
func (s *source) lose(seg *segment) {
	if seg.held != nil {
		if now, err := seg.held.stamp(); err == nil && seg.Fingerprint.matches(seg.held) {
			seg.restamp(now)
			s.visitAt(time.Now().Add(s.follower.timing.flush))
		} else {
			s.release(seg)
		}
	}
	if !seg.lost.IsZero() {
		return
	}
	seg.lost, seg.changed = time.Now(), time.Now()
	if seg.held == nil && !seg.atEnd {
		s.follower.config.Report(Vanished, fmt.Errorf("%s: deleted, truncated or moved away before it was read to its end", seg.Path))
	}
}

func (seg *segment) restamp(now stamp) {
	if now != seg.Stamp {
		seg.Stamp, seg.changed, seg.atEnd = now, time.Now(), seg.Ignored
	}
}
