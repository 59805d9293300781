package attempt

import (
	"cmp"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
)

// Set is one log's attempts. It is stored between runs.
type Set struct {
	// Open is oldest first.
	Open []*Attempt `json:"instants,omitempty"`
	// Unsent have ended, and wait a moment for a line that adds to them.
	Unsent []*Attempt `json:"held,omitempty"`
	Recent []Ended    `json:"recent,omitempty"`
	// TimedOut were closed by silence, and may yet go on.
	TimedOut []*Attempt `json:"dormant,omitempty"`
}

// Ended is what is remembered of an attempt that has ended.
type Ended struct {
	Ref      summary.Ref     `json:"ref"`
	State    summary.State   `json:"state,omitempty"`
	Outcome  summary.Outcome `json:"outcome,omitempty"`
	Attempts int             `json:"attempts,omitempty"`
	Closure  summary.Closure `json:"closure,omitempty"`
	// Last and Rewinds are the clock's at its last line.
	Last    summary.Millis `json:"last,omitempty"`
	Rewinds int            `json:"rewinds,omitempty"`
}

// Latest returns the open attempt that began last among those that match.
func (s *Set) Latest(match func(*Attempt) bool) *Attempt {
	for _, a := range slices.Backward(s.Open) {
		if match(a) {
			return a
		}
	}
	return nil
}

// Any reports whether an open attempt matches.
func (s *Set) Any(match func(*Attempt) bool) bool { return s.Latest(match) != nil }

// Sole returns the one open attempt that matches, and nil if there are none or several.
func (s *Set) Sole(match func(*Attempt) bool) (found *Attempt) {
	for _, a := range s.Open {
		if match(a) {
			if found != nil {
				return nil
			}
			found = a
		}
	}
	return found
}

// Find returns the latest open attempt that can be the instant.
func (s *Set) Find(ref summary.Ref) *Attempt {
	return s.Latest(func(a *Attempt) bool { return a.MayBe(ref) })
}

// FindSole is Find, but nil if several can be.
func (s *Set) FindSole(ref summary.Ref) *Attempt {
	return s.Sole(func(a *Attempt) bool { return a.MayBe(ref) })
}

// OnThread is Latest for one thread, and nil in a log without thread names.
func (s *Set) OnThread(thread string, match func(*Attempt) bool) *Attempt {
	if thread == "" {
		return nil
	}
	return s.Latest(func(a *Attempt) bool { return a.Thread == thread && match(a) })
}

// Owner returns the attempt that a line belongs to though it names none: its thread's, or else the
// only one that it could be. One that has likely failed gives way to one that has not.
func (s *Set) Owner(thread string, match func(*Attempt) bool) *Attempt {
	if a := s.OnThread(thread, match); a != nil {
		return a
	}
	if a := s.Sole(func(a *Attempt) bool { return match(a) && !a.Failure.Is(Likely) }); a != nil {
		return a
	}
	return s.Sole(match)
}

// Innermost returns the metadata table's attempt that runs within a data attempt, or else that one.
func (s *Set) Innermost(outer *Attempt) *Attempt {
	inner := s.Latest(func(a *Attempt) bool {
		sameTable := outer.Ref.Table == "" || a.Ref.Table == outer.Ref.Table
		return a.Ref.Metadata && a.State == summary.StateInflight && !a.OfRestore && a.First >= outer.First && sameTable
	})
	return cmp.Or(inner, outer)
}

// NamedBy returns the open attempt of a line that gives a time but no table.
func (s *Set) NamedBy(e *event.Event, metadata bool) *Attempt {
	ref := summary.Ref{Time: e.Instant.Time, Action: e.Instant.Action, Metadata: metadata}
	return s.Owner(e.Thread, func(a *Attempt) bool { return a.MayBe(ref) })
}

// ParentOf returns the open data attempt that a metadata instant belongs to.
func (s *Set) ParentOf(child summary.Ref) *Attempt {
	return s.FindSole(summary.Ref{Table: child.Table, Time: child.Time})
}

// Remember keeps an end for the lines that refer back to it.
func (s *Set) Remember(ended Ended) {
	s.Recent = limit.AppendLatest(s.Recent, ended, limit.RecentInstants)
}

// Remembered returns the last ended attempt at the instant, if it is recent.
func (s *Set) Remembered(ref summary.Ref) *Ended {
	for i := len(s.Recent) - 1; i >= 0; i-- {
		// A savepoint takes its commit's time, and is always named as a savepoint.
		if r := &s.Recent[i]; mayBe(&r.Ref, &ref) {
			if ref.Action != "" || r.Ref.Action != summary.Savepoint {
				return r
			}
		}
	}
	return nil
}

// Redelivered returns the ended attempt whose lines are coming a second time, if the log has gone back to them.
func (s *Set) Redelivered(ref summary.Ref, clock *logtime.Clock) *Ended {
	for i := range s.Recent {
		if r := &s.Recent[i]; r.Rewinds < clock.Rewinds && clock.Now <= r.Last && mayBe(&r.Ref, &ref) {
			return r
		}
	}
	return nil
}

// Knows reports whether any open or recent attempt has this time.
func (s *Set) Knows(instantTime string) bool {
	return s.Any(func(a *Attempt) bool { return a.Ref.Time == instantTime }) ||
		slices.ContainsFunc(s.Recent, func(r Ended) bool { return r.Ref.Time == instantTime })
}

// IsNewDataTime reports whether a time is that of a data table's instant which the log has not shown.
func (s *Set) IsNewDataTime(instantTime string) bool {
	return IsDataTime(instantTime) && !s.Knows(instantTime)
}

// IsDataTime is false for the times that only a metadata table has.
func IsDataTime(instantTime string) bool {
	return !instant.IsPlaceholder(instantTime) && !instant.HasSuffix(instantTime)
}

// Resolve adds to a reference what the log has shown of that instant.
func (s *Set) Resolve(ref summary.Ref) summary.Ref {
	if a := s.Find(ref); a != nil {
		ref.Action, ref.Attempt = instant.RequestedAction(ref.Action, a.Ref.Action), a.Ref.Attempt
	} else if r := s.Remembered(ref); r != nil {
		ref.Action, ref.Attempt = instant.RequestedAction(ref.Action, r.Ref.Action), r.Ref.Attempt
		ref.Landed = ref.Landed || r.Ref.Landed
		ref.Table = cmp.Or(ref.Table, r.Ref.Table)
	}
	return ref
}

// ByTime finds an open or recent attempt by its time, and returns a zero Ref if there is none. A line
// that follows a completion, such as `Committed`, is about the one that completed last, which may
// be the metadata table's.
func (s *Set) ByTime(ref summary.Ref, followsCompletion bool) (summary.Ref, summary.State) {
	var last *Ended
	for i := range s.Recent {
		r := &s.Recent[i]
		if r.Ref.Time != ref.Time || cmp.Or(ref.Table, r.Ref.Table) != r.Ref.Table {
			continue
		}
		if last != nil && last.Ref.Table != r.Ref.Table {
			return summary.Ref{Time: ref.Time}, ""
		}
		if last == nil || followsCompletion || r.replaces(last) {
			last = r
		}
	}
	if last == nil || !followsCompletion || !last.Ref.Landed {
		if a := s.FindSole(ref); a != nil {
			return a.Ref, a.State
		}
	}
	if last == nil {
		return summary.Ref{}, ""
	}
	return last.Ref, last.State
}

// replaces prefers the data table's instant of a time, and of one instant the later attempt.
func (r *Ended) replaces(earlier *Ended) bool {
	if r.Ref.Metadata != earlier.Ref.Metadata {
		return earlier.Ref.Metadata
	}
	return SameAction(r.Ref.Action, earlier.Ref.Action)
}

// TableOf returns the table of a known instant, or nothing.
func (s *Set) TableOf(instantTime string) string {
	ref, _ := s.ByTime(summary.Ref{Time: instantTime}, false)
	return ref.Table
}

// LinksOf returns the links to the instants that an error says won a conflict, or stand in the way.
func (s *Set) LinksOf(err *event.Error, loser summary.Ref) (links []summary.Link) {
	if err.LostTo != "" {
		winner := s.Resolve(summary.Ref{Table: loser.Table, Time: err.LostTo})
		// Another application's winner is known only from this line. Writers of one table mostly do alike.
		if winner.Action == "" {
			winner.Action, winner.Landed = loser.Action, true
		}
		links = append(links, summary.Link{Relation: summary.LostTo, To: winner})
	}
	for _, blocking := range err.BlockedBy {
		links = append(links, summary.Link{Relation: summary.BlockedBy, To: s.Resolve(summary.Ref{Table: loser.Table, Time: blocking})})
	}
	return links
}
