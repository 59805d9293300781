package hudiconnector

import (
	"regexp"
	"sync/atomic"

	"go.opentelemetry.io/collector/pdata/plog"
	"go.uber.org/zap"
)

// wiring notices a pipeline that brings records but no summaries.
type wiring struct {
	// settled is set once a summary has come, or the user has been told that none does.
	settled     atomic.Bool
	completions atomic.Int64
}

// check takes a batch without summaries.
func (w *wiring) check(logs plog.Logs, logger *zap.Logger) {
	if w.settled.Load() {
		return
	}
	for _, resource := range logs.ResourceLogs().All() {
		for _, scope := range resource.ScopeLogs().All() {
			for _, record := range scope.LogRecords().All() {
				if completedFile.MatchString(record.Body().Str()) && w.completions.Add(1) == mostWithoutSummary {
					w.settled.Store(true)
					logger.Warn("Hudi's lines arrive but no summaries, so there will be no spans or metrics. " +
						"Put the hudi processor before this connector, and filter out no record whose event name begins with `hudi.`.")
				}
			}
		}
	}
}

// A summary follows its commit's line within seconds, so it cannot be this many commits late.
const mostWithoutSummary = 5

var completedFile = regexp.MustCompile(`file for toInstant.*\d\.\w*commit$`)
