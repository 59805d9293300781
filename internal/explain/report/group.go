package report

import (
	"cmp"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// mention is a summary, and whose log it came from.
type mention struct {
	*summary.Summary
	origin Origin
}

// group holds the summaries that are about one instant of one table, in order of time.
type group struct {
	// ref has the action that the instant completes as.
	ref      summary.Ref
	mentions []mention
	// inferred is set when one of them is a failure that named no instant.
	inferred bool
	// merged replaces the mentions once no more can come.
	merged *Instant
}

// wasPending reports whether the table shows the instant as pending or rolled back.
func (g *group) wasPending() bool {
	return slices.ContainsFunc(g.mentions, func(m mention) bool { return m.Witness == summary.FromTable && m.Kind != summary.KindEnded })
}

func (g *group) finish() *Instant {
	if g.merged == nil {
		g.merged, g.mentions = g.merge(), nil
	}
	return g.merged
}

// groupMentions sorts out the summaries of one instant time, which two tables can share, and so do
// a commit, its savepoint and its metadata commit. A summary that lacks the table or the action
// joins the one group that it could belong to. With several, it is not guessed.
func groupMentions(mentions []mention) []*group {
	slices.SortStableFunc(mentions, func(x, y mention) int {
		return cmp.Or(cmp.Compare(vagueness(x), vagueness(y)), cmp.Compare(x.Witness, y.Witness), byTime(x, y))
	})
	var groups []*group
	var files []mention
	for _, m := range mentions {
		if m.Kind == summary.KindFiles {
			files = append(files, m)
			continue
		}
		ref := summary.Ref{Table: m.Ref.Table, Metadata: m.Ref.Metadata, Time: m.Ref.Time, Action: m.Ref.Action.CompletesAs()}
		owner := ownerOf(ref, groups)
		if owner == nil {
			owner = &group{ref: ref}
			groups = append(groups, owner)
		}
		owner.ref.Table, owner.ref.Action = cmp.Or(owner.ref.Table, ref.Table), cmp.Or(owner.ref.Action, ref.Action)
		owner.mentions = append(owner.mentions, m)
	}
	placeFiles(files, groups)
	for _, g := range groups {
		slices.SortStableFunc(g.mentions, byTime)
	}
	slices.SortFunc(groups, func(x, y *group) int {
		return cmp.Or(cmp.Compare(x.ref.Table, y.ref.Table), compareBools(x.ref.Metadata, y.ref.Metadata),
			compareBools(y.ref.Action.IsWrite(), x.ref.Action.IsWrite()), cmp.Compare(x.ref.Action, y.ref.Action))
	})
	return groups
}

func placeFiles(files []mention, groups []*group) {
	var writers []reconcile.Writer
	var groupOf []*group
	for _, g := range groups {
		for _, m := range g.mentions {
			if reconcile.WritesFiles(m.Summary) {
				writers = append(writers, reconcile.Writer{Name: reconcile.NameOf(m.Summary), Application: m.origin.Application, Start: m.Instant.Start})
				groupOf = append(groupOf, g)
			}
		}
	}
	for _, m := range files {
		executor := reconcile.Executor{Table: m.Ref.Table, Application: m.origin.Application}
		if i := executor.Owner(writers, m.Time); i >= 0 && !m.Ref.Metadata {
			groupOf[i].mentions = append(groupOf[i].mentions, m)
		}
	}
}

// vagueness puts the summaries that name most before those that are likely to join them.
func vagueness(m mention) (missing int) {
	if m.Ref.Table == "" {
		missing++
	}
	if m.Ref.Action == "" {
		missing++
	}
	return missing
}

func byTime(x, y mention) int {
	return cmp.Or(cmp.Compare(x.Time, y.Time), cmp.Compare(x.Source, y.Source), cmp.Compare(x.Serial, y.Serial))
}

func ownerOf(ref summary.Ref, groups []*group) *group {
	var candidates []*group
	for _, g := range groups {
		if instant.KeyOf(g.ref) == instant.KeyOf(ref) {
			return g
		}
		if instant.MayBeSame(g.ref, ref) {
			candidates = append(candidates, g)
		}
	}
	if len(candidates) != 1 {
		return nil
	}
	return candidates[0]
}
