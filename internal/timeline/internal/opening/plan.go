package opening

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
)

// planning is the data table's service that was scheduled last, and may have found nothing to do.
type planning struct {
	Ref summary.Ref `json:"ref,omitzero"`
	// Left is a plan that an earlier job left. It counts once the log has shown itself a writer's.
	Left summary.Ref `json:"left,omitzero"`
	// Metadata is the time of one that the metadata table has scheduled since.
	Metadata string `json:"metadata,omitempty"`
}

// Plan opens a service that is scheduled, and waits for some process to run it.
func (o *Opener) Plan(ref summary.Ref, thread string) *attempt.Attempt {
	if a := o.Attempts.Find(ref); a != nil || o.Attempts.Remembered(ref) != nil {
		return a
	}
	a := o.Open(ref, thread)
	a.Facts.Waiting = true
	o.AfterCommit.LinkService(a)
	return a
}

// Schedule applies a line that begins to schedule a service.
func (o *Opener) Schedule(e *event.Event) {
	p := &o.Planning
	if p.Metadata = e.Instant.Time; !e.Metadata && attempt.IsDataTime(e.Instant.Time) {
		p.Ref, p.Metadata = e.Ref(), ""
	}
}

// PlanFound opens the scheduled service once a line shows that it has a plan.
func (o *Opener) PlanFound(e *event.Event) *attempt.Attempt {
	p, named := &o.Planning, e.Instant.Time
	ref := p.Ref
	if named != "" && attempt.IsDataTime(named) && named != p.Metadata && named != ref.Time {
		p.Left = summary.Ref{Time: named, Action: e.Instant.Action}
	}
	hasOperations := e.Count > 0 && p.Metadata == ""
	if found := hasOperations || named == ref.Time; !found || ref.Time == "" {
		return nil
	}
	p.Ref = summary.Ref{}
	return o.Plan(ref, e.Thread)
}
