package page

import (
	"cmp"
	"html/template"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/detail"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// view is what the page shows. The template writes all but Data, so that the verdict can be read
// where scripts do not run, as in a ticket's preview.
type view struct {
	Verdict []phrase.Remark
	Period  string
	Records string
	// Kinds counts writes apart from the other instants.
	Kinds string
	// Logs tells of applications that died, and of errors that no instant owns.
	Logs []remark
	// LeftOut counts the instants that the page has no room for.
	LeftOut  int
	Report   *report.Report
	Troubled []*entry
	Findings []report.Finding
	// MoreTroubled and MoreFindings count what the two lists leave out.
	MoreTroubled, MoreFindings int
	Data                       data
}

// data is what the page's script draws. It sets all of it as text, never as markup.
type data struct {
	Tables  []table  `json:"tables"`
	Entries []*entry `json:"entries"`
	// OffsetMS is how far the zone is ahead of UTC.
	OffsetMS int64 `json:"offset"`
}

type table struct {
	Name  string   `json:"name"`
	Path  string   `json:"path"`
	Facts []string `json:"facts,omitempty"`
}

// entry is an instant, or a failure without one.
type entry struct {
	// ID is the entry's place in Entries. Address names it in a way that more logs do not change.
	ID        int            `json:"id"`
	Address   string         `json:"address"`
	Table     int            `json:"table"`
	TableName string         `json:"-"`
	Metadata  bool           `json:"metadata,omitempty"`
	Instant   string         `json:"instant"`
	Action    string         `json:"action"`
	Operation string         `json:"operation,omitempty"`
	Outcome   string         `json:"outcome"`
	Tone      phrase.Tone    `json:"tone"`
	Service   bool           `json:"service,omitempty"`
	Troubled  bool           `json:"troubled,omitempty"`
	Start     summary.Millis `json:"start"`
	End       summary.Millis `json:"end"`
	Took      string         `json:"took,omitempty"`
	Trace     string         `json:"trace"`
	Remarks   []remark       `json:"remarks,omitempty"`
	Spans     []span         `json:"spans,omitempty"`
	Lines     []line         `json:"lines,omitempty"`
}

type remark struct {
	Tone  phrase.Tone `json:"tone"`
	Text  string      `json:"text"`
	Cause string      `json:"cause,omitempty"`
	Stack string      `json:"stack,omitempty"`
	Brief string      `json:"-"`
}

type span struct {
	Name   string         `json:"name"`
	Detail string         `json:"detail,omitempty"`
	Depth  int            `json:"depth"`
	Start  summary.Millis `json:"start"`
	End    summary.Millis `json:"end"`
	Took   string         `json:"took"`
	Kind   string         `json:"kind"`
}

type line struct {
	Tone   phrase.Tone `json:"tone"`
	Header string      `json:"header,omitempty"`
	Text   string      `json:"text"`
}

// mostTroubled is how many failures the top of the page lists, latest last.
const mostTroubled = 6

const mostErrors = 20

func newView(result *explain.Result, zone *time.Location) *view {
	r := result.Report
	nameOf := phrase.TableNames(r)
	v := &view{Verdict: phrase.Verdict(r.Tally()), Records: phrase.Records(r), Report: r, Data: data{Entries: []*entry{}}}
	tooOld := pastTheLimit(r.Instants)
	v.Kinds, v.LeftOut, v.Logs = kinds(r.Instants), len(tooOld), logRemarks(r, zone)
	for _, section := range r.Sections() {
		add := func(e *entry) {
			e.Table, e.TableName = len(v.Data.Tables), nameOf(section.Table)
			v.Data.Entries = append(v.Data.Entries, e)
		}
		for _, instant := range section.Instants {
			if !tooOld[instant] {
				add(instantEntry(instant, result, zone))
			}
		}
		for i := range section.Failures {
			add(failureEntry(&section.Failures[i], zone))
		}
		shown := table{Name: phrase.Visible(nameOf(section.Table)), Path: phrase.Visible(section.Path)}
		for _, fact := range phrase.Facts(section) {
			shown.Facts = append(shown.Facts, phrase.Visible(fact))
		}
		v.Data.Tables = append(v.Data.Tables, shown)
	}
	slices.SortStableFunc(v.Data.Entries, func(x, y *entry) int { return cmp.Compare(x.Start, y.Start) })
	for id, e := range v.Data.Entries {
		if e.ID = id; e.Troubled && !e.Metadata {
			v.Troubled = append(v.Troubled, e)
		}
	}
	v.MoreTroubled = max(0, len(v.Troubled)-mostTroubled)
	v.Troubled = v.Troubled[v.MoreTroubled:]
	v.Findings, v.MoreFindings = phrase.FewAlike(r.Findings)
	v.setPeriod(zone)
	return v
}

func isTroubled(i *report.Instant) bool { return i.Troubled() || len(i.AfterCommit) > 0 }

// pastTheLimit picks the instants that are older than those whose detail was kept.
func pastTheLimit(instants []*report.Instant) map[*report.Instant]bool {
	type class struct{ troubled, metadata bool }
	shown, past := map[class]int{}, map[*report.Instant]bool{}
	for _, i := range slices.SortedStableFunc(slices.Values(instants), func(x, y *report.Instant) int { return cmp.Compare(y.Time, x.Time) }) {
		of := class{isTroubled(i), i.Metadata}
		if shown[of]++; shown[of] > detail.MostInstants {
			past[i] = true
		}
	}
	return past
}

func kinds(instants []*report.Instant) string {
	counts := map[string]int{}
	for _, i := range instants {
		switch {
		case i.Metadata:
		case i.Action == summary.RollbackOf:
			counts["rollback"]++
		case i.Action == "" || i.Action.IsWrite():
			counts["write"]++
		default:
			counts["table service"]++
		}
	}
	var parts []string
	for _, kind := range []string{"write", "rollback", "table service"} {
		if counts[kind] > 0 {
			parts = append(parts, phrase.Count(counts[kind], kind))
		}
	}
	return strings.Join(parts, ", ")
}

func logRemarks(r *report.Report, zone *time.Location) []remark {
	var all []phrase.Remark
	for i := range r.Applications {
		all = append(all, phrase.Death(&r.Applications[i], zone)...)
	}
	return remarks(append(all, phrase.OtherErrors(r.Errors, mostErrors)...))
}

func (v *view) setPeriod(zone *time.Location) {
	first := slices.IndexFunc(v.Data.Entries, func(e *entry) bool { return e.Start > 0 })
	if first < 0 {
		return
	}
	start := v.Data.Entries[first].Start.Time().In(zone)
	end := slices.MaxFunc(v.Data.Entries, func(x, y *entry) int { return cmp.Compare(x.End, y.End) }).End.Time().In(zone)
	_, offset := start.Zone()
	v.Data.OffsetMS = int64(offset) * 1000
	v.Period = start.Format(time.DateTime) + " to " + strings.TrimPrefix(end.Format(time.DateTime+" MST"), start.Format(time.DateOnly+" "))
}

func instantEntry(i *report.Instant, result *explain.Result, zone *time.Location) *entry {
	outcome, tone := phrase.Outcome(i)
	e := &entry{
		Metadata: i.Metadata, Instant: phrase.Visible(i.Time), Action: phrase.Action(i), Operation: phrase.Visible(i.Operation),
		Outcome: strings.ToLower(outcome), Tone: tone, Service: i.Action != "" && !i.Action.IsWrite(),
		Troubled: isTroubled(i), Start: i.Start, End: i.End, Trace: i.TraceID,
		Remarks: remarks(phrase.Remarks(i)),
	}
	address := url.Values{"table": {i.Path}, "instant": {i.Time}, "action": {string(i.Action)}}
	if i.Metadata {
		address.Set("metadata", "true")
	}
	e.Address = address.Encode()
	if i.Undone {
		e.Outcome = "undone"
	}
	if tone == phrase.Good && (i.Undone || e.Troubled) {
		e.Tone = phrase.Caution
	}
	if i.DurationMS > 0 {
		e.Took = phrase.Duration(i.DurationMS)
	}
	if files := phrase.Files(i); files != "" {
		e.Remarks = append(e.Remarks, remark{Tone: phrase.Quiet, Text: phrase.Visible(files)})
	}
	for _, s := range result.Spans.Of(i) {
		kind := "step"
		switch {
		case s.OffScale:
			kind = "later"
		case s.Failed, s.Depth == 0 && s.Outcome == summary.Unknown && i.Outcome == summary.Failed:
			kind = string(summary.Failed)
		case s.Outcome != "":
			kind = string(s.Outcome)
		case (&summary.Step{Name: s.Name}).IsPhase():
			kind = "phase"
		}
		if s.Count > 1 {
			s.Name += " ×" + phrase.Number(s.Count)
		}
		e.Spans = append(e.Spans, span{
			Name: phrase.Visible(s.Name), Detail: phrase.Visible(s.Detail), Depth: s.Depth, Start: s.Start, End: s.End,
			Took: phrase.Duration(int64(s.End - s.Start)), Kind: kind,
		})
	}
	if i.Metadata && i.Parent == i.Time {
		return e // its lines are with its data commit's
	}
	for _, l := range result.Lines.Of(i) {
		if l.LeftOut > 0 {
			e.Lines = append(e.Lines, line{Tone: phrase.Quiet, Text: "… " + phrase.Count(l.LeftOut, "line") + " left out"})
		}
		e.Lines = append(e.Lines, line{Tone: l.Tone(), Header: phrase.Visible(l.Header(zone)), Text: phrase.Visible(l.Text)})
	}
	return e
}

func failureEntry(f *report.Failure, zone *time.Location) *entry {
	e := &entry{
		Instant: cmp.Or(phrase.Visible(f.Instant), "(no instant)"), Action: "write", Operation: phrase.Visible(f.Operation),
		Outcome: string(summary.Failed), Tone: phrase.Bad, Troubled: true, Trace: f.TraceID,
		Remarks: remarks(phrase.FailureRemarks(f, zone)),
	}
	e.Address = url.Values{"trace": {f.TraceID}}.Encode()
	if !f.Time.IsZero() {
		e.Start, e.End = summary.MillisOf(f.Time), summary.MillisOf(f.Time)
	}
	if f.AfterCommit {
		e.Action, e.Outcome, e.Tone = summary.StepAfterCommit, "error", phrase.Caution
	}
	return e
}

func remarks(all []phrase.Remark) []remark {
	var shown []remark
	for _, r := range all {
		one := remark{Tone: r.Tone, Text: phrase.Visible(r.Text)}
		if r.Cause != nil {
			one.Cause, one.Stack = phrase.Visible(r.Cause.String()), phrase.Visible(r.Cause.Stack)
			one.Brief = phrase.Visible(r.Cause.Brief())
		}
		shown = append(shown, one)
	}
	return shown
}

// Link leads to the entry. Address is encoded already, so the template must not do it again.
func (e *entry) Link() template.URL { return template.URL("#" + e.Address) }

// Why is the remark that best says why the entry is in trouble.
func (e *entry) Why() remark {
	return e.Remarks[max(0, slices.IndexFunc(e.Remarks, func(r remark) bool { return r.Tone == phrase.Bad || r.Tone == phrase.Caution }))]
}
