package timeline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// stream follows the writers that commit again and again: Structured Streaming and HoodieStreamer.
type stream struct {
	// Sink is set once Hudi's own sink has logged, which names a commit's batch just after it.
	Sink  bool `json:"sink,omitempty"`
	Flink bool `json:"flink,omitempty"`
	// Batch is the batch that Spark planned last, on Thread. Mixed is set if several queries run.
	Batch  string `json:"batch,omitempty"`
	Thread string `json:"thread,omitempty"`
	Mixed  bool   `json:"mixed,omitempty"`
	// Failed is the last write of a batch that failed, and FailedBatch that batch.
	Failed      summary.Ref `json:"failed,omitzero"`
	FailedBatch string      `json:"failed_batch,omitempty"`
	// Checkpoint is where HoodieStreamer's next commit resumes reading its source.
	Checkpoint string `json:"checkpoint,omitempty"`
	// IdleSince is when it first found no new data there.
	IdleSince summary.Millis `json:"idle_since,omitempty"`
	// LastCheckpoint is when Flink last completed one, and Interval the time since the one before.
	LastCheckpoint summary.Millis `json:"last_checkpoint,omitempty"`
	Interval       summary.Millis `json:"interval,omitempty"`
}

// maxCheckpoint cuts a Kafka checkpoint, which lists every partition's offset.
const maxCheckpoint = 4 << 10

func (s *Source) noteStream(e *event.Event) *instant {
	st := &s.Stream
	switch e.Kind {
	case event.StreamStarted:
		st.Sink = true
	case event.BatchPlanned:
		st.plan(e.Text, e.Thread)
	case event.BatchSucceeded:
		st.Sink = true
		if i := slices.IndexFunc(s.Held, func(in *instant) bool { return in.Ref.Time == e.Instant.Time }); i >= 0 {
			in := s.Held[i]
			in.Facts.BatchID = e.Text
			s.release(in)
		}
	case event.BatchFailed:
		return s.failBatch(e)
	case event.SourceResumed:
		checkpoint := strings.TrimSuffix(e.Text, "}")
		if _, key, wrapped := strings.Cut(checkpoint, "{checkpointKey='"); wrapped {
			checkpoint, _, _ = strings.Cut(key, "'")
		}
		st.Checkpoint = strings.ToValidUTF8(checkpoint[:min(len(checkpoint), maxCheckpoint)], "")
		s.endAfterCommit(e.Thread)
	case event.NoNewData:
		st.IdleSince = cmp.Or(st.IdleSince, s.Now)
		s.sendStatus(summary.Ref{}, s.Now, s.Tables.hintFor(e.Thread), summary.Status{Idle: true, Checkpoint: st.Checkpoint, IdleSince: st.IdleSince})
	}
	return nil
}

func (st *stream) plan(batch, thread string) {
	last, _ := strconv.Atoi(st.Batch)
	st.Mixed = thread == "" && (st.Mixed || st.Batch != "" && batch != strconv.Itoa(last+1))
	st.Batch, st.Thread = batch, thread
}

func (s *Source) failBatch(e *event.Event) *instant {
	s.Stream.Sink, s.Stream.FailedBatch, s.Stream.Failed = true, e.Text, summary.Ref{}
	if step := e.Error.Place.Step; step != "" {
		s.failAfterCommit(e, step)
		return nil
	}
	s.Failures.Details.BatchID = e.Text
	in := s.owner(e.Thread, (*instant).isDataWrite)
	if in != nil {
		in.Facts.BatchID = e.Text
	}
	switch {
	case e.Error.Ends != "":
		in = s.failNamed(e)
	case e.Error.Place.Instant || !e.Error.Place.Writer:
		in = s.reject(e, "")
	default:
		in = s.failWriter(e)
	}
	if in != nil {
		s.Failures.Details.BatchID = ""
	}
	return in
}

// describe gives a new write what its stream has said of it.
func (st *stream) describe(in *instant) {
	if !st.Mixed && st.Thread == in.Thread {
		in.Facts.BatchID = st.Batch
	}
	in.Facts.Checkpoint, st.Checkpoint, st.IdleSince = st.Checkpoint, "", 0
}

func (st *stream) awaitsBatch(in *instant) bool {
	return st.Sink && in.isDataWrite() && in.Facts.BatchID == ""
}

// noteEnd ties a batch's write to the same batch's failure before it.
func (st *stream) noteEnd(in *instant) {
	switch batch := in.Facts.BatchID; {
	case batch == "":
	case in.Facts.Outcome == summary.Failed:
		st.Failed, st.FailedBatch = in.Ref, batch
	case in.Ref.Landed && batch == st.FailedBatch && (st.Failed.Table == "" || st.Failed.Table == in.Ref.Table):
		in.Facts.Recovered, st.FailedBatch = true, ""
		if st.Failed.Time != "" {
			in.link(summary.Retries, st.Failed)
		}
	}
}
