// Package orphan follows the errors that no open instant owns: failed writes without an instant,
// and exceptions that are no write's.
package orphan

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/outbox"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/tables"
)

// State is stored between runs.
type State struct {
	// Evidence is about a write that has no instant, and Details is what else is known of it.
	Evidence *attempt.FailureEvidence `json:"stray,omitempty"`
	Details  summary.Failure          `json:"details,omitzero"`
	// Doubtful is set while the error may yet turn out to be an open instant's.
	Doubtful bool `json:"doubtful,omitempty"`
	// LastReported is kept so that a failure is known when an outer caller logs it again.
	LastReported        *summary.Cause `json:"told,omitempty"`
	LastReportedInstant string         `json:"told_instant,omitempty"`
}

// Tracker reports each such error once.
type Tracker struct {
	*State
	Unowned  *Unowned
	History  *History
	Clock    *logtime.Clock
	Attempts *attempt.Set
	Out      *outbox.Outbox
	Limits   *limit.Settings
}

// AddEvidence adds an error to the account of a write whose instant the log does not show.
func (t *Tracker) AddEvidence(cause summary.Cause, strength attempt.Strength) {
	if t.Doubtful && !attempt.SameError(t.Evidence.Cause, cause) {
		t.Report("", "")
	}
	t.Evidence = t.Evidence.With(cause, strength)
}

// AddFailure takes an exception that has ended such a write.
func (t *Tracker) AddFailure(e *event.Event) {
	t.AddEvidence(t.Clock.Cause(e), attempt.Certain)
	t.Details.MayHaveLanded = t.Details.MayHaveLanded || e.Error.Within.MayHaveLanded()
	t.Details.Conflict = t.Details.Conflict || e.Error.Conflict
	t.Details.Links = t.Attempts.LinksOf(e.Error, summary.Ref{})
}

// NextIncident reports a failure that still waits for a fuller account, because another has begun.
func (t *Tracker) NextIncident() {
	if t.Evidence.Is(attempt.Certain) && !t.Doubtful {
		t.Report("", "")
	}
}

// NextWrite makes the same error, should it come again, another failure.
func (t *Tracker) NextWrite() { t.LastReported = nil }

// WasReported reports whether an error is the last reported failure, logged again by an outer caller.
func (t *Tracker) WasReported(cause summary.Cause, at summary.Millis) bool {
	last := t.LastReported
	if last == nil || last.Type != cause.Type {
		return false
	}
	if last.Message == cause.Message {
		return at-last.Time <= logtime.QuietWait
	}
	return at-last.Time <= logtime.GraceWait
}

// Report sends the failure, with the instant time if its exception named one.
func (t *Tracker) Report(instantTime, thread string) {
	evidence, details := t.Evidence, t.Details
	t.forget()
	repeated := instantTime == t.LastReportedInstant
	if instantTime == "" {
		repeated = t.WasReported(evidence.Cause, evidence.At)
	}
	if repeated {
		return
	}
	t.LastReportedInstant = instantTime
	if redelivered := t.noteReported(evidence); redelivered {
		return
	}
	var hint tables.Hint
	if thread != "" {
		hint = t.Out.Tables.HintFor(thread)
	}
	made := t.Out.NewInferred(summary.KindFailure, summary.Ref{Time: instantTime}, evidence.At, hint)
	details.Cause = evidence.Cause
	made.Failure = &details
	t.Out.AddNumbered(made)
}

// OwnerFound clears an error from everything else, now that one instant is known to have died of it.
func (t *Tracker) OwnerFound(evidence *attempt.FailureEvidence) {
	t.noteReported(evidence)
	if t.Evidence != nil && attempt.SameError(t.Evidence.Cause, evidence.Cause) {
		t.forget()
	}
	for _, a := range t.Attempts.Open {
		other := a.Failure
		if other != nil && other != evidence && other.Strength == attempt.Likely && attempt.SameError(other.Cause, evidence.Cause) {
			a.Failure = nil
		}
	}
}

func (t *Tracker) noteReported(evidence *attempt.FailureEvidence) (redelivered bool) {
	t.LastReported = &summary.Cause{Time: evidence.At, Type: evidence.Cause.Type, Message: evidence.Cause.Message}
	t.Unowned.Claim(evidence.Cause)
	return t.History.Repeats(summary.KindFailure, *t.LastReported, t.Clock)
}

func (t *Tracker) forget() { t.Evidence, t.Details, t.Doubtful = nil, summary.Failure{}, false }

// Pending reports whether a flush has work.
func (t *Tracker) Pending() bool { return t.Evidence.Is(attempt.Certain) || t.Unowned.pending() }

// FlushFailure reports the failure once it has waited for a fuller account, or for an instant to claim it.
func (t *Tracker) FlushFailure(now summary.Millis) {
	due := t.Evidence.IsDue(now)
	if t.Doubtful {
		mayOwn := func(a *attempt.Attempt) bool {
			return a.Failure != nil && attempt.SameError(a.Failure.Cause, t.Evidence.Cause)
		}
		due = !t.Attempts.Any(mayOwn) || now-t.Evidence.At >= logtime.QuietWait
	}
	if due {
		t.Report("", "")
	}
}

// AddError keeps an error for which no write was found.
func (t *Tracker) AddError(e *event.Event) {
	if cause := t.Clock.Cause(e); !e.Error.Killed && e.Fatal == "" && !t.WasReported(cause, t.Clock.Now) {
		t.Unowned.Add(cause, e.Error, t.Limits)
	}
}
