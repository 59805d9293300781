package tracker

import (
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/engine"
	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
)

// levelCheck is what a log has shown of the level at which it logs Hudi.
type levelCheck struct {
	Seen levelSeen `json:"verbosity,omitempty"`
	// HasInfo is set once any logger has written below WARN.
	HasInfo bool   `json:"has_info,omitempty"`
	Engine  string `json:"engine,omitempty"`
}

type levelSeen uint8

// The values are stored.
const (
	nothingOfHudi levelSeen = iota
	// warningsOnly becomes stillWarningsOnly at a sweep, so that a job has time to reach its first write.
	warningsOnly
	stillWarningsOnly
	// hudiAtInfo needs no report.
	hudiAtInfo
	reportedBlind
)

// observe reports whether the record takes back the report that the log is blind.
func (c *levelCheck) observe(record *layout.Record, isHudiLogger bool, said *event.Event) (seesAgain bool) {
	if said.Kind == event.AppStarted && c.Seen == hudiAtInfo {
		*c = levelCheck{}
	}
	if c.Seen == hudiAtInfo {
		return false
	}
	c.Engine = engine.Refine(c.Engine, record.Logger, record.Exception.Stacktrace)
	switch {
	case record.Level == layout.NoLevel:
	case record.Level < layout.Warn:
		c.HasInfo = true
		if isHudiWording := record.Logger == "" && said.Instant.Time != ""; isHudiLogger || isHudiWording {
			seesAgain, c.Seen = c.Seen == reportedBlind, hudiAtInfo
		}
	case c.Seen == nothingOfHudi && record.Logger != "":
		if isHudiLogger || strings.Contains(record.Exception.Stacktrace, "org.apache.hudi.") {
			c.Seen = warningsOnly
		}
	}
	return seesAgain
}

// takeBlind reports, once, that a driver's log has Hudi's warnings but none of its INFO lines.
func (c *levelCheck) takeBlind(isExecutor bool) bool {
	if c.Seen != warningsOnly && c.Seen != stillWarningsOnly {
		return false
	}
	if c.Seen = reportedBlind; isExecutor {
		c.Seen = hudiAtInfo
	}
	return !isExecutor
}
