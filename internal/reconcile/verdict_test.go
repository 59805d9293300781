package reconcile

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

func TestClaimsComeToOneVerdictInAnyOrder(t *testing.T) {
	const completed, failed, unknown = summary.Completed, summary.Failed, summary.Unknown
	log := func(outcome summary.Outcome) Claim {
		return Claim{Name: Name{Ref: summary.Ref{Landed: outcome == completed}}, Kind: summary.KindEnded, Outcome: outcome, Time: 100_000}
	}
	onTable, skipped := log(completed), log(unknown)
	onTable.Witness, skipped.EmptySkipped = summary.FromTable, true
	rollback := Claim{Kind: summary.KindRolledBack, Outcome: failed, By: "2"}
	pendingAt := func(at summary.Millis) Claim {
		return Claim{Kind: summary.KindOpen, Witness: summary.FromTable, Outcome: unknown, Time: at}
	}
	for name, test := range map[string]struct {
		claims []Claim
		want   Verdict
	}{
		"the table settles unknown":          {[]Claim{log(unknown), onTable}, Verdict{Outcome: completed}},
		"the table overrules failed":         {[]Claim{log(failed), onTable}, Verdict{Outcome: completed, Disputed: failed}},
		"a later listing overrules":          {[]Claim{log(completed), pendingAt(200_000)}, Verdict{Outcome: unknown, Disputed: completed}},
		"an earlier listing does not":        {[]Claim{log(completed), pendingAt(99_000)}, Verdict{Outcome: completed}},
		"a failure and its rollback are one": {[]Claim{log(failed), rollback, rollback}, Verdict{Outcome: failed, Failures: 1}},
		"an empty commit does not fail":      {[]Claim{skipped, rollback}, Verdict{Outcome: unknown}},
	} {
		rapid.Check(t, func(t *rapid.T) {
			got := Judge(rapid.Permutation(test.claims).Draw(t, "order"))
			got.By = 0
			assert.Equal(t, test.want, got, name)
		})
	}
}

func TestAFailureThatTwoInstantsCouldOwnJoinsNeither(t *testing.T) {
	failure := &summary.Summary{Time: 50_000, Failure: &summary.Failure{}}
	early, late := Pending{From: 1, Until: 60_000}, Pending{From: 55_000, Until: 60_000}
	assert.Equal(t, 1, OwnerOfFailure(failure, []Pending{late, early}))
	assert.Equal(t, -1, OwnerOfFailure(failure, []Pending{early, early}))
}
