package timeline

import (
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// operationOffer collects what `Creating metadata` lines say while an instant waits for its own.
// They name no instant, so with several waiting, an operation counts only if all lines agree.
type operationOffer struct {
	Waiting bool   `json:"waiting,omitempty"`
	Name    string `json:"name,omitempty"`
	Files   int    `json:"files,omitempty"`
	Mixed   bool   `json:"mixed,omitempty"`
}

// beginCommit applies `Committing`, which a table and its metadata table both log, twice each.
func (s *Source) beginCommit(e *event.Event) *instant {
	in := s.named(e, false)
	if in != nil && !e.Instant.Action.IsService() && !in.isDataWrite() {
		in = nil
	}
	if inner := s.named(e, true); inner != nil &&
		(in == nil || inner.State == summary.StateInflight && (in.Committing != 0 || e.Kind == event.AutoCommit)) {
		in = inner
	}
	if in == nil && e.Kind == event.Committing {
		in = s.implyFromLine(e)
	}
	if in == nil {
		return nil
	}
	in.moved(s.Now)
	in.Facts.Waiting, in.MayHaveLanded = false, !in.Bound
	first := in.Committing == 0
	if first {
		in.Committing = s.Now
	}
	in.Operation.Waiting = first && !e.Instant.Action.IsService()
	return in
}

// noteCommitted applies `Committed`, which the metadata table logs too, and so proves nothing.
func (s *Source) noteCommitted(e *event.Event) {
	if in := s.implyFromLine(e); in != nil {
		in.Committing, in.MayHaveLanded = s.Now, true
	}
}

// noteNumbers applies a line that gives a figure of the running write.
func (s *Source) noteNumbers(e *event.Event) *instant {
	in := s.owner(e.Thread, (*instant).isWorking)
	switch {
	case in == nil:
	case e.Kind == event.Spilled:
		in.count(summary.Spills, 1)
	default:
		in.count(summary.RecordsFailed, int64(e.Count))
		in.count(summary.RecordsOffered, int64(e.Kept))
	}
	return in
}

func (s *Source) noteOperation(e *event.Event) *instant {
	name := strings.ToLower(e.Text)
	waits := func(in *instant) bool { return in.Operation.Waiting }
	if name == "cluster" {
		waits = func(in *instant) bool {
			return in.Ref.Action.CompletesAs() == summary.ReplaceCommit && in.Committing == 0 && in.Facts.Operation == ""
		}
	}
	if in := s.owner(e.Thread, waits); in != nil {
		in.Facts.Operation, in.Facts.FilesWritten, in.Facts.NoFiles = name, e.Count, e.Count == 0
		in.Operation = operationOffer{}
		return in
	}
	prepped := strings.HasSuffix(name, "_prepped")
	metadataWaits := s.latest(func(in *instant) bool { return waits(in) && in.Ref.Metadata }) != nil
	for _, in := range s.Instants {
		if waits(in) && (!metadataWaits || prepped == in.Ref.Metadata) {
			in.Operation.offer(name, e.Count)
		}
	}
	return nil
}

func (o *operationOffer) offer(name string, files int) {
	if o.Name == "" {
		o.Name, o.Files = name, files
	}
	o.Mixed = o.Mixed || o.Name != name
	if o.Files != files {
		o.Files = 0
	}
}

func (o *operationOffer) settle(facts *summary.Instant) {
	if o.Name != "" && !o.Mixed && facts.Operation == "" {
		facts.Operation, facts.FilesWritten = o.Name, o.Files
	}
}
