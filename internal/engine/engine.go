// Package engine lists the programs that write to Hudi, and where each one's log level is set.
package engine

import (
	"slices"
	"strings"
)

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

// Named returns an engine, or for a name that is not known one without habits.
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
