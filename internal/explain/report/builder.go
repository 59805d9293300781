package report

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/advice"
	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Builder gathers summaries. What it builds does not depend on the order in which they came.
type Builder struct {
	// KeepStacks keeps the stack traces, which can outweigh all the rest.
	KeepStacks bool
	// DropEvidence lets go of the deciding lines, which are shown only for one instant.
	DropEvidence bool

	byInstant map[string][]packed
	packer    packer
	failures  []mention
	listings  []Listing
	reads     []Read
	layouts   map[layoutKey]Layout
	statuses  map[statusKey]*Status
	logs      logNews
}

type layoutKey struct{ table, tool string }

type statusKey struct {
	table    string
	metadata bool
}

// NewBuilder returns a Builder that has seen nothing.
func NewBuilder() *Builder {
	return &Builder{
		byInstant: map[string][]packed{},
		packer:    packer{},
		layouts:   map[layoutKey]Layout{},
		statuses:  map[statusKey]*Status{},
	}
}

// Add takes a summary whose origin is not known.
func (b *Builder) Add(s *summary.Summary) { b.AddFrom(s, Origin{}) }

// AddFrom takes a summary, and may keep and change it.
func (b *Builder) AddFrom(s *summary.Summary, origin Origin) {
	if !b.KeepStacks {
		dropStacks(s)
	}
	if b.DropEvidence {
		s.Evidence = nil
	}
	switch s.Kind {
	case summary.KindEnded, summary.KindRolledBack, summary.KindAfterCommit, summary.KindFiles, summary.KindNamed, summary.KindOpen:
		// In a log every instant ends, at the latest with the input.
		openInLog := s.Kind == summary.KindOpen && s.Witness == summary.FromLog
		if trim(s) && !openInLog {
			b.byInstant[s.Ref.Time] = append(b.byInstant[s.Ref.Time], b.packer.pack(s, origin))
		}
	case summary.KindFailure:
		b.failures = append(b.failures, mention{s, origin})
	case summary.KindRead:
		b.reads = append(b.reads, Read{
			Table: tableOf(s), QueryType: s.Read.QueryType, Inferred: s.Read.Inferred, Slices: s.Read.Slices, Time: s.Time,
		})
	case summary.KindLayout:
		key := layoutKey{s.Ref.Table, s.Layout.Tool}
		if known, found := b.layouts[key]; !found || s.Time >= known.time {
			b.layouts[key] = Layout{Table: tableOf(s), Layout: *s.Layout, time: s.Time}
		}
	case summary.KindStatus:
		b.addStatus(s)
	case summary.KindApplicationEnded:
		b.logs.add(s, origin)
		b.failures = append(b.failures, mention{s, origin})
	case summary.KindError, summary.KindBlind:
		b.logs.add(s, origin)
	case summary.KindListing:
		if count := s.Listing.DeltaCommits; count != nil {
			status := b.statusOf(s)
			status.DeltaCommits, status.OnTable = *count, true
		}
		b.listings = append(b.listings, Listing{Table: tableOf(s), Metadata: s.Ref.Metadata, Listing: *s.Listing, Time: s.Time})
	}
}

// dropStacks keeps of each stack trace the lines that name an exception, which tell its kind.
func dropStacks(s *summary.Summary) {
	drop := func(cause *summary.Cause) {
		if cause != nil {
			cause.Stack = advice.Headlines(cause.Stack)
		}
	}
	if s.Instant != nil {
		drop(s.Instant.Cause)
		for i := range s.Instant.Errors {
			drop(&s.Instant.Errors[i])
		}
	}
	if s.Failure != nil {
		drop(&s.Failure.Cause)
	}
	if s.After != nil {
		for _, step := range failedSteps(s.After) {
			drop(step.Cause)
		}
	}
}

// trim lets go of the detail that only a waterfall shows, and reports whether anything is left.
func trim(s *summary.Summary) bool {
	if s.Instant != nil {
		phases := lockWaits(s.Instant.Steps)
		for _, step := range s.Instant.Steps {
			if step.IsPhase() {
				phases = append(phases, summary.Step{Name: step.Name, Start: step.Start, End: step.End})
			}
		}
		s.Instant.Steps, s.Instant.Files = phases, nil
	}
	if s.Files != nil {
		s.Files.Slowest = nil
	}
	return s.After == nil || len(failedSteps(s.After)) > 0
}

func lockWaits(steps []summary.Step) (waits []summary.Step) {
	for _, step := range steps {
		if step.Name == summary.StepLockWait {
			waits = append(waits, step)
		}
		waits = append(waits, lockWaits(step.Steps)...)
	}
	return waits
}

func tableOf(s *summary.Summary) Table {
	if s.Ref.Table == "" {
		return Table{Name: s.TableName}
	}
	return Table{Path: s.Ref.Table, Name: cmp.Or(s.TableName, path.Base(s.Ref.Table))}
}

func (b *Builder) statusOf(s *summary.Summary) *Status {
	key := statusKey{instant.TableKey(s.Ref.Table), s.Ref.Metadata}
	status := b.statuses[key]
	if status == nil {
		status = &Status{Table: tableOf(s), Metadata: s.Ref.Metadata}
		b.statuses[key] = status
	}
	return status
}

func (b *Builder) addStatus(s *summary.Summary) {
	if s.Ref.Table == "" && !s.Status.Idle {
		return
	}
	status := b.statusOf(s)
	if s.Status.Idle && s.Time >= status.IdleUntil {
		status.Idle, status.Checkpoint, status.IdleSince, status.IdleUntil = true, s.Status.Checkpoint, s.Status.IdleSince, s.Time
	}
	if s.Status.Move != nil && !status.OnTable {
		status.DeltaCommits, _ = status.backlog.Merge(s.Status)
	}
	if merged := s.Status.Merged; len(merged) > 0 && s.Time >= status.mergedAt {
		status.Merged, status.mergedAt = merged[len(merged)-1], s.Time
	}
}

// Report merges what was added, and lets go of it as it does. It is called once.
func (b *Builder) Report() *Report {
	report := &Report{
		Instants: []*Instant{},
		Reads: sorted(b.reads, func(x, y Read) int {
			return cmp.Or(cmp.Compare(x.Time, y.Time), cmp.Compare(x.Path, y.Path), cmp.Compare(x.QueryType, y.QueryType))
		}),
		Layouts: sorted(slices.Collect(maps.Values(b.layouts)), func(x, y Layout) int {
			return cmp.Or(cmp.Compare(x.Path, y.Path), cmp.Compare(x.Tool, y.Tool))
		}),
		Statuses: sorted(slices.Collect(maps.Values(b.statuses)), func(x, y *Status) int {
			return cmp.Or(cmp.Compare(x.Path, y.Path), compareBools(x.Metadata, y.Metadata))
		}),
		Listings: b.listings,
		Findings: []Finding{},
		Problems: []string{},
	}
	var groups []*group
	namedByFailure := map[string]bool{}
	for _, m := range b.failures {
		namedByFailure[m.Ref.Time] = true
	}
	for _, time := range slices.Sorted(maps.Keys(b.byInstant)) {
		found := groupMentions(unpack(b.byInstant[time]))
		delete(b.byInstant, time)
		if groups = append(groups, found...); len(found) == 0 {
			report.FilesWithoutDriver++
		}
		for _, g := range found {
			if !namedByFailure[time] && !g.wasPending() {
				g.finish() // No failure can join it.
			}
		}
	}
	report.Failures = placeFailures(b.failures, groups)
	report.Instants = append(report.Instants, mergeGroups(groups)...)
	b.logs.fill(report)
	linkRecoveries(report.Instants)
	markFirstWrites(report.Instants)
	return report
}

// sorted returns a sorted copy that is not nil, so that JSON has [] for an empty list.
func sorted[T any](items []T, compare func(x, y T) int) []T {
	items = append([]T{}, items...)
	slices.SortStableFunc(items, compare)
	return items
}

func compareBools(x, y bool) int {
	switch {
	case x == y:
		return 0
	case y:
		return -1
	default:
		return 1
	}
}
