package sparklogreceiver

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"

	"github.com/otelcol-hudi/otelcol-hudi/internal/follow"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/noise"
)

// A batch is sent when it reaches any of these, or when no more lines are at hand.
const (
	maxBatchRecords = 1000
	// maxStoredBatchRecords is for a pipeline with storage, whose components save their state after each batch.
	maxStoredBatchRecords = 4000
	maxBatchBytes         = 1 << 20
	// maxBatchInput bounds what a kill repeats when nearly everything is skipped.
	maxBatchInput = 6 << 20
	// firstBatchRecords is small, so that skipping begins soon.
	firstBatchRecords = 32
)

// sink turns one source's lines into batches of records.
type sink struct {
	receiver *logReceiver
	decoder  *guardedDecoder
	skipper  noise.Skipper
	batch    batch
	// input is how many bytes were fed since the checkpoint.
	input int
	// checkpoint is as of the last time that the batch was empty between writes.
	checkpoint follow.Checkpoint
	fresh      bool
}

func (r *logReceiver) newSink(source follow.Source) follow.Sink {
	s := &sink{receiver: r, batch: batch{source: source.ID}, checkpoint: follow.Checkpoint{State: source.State}}
	s.decoder = newGuardedDecoder(r.format, layout.Stream{
		Path: source.Path, Emit: s.batch.add, Unrecognised: func() { r.reportUnrecognised(s.batch.path) },
	}, func(cause error) { r.report(follow.Panicked, fmt.Errorf("%s: %w", nameOf(s.batch.path), cause)) })
	var learned layout.Checkpoint
	if s.fresh = json.Unmarshal(source.State, &learned) != nil; !s.fresh {
		s.decoder.Restore(learned)
	}
	return s
}

func (s *sink) Write(ctx context.Context, lines follow.Lines) error {
	if lines.Old {
		return nil
	}
	limit := s.prepare()
	if s.batch.segment != "" && s.batch.segment != lines.Segment {
		// Nothing is pending, but the decoder must know that offsets start again.
		s.decoder.Flush()
	}
	s.batch.segment, s.batch.path = lines.Segment, lines.Path
	s.decoder.SetModTime(lines.ModTime)
	if s.fresh {
		s.receiver.checkLineEnds(lines)
		s.decoder.Preview(lines.Text)
		s.fresh = false
	}
	if !s.checkpoint.Holding {
		s.checkpoint.Holding, s.checkpoint.HeldFrom = true, lines.Offset
	}
	s.input += len(lines.Text)
	gather := lines.More && s.input < maxBatchInput
	for taken := 0; taken < len(lines.Text); {
		taken += s.feed(lines.Text[taken:], lines.Offset+int64(taken), limit-len(s.batch.records))
		if len(s.batch.records) >= limit || s.batch.bytes >= maxBatchBytes {
			if err := s.send(ctx); err != nil {
				return err
			}
			gather, limit = false, s.prepare()
		}
	}
	if gather && len(s.batch.records) < limit/2 {
		return nil
	}
	return s.commit(ctx)
}

// feed decodes one line at a time if it must, so that offsets stay those of the file.
func (s *sink) feed(text []byte, offset int64, most int) (taken int) {
	if s.receiver.encoding == nil {
		return s.decoder.Feed(text, offset, most)
	}
	for line := range bytes.Lines(text) {
		decoded, _ := s.receiver.encoding.NewDecoder().Bytes(line) // A byte that does not decode is replaced.
		s.decoder.Feed(decoded, offset, math.MaxInt)
		return len(line)
	}
	return 0
}

// prepare starts skipping as soon as the pipeline has agreed to it, and returns the size of a batch.
func (s *sink) prepare() (records int) {
	sender := s.receiver.sender
	if s.skipper == nil {
		if s.skipper = sender.takeSkipper(); s.skipper != nil {
			s.decoder.SetSkip(s.skipper.Skip)
		}
	}
	if sender.offerToSkip && !sender.accepted.Load() {
		return firstBatchRecords
	}
	if s.receiver.store.Persistent() {
		return maxStoredBatchRecords
	}
	return maxBatchRecords
}

func (s *sink) Flush(ctx context.Context) error {
	s.prepare()
	s.decoder.Flush()
	return s.commit(ctx)
}

func (s *sink) Checkpoint() follow.Checkpoint { return s.checkpoint }

func (s *sink) commit(ctx context.Context) error {
	if err := s.send(ctx); err != nil {
		return err
	}
	counts := s.decoder.TakeCounts()
	s.receiver.records.Add(counts.Records)
	s.receiver.telemetry.decoded(ctx, counts)
	if s.skipper != nil {
		s.skipper.Flush(ctx)
		s.decoder.SetSkip(nil)
		s.receiver.sender.skippers.Put(s.skipper)
		s.skipper = nil
	}
	s.input = 0
	s.checkpoint.HeldFrom, s.checkpoint.Holding = s.decoder.Pending()
	// A checkpoint is plain data. Without one, the decoder would only learn again.
	s.checkpoint.State, _ = json.Marshal(s.decoder.Checkpoint())
	return nil
}

func (s *sink) send(ctx context.Context) error {
	if len(s.batch.records) == 0 {
		return nil
	}
	defer s.batch.reset()
	return s.receiver.sender.send(ctx, &s.batch)
}
