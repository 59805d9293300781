package finding

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// A write is slow when it passes the median of its like by both the factor and the margin.
const (
	slowFactor   = 3
	slowMarginMS = 5000
	// firstWriteMarginMS also allows for starting the JVM and Spark.
	firstWriteMarginMS = 60_000
	fewestAlike        = 4
)

var phaseRemedies = map[string]string{
	summary.StepPrepare: "Look at its index lookup, and at the Spark jobs that read the source.",
	summary.StepWrite:   "Look at its slowest files for a skewed partition or a slow executor.",
	summary.StepCommit:  "Look at its lock wait and at the metadata table's commit.",
}

// usual is what a table's writes of one kind take.
type usual struct {
	writes     int
	durationMS int64
	phasesMS   map[string]int64
	// figures holds the median of each measure.
	figures []int64
}

func slowCommits(section *report.Section) []report.Finding {
	if section.Path == "" {
		return nil // they may be any tables' writes
	}
	type kind struct {
		action    summary.Action
		operation string
	}
	var writes []*report.Instant
	alike := map[kind][]*report.Instant{}
	for _, i := range section.Instants {
		if isLandedWrite(i) && i.DurationMS > 0 {
			writes = append(writes, i)
			alike[kind{i.Action, i.Operation}] = append(alike[kind{i.Action, i.Operation}], i)
		}
	}
	usuals := map[kind]usual{}
	for key, instants := range alike {
		usuals[key] = usualOf(instants)
	}
	slices.SortStableFunc(writes, func(x, y *report.Instant) int { return cmp.Compare(y.DurationMS, x.DurationMS) })
	var findings []report.Finding
	for _, write := range writes {
		if norm := usuals[kind{write.Action, write.Operation}]; norm.isFarBelow(write) {
			findings = append(findings, norm.describe(write))
		}
	}
	return findings
}

func isLandedWrite(i *report.Instant) bool {
	return !i.Metadata && i.Action.IsWrite() && i.Outcome == summary.Completed
}

func usualOf(writes []*report.Instant) usual {
	var durations []int64
	phases := map[string][]int64{}
	for _, write := range writes {
		durations = append(durations, write.DurationMS)
		for _, phase := range write.Phases {
			phases[phase.Name] = append(phases[phase.Name], phase.DurationMS)
		}
	}
	norm := usual{writes: len(writes), durationMS: median(durations), phasesMS: map[string]int64{}}
	for name, lengths := range phases {
		norm.phasesMS[name] = median(lengths)
	}
	for _, m := range measures {
		values := make([]int64, len(writes))
		for i, write := range writes {
			values[i] = m.of(write)
		}
		norm.figures = append(norm.figures, median(values))
	}
	return norm
}

// median takes the lower of two middle values.
func median(values []int64) int64 {
	slices.Sort(values)
	return values[(len(values)-1)/2]
}

func (u usual) isFarBelow(write *report.Instant) bool {
	margin := int64(slowMarginMS)
	if write.First {
		margin = firstWriteMarginMS
	}
	return u.writes >= fewestAlike && write.DurationMS >= slowFactor*u.durationMS && write.DurationMS-u.durationMS >= margin
}

func (u usual) describe(write *report.Instant) report.Finding {
	finding := report.Finding{
		Kind: SlowCommit, Severity: report.Warning, Instant: write.Time,
		Message: fmt.Sprintf("%s %s took %s, %d times the usual %s.", write.Action, write.Time,
			phrase.Duration(write.DurationMS), write.DurationMS/u.durationMS, phrase.Duration(u.durationMS)),
	}
	if len(write.Phases) > 0 {
		growth := func(phase report.Phase) int64 { return phase.DurationMS - u.phasesMS[phase.Name] }
		grown := slices.MaxFunc(write.Phases, func(x, y report.Phase) int { return cmp.Compare(growth(x), growth(y)) })
		finding.Message += fmt.Sprintf(" Its %s phase grew most, from %s to %s.",
			grown.Name, phrase.Duration(u.phasesMS[grown.Name]), phrase.Duration(grown.DurationMS))
		finding.Remedy = phaseRemedies[grown.Name]
	}
	finding.Message += u.compare(write)
	return finding
}

// A measure is a figure of a write that can explain its length.
type measure struct {
	name   string
	isData bool
	of     func(*report.Instant) int64
	show   func(int64) string
}

func volumeOf(i *report.Instant) summary.Volume { return *cmp.Or(i.Volume, new(summary.Volume)) }

func number(name string) func(*report.Instant) int64 {
	return func(i *report.Instant) int64 { return i.Numbers[name] }
}

var measures = []measure{
	{"rows written", true, func(i *report.Instant) int64 { return volumeOf(i).Written }, phrase.Number[int64]},
	{"bytes", true, func(i *report.Instant) int64 { return volumeOf(i).Bytes }, func(n int64) string { return phrase.Bytes(float64(n)) }},
	{"files", true, func(i *report.Instant) int64 { return int64(i.Files) }, phrase.Number[int64]},
	{"partitions", true, func(i *report.Instant) int64 { return int64(max(i.PartitionCount, len(i.FilesByPartition))) }, phrase.Number[int64]},
	{"slowest file", false, number(summary.SlowestFile), phrase.Duration},
	{"lock wait", false, func(i *report.Instant) int64 { return i.LockWaitMS }, phrase.Duration},
	{"failed task attempts", false, number(summary.TasksRetried), phrase.Number[int64]},
	{"lost executors", false, number(summary.ExecutorsLost), phrase.Number[int64]},
	{"spills", false, number(summary.Spills), phrase.Number[int64]},
}

// compare tells more data from slower work, and names the measure that grew most.
func (u usual) compare(write *report.Instant) string {
	grownMost := func(isData bool) (text string, most float64) {
		for i, m := range measures {
			value := m.of(write)
			if growth := float64(value+1) / float64(u.figures[i]+1); m.isData == isData && growth > most && growth >= 2 {
				text, most = fmt.Sprintf("%s went from %s to %s", m.name, m.show(u.figures[i]), m.show(value)), growth
			}
		}
		return text, most
	}
	data, dataGrowth := grownMost(true)
	work, _ := grownMost(false)
	if slowest, middle := write.Numbers[summary.SlowestFile], write.Numbers[summary.MedianFile]; work != "" && slowest >= slowFactor*middle && middle > 0 {
		work += ", and its median file took " + phrase.Duration(middle)
	}
	switch {
	case 2*dataGrowth >= float64(write.DurationMS)/float64(u.durationMS):
		return " It had more data: " + data + "."
	case work != "":
		return " Its work was slower: " + work + "."
	case write.Volume != nil:
		return " Its work was slower, with about the usual data."
	default:
		return ""
	}
}
