package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// A table of more than longTable rows keeps only a few rows at each end of an uneventful stretch.
const (
	longTable  = 60
	stretchEnd = 3
)

// rowsOf lists a table's instants and failures in order of time.
func (s *screen) rowsOf(section *report.Section, all bool) []row {
	instants := section.Instants
	if !all {
		instants = withoutRoutineMetadata(instants)
	}
	var rows []row
	failures := section.Failures
	for _, instant := range instants {
		for ; len(failures) > 0 && failures[0].Time.Before(instant.Start.Time()); failures = failures[1:] {
			rows = append(rows, s.failureRow(&failures[0]))
		}
		rows = append(rows, instantRow(instant))
	}
	for i := range failures {
		rows = append(rows, s.failureRow(&failures[i]))
	}
	if all || len(rows) <= longTable {
		return rows
	}
	return foldStretches(rows)
}

// withoutRoutineMetadata keeps a metadata instant only if it is in trouble while no data instant of
// that time is, since then nothing else would show it.
func withoutRoutineMetadata(instants []*report.Instant) []*report.Instant {
	troubled := map[string]bool{}
	for _, i := range instants {
		troubled[i.Time] = troubled[i.Time] || !i.Metadata && i.Troubled()
	}
	return slices.DeleteFunc(slices.Clone(instants), func(i *report.Instant) bool {
		return i.Metadata && (!i.Troubled() || troubled[i.Time] || troubled[i.Parent])
	})
}

func foldStretches(rows []row) []row {
	var folded []row
	for len(rows) > 0 {
		length := slices.IndexFunc(rows, func(r row) bool { return len(r.remarks) > 0 || r.cells[outcomeColumn].tone != phrase.Good })
		if length < 0 {
			length = len(rows)
		}
		if hidden := length - 2*stretchEnd; hidden > 1 {
			note := phrase.Remark{Tone: phrase.Quiet, Text: fmt.Sprintf("… %s more completed (--all lists them)", phrase.Number(hidden))}
			folded = append(append(folded, rows[:stretchEnd]...), row{remarks: []phrase.Remark{note}})
			rows, length = rows[length-stretchEnd:], stretchEnd
		}
		length = min(length+1, len(rows))
		folded, rows = append(folded, rows[:length]...), rows[length:]
	}
	return folded
}

// The places of the cells, in the order of columns.
const (
	instantColumn = iota
	actionColumn
	operationColumn
	outcomeColumn
	tookColumn
	firstPhaseColumn
	filesColumn = firstPhaseColumn + 3
	rowsColumn  = filesColumn + 1
	bytesColumn = filesColumn + 2
)

var phases = []string{summary.StepPrepare, summary.StepWrite, summary.StepCommit}

func instantRow(i *report.Instant) row {
	cells := make([]cell, len(columns))
	outcome, tone := phrase.Outcome(i)
	cells[instantColumn].text, cells[actionColumn].text, cells[operationColumn].text = i.Time, phrase.Action(i), i.Operation
	cells[outcomeColumn] = cell{tone, outcome}
	if i.DurationMS > 0 {
		cells[tookColumn].text = phrase.Duration(i.DurationMS)
	}
	for _, phase := range i.Phases {
		cells[firstPhaseColumn+slices.Index(phases, phase.Name)] = cell{phrase.Quiet, phrase.Duration(phase.DurationMS)}
	}
	if i.Files > 0 || i.NoFiles {
		cells[filesColumn].text = phrase.Number(i.Files)
	}
	if i.Volume != nil {
		cells[rowsColumn].text, cells[bytesColumn].text = phrase.Number(i.Volume.Changed()), phrase.Bytes(float64(i.Volume.Bytes))
	}
	remarks := phrase.Remarks(i)
	if where := phrase.Where(i.Origin); where != "" && i.Troubled() && i.InLog {
		remarks = append(remarks, phrase.Remark{Tone: phrase.Quiet, Text: "From " + where})
	}
	return row{cells: cells, remarks: remarks}
}

func (s *screen) failureRow(f *report.Failure) row {
	cells := make([]cell, len(columns))
	cells[instantColumn].text, cells[operationColumn].text = cmp.Or(f.Instant, "(no instant)"), f.Operation
	cells[actionColumn].text, cells[outcomeColumn] = "write", cell{phrase.Bad, "FAILED"}
	if f.AfterCommit {
		cells[actionColumn].text, cells[outcomeColumn] = summary.StepAfterCommit, cell{phrase.Caution, "error"}
	} else if f.MayHaveLanded {
		cells[outcomeColumn] = cell{phrase.Caution, "UNKNOWN"}
	}
	return row{cells: cells, remarks: phrase.FailureRemarks(f, s.Zone)}
}

// metadataFact counts the metadata table's instants, most of which have no row.
func metadataFact(section *report.Section) string {
	counts := map[string]int{}
	for _, instant := range section.Instants {
		if instant.Metadata {
			outcome, _ := phrase.Outcome(instant)
			counts[strings.ToLower(outcome)]++
		}
	}
	var parts []string
	for _, outcome := range []string{"failed", "unknown", "pending", "completed", "waiting", "skipped", string(summary.Superseded), string(summary.Withdrawn)} {
		if counts[outcome] > 0 {
			parts = append(parts, phrase.Number(counts[outcome])+" "+outcome)
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "Metadata table: " + strings.Join(parts, ", ") + " (--all lists them)."
}
