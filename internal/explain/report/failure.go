package report

import (
	"cmp"
	"encoding/hex"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// placeFailures gives each failure to the instant that it names, as when PySpark prints to stdout
// and logs to stderr, and returns the rest. The instants are in order of time.
func placeFailures(failures []*summary.Summary, instants []*Instant) []Failure {
	// One failure in two files of a process differs only by its source.
	type identity struct {
		ref    summary.Ref
		cause  summary.Cause
		serial int64
	}
	seen := map[identity]bool{}
	rest := []Failure{}
	for _, s := range sorted(failures, byTime) {
		id := identity{s.Ref, s.Failure.Cause, s.Serial}
		id.cause.Stack = ""
		if seen[id] {
			continue
		}
		seen[id] = true
		if instant := namedBy(s.Ref, instants); instant != nil {
			instant.addFailure(s.Failure)
			continue
		}
		trace := s.TraceID()
		failure := Failure{
			Table: tableOf(s), Instant: s.Ref.Time, Operation: s.Failure.Operation, BatchID: s.Failure.BatchID,
			AfterCommit: s.Failure.AfterCommit, Cause: causeOf(&s.Failure.Cause), TraceID: hex.EncodeToString(trace[:]),
			Links: s.Failure.Links, Step: s.Failure.Step, MayHaveLanded: s.Failure.MayHaveLanded,
		}
		if s.Time > 0 {
			failure.Time = s.Time.Time()
		}
		rest = append(rest, failure)
	}
	return rest
}

// namedBy returns the one data instant that a failure can mean, or nil.
func namedBy(ref summary.Ref, instants []*Instant) *Instant {
	first, _ := slices.BinarySearchFunc(instants, ref.Time, func(i *Instant, time string) int { return cmp.Compare(i.Time, time) })
	var named *Instant
	for _, instant := range instants[first:] {
		if instant.Time != ref.Time {
			break
		}
		otherTable := ref.Table != "" && instant.Path != "" && ref.Table != instant.Path
		if instant.Metadata || instant.Action == summary.Savepoint || otherTable {
			continue
		}
		if named != nil {
			return nil
		}
		named = instant
	}
	return named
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
	default:
		i.Outcome, i.Expected, i.Cause = summary.Failed, false, cmp.Or(i.Cause, cause)
	}
}
