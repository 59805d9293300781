package attempt

import (
	"slices"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
)

// Strength says what an error proves about an instant that has not moved since.
type Strength int

// The strengths. Their values are stored.
const (
	// Possible: it is the cause, should something else prove a failure.
	Possible Strength = iota + 1
	// Likely: the instant failed, should the application stop.
	Likely
	// Certain: the instant failed. The verdict waits a moment for a fuller account.
	Certain
)

// FailureEvidence is the best account so far of why a write may have failed. Its methods accept nil.
type FailureEvidence struct {
	Cause    summary.Cause `json:"cause"`
	Strength Strength      `json:"strength"`
	// At is the time of the last line that added to it.
	At summary.Millis `json:"at"`
	// Line and Offset are that line's.
	Line   string `json:"line,omitempty"`
	Offset int64  `json:"offset,omitempty"`
}

// Is reports whether it has at least this strength.
func (f *FailureEvidence) Is(least Strength) bool { return f != nil && f.Strength >= least }

// IsDue reports whether the failure is certain and has waited long enough.
func (f *FailureEvidence) IsDue(now summary.Millis) bool {
	return f.Is(Certain) && now-f.At >= logtime.GraceWait
}

// IsFresh reports whether a line at this time is about the same incident.
func (f *FailureEvidence) IsFresh(now summary.Millis) bool {
	return f != nil && now-f.At <= logtime.IncidentWait
}

// IsEarlierIncident reports whether the write had likely failed before what is logged at this time.
func (f *FailureEvidence) IsEarlierIncident(now summary.Millis) bool {
	return f.Is(Likely) && !f.IsFresh(now)
}

// With adds an error. One incident is logged several times, most exactly at first, so a later
// line's cause is taken only if it names another exception.
func (f *FailureEvidence) With(cause summary.Cause, strength Strength) *FailureEvidence {
	next := &FailureEvidence{Cause: cause, Strength: strength, At: cause.Time}
	if f == nil {
		return next
	}
	if f.Strength > strength && strength == Possible {
		return f
	}
	next.Strength = max(strength, f.Strength)
	namesAnother := cause.Type != "" && cause.Type != f.Cause.Type
	if f.IsFresh(cause.Time) && !namesAnother {
		next.Cause = f.Cause
	}
	return next
}

// AddFailureEvidence takes an error that does not give the instant's time.
func (a *Attempt) AddFailureEvidence(cause summary.Cause, strength Strength) {
	// Once it is committing, a failed Spark job may be a later write's, so an exception must confirm it.
	mayBeLaterWrites := a.IsCommitting() && strength == Likely && !a.Facts.Conflict
	if a.CommitsAtCheckpoint || a.MayHaveLanded || mayBeLaterWrites {
		strength = Possible
	}
	a.Touch(cause.Time)
	a.Failure = a.Failure.With(cause, strength)
}

// AddNamedFailureEvidence takes an error that gives the instant's time.
func (a *Attempt) AddNamedFailureEvidence(cause summary.Cause, strength Strength) {
	a.MayHaveLanded = false
	a.AddFailureEvidence(cause, strength)
}

// ForgetSurvivedError is for an instant whose work has gone on.
func (a *Attempt) ForgetSurvivedError(now summary.Millis) {
	if !a.Failure.Is(Likely) && !a.Failure.IsFresh(now) {
		a.Failure = nil
	}
}

// AddError keeps an error that has not ended the instant, once however often it comes.
func (a *Attempt) AddError(cause summary.Cause, times int, limits *limit.Settings) {
	switch i := slices.IndexFunc(a.Facts.Errors, func(e summary.Cause) bool { return SimilarError(e, cause) }); {
	case i >= 0:
		a.Facts.Errors[i].Count += times
	case limits.HasRoom(len(a.Facts.Errors), limit.Errors):
		cause.Count = times
		a.Facts.Errors = append(a.Facts.Errors, cause)
	default:
		a.Facts.ErrorsDropped++
	}
}

// SameError compares type and message.
func SameError(a, b summary.Cause) bool { return a.Type == b.Type && a.Message == b.Message }

// SimilarError is SameError, but for the numbers of tasks, ports and the like.
func SimilarError(a, b summary.Cause) bool {
	noDigits := func(r rune) rune {
		if r >= '0' && r <= '9' {
			return -1
		}
		return r
	}
	return a.Type == b.Type && strings.Map(noDigits, a.Message) == strings.Map(noDigits, b.Message)
}
