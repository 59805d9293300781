package follow

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
)

// sampleSize is enough to rule out most pairs of files, and to see a format's magic number.
const sampleSize = 512

// probe examines one file. It keeps none open, since a source may have very many.
type probe struct {
	file
	// err is why the file could not be opened.
	err error
	// short says that the file holds only the beginning of its segment.
	short bool

	// The rest is set by look.
	looked, encoded, wholeHead bool
	sample                     []byte
	fingerprint                fingerprint
	contentID                  string
	// end is why the head is not whole.
	end error
}

// ask is false if the file cannot be opened.
func (p *probe) ask(question func(*content) bool) bool {
	c, err := openContent(p.path, p.stamp)
	if err != nil {
		p.err = err
		return false
	}
	defer c.close()
	return question(c)
}

// withHead reads the head as it is now, and returns why that is not whole.
func (p *probe) withHead(use func(head []byte)) (end error) {
	p.ask(func(c *content) bool {
		buffer := chunks.Get().(*[chunkSize]byte)
		defer chunks.Put(buffer)
		var n int
		n, end = fill(c.from(0), buffer[:headSize])
		p.encoded = c.encoded
		use(buffer[:n])
		return true
	})
	return end
}

func (p *probe) look() {
	if p.looked {
		return
	}
	p.looked = true
	p.end = p.withHead(func(head []byte) {
		p.wholeHead = len(head) == headSize
		if end := bytes.LastIndexByte(head, '\n'); !p.wholeHead && end >= 0 {
			head = head[:end+1]
		}
		p.sample = bytes.Clone(head[:min(len(head), sampleSize)])
		p.fingerprint, p.contentID = fingerprintOf(head), hashID(head)
	})
}

// onlyGrewTo reports whether what was learned of the file still holds, now that it has this stamp.
func (p *probe) onlyGrewTo(now stamp) bool {
	switch {
	case errors.Is(p.err, errReplaced), !now.sameInode(p.stamp), now.Size < p.stamp.Size:
		return false
	case now == p.stamp, !p.looked && p.stamp.Size > 0:
		return true
	}
	again := &probe{file: p.file}
	again.look()
	return len(p.sample) > 0 && bytes.HasPrefix(again.sample, p.sample)
}

// begins reports whether all of this file is the beginning of the other.
func (p *probe) begins(other *probe) bool {
	other.look()
	return bytes.HasPrefix(other.sample, p.sample) && p.ask(func(a *content) bool {
		return other.ask(func(b *content) bool { return isPrefix(a, b) })
	})
}

// stillHolds is for a file with the segment's inode, which a new file may have been given. The end of
// an archive is costly to reach, so it is compared only if the file has changed.
func (p *probe) stillHolds(seg *segment) bool {
	return p.ask(func(c *content) bool {
		if c.encoded && p.stamp == seg.Stamp {
			return seg.Fingerprint.headMatches(c)
		}
		return seg.Fingerprint.matches(c)
	})
}

// isShortCopyOf recognises a copy that was taken before the segment's last lines were written, and
// an archive that has not got that far.
func (p *probe) isShortCopyOf(seg *segment) bool {
	return p.wholeHead && seg.Fingerprint.hasWholeHead() && p.fingerprint.Head == seg.Fingerprint.Head &&
		p.ask(func(c *content) bool {
			found, _ := seg.Fingerprint.tailMatches(c)
			return !found
		})
}

func hashID(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:12])
}
