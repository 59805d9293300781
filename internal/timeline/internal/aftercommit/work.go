package aftercommit

import (
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/outbox"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/tables"
)

// work is what one writer does after one commit.
type work struct {
	Ref    summary.Ref    `json:"ref"`
	Thread string         `json:"thread,omitempty"`
	Start  summary.Millis `json:"start"`
	Last   summary.Millis `json:"last"`
	// Steps and Skipped are what has not been sent. Sent counts the summaries that have.
	Steps   []summary.Step    `json:"steps,omitempty"`
	Skipped []summary.Skipped `json:"skipped,omitempty"`
	Sent    int64             `json:"sent,omitempty"`
	// Running is set until a line shows that the last step is over.
	Running bool `json:"running,omitempty"`
	// Returned is set once the write client has returned. Only a sync can follow.
	Returned bool `json:"returned,omitempty"`
	Failed   bool `json:"failed,omitempty"`
}

func (w *work) hasSteps() bool { return len(w.Steps) > 0 }

func (w *work) lastStep() *summary.Step { return &w.Steps[len(w.Steps)-1] }

func (w *work) lastStepIs(name string) bool { return w.hasSteps() && w.lastStep().Name == name }

func (w *work) step(name string) *summary.Step {
	if i := slices.IndexFunc(w.Steps, func(step summary.Step) bool { return step.Name == name }); i >= 0 {
		return &w.Steps[i]
	}
	return nil
}

// finishStep ends the running step at a line that shows the writer to have gone on.
func (w *work) finishStep(now summary.Millis) {
	if w.Running && w.hasSteps() {
		w.lastStep().End = now
	}
	w.Running, w.Last = false, now
}

// noteReason keeps why a service did nothing. A line that comes before the end explains it better.
func (w *work) noteReason(service, reason string) {
	i := slices.IndexFunc(w.Skipped, func(skipped summary.Skipped) bool { return skipped.Service == service })
	switch {
	case reason == "" && i >= 0:
		w.Skipped = slices.Delete(w.Skipped, i, i+1)
	case reason != "" && i < 0:
		w.Skipped = append(w.Skipped, summary.Skipped{Service: service, Reason: reason})
	}
}

// mayStart reports whether this work can have scheduled an instant.
func (w *work) mayStart(a *attempt.Attempt) bool {
	inline := !w.Returned && w.Thread == a.Thread
	switch action := a.Ref.Action; action {
	case summary.ReplaceCommit:
		// Before Hudi 1.0 it is a clustering, or an overwrite, which has ended the work after.
		return inline
	case summary.RollbackOf:
		// With several writers, the clean is what rolls back failed writes.
		return inline && w.Running && w.lastStepIs(summary.StepClean)
	default:
		return action.IsService() || action == summary.Clean
	}
}

// runsInline reports whether the writer started a service and has not returned since.
func (w *work) runsInline(a *attempt.Attempt) bool {
	return !w.Returned && slices.Contains(a.Facts.Links, summary.Link{Relation: summary.StartedBy, To: w.Ref})
}

func (w *work) send(out *outbox.Outbox) {
	if !w.hasSteps() {
		return
	}
	after := &summary.Step{Name: summary.StepAfterCommit, Start: w.Start, End: max(w.Start, w.Last)}
	for _, step := range w.Steps {
		attempt.Fit(&step, after.Start, after.End)
		if step.Name == summary.StepAfterCommit {
			after.Cause = step.Cause
		} else {
			after.Steps = append(after.Steps, step)
		}
	}
	made := out.New(summary.KindAfterCommit, w.Ref, after.End)
	made.Serial, made.After = w.Sent, after
	out.Add(made)
	if len(w.Skipped) > 0 {
		out.AddStatus(summary.Ref{Table: w.Ref.Table}, after.End, tables.Hint{}, summary.Status{Skipped: w.Skipped})
	}
	w.Steps, w.Skipped, w.Running, w.Start = nil, nil, false, after.End
	w.Sent++
}
