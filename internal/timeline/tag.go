package timeline

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Tag is what a line belongs to. Fields that are not known are empty.
type Tag struct {
	Ref           summary.Ref
	TableName     string
	TableInferred bool
	State         summary.State
}

func (s *Source) tagOf(ref summary.Ref, state summary.State) Tag {
	return Tag{Ref: ref, TableName: s.Tables.nameOf(ref.Table), State: state}
}

// Peek returns what a line belongs to without applying it, for a record that is replayed.
func (s *Source) Peek(e *event.Event) Tag {
	ref := summary.Ref{Table: e.Table, Metadata: e.Metadata, Time: e.Instant.Time, Action: e.Instant.Action}
	switch {
	case e.Kind == event.Transitioned || e.Kind == event.FileSeen:
		return s.tagOf(s.refTo(ref), e.Instant.State)
	case e.Kind == event.QueryAsOf || e.Kind == event.LogMerging || e.Kind == event.LogFileClosed:
		// These name an instant that is read, not one that is written.
		return Tag{}
	case e.Kind == event.RollingBack || e.Kind == event.Removed:
		if rollback := s.rollbackAt(e); rollback != nil {
			ref.Table, ref.Metadata = rollback.Ref.Table, rollback.Ref.Metadata
			return s.tagOf(s.refTo(ref), e.Instant.State)
		}
	case e.Error != nil && ref.Time == "":
		ref.Time = e.Error.Ends
	}
	if ref.Time == "" {
		return s.tagOfMentions(e.Mentions)
	}
	if tag := s.knownTag(ref, e.Kind == event.Committed || e.Kind == event.Marked); tag.Ref.Time != "" {
		return tag
	}
	return s.tagOf(ref, e.Instant.State)
}

// tagOfMentions tags a job's own line if it prints exactly one instant that the source knows.
func (s *Source) tagOfMentions(times []string) (found Tag) {
	for _, mentioned := range times {
		tag := s.knownTag(summary.Ref{Time: mentioned}, false)
		if tag.Ref.Time == "" {
			continue
		}
		if found.Ref.Time != "" && found.Ref.Time != mentioned {
			return Tag{}
		}
		found = tag
	}
	return found
}

// knownTag finds an open or recent instant by its time. A line that follows a completion, such as
// `Committed`, is about the instant that completed last, which may be the metadata table's.
func (s *Source) knownTag(ref summary.Ref, followsCompletion bool) Tag {
	var last *past
	for i := range s.Recent {
		r := &s.Recent[i]
		if r.Ref.Time != ref.Time || ref.Table != "" && r.Ref.Table != ref.Table {
			continue
		}
		if last != nil && last.Ref.Table != r.Ref.Table {
			return Tag{Ref: summary.Ref{Time: ref.Time}}
		}
		if last == nil || followsCompletion || last.Ref.Metadata && !r.Ref.Metadata || sameInstant(last.Ref, r.Ref) {
			last = r
		}
	}
	if last == nil || !followsCompletion || !last.Ref.Landed {
		if in := s.sole(func(in *instant) bool { return in.mayBe(ref) }); in != nil {
			return s.tagOf(in.Ref, in.State)
		}
	}
	if last == nil {
		return Tag{}
	}
	return s.tagOf(last.Ref, last.State)
}

func sameInstant(a, b summary.Ref) bool {
	return a.Metadata == b.Metadata && sameAction(a.Action, b.Action)
}
