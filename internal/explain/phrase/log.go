package phrase

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

var deaths = map[summary.EndReason]string{
	summary.UncaughtException: "died of an uncaught exception",
	summary.OutOfMemory:       "ran out of memory",
	summary.Signal:            "was stopped by a signal",
	summary.JobFailed:         "failed as a Flink job",
}

// Application names a log's application, or else its file.
func Application(origin report.Origin) string {
	return cmp.Or(origin.Application, origin.ApplicationName, origin.File, "The application")
}

// Where names the application and the log file, as far as they are known.
func Where(origin report.Origin) string {
	parts := slices.DeleteFunc([]string{origin.ApplicationName, origin.Application, origin.Task, origin.File}, func(part string) bool { return part == "" })
	return List(parts)
}

// Death says how an application ended.
func Death(end *report.ApplicationEnd, zone *time.Location) []Remark {
	text, tone := Application(end.Origin)+" "+cmp.Or(deaths[end.Reason], "died"), Bad
	if end.Time > 0 {
		text += " at " + end.Time.Time().In(zone).Format(time.DateTime)
	}
	if end.AfterCommit {
		text, tone = text+", in a step after a commit that landed", Caution
	}
	if end.Inferred {
		text += ", unless the script caught and printed it. The log ends with this traceback"
	}
	return []Remark{withCause(tone, text, end.Cause)}
}

// OtherErrors lists the errors that nothing owns, those at ERROR first. With most above 0 it lists no more.
func OtherErrors(errors []report.LoggedError, most int) (remarks []Remark) {
	errors = slices.Clone(errors)
	slices.SortStableFunc(errors, func(x, y report.LoggedError) int { return cmp.Compare(levelOf(x), levelOf(y)) })
	for n, e := range errors {
		if n == most && most > 0 {
			return append(remarks, Remark{Tone: Quiet, Text: fmt.Sprintf("… %s more (--all lists them)", Number(len(errors)-n))})
		}
		text := Count(e.Count, "time") + " at " + levelOf(e)
		if e.Logger != "" {
			text += " from " + e.Logger
		}
		remarks = append(remarks, Remark{Tone: Quiet, Text: text + ":", Cause: e.Cause})
		if !e.Warning {
			remarks = append(remarks, Advice(e.Cause, "")...)
		}
	}
	return remarks
}

func levelOf(e report.LoggedError) string {
	if e.Warning {
		return "WARN"
	}
	return "ERROR"
}
