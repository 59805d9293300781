package follow

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync/atomic"
	"time"
)

// savedSource is the part of a source that outlives the process.
type savedSource struct {
	ID   string `json:"id"`
	Path string `json:"path"`
	// Segments are in the order of reading.
	Segments []savedSegment  `json:"segments"`
	Sink     json.RawMessage `json:"sink,omitempty"`
}

// report is what a source tells other goroutines. It is never changed.
type report struct {
	savedSource
	// files are the source's files as they were last seen. A change calls for a visit.
	files []file
	// size and unread are in bytes on disk.
	size, unread int64
}

type sighting struct {
	stamp stamp
	at    time.Time
}

// source belongs to the reader that is visiting it, except for its atomic fields.
type source struct {
	follower *Follower
	id, path string
	// progress is nil while the report holds all that there is to know, as for a finished log.
	*progress

	// busy is set from when the source is queued until its visit ends.
	busy atomic.Bool
	// wake is due, and pause the time before which changes are left to gather, in Unix nanoseconds.
	wake, pause atomic.Int64
	report      atomic.Pointer[report]
}

// progress is how far the reading of a source has got.
type progress struct {
	// backlog says that the source's rolled files were there before the collector first ran.
	backlog bool
	// old is set until the source has once been read to its end, if that much is not wanted.
	old bool

	// found is the source's first file as a search found it, until the first survey.
	found *sighting

	segments []*segment
	files    []file
	// copies are files that only repeat the content of another.
	copies map[stamp]bool
	// problems holds the latest error about each path, so that it is reported once.
	problems map[string]string

	sink      Sink
	sinkState json.RawMessage
	// holding is the segment whose last lines the sink holds back, or nil.
	holding *segment
	written time.Time
	// due is when the source wants its next visit even if no file changes, or zero.
	due time.Time
}

func newSource(f *Follower, saved savedSource) *source {
	s := &source{follower: f, id: saved.ID, path: saved.Path, progress: resume(saved)}
	for _, seg := range saved.Segments {
		s.files = append(s.files, file{seg.Path, seg.Stamp})
	}
	s.report.Store(s.newReport())
	s.wakeNow()
	s.shrink()
	return s
}

func resume(saved savedSource) *progress {
	p := &progress{sinkState: saved.Sink}
	for _, seg := range saved.Segments {
		p.segments = append(p.segments, &segment{
			savedSegment: seg, next: seg.Offset, consumed: min(seg.Offset, seg.Stamp.Size), atEnd: seg.Finished, changed: time.Now(),
		})
	}
	return p
}

// shrink lets go of the progress of a source that has been read and waits for nothing.
func (s *source) shrink() {
	unfinished := func(seg *segment) bool { return !seg.Finished || !seg.lost.IsZero() || seg.held != nil }
	waits := s.sink != nil || !s.due.IsZero() || slices.ContainsFunc(s.segments, unfinished)
	knowsMore := s.backlog || s.old || len(s.copies) > 0 || len(s.problems) > 0
	if len(s.segments) > 0 && !waits && !knowsMore {
		s.progress = nil
	}
}

func (s *source) wakeNow() { s.wake.Store(1) }

// visit reads what is new, and reports whether it stopped early to give way to other sources.
func (s *source) visit(ctx context.Context) (more bool) {
	if r := s.report.Load(); s.progress == nil {
		s.progress = resume(r.savedSource)
		s.files = r.files
	}
	s.due = time.Time{}
	s.wake.Store(0)
	err := s.survey(ctx)
	if err == nil {
		err = s.readSegments(ctx)
	}
	if ctx.Err() != nil {
		return false
	}
	if errors.Is(err, errGaveWay) {
		return true
	}
	if err != nil {
		s.retry(err)
	}
	if s.holding != nil && s.quiet(s.silentSince(), s.follower.timing.flush) && s.flush(ctx) != nil {
		return false
	}
	s.tidy()
	s.publish()
	if !s.due.IsZero() {
		s.wake.CompareAndSwap(0, s.due.UnixNano())
	}
	s.shrink()
	return false
}

// silentSince is earlier than the last write to the sink if the file had stopped growing before it
// was read. Otherwise thousands of finished logs would all wait, each with its sink, for the last to be read.
func (s *source) silentSince() time.Time {
	if seg := s.holding; seg.consumed == seg.Stamp.Size {
		return seg.changed
	}
	return s.written
}

func (s *source) retry(err error) {
	switch {
	case errors.Is(err, errUnsettled):
	case errors.Is(err, errReplaced) && !s.follower.once:
		s.visitAt(time.Now())
	default:
		s.problem(Unreadable, s.path, err)
		s.visitAt(time.Now().Add(s.follower.timing.settle))
	}
}

// quiet reports whether a wait is over. If not, the source is visited when it is.
func (s *source) quiet(since time.Time, wait time.Duration) bool {
	if s.follower.once || time.Since(since) >= wait {
		return true
	}
	s.visitAt(since.Add(wait))
	return false
}

func (s *source) visitAt(t time.Time) {
	if s.due.IsZero() || t.Before(s.due) {
		s.due = t
	}
}

func (s *source) write(ctx context.Context, seg *segment, lines Lines, end int64) error {
	if s.holding != nil && s.holding != seg {
		if err := s.flush(ctx); err != nil {
			return err
		}
	}
	if s.sink == nil {
		s.sink = s.follower.config.NewSink(Source{ID: s.id, Path: s.path, State: s.sinkState})
	}
	if err := s.sink.Write(ctx, lines); err != nil {
		return err
	}
	seg.next, s.written = end, time.Now()
	s.advance(seg)
	return nil
}

func (s *source) flush(ctx context.Context) error {
	if s.holding == nil {
		return nil
	}
	if err := s.sink.Flush(ctx); err != nil {
		return err
	}
	s.advance(s.holding)
	return nil
}

// advance moves a segment's offset to what the sink has had accepted.
func (s *source) advance(seg *segment) {
	checkpoint := s.sink.Checkpoint()
	s.sinkState, s.holding, seg.Offset = checkpoint.State, nil, seg.next
	if checkpoint.Holding {
		s.holding, seg.Offset = seg, checkpoint.HeldFrom
		if seg.Torn.Start < seg.Offset && seg.Offset <= seg.Torn.End {
			seg.Offset = seg.Torn.Start
		}
	}
	s.publish()
}

// tidy lets go of what a silent source does not need.
func (s *source) tidy() {
	t := s.follower.timing
	resting := s.holding == nil
	s.segments = slices.DeleteFunc(s.segments, func(seg *segment) bool {
		if seg.held != nil && seg.atEnd && s.canClose(seg) {
			s.release(seg)
		}
		resting = resting && seg.held == nil
		return seg.isGone() && s.holding != seg && s.quiet(seg.lost, t.forget)
	})
	if resting {
		s.sink = nil
	}
}

func (s *source) canClose(seg *segment) bool {
	t := s.follower.timing
	switch {
	case time.Since(seg.Stamp.modified()) > t.rest && seg.lost.IsZero():
		return true
	case seg.lost.IsZero() && seg == s.segments[len(s.segments)-1]:
		return s.quiet(seg.changed, t.rest)
	default: // A writer goes on in the old file until it notices the rotation.
		return s.quiet(seg.changed, t.settle)
	}
}

func (s *source) release(seg *segment) {
	if seg.held != nil {
		seg.held.close()
		seg.held = nil
		s.follower.heldFiles.Add(-1)
	}
}

func (s *source) close() {
	if s.progress == nil {
		return
	}
	for _, seg := range s.segments {
		s.release(seg)
	}
}

func (s *source) publish() {
	r := s.newReport()
	if previous := s.report.Swap(r); !slices.Equal(previous.Segments, r.Segments) {
		s.follower.state.put(&r.savedSource)
	}
}

func (s *source) newReport() *report {
	r := &report{savedSource: savedSource{ID: s.id, Path: s.path, Sink: s.sinkState}, files: s.files}
	for _, seg := range s.segments {
		seg.Finished = seg.atEnd && s.holding != seg
		r.Segments = append(r.Segments, seg.savedSegment)
		r.size += seg.Stamp.Size
		if !seg.Finished && !seg.isGone() {
			r.unread += max(1, seg.Stamp.Size-seg.consumed)
		}
	}
	return r
}

func (s *source) problem(kind Problem, path string, err error) {
	if s.problems[path] == err.Error() {
		return
	}
	if s.problems == nil {
		s.problems = map[string]string{}
	}
	s.problems[path] = err.Error()
	s.follower.config.Report(kind, err)
}
