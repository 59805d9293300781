package reconcile

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Verdict is what all the claims about one instant come to.
type Verdict struct {
	Outcome summary.Outcome
	// Disputed is the outcome that a log gave and the table overruled.
	Disputed summary.Outcome
	// Failures is how many times the instant failed, which for a service may precede its completion.
	Failures int
	Conflict bool
	// By is the place of the claim that decided, and -1 if there are none.
	By int
}

// clockMargin is how much later than a log's line a listing must be to contradict it.
const clockMargin summary.Millis = 5000

// Judge weighs the claims about one instant. The table outranks a log on whether it landed. Among
// equals completed beats failed, which beats unknown.
func Judge(claims []Claim) Verdict {
	v := Verdict{Outcome: summary.Unknown, By: -1}
	emptySkipped := has(claims, func(c Claim) bool { return c.EmptySkipped })
	// A service that is run again takes its metadata commit along.
	isService := has(claims, func(c Claim) bool { return c.Ref.Action.IsService() }) ||
		has(claims, func(c Claim) bool { return c.Ref.Metadata && c.Ref.Attempt != 0 })
	wasPending := has(claims, func(c Claim) bool { return c.Kind == summary.KindOpen })
	failedAttempts, rollbacks, failedErrors := map[summary.Millis]bool{}, map[string]bool{}, 0
	for i, c := range claims {
		v.Conflict = v.Conflict || c.Conflict
		outcome := c.Outcome
		switch {
		case outcome == summary.Failed && emptySkipped:
			outcome = summary.Unknown
		case outcome == summary.Completed && wasPending && isRefuted(c, claims):
			outcome, v.Disputed = summary.Unknown, summary.Completed
		case outcome == summary.Failed && c.Kind == summary.KindEnded:
			failedAttempts[c.Ref.Attempt] = true
		case outcome == summary.Failed && c.Kind == summary.KindRolledBack:
			rollbacks[cmp.Or(c.By, strconv.Itoa(i))] = true
		case outcome == summary.Failed:
			failedErrors = 1
		}
		showsMore := v.By >= 0 && outcome == v.Outcome && rank(c) > rank(claims[v.By])
		if v.By < 0 || outcome.Beats(v.Outcome) || showsMore {
			v.Outcome, v.By = outcome, i
		}
	}
	// Each failed attempt at a service is rolled back once, so every kind of claim tells of the same failures.
	v.Failures = max(len(failedAttempts), len(rollbacks), failedErrors)
	if isService {
		return v
	}
	if v.Outcome == summary.Completed {
		if v.Failures > 0 && has(claims, func(c Claim) bool { return c.Witness == summary.FromTable && c.Ref.Landed }) {
			v.Disputed = summary.Failed
		}
		v.Failures = 0
	}
	v.Failures = min(v.Failures, 1)
	return v
}

// isRefuted reports whether the table had an instant pending after a log said that it had completed.
// A restore makes a completed instant pending too, and leaves a rollback's notice.
func isRefuted(completed Claim, claims []Claim) bool {
	return completed.Witness == summary.FromLog && completed.Kind == summary.KindEnded &&
		has(claims, func(c Claim) bool { return c.Kind == summary.KindOpen && c.Time > completed.Time+clockMargin }) &&
		!has(claims, func(c Claim) bool {
			if c.Kind == summary.KindRolledBack {
				return c.Ref.Landed || completed.Ref.Action.IsService()
			}
			return c.Ref.Landed && c.Witness == summary.FromTable
		})
}

// rank orders the claims of one outcome by how much they show.
func rank(c Claim) int {
	order := []summary.Kind{summary.KindNamed, summary.KindOpen, summary.KindRolledBack, summary.KindFailure, summary.KindEnded}
	return slices.Index(order, c.Kind)
}

func has(claims []Claim, match func(Claim) bool) bool { return slices.ContainsFunc(claims, match) }
