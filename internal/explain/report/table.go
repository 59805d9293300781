package report

import (
	"cmp"
	"path"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Adopt gives a table's summaries the path by which the logs know it. A table at another path is a
// copy if it has their table's name and one of its instants. It is called after the logs are added.
func (b *Builder) Adopt(table []summary.Summary) {
	if len(table) == 0 {
		return
	}
	own, logged := table[0].Ref.Table, b.loggedPathOf(table)
	if logged == "" {
		return
	}
	var newest summary.Millis
	for _, s := range table {
		if s.Listing != nil {
			newest = max(newest, s.Listing.Newest)
		}
	}
	for i := range table {
		s := &table[i]
		s.Ref.Table = logged
		if s.Rollback != nil {
			s.Rollback.By.Table = logged
		}
		for n := range cmp.Or(s.Instant, new(summary.Instant)).Links {
			s.Instant.Links[n].To.Table = logged
		}
		// A copy is known to be as recent as its newest file, and no more.
		isPresentState := s.Kind == summary.KindOpen || s.Kind == summary.KindListing
		if !instant.SameTable(own, logged) && isPresentState {
			s.Time = newest
		}
	}
}

func (b *Builder) loggedPathOf(table []summary.Summary) string {
	own := table[0]
	var sharing []string
	for _, s := range table {
		for _, m := range unpack(b.byInstant[s.Ref.Time]) {
			logged := m.Ref.Table
			named := own.Ref.Table == "" || slices.Contains([]string{own.TableName, path.Base(own.Ref.Table)}, path.Base(logged))
			switch {
			case m.Witness != summary.FromLog || logged == "":
			case instant.SameTable(logged, own.Ref.Table):
				return logged
			case named && !instant.IsPlaceholder(s.Ref.Time) && !slices.Contains(sharing, logged):
				sharing = append(sharing, logged)
			}
		}
	}
	if len(sharing) != 1 {
		return ""
	}
	return sharing[0]
}

// addTableFacts takes what the table's timeline says of the instant.
func (i *Instant) addTableFacts(m mention) {
	in := m.Instant
	i.OnTable = true
	if !i.InLog {
		i.Start, i.End, i.State = in.Start, in.End, in.State
	}
	if m.Kind == summary.KindOpen {
		serviceUndone := i.Action.IsService() && i.RolledBackBy != ""
		if i.Outcome != summary.Completed || serviceUndone {
			i.Pending, i.Abandoned, i.State = true, in.Table.Abandoned, in.State
			i.Expected = i.Outcome == summary.Unknown && (in.Waiting || i.Expected)
		}
		if i.Pending && in.Start > 0 {
			i.PendingMS = max(0, int64(m.Time-in.Start))
		}
		return
	}
	i.DurationMS = cmp.Or(i.DurationMS, in.Elapsed)
	i.Operation, i.Checkpoint = cmp.Or(in.Operation, i.Operation), cmp.Or(in.Checkpoint, i.Checkpoint)
	if len(in.RollsBack) > 0 {
		i.RollsBack = in.RollsBack
	}
	for name, value := range in.Numbers {
		if i.Numbers == nil {
			i.Numbers = summary.Numbers{}
		}
		i.Numbers[name] = value
	}
	if facts := in.Table; facts != nil {
		i.Volume, i.Partitions, i.PartitionCount = facts.Volume, facts.Partitions, facts.PartitionCount
		i.Files, i.NoFiles, i.FilesByPartition = in.FilesWritten, in.NoFiles, in.FilesByPartition
	}
}

// pendingAt returns the one instant that its table had pending when a failure without an instant came.
func pendingAt(failure mention, groups []*group) *group {
	var candidates []reconcile.Pending
	var groupOf []*group
	for _, g := range groups {
		claims := make([]*summary.Summary, len(g.mentions))
		for i, m := range g.mentions {
			claims[i] = m.Summary
		}
		if pending, was := reconcile.PendingOf(claims); was {
			candidates, groupOf = append(candidates, pending), append(groupOf, g)
		}
	}
	if i := reconcile.OwnerOfFailure(failure.Summary, candidates); i >= 0 {
		return groupOf[i]
	}
	return nil
}
