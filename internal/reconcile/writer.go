package reconcile

import (
	"cmp"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Writer is an attempt that executors' files may belong to.
type Writer struct {
	Name
	Application string         `json:"application,omitempty"`
	Start       summary.Millis `json:"start"`
}

// WritesFiles tells the attempts that executors report on from the metadata commit, the savepoint
// or the plan that shares their instant time.
func WritesFiles(s *summary.Summary) bool {
	action := s.Ref.Action
	if s.Instant == nil || s.Witness != summary.FromLog || s.Ref.Metadata {
		return false
	}
	serviceRuns := action.IsService() && !s.Instant.Waiting
	return action == "" || action.IsWrite() || serviceRuns
}

// Executor is what an executor's log says about the owner of its files.
type Executor struct {
	Table       string `json:"table,omitempty"`
	Application string `json:"application,omitempty"`
}

// Owner returns the place of the writer that owns the files reported at a time. It is -1 while no
// table, or more than one, could own them.
func (e Executor) Owner(writers []Writer, at summary.Millis) int {
	candidates := slices.DeleteFunc(slices.Clone(writers), func(w Writer) bool { return !e.allows(w) })
	candidates = prefer(candidates, func(w Writer) bool { return e.Application != "" && w.Application == e.Application })
	candidates = prefer(candidates, func(w Writer) bool { return w.Ref.Table != "" })
	table := func(w Writer) string { return cmp.Or(instant.TableKey(w.Ref.Table), w.Source) }
	if len(candidates) == 0 || slices.ContainsFunc(candidates, func(w Writer) bool { return table(w) != table(candidates[0]) }) {
		return -1
	}
	candidates = prefer(candidates, func(w Writer) bool { return w.Start <= at })
	return slices.Index(writers, slices.MaxFunc(candidates, func(a, b Writer) int { return cmp.Compare(a.Start, b.Start) }))
}

// allows reports whether nothing that both sides know speaks against the match.
func (e Executor) allows(w Writer) bool {
	if e.Table != "" && w.Ref.Table != "" {
		return instant.SameTable(e.Table, w.Ref.Table)
	}
	return e.Application == "" || w.Application == "" || e.Application == w.Application
}

// prefer narrows a list to the writers that pass, unless none does.
func prefer(writers []Writer, pass func(Writer) bool) []Writer {
	if !slices.ContainsFunc(writers, pass) {
		return writers
	}
	return slices.DeleteFunc(writers, func(w Writer) bool { return !pass(w) })
}
