// Package engine lists the programs that write to Hudi, their habits, and where each one's log level is set.
package engine

import (
	"slices"
	"strings"
)

// Habits are the ways in which a writer departs from requesting, writing and committing in one go.
// A message form gives them to its log, whose stored state has them under these JSON names.
type Habits struct {
	// CommitsAtCheckpoint: it opens an instant in advance, and can commit it after any error or restart.
	CommitsAtCheckpoint bool `json:"flink,omitempty"`
	// NamesBatchAfterCommit: the line after a commit says which streaming batch it was.
	NamesBatchAfterCommit bool `json:"sink,omitempty"`
}

// The writers that have habits. Spark's batch writer, HoodieStreamer and SeaTunnel have none.
var (
	Flink               = Habits{CommitsAtCheckpoint: true}
	StructuredStreaming = Habits{NamesBatchAfterCommit: true}
)

// AddHabits takes the habits that one more line has shown.
func (h *Habits) AddHabits(shown Habits) {
	h.CommitsAtCheckpoint = h.CommitsAtCheckpoint || shown.CommitsAtCheckpoint
	h.NamesBatchAfterCommit = h.NamesBatchAfterCommit || shown.NamesBatchAfterCommit
}

// Engine is one kind of writer.
type Engine struct {
	// Name is in summaries, so it never changes.
	Name string
	// Marks are parts of the loggers and stack frames by which its log is known.
	Marks []string
	// LogConfig is where its log levels are set.
	LogConfig string
	// SetsLevelInCode is set if a job can call setLogLevel.
	SetsLevelInCode bool
}

// engines has each engine before the one that it runs on.
var engines = []Engine{
	{Name: "seatunnel", Marks: []string{"seatunnel"}, LogConfig: "SeaTunnel's config/log4j2.properties"},
	{Name: "flink", Marks: []string{"apache.flink.", "hudi.sink.", "StreamWriteOperatorCoordinator"}, LogConfig: "the JobManager's conf/log4j.properties"},
	{Name: "streamer", Marks: []string{"StreamSync", "DeltaSync", "Streamer"}, LogConfig: sparkConfig},
	{Name: "spark", Marks: []string{"spark", "Spark"}, LogConfig: sparkConfig, SetsLevelInCode: true},
}

const sparkConfig = "the driver's log4j2.properties"

// LifecycleLoggers are the least that must log at INFO.
var LifecycleLoggers = []string{"org.apache.hudi.common.table.timeline", "org.apache.hudi.client"}

// Named returns an engine, or for a name that is not known one with general advice.
func Named(name string) Engine {
	if i := slices.IndexFunc(engines, func(e Engine) bool { return e.Name == name }); i >= 0 {
		return engines[i]
	}
	return Engine{LogConfig: "the job's Log4j config"}
}

// Refine returns the name of a log's engine, given what was known and more of its text.
func Refine(known string, texts ...string) string {
	for _, e := range engines {
		if e.Name == known || slices.ContainsFunc(texts, e.isIn) {
			return e.Name
		}
	}
	return known
}

func (e Engine) isIn(text string) bool {
	return slices.ContainsFunc(e.Marks, func(mark string) bool { return strings.Contains(text, mark) })
}

// LevelAdvice says how to get Hudi's INFO lines. beganAtInfo is set if other loggers wrote at INFO.
func (e Engine) LevelAdvice(beganAtInfo bool) string {
	advice := "Log org.apache.hudi at INFO in " + e.LogConfig + ", or at least " + strings.Join(LifecycleLoggers, " and ") + "."
	switch {
	case e.SetsLevelInCode && beganAtInfo:
		return `The log begins at INFO, so look for setLogLevel("WARN") in the job. ` + advice
	case e.SetsLevelInCode:
		return advice + ` Also check for setLogLevel("WARN"), which the shells call by default.`
	default:
		return advice
	}
}
