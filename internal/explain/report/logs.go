package report

import (
	"cmp"
	"encoding/hex"
	"maps"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// ApplicationEnd is the death of a driver or a Flink job.
type ApplicationEnd struct {
	Origin
	Reason summary.EndReason `json:"reason"`
	Cause  *Cause            `json:"cause,omitempty"`
	// AfterCommit is set when the error came from a step after a commit that landed.
	AfterCommit bool `json:"after_commit,omitempty"`
	// Inferred is set when only a traceback at the end of a log suggests the death.
	Inferred bool `json:"inferred,omitempty"`
	// Tables are the paths of the data tables that it wrote to.
	Tables  []string `json:"tables,omitempty"`
	TraceID string   `json:"trace_id"`

	Time summary.Millis `json:"-"`
}

// LoggedError is an exception or an ERROR line, over all the logs that have it. It is no verdict.
type LoggedError struct {
	// Origin and Time are those of the first.
	Origin
	Cause  *Cause `json:"cause"`
	Count  int    `json:"count"`
	Logger string `json:"logger,omitempty"`
	// Warning is set when it was only ever logged below ERROR.
	Warning bool `json:"warning,omitempty"`

	Time summary.Millis `json:"-"`
}

// Blind is a log that may hold commits which are not seen.
type Blind struct {
	Table
	Origin
	summary.Blind
}

// logNews gathers what is about a whole log, and not about an instant.
type logNews struct {
	// ends are by reconcile.Incident.
	ends map[string]ApplicationEnd
	// errors holds each source's last count of each error.
	errors map[errorKey]LoggedError
	blind  map[blindKey]Blind
}

type errorKey struct{ exception, message, source string }

type blindKey struct {
	source string
	reason summary.BlindReason
}

func (n *logNews) add(s *summary.Summary, origin Origin) {
	if n.errors == nil {
		n.ends = map[string]ApplicationEnd{}
		n.errors, n.blind = map[errorKey]LoggedError{}, map[blindKey]Blind{}
	}
	switch {
	case s.Application != nil:
		end, trace := s.Application, s.TraceID()
		key := reconcile.Death(s, origin.Application)
		known, found := n.ends[key]
		latest := ApplicationEnd{
			Origin: origin, Reason: end.Reason, Cause: causeOf(&end.Cause), AfterCommit: end.AfterCommit, Tables: end.Tables,
			TraceID: hex.EncodeToString(trace[:]), Time: s.Time,
		}
		if found && known.Time > s.Time {
			latest = known
		}
		// One log that shows the exit confirms the death, whichever is later.
		latest.Inferred = end.Inferred && (!found || known.Inferred)
		n.ends[key] = latest
	case s.Error != nil:
		cause := causeOf(&s.Error.Cause)
		key := errorKey{s.Error.Cause.Type, s.Error.Cause.Message, s.Source}
		if cause != nil && cause.Count > n.errors[key].Count {
			n.errors[key] = LoggedError{
				Origin: origin, Cause: cause, Count: cause.Count, Logger: s.Error.Logger, Warning: s.Error.Warning, Time: s.Error.Cause.Time,
			}
		}
	case s.Blind.Over:
		delete(n.blind, blindKey{s.Source, s.Blind.Reason})
	default:
		n.blind[blindKey{s.Source, s.Blind.Reason}] = Blind{Table: tableOf(s), Origin: origin, Blind: *s.Blind}
	}
}

// fill completes a report that has its instants and failures.
func (n *logNews) fill(report *Report) {
	report.Applications = slices.SortedFunc(maps.Values(n.ends), func(x, y ApplicationEnd) int {
		return cmp.Or(cmp.Compare(x.Time, y.Time), cmp.Compare(x.TraceID, y.TraceID))
	})
	report.Blind = slices.SortedFunc(maps.Values(n.blind), func(x, y Blind) int {
		return cmp.Or(cmp.Compare(x.File, y.File), cmp.Compare(x.Reason, y.Reason), cmp.Compare(x.Example, y.Example))
	})
	report.Errors = n.errorsBesides(report.causes())
}

// errorsBesides lists each error once. An executor logs the error that its driver gives as a cause,
// so those that the report already shows are left out.
func (n *logNews) errorsBesides(shown map[string]bool) (errors []LoggedError) {
	position := map[string]int{}
	for _, e := range slices.SortedFunc(maps.Values(n.errors), func(x, y LoggedError) int {
		return cmp.Or(cmp.Compare(x.Time, y.Time), cmp.Compare(x.Cause.String(), y.Cause.String()), cmp.Compare(x.File, y.File))
	}) {
		text := e.Cause.String()
		if at, listed := position[text]; listed {
			first := &errors[at]
			first.Count, first.Warning = first.Count+e.Count, first.Warning && e.Warning
			first.Cause.Count = first.Count
		} else if !shown[text] {
			position[text] = len(errors)
			errors = append(errors, e)
		}
	}
	return errors
}

// causes returns the text of each error that an instant, a failure or an application's end shows.
func (r *Report) causes() map[string]bool {
	texts := map[string]bool{}
	add := func(causes ...*Cause) {
		for _, cause := range causes {
			if cause != nil {
				texts[cause.String()] = true
			}
		}
	}
	for _, instant := range r.Instants {
		add(instant.Cause)
		add(instant.Errors...)
		for _, failure := range instant.AfterCommit {
			add(failure.Cause)
		}
	}
	for _, failure := range r.Failures {
		add(failure.Cause)
	}
	for _, end := range r.Applications {
		add(end.Cause)
	}
	return texts
}
