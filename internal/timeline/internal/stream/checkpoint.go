package stream

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/tables"
)

// Checkpoints applies the lines of an engine that opens an instant as soon as one commits, and
// commits it at the next checkpoint that completes.
type Checkpoints struct {
	Writer   *Writer
	Clock    *logtime.Clock
	Attempts *attempt.Set
	Tables   *tables.List
	Limits   *limit.Settings
}

// Open applies the line after an instant's request.
func (c *Checkpoints) Open(e *event.Event) *attempt.Attempt {
	a := c.Attempts.NamedBy(e, false)
	if a != nil {
		a.CommitsAtCheckpoint, a.Facts.Waiting = true, true
		c.Tables.SetName(a.Ref.Table, e.Text)
	}
	return a
}

// Complete takes a checkpoint. Without data the coordinator keeps the instant for the next.
func (c *Checkpoints) Complete(e *event.Event) {
	w, now := c.Writer, c.Clock.Now
	if w.LastCheckpoint != 0 {
		w.Interval = now - w.LastCheckpoint
	}
	w.LastCheckpoint = now
	for a := range c.waiting {
		a.Moved(now)
		a.Facts.Checkpoint, a.Facts.Waiting, a.JobStopped = e.Text, true, false
	}
}

// Expire takes a checkpoint that failed.
func (c *Checkpoints) Expire(e *event.Event) {
	cause := c.Clock.Cause(e)
	for a := range c.waiting {
		a.AddFailureEvidence(cause, attempt.Possible)
		a.Facts.Waiting, a.JobStopped = false, false
		a.AddError(cause, 1, c.Limits)
	}
}

// StopJob is for a job from which no checkpoint is expected.
func (c *Checkpoints) StopJob() {
	for a := range c.waiting {
		a.JobStopped = true
	}
}

func (c *Checkpoints) waiting(yield func(*attempt.Attempt) bool) {
	for _, a := range c.Attempts.Open {
		if a.CommitsAtCheckpoint && a.Committing == 0 && !yield(a) {
			return
		}
	}
}

// IsOverdue reports whether the log has gone on for far longer than the instant's checkpoint should
// take: ten of its intervals, or two hours where it shows none.
func (w *Writer) IsOverdue(a *attempt.Attempt, now summary.Millis) bool {
	const intervals, least = 10, 600 * logtime.Second
	patience := 2 * logtime.Hour
	if w.Interval > 0 {
		patience = max(intervals*w.Interval, least)
	}
	return a.CommitsAtCheckpoint && a.Facts.Waiting && !a.JobStopped && now-a.Last >= patience
}
