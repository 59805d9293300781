package tracker

import "slices"

// maxSegments is how many of a log's files keep their offset.
const maxSegments = 64

// offsets holds how far each of a log's newest segments has been applied, the newest last.
type offsets []offset

type offset struct {
	Segment string `json:"segment"`
	Offset  int64  `json:"offset"`
}

// Advance moves a segment's offset. It reports false for a replay: a record at or before that offset.
func (o *offsets) Advance(segment string, to int64) bool {
	for i := range slices.Backward(*o) {
		if known := &(*o)[i]; known.Segment == segment {
			advanced := to > known.Offset
			known.Offset = max(known.Offset, to)
			return advanced
		}
	}
	*o = append(slices.Delete(*o, 0, max(0, len(*o)+1-maxSegments)), offset{Segment: segment, Offset: to})
	return true
}
