package explain

import (
	"cmp"
	"slices"
	"strings"

	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/engine"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// keptLines counts the records that were not noise.
type keptLines struct {
	count, warnings, belowWarning int64
	engine                        string
}

func (k *keptLines) add(record plog.LogRecord) {
	k.count++
	switch level := record.SeverityNumber(); {
	case level >= plog.SeverityNumberWarn:
		k.warnings++
	case level != plog.SeverityNumberUnspecified:
		k.belowWarning++
	}
	if logger, found := record.Attributes().Get(attribute.Logger); found {
		k.engine = engine.Refine(k.engine, logger.Str())
	}
}

// notice says why the logs may not show commits, which is not the same as showing that there were none.
func notice(r *report.Report, kept keptLines) (text string, blind bool) {
	if len(r.Blind) > 0 {
		return blindLogs(r.Blind), true
	}
	turnOn := engine.Named(kept.engine).LevelAdvice(false)
	// Only records below WARN are dropped as noise.
	onlyWarnings := kept.warnings > 0 && kept.belowWarning == 0 && r.Records.Read == kept.count
	switch {
	case len(r.Listings) > 0:
		return "", false
	case r.Records.Read == 0:
		return "No log records were read.", true
	case onlyWarnings && r.Tally().Completed == 0:
		return "These logs have only WARN and above, so they show failures but no commits or traces: " +
			"Hudi writes its lifecycle lines at INFO. " + turnOn, true
	case len(r.Instants) > 0 || slices.ContainsFunc(r.Statuses, func(s *report.Status) bool { return s.Idle }):
		return "", false
	case r.FilesWithoutDriver > 0:
		return "These logs show files written for " + phrase.Count(r.FilesWithoutDriver, "instant") +
			", but no lifecycle lines, which only the driver writes. Add the driver's log.", true
	default:
		return "These logs have no Hudi lifecycle lines, so they cannot show whether anything was committed. " +
			"If the job writes, check that this is the driver's log, and that it is whole. " + turnOn, true
	}
}

// blindLogs names the files that have each reason.
func blindLogs(all []report.Blind) string {
	var sentences []string
	for _, reason := range []summary.BlindReason{summary.Panicked, summary.UnknownWording, summary.LevelTooHigh} {
		var files []string
		var first report.Blind
		lines := 0
		for _, log := range slices.Backward(all) {
			if log.Reason == reason {
				files, first, lines = append(files, cmp.Or(log.File, "standard input")), log, lines+log.Count
			}
		}
		slices.Sort(files)
		switch where := phrase.List(slices.Compact(files)); {
		case len(files) == 0:
		case reason == summary.Panicked:
			sentences = append(sentences, "Reading "+where+" failed, which is a bug, so its commits are not shown: "+first.Example+".")
		case reason == summary.UnknownWording:
			sentences = append(sentences, "In "+where+", the wording of "+phrase.Count(lines, "line")+" of Hudi's timeline is unknown, "+
				"so commits may be missing. The first is: "+first.Example)
		default:
			sentences = append(sentences, "Hudi logged only WARN and above in "+where+", which thus shows failures but no commits or traces. "+
				engine.Named(first.Engine).LevelAdvice(first.Lowered))
		}
	}
	return strings.Join(sentences, " ")
}
