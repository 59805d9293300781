package reconcile

import (
	"math"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Pending is the time during which a table had an instant that did not land.
type Pending struct {
	Ref         summary.Ref
	From, Until summary.Millis
	// RolledBack is set if it is known to have ended so. One that is still pending may yet land.
	RolledBack bool
}

// PendingOf reads the summaries of one instant. It reports false unless the table shows the instant
// as pending or rolled back, and no log has followed it to a verdict.
func PendingOf(summaries []*summary.Summary) (p Pending, found bool) {
	p.Until = math.MaxInt64
	for _, s := range summaries {
		switch {
		case s.Ref.Metadata, s.Ref.Landed && !s.Ref.Action.IsService(), s.Kind == summary.KindEnded && s.Instant.Cause != nil:
			return p, false
		case s.Witness != summary.FromTable:
		case s.Kind == summary.KindOpen && !s.Instant.Waiting:
			p.Ref, p.From, found = s.Ref, s.Instant.Start, true
		case s.Kind == summary.KindRolledBack && s.Rollback.By.Action == summary.RollbackOf:
			// Both times are on the table's clock.
			since := instant.Date(s.Rollback.By.Time, time.UTC) - instant.Date(s.Ref.Time, time.UTC)
			p.Ref, p.From, p.Until, p.RolledBack, found = s.Ref, s.Rollback.Start-since, s.Rollback.Start, true, true
		}
	}
	return p, found
}

// OwnerOfFailure returns the place of the one instant that was pending when a failure that names none
// came. It is -1 if there is none, or if two could own it.
func OwnerOfFailure(failure *summary.Summary, candidates []Pending) int {
	const wholeSecond = 999
	owner := -1
	for i, p := range candidates {
		otherTable := !failure.TableInferred && !instant.MayBeSameTable(failure.Ref.Table, p.Ref.Table)
		if otherTable || failure.Time+wholeSecond < p.From || failure.Time > p.Until {
			continue
		}
		if owner >= 0 {
			return -1
		}
		owner = i
	}
	if failure.Ref.Time != "" || failure.Failure.AfterCommit {
		return -1
	}
	return owner
}
