package follow

import (
	"hash/crc32"
)

const (
	// headSize is well beyond the banner that a launcher prints at the top of each log.
	headSize = 64 << 10
	tailSize = 1 << 10
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// fingerprint recognises the first Length bytes of a text by how they begin and end.
type fingerprint struct {
	Length     int64  `json:"length"`
	Head       uint32 `json:"head"`
	Tail       uint32 `json:"tail"`
	TailLength int64  `json:"tail_length"`
}

func fingerprintOf(head []byte) (f fingerprint) {
	f.extend(0, head)
	return f
}

// extend takes in the text at an offset. Within the head, no text may be left out.
func (f *fingerprint) extend(offset int64, text []byte) {
	end := offset + int64(len(text))
	if end <= f.Length {
		return
	}
	if f.Length < headSize {
		f.Head = crc32.Update(f.Head, castagnoli, text[f.Length-offset:min(end, headSize)-offset])
	}
	tail := text[max(0, len(text)-tailSize):]
	f.Length, f.Tail, f.TailLength = end, crc32.Checksum(tail, castagnoli), int64(len(tail))
}

func (f fingerprint) hasWholeHead() bool { return f.Length >= headSize }

func (f fingerprint) headMatches(c *content) bool {
	found, same := checksumAt(c, 0, min(f.Length, headSize), f.Head)
	return found && same
}

// tailMatches also reports whether the text is long enough to tell.
func (f fingerprint) tailMatches(c *content) (found, same bool) {
	return checksumAt(c, f.Length-f.TailLength, f.TailLength, f.Tail)
}

func (f fingerprint) matches(c *content) bool {
	if !f.headMatches(c) {
		return false
	}
	_, same := f.tailMatches(c)
	return same
}

func checksumAt(c *content, offset, length int64, want uint32) (found, same bool) {
	buffer := chunks.Get().(*[chunkSize]byte)
	defer chunks.Put(buffer)
	n, _ := fill(c.from(offset), buffer[:length])
	found = int64(n) == length
	return found, found && crc32.Checksum(buffer[:n], castagnoli) == want
}
