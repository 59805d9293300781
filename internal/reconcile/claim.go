package reconcile

import (
	"strconv"

	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Claim is what one summary says about how an attempt ended. It is stored, so its keys stay.
type Claim struct {
	Name
	Kind     summary.Kind    `json:"kind"`
	Witness  summary.Witness `json:"witness,omitempty"`
	Outcome  summary.Outcome `json:"outcome"`
	Conflict bool            `json:"conflict,omitempty"`
	// EmptySkipped is set for a commit without data, which Hudi leaves for a later rollback.
	EmptySkipped bool `json:"empty_skipped,omitempty"`
	// By is the time of a rollback.
	By   string         `json:"by,omitempty"`
	Time summary.Millis `json:"time"`
}

// ClaimOf reads an attempt's end, a rollback's notice, an error that names an instant, or a
// table's word that an instant is pending. Any other summary claims the outcome Unknown.
func ClaimOf(s *summary.Summary) Claim {
	c := Claim{Name: NameOf(s), Kind: s.Kind, Witness: s.Witness, Outcome: summary.Unknown, Time: s.Time}
	switch s.Kind {
	case summary.KindEnded:
		c.Outcome, c.Time, c.Conflict = s.Outcome(), s.Instant.End, s.Instant.Conflict
		c.EmptySkipped = s.Instant.Closure == summary.EmptySkipped
	case summary.KindRolledBack:
		c.Outcome, c.Time, c.EmptySkipped = s.Outcome(), max(s.Rollback.Start, s.Rollback.End), s.Rollback.EmptySkipped
		c.By = s.Rollback.By.Time
	case summary.KindFailure:
		c.Conflict = s.Failure.Conflict
		if !s.Failure.MayHaveLanded && !s.Failure.AfterCommit {
			c.Outcome = summary.Failed
		}
	default:
	}
	return c
}

// Closes reports whether the claim rules out that an attempt is open whose last line came at last.
func (c *Claim) Closes(open Name, last summary.Millis) bool {
	switch {
	case !c.SameInstant(open), c.Kind == summary.KindOpen:
		return false
	case c.Kind == summary.KindRolledBack:
		// A service's plan can be run again after its rollback.
		endedBefore := open.Ref.Attempt < c.Time && last <= c.Time
		return !open.Ref.Action.IsService() || endedBefore
	case c.Outcome == summary.Completed:
		// A restore can make a completed service pending again.
		return open.Ref.Attempt < c.Time || c.SameAttempt(open)
	case c.Outcome == summary.Failed:
		return c.SameAttempt(open)
	default:
		// An attempt that was given up for its silence can speak again.
		return c.SameAttempt(open) && last <= c.Time
	}
}

// Incident is equal for the copies of one failure or one application's end in the several files
// that a process logs to. Layouts differ in whether they give milliseconds.
func Incident(s *summary.Summary) string {
	cause := &summary.Cause{}
	if s.Failure != nil {
		cause = &s.Failure.Cause
	} else if s.Application != nil {
		cause = &s.Application.Cause
	}
	second := strconv.FormatInt(int64(s.Time/1000), 10)
	// Printed output has no time, so only an instant that it names shows two logs to mean the same.
	if s.Time == 0 && s.Ref.Time == "" {
		second = s.Source
	}
	return string(s.Kind) + "\n" + instant.TableKey(s.Ref.Table) + "\n" + s.Ref.Time + "\n" + second + "\n" +
		strconv.FormatInt(s.Serial, 10) + "\n" + cause.Type + "\n" + cause.Message
}

// Death is Incident for an application's end. A Spark application dies once, though on YARN its
// traceback is in stdout, without a time, and its exit in stderr. A Flink cluster has many jobs.
func Death(s *summary.Summary, application string) string {
	end := s.Application
	if application == "" || end.Reason == summary.JobFailed {
		return Incident(s)
	}
	return string(s.Kind) + "\n" + application + "\n" + end.Cause.Type + "\n" + end.Cause.Message
}
