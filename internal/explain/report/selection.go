package report

import (
	"maps"
	"slices"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Selection narrows a report. An empty field selects everything.
type Selection struct {
	// Table is a table's name, its path, or the end of its path.
	Table string
	// Instant is an instant time.
	Instant string
	// Since and Until keep what lasted into that time. Zero is no bound.
	Since, Until summary.Millis
}

// excludes is false for what has no time.
func (s Selection) excludes(start, end summary.Millis) bool {
	before, after := end > 0 && end < s.Since, end > 0 && s.Until > 0 && start > s.Until
	return before || after
}

// HasTable reports whether a table is selected. One that the log does not name might be.
func (s Selection) HasTable(table Table) bool {
	if s.Table == "" || table == (Table{}) || s.Table == table.Name {
		return true
	}
	end := strings.Trim(strings.TrimPrefix(s.Table, "file:"), "/")
	return strings.HasSuffix("/"+table.Path, "/"+end)
}

// HasInstant reports whether an instant time is selected.
func (s Selection) HasInstant(time string) bool { return s.Instant == "" || s.Instant == time }

// Has reports whether a summary may be about something that is selected.
func (s Selection) Has(about *summary.Summary) bool {
	child := about.Instant != nil && about.Instant.Parent != nil && s.HasInstant(about.Instant.Parent.Time)
	return s.HasTable(tableOf(about)) && (s.HasInstant(about.Ref.Time) || child)
}

// Narrow leaves only what is selected.
func (r *Report) Narrow(to Selection) {
	lacks := func(table Table, time string) bool { return !to.HasTable(table) || !to.HasInstant(time) }
	r.Instants = slices.DeleteFunc(r.Instants, func(i *Instant) bool {
		return lacks(i.Table, i.Time) || to.excludes(i.Start, max(i.Start, i.End)+summary.Millis(i.PendingMS))
	})
	r.Failures = slices.DeleteFunc(r.Failures, func(f Failure) bool {
		return lacks(f.Table, f.Instant) || to.excludes(summary.MillisOf(f.Time), summary.MillisOf(f.Time))
	})
	kept := map[string]bool{"": true}
	for _, i := range r.Instants {
		kept[i.Time] = true
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool { return lacks(f.Table, f.Instant) || !kept[f.Instant] })
	r.Errors = slices.DeleteFunc(r.Errors, func(e LoggedError) bool { return e.Count == 1 && to.excludes(e.Time, e.Time) })
	r.Reads = slices.DeleteFunc(r.Reads, func(read Read) bool { return lacks(read.Table, "") || to.excludes(read.Time, read.Time) })
	r.Listings = slices.DeleteFunc(r.Listings, func(l Listing) bool { return lacks(l.Table, "") })
	r.Applications = slices.DeleteFunc(r.Applications, func(end ApplicationEnd) bool {
		selected := func(path string) bool { return to.HasTable(Table{Path: path}) }
		wroteOtherTables := len(end.Tables) > 0 && !slices.ContainsFunc(end.Tables, selected)
		return to.Instant != "" || to.excludes(end.Time, end.Time) || wroteOtherTables
	})
	if to.Instant != "" {
		r.Errors = nil
	}
	r.Layouts = slices.DeleteFunc(r.Layouts, func(l Layout) bool { return lacks(l.Table, "") })
	r.Statuses = slices.DeleteFunc(r.Statuses, func(s *Status) bool { return lacks(s.Table, "") })
}

// Section is the part of a report that is about one table and its metadata table.
type Section struct {
	Table
	Instants []*Instant
	Failures []Failure
	Reads    []Read
	Layouts  []Layout
	Statuses []*Status
	Listings []Listing
}

// Sections splits the report by table, in order of path. What has no table comes first.
func (r *Report) Sections() []*Section {
	byPath := map[string]*Section{}
	share(byPath, r.Instants, func(s *Section) *[]*Instant { return &s.Instants })
	share(byPath, r.Failures, func(s *Section) *[]Failure { return &s.Failures })
	share(byPath, r.Reads, func(s *Section) *[]Read { return &s.Reads })
	share(byPath, r.Layouts, func(s *Section) *[]Layout { return &s.Layouts })
	share(byPath, r.Statuses, func(s *Section) *[]*Status { return &s.Statuses })
	share(byPath, r.Listings, func(s *Section) *[]Listing { return &s.Listings })
	return slices.SortedFunc(maps.Values(byPath), func(x, y *Section) int { return strings.Compare(x.Path, y.Path) })
}

func (t Table) table() Table { return t }

// share appends each item to a list in its table's section.
func share[T interface{ table() Table }](byPath map[string]*Section, items []T, listOf func(*Section) *[]T) {
	for _, item := range items {
		table := item.table()
		if table.Path == "" {
			table = Table{}
		}
		key := instant.TableKey(table.Path)
		if byPath[key] == nil {
			byPath[key] = &Section{Table: table}
		}
		list := listOf(byPath[key])
		*list = append(*list, item)
	}
}
