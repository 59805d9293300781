package timeline

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Tag is what a line belongs to. Fields that are not known are empty.
type Tag struct {
	Ref       summary.Ref
	TableName string
	State     summary.State
}

func (s *Source) tagOf(ref summary.Ref, state summary.State) Tag {
	return Tag{Ref: ref, TableName: s.state.Tables.Name(ref.Table), State: state}
}

// Peek returns what a line belongs to without applying it, for a record that is replayed.
func (s *Source) Peek(e *event.Event) Tag {
	set, ref := &s.state.Set, e.Ref()
	switch {
	case e.Kind == event.Transitioned || e.Kind == event.FileSeen:
		return s.tagOf(set.Resolve(ref), e.Instant.State)
	case e.Kind == event.QueryAsOf || e.Kind == event.LogMerging || e.Kind == event.LogFileClosed:
		// These name an instant that is read, not one that is written.
		return Tag{}
	case e.Kind == event.RollingBack || e.Kind == event.Removed:
		if by := s.rollbacks.Find(e); by != nil {
			ref.Table, ref.Metadata = by.Ref.Table, by.Ref.Metadata
			return s.tagOf(set.Resolve(ref), e.Instant.State)
		}
	case e.Error != nil && ref.Time == "":
		ref.Time = e.Error.Ends
	}
	if ref.Time == "" {
		return s.tagOfMentions(e.Mentions)
	}
	if known, state := set.ByTime(ref, e.Kind == event.Committed || e.Kind == event.Marked); known.Time != "" {
		return s.tagOf(known, state)
	}
	return s.tagOf(ref, e.Instant.State)
}

// tagOfMentions tags a job's own line if it prints exactly one instant that the source knows.
func (s *Source) tagOfMentions(times []string) (found Tag) {
	for _, mentioned := range times {
		known, state := s.state.ByTime(summary.Ref{Time: mentioned}, false)
		if known.Time == "" {
			continue
		}
		if found.Ref.Time != "" && found.Ref.Time != mentioned {
			return Tag{}
		}
		found = s.tagOf(known, state)
	}
	return found
}
