package detail

import (
	"cmp"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Span is one bar of a waterfall.
type Span struct {
	Name string
	// Detail holds the attributes that tell this span from others of its name.
	Detail string
	Depth  int
	// Count is how many neighbours of one name and detail the bar stands for.
	Count      int
	Start, End summary.Millis
	// Failed is not set on a rollback's notice, whose error status is about its target.
	Failed bool
	// Outcome is set on the spans that give a verdict.
	Outcome summary.Outcome
	// OffScale is set on a rollback so much later that showing the wait would squeeze all else.
	OffScale bool

	isNotice   bool
	id, parent pcommon.SpanID
	about      summary.Ref
}

// details lists the attributes that a waterfall shows, each with the words before its value.
var details = []struct{ name, label string }{
	{attribute.Operation, ""},
	{attribute.IndexType, ""},
	{attribute.JobID, "#"},
	{attribute.JobCallSite, ""},
	{attribute.Service, ""},
	{attribute.SyncTool, ""},
	{attribute.Partition, ""},
	{attribute.FileHandle, ""},
	{attribute.ExecutorID, "on executor "},
	{attribute.MergedInstants, "instants merged: "},
	{attribute.RollbackTime, "by "},
	{attribute.BatchID, "batch "},
	{attribute.FilesCount, "files: "},
	{attribute.RecordsCount, "records: "},
}

// Spans holds the connector's spans. Its zero value is ready.
type Spans struct {
	seen      map[pcommon.SpanID]bool
	byParent  map[pcommon.SpanID][]*Span
	byInstant map[string][]*Span
	byTrace   map[pcommon.TraceID]*trace
}

type trace struct {
	instant  string
	spans    []*Span
	troubled bool
}

// Add keeps the spans of instants.
func (s *Spans) Add(traces ptrace.Traces) {
	if s.seen == nil {
		s.byTrace = map[pcommon.TraceID]*trace{}
		s.seen, s.byParent, s.byInstant = map[pcommon.SpanID]bool{}, map[pcommon.SpanID][]*Span{}, map[string][]*Span{}
	}
	for _, resource := range traces.ResourceSpans().All() {
		for _, scope := range resource.ScopeSpans().All() {
			for _, span := range scope.Spans().All() {
				s.add(span)
			}
		}
	}
}

func (s *Spans) add(from ptrace.Span) {
	if s.seen[from.SpanID()] {
		return // one process may log to several files
	}
	s.seen[from.SpanID()] = true
	attributes := from.Attributes()
	isNotice := text(attributes, attribute.RollbackTime) != ""
	span := &Span{
		Name: from.Name(), Detail: detailOf(attributes),
		Start: summary.MillisOf(from.StartTimestamp().AsTime()), End: summary.MillisOf(from.EndTimestamp().AsTime()),
		Failed: from.Status().Code() == ptrace.StatusCodeError && !isNotice, isNotice: isNotice,
		Outcome: summary.Outcome(text(attributes, attribute.InstantOutcome)),
		id:      from.SpanID(), parent: from.ParentSpanID(),
		about: summary.Ref{
			Table: text(attributes, attribute.TablePath), Metadata: text(attributes, attribute.TableMetadata) == "true",
			Time: text(attributes, attribute.InstantTime), Action: summary.Action(text(attributes, attribute.InstantAction)),
		},
	}
	s.note(from.TraceID(), span)
	if !span.parent.IsEmpty() {
		s.byParent[span.parent] = append(s.byParent[span.parent], span)
	}
	if span.about.Time != "" {
		s.byInstant[span.about.Time] = append(s.byInstant[span.about.Time], span)
	}
}

// note adds a span to its trace, and makes room for a new trace.
func (s *Spans) note(id pcommon.TraceID, span *Span) {
	if s.byTrace[id] == nil {
		for _, old := range surplus(s.byTrace, func(t *trace) (string, bool) { return t.instant, t.troubled }) {
			s.forget(old)
		}
		s.byTrace[id] = &trace{}
	}
	t := s.byTrace[id]
	t.instant, t.spans = cmp.Or(t.instant, span.about.Time), append(t.spans, span)
	t.troubled = t.troubled || span.Failed || cmp.Or(span.Outcome, summary.Completed) != summary.Completed
}

func (s *Spans) forget(id pcommon.TraceID) {
	for _, span := range s.byTrace[id].spans {
		delete(s.seen, span.id)
		delete(s.byParent, span.parent)
		at := span.about.Time
		if s.byInstant[at] = slices.DeleteFunc(s.byInstant[at], func(other *Span) bool { return other == span }); len(s.byInstant[at]) == 0 {
			delete(s.byInstant, at)
		}
	}
	delete(s.byTrace, id)
}

func detailOf(attributes pcommon.Map) string {
	var parts []string
	if closure := text(attributes, attribute.InstantClosure); closure != "" {
		parts = append(parts, "no verdict ("+strings.ReplaceAll(closure, "_", " ")+")")
	}
	for _, detail := range details {
		if value := text(attributes, detail.name); value != "" {
			parts = append(parts, detail.label+value)
		}
	}
	if attempt := text(attributes, attribute.InstantAttempt); attempt != "" && attempt != "1" {
		parts = append(parts, "attempt "+attempt)
	}
	return strings.Join(parts, ", ")
}

// Of returns an instant's waterfall: every attempt's span, each followed by its descendants.
func (s *Spans) Of(instant *report.Instant) []Span {
	var own []*Span
	for _, span := range s.byInstant[instant.Time] {
		if span.isAbout(instant) {
			own = append(own, span)
		}
	}
	// A span whose parent is in a log that was not read has to stand alone.
	below := map[pcommon.SpanID]bool{}
	for _, span := range own {
		s.walk(s.byParent[span.id], 1, below, func(*Span, int) {})
	}
	roots := slices.DeleteFunc(own, func(span *Span) bool { return below[span.id] })
	var rows []Span
	s.walk(roots, 0, map[pcommon.SpanID]bool{}, func(span *Span, depth int) {
		row := *span
		row.Depth, row.Count = depth, 1
		if last := len(rows) - 1; last >= 0 && row.repeats(&rows[last]) {
			rows[last].Count, rows[last].End = rows[last].Count+1, max(rows[last].End, row.End)
			return
		}
		rows = append(rows, row)
	})
	markLateRollbacks(rows)
	return rows
}

func markLateRollbacks(rows []Span) {
	const longestWait = 3 // times the length of the rest
	own := slices.DeleteFunc(slices.Clone(rows), func(span Span) bool { return span.isNotice })
	if len(own) == 0 {
		return
	}
	start, end := Extent(own)
	for i := range rows {
		if wait := rows[i].Start - end; wait > longestWait*(end-start) {
			rows[i].OffScale = true
			rows[i].Detail += ", " + phrase.Duration(int64(wait)) + " later"
		}
	}
}

// repeats reports whether a row adds nothing to the one before it. A lookup reads a log per file slice.
func (span *Span) repeats(before *Span) bool {
	return span.Name == summary.StepLogRead && before.Name == span.Name && before.parent == span.parent && before.Detail == span.Detail
}

func (span *Span) isAbout(instant *report.Instant) bool {
	about := span.about
	sameAction := about.Action.CompletesAs() == instant.Action.CompletesAs()
	if about.Action == "" {
		sameAction = instant.Action != summary.Savepoint
	}
	return about.Metadata == instant.Metadata && sameAction && cmp.Or(about.Table, instant.Path) == instant.Path
}

func (s *Spans) walk(spans []*Span, depth int, visited map[pcommon.SpanID]bool, visit func(*Span, int)) {
	slices.SortFunc(spans, func(x, y *Span) int {
		return cmp.Or(cmp.Compare(rank(x), rank(y)), cmp.Compare(x.Start, y.Start), cmp.Compare(x.End, y.End),
			cmp.Compare(x.Detail, y.Detail), slices.Compare(x.id[:], y.id[:]))
	})
	for _, span := range spans {
		if !visited[span.id] {
			visited[span.id] = true
			visit(span, depth)
			s.walk(s.byParent[span.id], depth+1, visited, visit)
		}
	}
}

// rank keeps the phases together and in order, ahead of the metadata commit that overlaps them.
func rank(span *Span) int {
	return -slices.Index([]string{summary.StepCommit, summary.StepWrite, summary.StepPrepare}, span.Name)
}

// Extent is the time that a waterfall covers. It needs at least one span.
func Extent(spans []Span) (start, end summary.Millis) {
	start = spans[0].Start
	for _, span := range spans {
		if !span.OffScale {
			start, end = min(start, span.Start), max(end, span.End)
		}
	}
	return start, end
}
