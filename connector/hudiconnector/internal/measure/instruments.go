// Package measure turns summaries into measurements.
package measure

import (
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/series"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// A commit takes from under a second to hours.
var secondBounds = []float64{0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 21600}

// instruments lists every metric, in the order of their definitions below.
var instruments []*series.Instrument

var (
	instantDuration = seconds("hudi.instant.duration", "Time from an attempt's start to its end.")
	phaseDuration   = seconds("hudi.phase.duration", "Time that a completed instant spent in a phase, or that the job waited after it.")
	lockWait        = seconds("hudi.lock.wait.duration", "Time spent waiting for the table's lock.")

	openInstants  = amount("hudi.instant.open", "{instant}", "Instants that have begun and not ended.")
	openAge       = gauge("hudi.instant.open.age", "s", "Age of the oldest open instant that is not waiting by design, or zero.")
	lastCompleted = gauge("hudi.instant.last_completed.time", "s", "Unix time at which an instant last completed.")
	rollbacks     = counter("hudi.instant.rollbacks", "{instant}", "Instants undone by a rollback or a restore.")

	failures    = counter("hudi.write.failures", "{failure}", "Failed writes and table services, each counted once.")
	lastFailure = gauge("hudi.write.last_failure.time", "s", "Unix time of the last failed write or table service.")
	conflicts   = counter("hudi.write.conflicts", "{conflict}", "Writes that lost to another writer.")
	files       = counter("hudi.write.files", "{file}", "Files written by completed instants.")
	records     = counter("hudi.write.records", "{record}", "Records written by completed instants, where they are logged.")

	writtenBytes = counter("hudi.write.bytes", "By", "Bytes written by completed instants, from the table.")
	rows         = counter("hudi.write.rows", "{row}", "Rows changed by completed instants, from the table.")
	pending      = amount("hudi.table.pending", "{instant}", "Instants that are requested or inflight on the table.")
	pendingAge   = gauge("hudi.table.pending.age", "s", "Age of the oldest instant that is pending on the table, or zero.")
	abandoned    = amount("hudi.table.abandoned", "{instant}", "Pending writes whose heartbeat has expired.")
	disputes     = counter("hudi.instant.disputes", "{instant}", "Outcomes that a log gave and the table overruled.")

	unknownEnds     = counter("hudi.instant.unknown", "{instant}", "Instants that should have ended, and were closed without a verdict.")
	applicationEnds = counter("hudi.application.deaths", "{application}", "Drivers and Flink jobs that died, for each table that they wrote to.")
	blindLogs       = counter("hudi.log.blind", "{report}", "Reports that a log may hold commits which are not seen.")

	lastProblem = gauge("hudi.problem.last.time", "s", "Unix time of the table's last problem of a kind, or zero once it is settled.")
	lastData    = gauge("hudi.write.last_data.time", "s", "Unix time of the last commit that is known to hold data.")
	lastEmpty   = gauge("hudi.write.last_empty.time", "s", "Unix time of the last commit that is known to be empty.")
	lastSync    = gauge("hudi.sync.last_completed.time", "s", "Unix time of the last catalog sync without an error.")

	afterFailures    = counter("hudi.after_commit.failures", "{failure}", "Failures of the work that follows a commit.")
	lastAfterFailure = gauge("hudi.after_commit.last_failure.time", "s", "Unix time of the last failure after a commit.")
	serviceSkips     = counter("hudi.service.skips", "{run}", "Runs of a table service that did nothing.")

	queries          = counter("hudi.read.queries", "{query}", "Queries planned.")
	slicesConsidered = counter("hudi.read.slices.considered", "{slice}", "File slices before data skipping.")
	slicesSkipped    = counter("hudi.read.slices.skipped", "{slice}", "File slices that data skipping left out.")
	mergedPerRead    = define(series.Instrument{
		Name: "hudi.read.merged_instants", Unit: "{instant}", Description: "Instants merged by a read of log files.",
		Kind: series.Histogram, Bounds: []float64{1, 2, 3, 5, 10, 20, 50, 100, 250},
	})

	lastMerged   = amount("hudi.table.merged_instants", "{instant}", "Instants merged by the last read of log files.")
	deltaCommits = amount("hudi.table.deltacommits", "{instant}", "Deltacommits since the last compaction.")
	lastIdle     = gauge("hudi.table.last_idle.time", "s", "Unix time at which a writer last looked for data and found none.")
	lastReport   = gauge("hudi.table.last_report.time", "s", "Unix time of the report that a table's gauges show.")

	tableSize       = amount("hudi.table.size", "By", "Size of the table's latest base files.")
	tableFiles      = amount("hudi.table.files", "{file}", "The table's latest base files.")
	tablePartitions = amount("hudi.table.partitions", "{partition}", "The table's partitions.")
	fileSize        = gauge("hudi.table.file_size", "By", "A statistic of the sizes of the table's latest base files.")
	skew            = gauge("hudi.table.skew", "", "A measure of how unevenly the table's bytes lie in its partitions.")
	detector        = amount("hudi.table.detector", "", "One for the status that a layout detector last gave, zero for those it gave before.")
)

// numberCounters has the counter of each of an instant's numbers that has one.
var numberCounters = func() map[string]*series.Instrument {
	counters := map[string]*series.Instrument{}
	for _, number := range summary.AllNumbers {
		if number.Metric != "" {
			counters[number.Name] = counter(number.Metric, number.Unit, "Total of completed instants: "+number.Label+".")
		}
	}
	return counters
}()

func define(in series.Instrument) *series.Instrument {
	instruments = append(instruments, &in)
	return &in
}

func seconds(name, description string) *series.Instrument {
	return define(series.Instrument{Name: name, Unit: "s", Description: description, Kind: series.Histogram, Bounds: secondBounds})
}

func counter(name, unit, description string) *series.Instrument {
	return define(series.Instrument{Name: name, Unit: unit, Description: description, Kind: series.Counter, Whole: true})
}

func gauge(name, unit, description string) *series.Instrument {
	return define(series.Instrument{Name: name, Unit: unit, Description: description, Kind: series.Gauge})
}

func amount(name, unit, description string) *series.Instrument {
	return define(series.Instrument{Name: name, Unit: unit, Description: description, Kind: series.Gauge, Whole: true})
}
