package phrase

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
)

// TableNames returns what to call each of a report's tables: its name, or its path if two share the name.
func TableNames(r *report.Report) func(report.Table) string {
	uses := map[string]int{}
	for _, section := range r.Sections() {
		uses[section.Name]++
	}
	return func(table report.Table) string {
		if uses[table.Name] > 1 {
			return cmp.Or(table.Path, table.Name)
		}
		return cmp.Or(table.Name, "unnamed table")
	}
}

// Verdict is the report in one line, worst first. It is empty when there is nothing to count.
func Verdict(tally report.Tally) []Remark {
	var parts []Remark
	say := func(tone Tone, count int, text string) {
		if count > 0 {
			parts = append(parts, Remark{Tone: tone, Text: Number(count) + " " + text})
		}
	}
	among := func(count int, text string) string {
		if count == 0 {
			return ""
		}
		return fmt.Sprintf(" (%s %s)", Number(count), text)
	}
	say(Bad, tally.Failed, "failed"+among(tally.Recovered, "recovered"))
	if tally.Died > 0 {
		parts = append(parts, Remark{Tone: Bad, Text: Count(tally.Died, "application") + " died"})
	}
	say(Caution, tally.Unresolved, "with no known end")
	if tally.AfterCommit > 0 {
		parts = append(parts, Remark{Tone: Caution, Text: Count(tally.AfterCommit, "error") + " after a commit"})
	}
	say(Good, tally.Completed, "completed"+among(tally.Undone, "later undone"))
	say(Quiet, tally.Expected, "open by design")
	if tally.Errors > 0 {
		parts = append(parts, Remark{Tone: Quiet, Text: Count(tally.Errors, "other error")})
	}
	return parts
}

// FewAlike keeps the first few findings of each kind and table, and counts the rest.
func FewAlike(findings []report.Finding) (shown []report.Finding, hidden int) {
	type topic struct{ kind, table string }
	counts := map[topic]int{}
	for _, finding := range findings {
		about := topic{finding.Kind, finding.Path}
		if counts[about]++; counts[about] <= mostListed {
			shown = append(shown, finding)
		}
	}
	return shown, len(findings) - len(shown)
}

// Facts are the lines about a table that belong to no instant.
func Facts(section *report.Section) []string {
	var facts []string
	if len(section.Reads) > 0 {
		facts = append(facts, reads(section.Reads))
	}
	for _, status := range section.Statuses {
		if status.DeltaCommits > 0 && !status.Metadata {
			facts = append(facts, "Not yet compacted: "+Count(status.DeltaCommits, "deltacommit")+map[bool]string{false: " in these logs.", true: " on the timeline."}[status.OnTable])
		}
		if status.Idle {
			facts = append(facts, idle(status))
		}
	}
	for i := range section.Layouts {
		facts = append(facts, layout(&section.Layouts[i]))
	}
	return facts
}

func idle(status *report.Status) string {
	text := "The writer looked for new data and found none."
	if stood := status.IdleUntil - status.IdleSince; stood > 0 && status.IdleSince > 0 && status.Checkpoint != "" {
		text += " Its checkpoint has not moved for " + Duration(int64(stood)) + ": " + Shorten(status.Checkpoint, 200)
	}
	return text
}

func reads(all []report.Read) string {
	counts := map[string]int{}
	total, candidates := 0, 0
	for _, read := range all {
		kind := strings.ReplaceAll(read.QueryType, "_", " ")
		if read.Inferred {
			kind += " (inferred)"
		}
		counts[kind]++
		if read.Slices != nil {
			total, candidates = total+read.Slices.Total, candidates+read.Slices.Candidates
		}
	}
	var parts []string
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, Number(counts[kind])+" "+kind)
	}
	text := "Reads: " + strings.Join(parts, ", ") + "."
	if candidates < total {
		text += fmt.Sprintf(" Data skipping left out %s of %s.", Number(total-candidates), Count(total, "file slice"))
	}
	return text
}

func layout(l *report.Layout) string {
	var parts []string
	if l.Bytes != nil {
		parts = append(parts, Bytes(float64(*l.Bytes)))
	}
	if l.Files != nil {
		parts = append(parts, Count(*l.Files, "base file"))
	}
	if l.Partitions != nil {
		parts = append(parts, Count(*l.Partitions, "partition"))
	}
	if median, found := l.FileSize["p50"]; found {
		parts = append(parts, "median file "+Bytes(median))
	}
	for _, detector := range l.Detectors {
		parts = append(parts, detector.Name+" "+detector.Status)
	}
	return fmt.Sprintf("Layout (%s): %s.", l.Tool, strings.Join(parts, ", "))
}

// Records says how much was read, and what did not fit.
func Records(r *report.Report) string {
	text := fmt.Sprintf("Read %s, and kept %s.", Count(r.Records.Read, "record"), Number(r.Records.Kept))
	if len(r.Limits) > 0 {
		text += " Some detail was left out at these limits: " + List(Ranked(r.Limits)) + "."
	}
	return text
}
