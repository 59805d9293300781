package report

import (
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Tally counts what became of the data tables' instants.
type Tally struct {
	// Failed includes the writes that failed without an instant, and the Recovered ones.
	Failed, Recovered int
	Unresolved        int
	// AfterCommit counts the failures that left their commit in place.
	AfterCommit int
	// Completed includes the Undone ones.
	Completed, Undone int
	Expected          int
	// Died counts the applications that died, and Errors the different errors that nothing owns.
	Died, Errors int
}

// Tally counts the report's verdicts.
func (r *Report) Tally() Tally {
	var tally Tally
	count := func(counter *int, holds bool) {
		if holds {
			*counter++
		}
	}
	for _, instant := range r.Instants {
		if instant.Metadata {
			continue
		}
		count(&tally.Failed, instant.Outcome == summary.Failed)
		count(&tally.Recovered, instant.RecoveredBy != "")
		count(&tally.Unresolved, instant.Unresolved())
		count(&tally.Completed, instant.Outcome == summary.Completed)
		count(&tally.Undone, instant.Undone)
		count(&tally.Expected, instant.Expected)
		tally.AfterCommit += len(instant.AfterCommit)
	}
	for _, failure := range r.Failures {
		count(&tally.AfterCommit, failure.AfterCommit)
		count(&tally.Unresolved, failure.MayHaveLanded)
		count(&tally.Failed, !failure.AfterCommit && !failure.MayHaveLanded)
	}
	tally.Died, tally.Errors = len(r.Applications), len(r.Errors)
	return tally
}

// WriteInTrouble reports whether a write failed or has no known end, or an application died other
// than of a step after a commit.
func (r *Report) WriteInTrouble() bool {
	return slices.ContainsFunc(r.Instants, func(i *Instant) bool { return i.IsJobsWork() && i.Troubled() }) ||
		slices.ContainsFunc(r.Failures, func(f Failure) bool { return !f.AfterCommit }) ||
		slices.ContainsFunc(r.Applications, func(end ApplicationEnd) bool { return !end.AfterCommit })
}
