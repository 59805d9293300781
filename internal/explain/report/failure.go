package report

import (
	"cmp"
	"encoding/hex"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// placeFailures gives each failure to the instant that it names, as when PySpark prints to stdout
// and logs to stderr, and returns the rest. The groups are in order of time.
func placeFailures(failures []mention, groups []*group) []Failure {
	seen := map[string]bool{}
	rest := []Failure{}
	onTables := slices.DeleteFunc(slices.Clone(groups), func(g *group) bool { return !g.wasPending() })
	for _, m := range sorted(failures, byTime) {
		incident := reconcile.Incident(m.Summary)
		if seen[incident] {
			continue
		}
		seen[incident] = true
		died := m.Application != nil
		if died {
			// A death is listed on its own, and may also explain an instant that it left pending.
			m.Summary = &summary.Summary{
				Kind: summary.KindFailure, Source: m.Source, Time: m.Time, Failure: &summary.Failure{Cause: m.Application.Cause, AfterCommit: m.Application.AfterCommit},
			}
		}
		if owner := namedBy(m.Ref, groups); owner != nil {
			owner.mentions = append(owner.mentions, m)
			continue
		}
		if owner := pendingAt(m, onTables); owner != nil {
			joined := *m.Summary
			joined.Ref, joined.Failure = owner.ref, new(*m.Failure)
			// An instant that is still pending may be a healthy writer's.
			joined.Failure.MayHaveLanded = !slices.ContainsFunc(owner.mentions, func(m mention) bool { return m.Rollback != nil })
			owner.mentions, owner.inferred = append(owner.mentions, mention{&joined, m.origin}), true
			continue
		}
		if died {
			continue
		}
		trace := m.TraceID()
		failure := Failure{
			Table: tableOf(m.Summary), Instant: m.Ref.Time, Operation: m.Failure.Operation, BatchID: m.Failure.BatchID,
			AfterCommit: m.Failure.AfterCommit, Cause: causeOf(&m.Failure.Cause), TraceID: hex.EncodeToString(trace[:]),
			Links: m.Failure.Links, Step: m.Failure.Step, MayHaveLanded: m.Failure.MayHaveLanded, Origin: m.origin,
		}
		if m.Time > 0 {
			failure.Time = m.Time.Time()
		}
		rest = append(rest, failure)
	}
	return rest
}

// namedBy returns the one data instant that a failure can mean, or nil.
func namedBy(ref summary.Ref, groups []*group) *group {
	byTime := func(g *group, time string) int { return cmp.Compare(g.ref.Time, time) }
	first, _ := slices.BinarySearchFunc(groups, ref.Time, byTime)
	end := first
	for end < len(groups) && groups[end].ref.Time == ref.Time {
		end++
	}
	return ownerOf(ref, groups[first:end])
}

func (i *Instant) addFailure(failure *summary.Failure) {
	cause := causeOf(&failure.Cause)
	i.Links = appendNew(i.Links, failure.Links)
	switch {
	case i.Outcome == summary.Completed && i.Action.IsService() && !failure.AfterCommit:
		i.Cause = cmp.Or(i.Cause, cause) // an earlier attempt's
	case i.Outcome == summary.Completed || failure.AfterCommit:
		if len(i.AfterCommit) == 0 {
			i.AfterCommit = []AfterFailure{{Step: summary.StepAfterCommit, Cause: cause}}
		}
	case failure.MayHaveLanded && i.Outcome == summary.Unknown && !i.Inferred:
		i.Closure = summary.CommitInterrupted
		fallthrough
	default:
		i.Expected, i.Cause = false, cmp.Or(i.Cause, cause)
	}
}
