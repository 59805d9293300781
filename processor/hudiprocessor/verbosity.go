package hudiprocessor

import (
	"strings"

	"go.uber.org/zap"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/engine"
	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/noise"
	"github.com/otelcol-hudi/otelcol-hudi/internal/origin"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/intake"
)

// verbosity is what a source has shown of the level at which it logs Hudi.
type verbosity struct {
	Stage stage `json:"verbosity,omitempty"`
	// HasInfo is set once any logger has written below WARN.
	HasInfo bool   `json:"has_info,omitempty"`
	Engine  string `json:"engine,omitempty"`
}

type stage uint8

const (
	nothingOfHudi stage = iota
	// warningsOnly becomes stillWarningsOnly at a sweep, so that a job has time to reach its first write.
	warningsOnly
	stillWarningsOnly
	// hudiAtInfo needs no report.
	hudiAtInfo
	reportedBlind
)

// note reports whether the record takes back the report that the log is blind.
func (v *verbosity) note(record *layout.Record, logger *noise.Logger, said *event.Event) (seesAgain bool) {
	if said.Kind == event.AppStarted && v.Stage == hudiAtInfo {
		*v = verbosity{}
	}
	if v.Stage == hudiAtInfo {
		return false
	}
	v.Engine = engine.Refine(v.Engine, record.Logger, record.Exception.Stacktrace)
	switch {
	case record.Level == layout.NoLevel:
	case record.Level < layout.Warn:
		v.HasInfo = true
		if logger.IsHudi() || record.Logger == "" && said.Instant.Time != "" {
			seesAgain, v.Stage = v.Stage == reportedBlind, hudiAtInfo
		}
	case v.Stage == nothingOfHudi && record.Logger != "":
		if logger.IsHudi() || strings.Contains(record.Exception.Stacktrace, "org.apache.hudi.") {
			v.Stage = warningsOnly
		}
	}
	return seesAgain
}

func (v *visit) checkVerbosity() {
	if v.src.Stage == warningsOnly {
		v.src.Stage = stillWarningsOnly
	} else {
		v.reportBlindness()
	}
}

// reportBlindness says once that a driver's log has Hudi's warnings but none of its INFO lines.
func (v *visit) reportBlindness() {
	src := v.src
	if src.Stage != warningsOnly && src.Stage != stillWarningsOnly {
		return
	}
	if intake.Text(src.resource, attribute.Role) == origin.Executor {
		src.Stage = hudiAtInfo
		return
	}
	src.Stage = reportedBlind
	v.emitBlind(summary.Blind{Reason: summary.LevelTooHigh, Engine: src.Engine, Lowered: src.HasInfo})
	v.p.logger.Warn("A log has warnings or errors from Hudi but no line of an instant's life, so it gives no traces. "+
		"Failures are still counted. "+engine.Named(src.Engine).LevelAdvice(src.HasInfo),
		zap.String("source", src.name()), zap.String("path", src.File), zap.Strings("loggers", engine.LifecycleLoggers))
}

func (v *visit) emitBlind(blind summary.Blind) {
	v.src.BlindSerial++
	v.src.changed(v.p)
	// The timeline numbers its own from 1.
	v.emit(&v.summaries, &summary.Summary{Kind: summary.KindBlind, Source: v.src.name(), Serial: -v.src.BlindSerial, Time: v.src.Latest, Blind: &blind})
}
