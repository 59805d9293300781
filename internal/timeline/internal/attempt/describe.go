package attempt

import (
	"maps"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
)

// Describe returns all that is known of an attempt that has ended.
func (s *Set) Describe(a *Attempt, clock *logtime.Clock) *summary.Instant {
	facts := a.Facts
	facts.Links, facts.Errors, facts.Numbers = slices.Clone(facts.Links), slices.Clone(facts.Errors), maps.Clone(facts.Numbers)
	facts.State = a.State
	facts.Start, facts.End = s.Bounds(a, clock)
	facts.Elapsed = int64(facts.End - facts.Start)
	if requested := s.requestedAt(a, clock); requested != 0 && facts.AttemptNumber > 1 {
		facts.Elapsed = max(0, int64(facts.End-requested))
	}
	a.Operation.addTo(&facts)
	a.Files.addTo(&facts)
	facts.Steps = a.stepTree(&facts)
	if facts.Cause != nil {
		facts.Errors = slices.DeleteFunc(facts.Errors, func(e summary.Cause) bool { return SameError(e, *facts.Cause) })
	}
	return &facts
}

// Bounds returns when the attempt began and ended.
func (s *Set) Bounds(a *Attempt, clock *logtime.Clock) (start, end summary.Millis) {
	start = a.First
	if requested := s.requestedAt(a, clock); requested != 0 && a.Facts.AttemptNumber <= 1 {
		start = requested
	}
	if a.Ref.Landed {
		// Hudi takes the completion time before it logs, so it can precede a short attempt's first line.
		return min(start, a.Completed), a.Completed
	}
	return start, max(start, a.Last)
}

// requestedAt is the instant time on the log's clock, or zero if that does not say when it was requested.
func (s *Set) requestedAt(a *Attempt, clock *logtime.Clock) summary.Millis {
	if s.takesAnothersTime(a) {
		return 0
	}
	requested := clock.Of(a.Ref.Time)
	// Daylight saving moves the log's clock by whole hours.
	if a.Requested != 0 && (requested-a.Requested)%logtime.Hour == 0 {
		return a.Requested
	}
	return requested
}

// takesAnothersTime is true of a savepoint, and of the metadata table's share of a data instant.
func (s *Set) takesAnothersTime(a *Attempt) bool {
	if a.IsData() {
		return a.Ref.Action == summary.Savepoint
	}
	return a.Ref.Action == summary.DeltaCommit || s.ParentOf(a.Ref) != nil
}
