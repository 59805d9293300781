// Package stream follows the writers that commit again and again: Structured Streaming,
// HoodieStreamer and Flink.
package stream

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/engine"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
)

// Writer is stored between runs.
type Writer struct {
	engine.Habits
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

// PlanBatch takes the batch that Spark runs next.
func (w *Writer) PlanBatch(batch, thread string) {
	last, _ := strconv.Atoi(w.Batch)
	if w.Batch != "" && batch != strconv.Itoa(last+1) {
		w.Mixed = true
	}
	w.Batch, w.Thread, w.Mixed = batch, thread, w.Mixed && thread == ""
}

// FailBatch takes a batch that failed, before its write is known.
func (w *Writer) FailBatch(batch string) { w.FailedBatch, w.Failed = batch, summary.Ref{} }

// maxCheckpoint cuts a Kafka checkpoint, which lists every partition's offset.
const maxCheckpoint = 4 << 10

// Resume takes the place in its source at which HoodieStreamer goes on, as logged.
func (w *Writer) Resume(logged string) {
	checkpoint := strings.TrimSuffix(logged, "}")
	if _, key, wrapped := strings.Cut(checkpoint, "{checkpointKey='"); wrapped {
		checkpoint, _, _ = strings.Cut(key, "'")
	}
	w.Checkpoint = strings.ToValidUTF8(checkpoint[:min(len(checkpoint), maxCheckpoint)], "")
}

// Idle returns the status of a writer that has just found no new data.
func (w *Writer) Idle(now summary.Millis) summary.Status {
	w.IdleSince = cmp.Or(w.IdleSince, now)
	return summary.Status{Idle: true, Checkpoint: w.Checkpoint, IdleSince: w.IdleSince}
}

// BeginWrite gives a new write its batch and checkpoint.
func (w *Writer) BeginWrite(a *attempt.Attempt) {
	if !w.Mixed && w.Thread == a.Thread {
		a.Facts.BatchID = w.Batch
	}
	a.Facts.Checkpoint, w.Checkpoint, w.IdleSince = w.Checkpoint, "", 0
}

// AwaitsBatch reports whether a line after the commit will name the write's batch.
func (w *Writer) AwaitsBatch(a *attempt.Attempt) bool {
	return w.NamesBatchAfterCommit && a.IsDataWrite() && a.Facts.BatchID == ""
}

// EndWrite ties a batch's write to the same batch's failure before it.
func (w *Writer) EndWrite(a *attempt.Attempt) {
	switch batch := a.Facts.BatchID; {
	case batch == "":
	case a.Facts.Outcome == summary.Failed:
		w.Failed, w.FailedBatch = a.Ref, batch
	case a.Ref.Landed && batch == w.FailedBatch && cmp.Or(w.Failed.Table, a.Ref.Table) == a.Ref.Table:
		a.Facts.Recovered, w.FailedBatch = true, ""
		if w.Failed.Time != "" {
			a.Link(summary.Retries, w.Failed)
		}
	}
}
