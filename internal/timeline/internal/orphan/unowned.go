package orphan

import (
	"slices"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/outbox"
)

// Unowned are the exceptions and ERROR lines that belong to no write, each kept once. It is stored between runs.
type Unowned []*unownedError

type unownedError struct {
	summary.LoggedError
	// Sent is the count that was last reported, and Since the time of the first that was not.
	Sent  int            `json:"sent,omitempty"`
	Since summary.Millis `json:"since"`
}

func (e *unownedError) isSent() bool { return e.Sent == e.Cause.Count }

// Add counts an error, which was logged as line says.
func (u *Unowned) Add(cause summary.Cause, line *event.Error, limits *limit.Settings) {
	if i := slices.IndexFunc(*u, func(known *unownedError) bool { return attempt.SimilarError(known.Cause, cause) }); i >= 0 {
		known := (*u)[i]
		if known.isSent() {
			known.Since = cause.Time
		}
		known.Cause.Count++
		known.Warning = known.Warning && line.Warning
		return
	}
	cause.Count = 1
	added := &unownedError{LoggedError: summary.LoggedError{Cause: cause, Logger: strings.Clone(line.Logger), Warning: line.Warning}, Since: cause.Time}
	if limits.HasRoom(len(*u), limit.UnownedErrors) {
		*u = append(*u, added)
		return
	}
	// An error is worth more than a warning.
	if i := slices.IndexFunc(*u, func(known *unownedError) bool { return known.Warning || known.isSent() }); i >= 0 && !line.Warning {
		(*u)[i] = added
	}
}

// Claim forgets an error that has turned out to be a write's, unless it has been reported.
func (u *Unowned) Claim(cause summary.Cause) {
	*u = slices.DeleteFunc(*u, func(e *unownedError) bool { return e.Sent == 0 && attempt.SameError(e.Cause, cause) })
}

func (u Unowned) pending() bool {
	return slices.ContainsFunc(u, func(e *unownedError) bool { return !e.isSent() })
}

// Flush reports the errors that are new, and at a slower pace those whose count has grown.
func (u Unowned) Flush(now summary.Millis, out *outbox.Outbox) {
	for _, e := range u {
		wait := logtime.QuietWait
		if e.Sent == 0 {
			wait = logtime.IncidentWait
		}
		if e.isSent() || now-e.Since < wait {
			continue
		}
		made := out.New(summary.KindError, summary.Ref{}, e.Cause.Time)
		made.Error = new(e.LoggedError)
		out.AddNumbered(made)
		e.Sent, e.Cause.Stack = e.Cause.Count, ""
	}
}
