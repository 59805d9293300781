package timeline

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// noteCheckpoint applies Flink's lines. Its coordinator opens an instant as soon as one commits, and
// commits it at the next checkpoint that completes.
func (s *Source) noteCheckpoint(e *event.Event) *instant {
	if e.Kind == event.CheckpointOpened {
		s.Stream.Flink = true
		in := s.named(e, false)
		if in != nil {
			in.Streamed, in.Facts.Waiting = true, true
			if seen := s.Tables.find(in.Ref.Table); seen != nil {
				seen.Name = e.Text
			}
		}
		return in
	}
	if e.Kind == event.CheckpointAwaited {
		return s.named(e, false)
	}
	if e.Kind == event.CheckpointDone {
		s.Stream.noteCheckpoint(s.Now)
	}
	for _, in := range s.Instants {
		if !in.Streamed || in.Committing != 0 {
			continue
		}
		if in.JobStopped = e.Kind == event.FlinkJobStopped; in.JobStopped {
			continue
		}
		if e.Kind == event.CheckpointDone {
			// Without data the coordinator keeps the instant for the next checkpoint.
			in.moved(s.Now)
			in.Facts.Checkpoint, in.Facts.Waiting = e.Text, true
			continue
		}
		cause := s.causeOf(e)
		in.accuse(cause, possible)
		in.Facts.Waiting = false
		s.addError(in, cause, 1)
	}
	return nil
}

func (st *stream) noteCheckpoint(now summary.Millis) {
	if st.LastCheckpoint != 0 {
		st.Interval = now - st.LastCheckpoint
	}
	st.LastCheckpoint = now
}

// isOverdue reports whether the log has gone on for far longer than the instant's checkpoint should
// take: ten of its intervals, or two hours where it shows none.
func (st *stream) isOverdue(in *instant, now summary.Millis) bool {
	const intervals, least = 10, 600 * second
	patience := 2 * hour
	if st.Interval > 0 {
		patience = max(intervals*st.Interval, least)
	}
	return in.Streamed && in.Facts.Waiting && !in.JobStopped && now-in.Last >= patience
}

// supersede ends the instants of Flink that a later commit has passed by.
func (s *Source) supersede(landed *instant) {
	passed := func(in *instant) bool {
		return in.Streamed && sameTimeline(in, landed) && in.Ref.Time < landed.Ref.Time
	}
	for in := s.latest(passed); in != nil; in = s.latest(passed) {
		s.abandon(in, summary.Superseded)
	}
}
