package follow

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"
)

var (
	errGaveWay = errors.New("other sources are waiting")
	// errUnsettled stops a source at a file that is still being written, so that order is kept.
	errUnsettled = errors.New("the file is not complete yet")
)

// readSegments reads each segment to its end before the next.
func (s *source) readSegments(ctx context.Context) error {
	for i, seg := range s.segments {
		if seg.atEnd || seg.isGone() {
			continue
		}
		var successor *segment
		if i+1 < len(s.segments) && s.segments[i+1].lost.IsZero() {
			successor = s.segments[i+1]
		}
		if err := s.readSegment(ctx, seg, successor); err != nil {
			return err
		}
	}
	s.old = false
	return nil
}

func (s *source) readSegment(ctx context.Context, seg, successor *segment) error {
	c, err := s.open(seg)
	if err != nil {
		return err
	}
	if c != seg.held {
		defer c.close()
	}
	buffer := chunks.Get().(*[chunkSize]byte)
	defer chunks.Put(buffer)

	began := time.Now()
	lines := &splitter{
		text: fullReader{c.from(seg.next)}, buffer: buffer[:0], offset: seg.next,
		maxLine: s.follower.config.MaxLine, saw: seg.Fingerprint.extend,
	}
	turnEnd := seg.next + turnSize
	if c.encoded {
		// Each visit decodes from the beginning, so turns grow and visits keep their distance.
		turnEnd += seg.next
		s.pause.Store(time.Now().Add(10 * time.Since(began)).UnixNano())
	} else {
		lines.check = func() error { return seg.verify(c) }
	}

	for ctx.Err() == nil {
		r, err := lines.next()
		if err != nil {
			return s.finishSegment(ctx, seg, successor, c, lines.rest(), err)
		}
		if !r.cut() {
			seg.Fingerprint.extend(r.start, r.text)
		}
		seg.consumed = c.position()
		// A turn ends where the sink has sent a batch of its own accord, or else after one more turn.
		isOver := func(end int64) bool { return r.end >= end && len(s.follower.queue) > 0 }
		overdue := isOver(turnEnd + turnSize)
		if err := s.writeRun(ctx, seg, c, r, !overdue && lines.err == nil); err != nil {
			return err
		}
		if overdue || seg.Offset > r.start && isOver(turnEnd) {
			return errGaveWay
		}
	}
	return ctx.Err()
}

// verify follows each read, because a file can be truncated and grow again while the sink blocks.
func (seg *segment) verify(c *content) error {
	if _, same := seg.Fingerprint.tailMatches(&content{file: c.file, hole: c.hole}); !same {
		return fmt.Errorf("%s: %w", seg.Path, errReplaced)
	}
	return nil
}

// open keeps a plain file open if there is room, so that it can be finished after it is deleted.
func (s *source) open(seg *segment) (*content, error) {
	if seg.held != nil {
		return seg.held, nil
	}
	c, err := openContent(seg.Path, seg.Stamp)
	if err != nil {
		return nil, err
	}
	if !seg.Fingerprint.headMatches(c) {
		c.close()
		return nil, errReplaced
	}
	if s.follower.heldFiles.Add(1) <= maxHeldFiles {
		seg.held = c
	} else {
		s.follower.heldFiles.Add(-1)
	}
	return c, nil
}

// writeRun writes a line again if it was written before it had its end. It then takes the offset of
// its new part, so that it does not pass for a replay.
func (s *source) writeRun(ctx context.Context, seg *segment, c *content, r run, more bool) error {
	lines := Lines{Old: s.old, Segment: seg.ID, Path: seg.Path, ModTime: seg.Stamp.modified(), Offset: r.start, Text: r.text, More: more}
	if now, err := c.stamp(); err == nil {
		lines.ModTime = now.modified()
	}
	if r.start != seg.Torn.Start || seg.Torn == (span{}) {
		return s.write(ctx, seg, lines, r.end)
	}
	first, rest := cutLine(r.text)
	firstEnd := r.end - int64(len(rest))
	lines.Offset, lines.Text = seg.Torn.End, first
	if r.start+int64(len(bytes.TrimRight(first, "\r\n"))) <= seg.Torn.End {
		lines.Text = nil
	}
	if err := s.write(ctx, seg, lines, firstEnd); err != nil || len(rest) == 0 {
		return err
	}
	lines.Offset, lines.Text = firstEnd, rest
	return s.write(ctx, seg, lines, r.end)
}

// finishSegment deals with the end of a file: why it ended, and a last line without an end.
func (s *source) finishSegment(ctx context.Context, seg, successor *segment, c *content, last run, end error) error {
	settle := s.follower.timing.settle
	switch {
	case errors.Is(end, io.EOF):
	case errors.Is(end, errReplaced), errors.As(end, new(*fs.PathError)):
		s.release(seg)
		return end
	case errors.Is(end, io.ErrUnexpectedEOF) && !s.quiet(seg.changed, settle):
		return errUnsettled
	default:
		// Where the damage cuts a line, its beginning could say something that the whole does not.
		s.problem(Damaged, seg.Path, damagedError(seg.Path, end))
		last = run{}
	}
	if last.start < last.end && last.end > seg.Torn.End {
		if successor == nil && !s.quiet(seg.changed, settle) {
			return nil
		}
		if err := s.writeLastLine(ctx, seg, successor, c, last); err != nil {
			return err
		}
	}
	seg.atEnd = true
	return nil
}

func damagedError(path string, cause error) error {
	return fmt.Errorf("%s: the compressed data is cut or damaged, and was read up to there: %w", path, cause)
}

// writeLastLine stays at the beginning of the line, since its end may yet be written.
func (s *source) writeLastLine(ctx context.Context, seg, successor *segment, c *content, last run) error {
	remainder := s.remainderIn(successor, last.text)
	lines := Lines{
		Old: s.old, Segment: seg.ID, Path: seg.Path, ModTime: seg.Stamp.modified(),
		Offset: max(last.start, seg.Torn.End), Text: append(last.text, remainder...),
	}
	seg.consumed = c.position()
	if last.start != seg.Torn.Start {
		lines.Offset = last.start
	}
	if err := s.write(ctx, seg, lines, last.start); err != nil {
		return err
	}
	if err := s.flush(ctx); err != nil {
		return err
	}
	seg.Torn = span{last.start, last.end}
	if len(remainder) > 0 {
		successor.next = int64(len(remainder))
		successor.Offset = successor.next
	}
	return nil
}

// remainderIn returns the rest of a line that a rotation cut in two. Spark's worker rolls an
// executor's output wherever its buffer ends.
func (s *source) remainderIn(successor *segment, beginning []byte) []byte {
	if successor == nil || successor.next > 0 || successor.Ignored {
		return nil
	}
	c, err := s.open(successor)
	if err != nil {
		return nil
	}
	if c != successor.held {
		defer c.close()
	}
	head := make([]byte, headSize)
	n, _ := fill(c.from(0), head)
	first, _ := cutLine(head[:n])
	began, written := s.follower.config.Began, successor.Stamp.modified()
	if !bytes.HasSuffix(first, []byte("\n")) || !began(first, written).IsZero() ||
		began(append(bytes.Clone(beginning), first...), written).IsZero() {
		return nil
	}
	return first
}

func cutLine(text []byte) (first, rest []byte) {
	if i := bytes.IndexByte(text, '\n'); i >= 0 {
		return text[:i+1], text[i+1:]
	}
	return text, nil
}
