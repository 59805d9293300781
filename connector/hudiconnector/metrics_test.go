package hudiconnector

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

func TestCommitIsMeasuredAndSentAgain(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.send(completed(trips))
		r.collect()
		all := r.collect()

		durations := all.of("hudi.instant.duration")
		require.Len(t, durations, 1)
		assert.Equal(t, map[string]any{
			"hudi.table.path": trips, "hudi.table.name": "trips", "hudi.table.metadata": false,
			"hudi.instant.action": "deltacommit", "hudi.operation": "upsert", "hudi.instant.outcome": "completed",
		}, durations[0].labels)
		assert.InDelta(t, 9, durations[0].sum, 0)
		assert.Equal(t, r.only("deltacommit trips").SpanID(), durations[0].exemplars.At(0).SpanID())
		assert.Equal(t, r.only("deltacommit trips").TraceID(), durations[0].exemplars.At(0).TraceID())
		assert.InDelta(t, 6, all.of("hudi.phase.duration", "hudi.phase=write")[0].sum, 0)
		assert.InDelta(t, 0.25, all.of("hudi.lock.wait.duration")[0].sum, 0)
		assert.EqualValues(t, begin/1000+9, all.total("hudi.instant.last_completed.time"))
	})
}

func TestWhatAlertsWatchStartsAtZero(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.send(completed(trips))
		before := r.collect()
		r.send(failed(trips).at("2").with(func(s *sent) { s.Instant.Conflict = true }), rolledBack(trips).at("2"), refusedWrite(trips), failedSync())
		after := r.collect()
		for _, metric := range []string{"hudi.write.failures", "hudi.write.conflicts", "hudi.instant.rollbacks", "hudi.after_commit.failures"} {
			assert.Zero(t, before.total(metric), metric)
			assert.Positive(t, after.total(metric), metric)
			assert.Len(t, after.of(metric), len(before.of(metric)), "%s gained a series", metric)
		}
		assert.EqualValues(t, begin/1000+9, after.total("hudi.write.last_failure.time"))
		assert.Equal(t, 1, after.total("hudi.instant.duration", "error.type=HoodieKeyException"))
	})
}

func TestEachFailureCountsOnceInAnyOrder(t *testing.T) {
	again := func(s *sent) { s.Rollback = &summary.Rollback{By: summary.Ref{Time: "later"}, End: begin + 200000} }
	compaction := func(s sent, attempt summary.Millis) sent { return s.as(summary.Compaction, attempt) }
	traceback := refusedWrite("").at(instant).in("stdout")
	for name, c := range map[string]struct {
		summaries []sent
		want      int
	}{
		"unknown":                      {[]sent{opened(trips), ended(trips, summary.Unknown)}, 0},
		"unknown, then rolled back":    {[]sent{opened(trips), ended(trips, summary.Unknown), rolledBack(trips)}, 1},
		"still open, then rolled back": {[]sent{opened(trips), rolledBack(trips)}, 1},
		"failed and rolled back":       {[]sent{opened(trips), failed(trips), rolledBack(trips)}, 1},
		"rolled back twice":            {[]sent{rolledBack(trips), rolledBack(trips).with(again)}, 1},
		"replayed":                     {[]sent{failed(trips), failed(trips), rolledBack(trips), rolledBack(trips)}, 1},
		"failed before its table":      {[]sent{opened(""), failed(""), rolledBack(trips)}, 1},
		"also named by a traceback":    {[]sent{traceback, failed(trips), rolledBack(trips)}, 1},
		"only named by a traceback":    {[]sent{traceback, traceback}, 1},
		"two tables with one instant":  {[]sent{failed(trips), rolledBack(fares)}, 2},
		"undone by a restore":          {[]sent{completed(trips), rolledBack(trips).with(func(s *sent) { s.Ref.Landed = true })}, 0},
		"a service that fails twice": {[]sent{
			compaction(failed(trips), 0), compaction(rolledBack(trips), 0),
			compaction(opened(trips), begin+70000), compaction(rolledBack(trips), 0).with(again),
		}, 2},
		"a service that fails and then lands": {[]sent{
			compaction(failed(trips), 0), compaction(rolledBack(trips), 0), compaction(completed(trips), begin+70000),
		}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			inEveryOrder(t, c.summaries, func(t *testing.T, r *rig) {
				all := r.collect()
				assert.Equal(t, c.want, all.total("hudi.write.failures"))
				assert.Zero(t, all.total("hudi.instant.open"))
			})
		})
	}
}

func TestCommitKnownToHaveLandedIsNotCountedAsFailed(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.send(completed(trips), rolledBack(trips), refusedWrite("").at(instant), failed(trips))
		all := r.collect()
		assert.Zero(t, all.total("hudi.write.failures"))
		assert.Empty(t, all.of("hudi.write.last_failure.time"))
	})
}

func TestSummaryWithoutATableTakesItsInstants(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.send(opened(trips), refusedWrite("").at(instant).in("stdout"))
		r.send(completed(fares).at("2"), status("", summary.Status{Merged: []int{4}}).at("2"))
		r.send(completed(fares).at("3"), completed(trips).at("3"), status("", summary.Status{Merged: []int{7}}).at("3"))
		const everyTables = "00000000000000000"
		r.send(completed(trips).at(everyTables), status("", summary.Status{Merged: []int{1}}).at(everyTables))
		all := r.collect()
		assert.Equal(t, 1, all.total("hudi.write.failures", "hudi.table.path="+trips))
		assert.Equal(t, 4, all.total("hudi.table.merged_instants", "hudi.table.path="+fares))
		assert.Equal(t, 2, all.total("hudi.read.merged_instants", "hudi.table.path="))
		assert.Empty(t, all.of("hudi.table.merged_instants", "hudi.table.path="), "no table has this backlog")
	})
}

func TestOpenInstantAgesUntilItsAgentFallsSilent(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.send(opened(trips), opened(trips).in("stdout"))
		all := r.collect()
		assert.Equal(t, 1, all.total("hudi.instant.open"))
		assert.Equal(t, 19, all.total("hudi.instant.open.age"))

		r.wait(time.Minute)
		r.send(opened(trips))
		r.wait(90 * time.Second)
		assert.Equal(t, 179, r.collect().total("hudi.instant.open.age"), "a repeat never makes it younger")

		r.wait(time.Minute)
		all = r.collect()
		assert.Zero(t, all.total("hudi.instant.open"))
		assert.Zero(t, all.total("hudi.instant.open.age"))
	})
}

func TestWhatStaysOpenInAnyOrder(t *testing.T) {
	later := func(s *sent) { s.Instant.End = begin + 90000 }
	for name, c := range map[string]struct {
		summaries []sent
		want      int
	}{
		"completed":                 {[]sent{opened(trips), completed(trips)}, 0},
		"table learned later":       {[]sent{opened(""), opened(trips), completed(trips)}, 0},
		"table corrected":           {[]sent{opened(fares).with(func(s *sent) { s.TableInferred = true }), completed(trips)}, 0},
		"another table":             {[]sent{opened(fares), opened(trips), completed(trips)}, 1},
		"only the metadata landed":  {[]sent{opened(trips), completed(trips).with(func(s *sent) { s.Ref.Metadata = true })}, 1},
		"a savepoint of the commit": {[]sent{opened(trips).as(summary.Savepoint, 0), completed(trips)}, 1},
		"spoke after its timeout":   {[]sent{opened(trips).with(later), ended(trips, summary.Unknown)}, 1},
		"a plan run elsewhere":      {[]sent{opened(trips).as(summary.Compaction, 0), completed(trips).as(summary.Compaction, begin+1).in("app-2")}, 0},
		"run again after a rollback": {[]sent{
			opened(trips).as(summary.Compaction, 0), rolledBack(trips).as(summary.Compaction, 0),
			opened(trips).as(summary.Compaction, begin+62000).with(later),
		}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			inEveryOrder(t, c.summaries, func(t *testing.T, r *rig) {
				assert.Equal(t, c.want, r.collect().total("hudi.instant.open"))
			})
		})
	}
}

func TestWaitingInstantHasNoAge(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.send(opened(trips).with(func(s *sent) { s.Instant.Waiting = true }))
		all := r.collect()
		assert.Equal(t, 1, all.total("hudi.instant.open", "hudi.instant.waiting=true"))
		assert.Zero(t, all.total("hudi.instant.open", "hudi.instant.waiting=false"))
		assert.Zero(t, all.total("hudi.instant.open.age"))
	})
}

func TestTableGaugesShowTheNewestReport(t *testing.T) {
	report := func(at summary.Millis, serial int64, count int) sent {
		return status(trips, summary.Status{DeltaCommits: &count, Merged: []int{9, count}}).
			with(func(s *sent) { s.Time, s.Serial = at, serial })
	}
	inEveryOrder(t, []sent{report(begin, 5, 3), report(begin+1000, 1, 4), report(begin+1000, 2, 1)}, func(t *testing.T, r *rig) {
		all := r.collect()
		assert.Equal(t, 1, all.total("hudi.table.deltacommits"))
		assert.Equal(t, 1, all.total("hudi.table.merged_instants"))
		assert.Equal(t, 6, all.total("hudi.read.merged_instants"))
		assert.EqualValues(t, begin/1000+1, all.total("hudi.table.last_report.time", "hudi.report=deltacommits"))
	})
}

// backlogAt is the statuses that one node's processor makes of these ended instants.
func backlogAt(node string, instants ...sent) (statuses []sent) {
	for _, s := range instants {
		s = s.in(node)
		if status, news := reconcile.MoveOf(&s.Summary); news {
			statuses = append(statuses, sent{Summary: status})
		}
	}
	return statuses
}

func TestBacklogIsCountedOverAllNodesInAnyOrder(t *testing.T) {
	delta := completed(trips).at
	compaction := func(time string) sent { return delta(time).as(summary.Compaction, 0) }
	restored := func(time string) sent { return rolledBack(trips).at(time).with(func(s *sent) { s.Ref.Landed = true }) }
	for name, c := range map[string]struct {
		a, b []sent
		want int
	}{
		"writers on two nodes":       {[]sent{delta("1"), delta("3")}, []sent{delta("2")}, 3},
		"compaction on another node": {[]sent{delta("1"), delta("2"), delta("4")}, []sent{compaction("3")}, 1},
		"restore on another node":    {[]sent{delta("1"), delta("2")}, []sent{restored("2")}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			inEveryOrder(t, append(backlogAt("a", c.a...), backlogAt("b", c.b...)...), func(t *testing.T, r *rig) {
				assert.Equal(t, c.want, r.collect().total("hudi.table.deltacommits"))
			})
		})
	}
}

func TestTheBacklogThatAReleasedProcessorCountedIsNotLost(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		delta := completed(trips).at
		r.send(backlogAt("a", delta("3"))[0].with(func(s *sent) { s.Status.DeltaCommits = new(3) }))
		assert.Equal(t, 3, r.collect().total("hudi.table.deltacommits"))
	})
}

func TestIdlenessSkipsAndQueriesAreMeasured(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.send(query(), status(trips, summary.Status{Idle: true, Skipped: []summary.Skipped{{Service: "clean", Reason: "nothing"}}}))
		all := r.collect()
		assert.EqualValues(t, begin/1000+9, all.total("hudi.table.last_idle.time"))
		assert.Equal(t, 1, all.total("hudi.service.skips", "hudi.service=clean", "hudi.reason=nothing"))
		assert.Equal(t, 1, all.total("hudi.read.queries", "hudi.query.type=time_travel"))
		assert.Equal(t, 9, all.total("hudi.read.slices.considered"))
		assert.Equal(t, 7, all.total("hudi.read.slices.skipped"))
	})
}

func TestSkippedDetectorNoLongerShowsAsClean(t *testing.T) {
	report := func(at summary.Millis, verdict string) sent {
		s := about(summary.KindLayout, trips)
		s.Time, s.Layout = at, &summary.Layout{
			Bytes: new(int64(4096)), FileSize: map[string]float64{"p50": 512}, Skew: map[string]float64{"cv": 2},
			Detectors: []summary.Detector{{Name: "small-files", Status: verdict}},
		}
		return s
	}
	inEveryOrder(t, []sent{report(begin, "CLEAN"), report(begin+1, "SKIPPED")}, func(t *testing.T, r *rig) {
		all := r.collect()
		assert.Zero(t, all.total("hudi.table.detector", "hudi.detector.status=CLEAN"))
		assert.Equal(t, 1, all.total("hudi.table.detector", "hudi.detector.name=small-files", "hudi.detector.status=SKIPPED"))
		assert.Equal(t, 4096, all.total("hudi.table.size"))
		assert.Equal(t, 512, all.total("hudi.table.file_size", "hudi.statistic=p50"))
		assert.Equal(t, 2, all.total("hudi.table.skew", "hudi.measure=cv"))
		assert.Empty(t, all.of("hudi.table.files"), "the report does not give it")
	})
}

func TestSeriesPastTheLimitOverflowAndStillAddUp(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		for i := range 50 {
			r.send(failed(fmt.Sprint(trips, i)))
		}
		all := r.collect()
		overflowed := 0
		for _, p := range all {
			if p.labels["otel.metric.overflow"] == true {
				assert.Len(t, p.labels, 1)
				overflowed++
			}
		}
		assert.Equal(t, 40, len(all)-overflowed)
		assert.Equal(t, 50, all.total("hudi.write.failures"))
		assert.Equal(t, 50, all.total("hudi.instant.duration"))
		assert.Positive(t, r.own("limit_reached", "limit=series"))
	}, withConfig(func(c *Config) { c.Metrics.MaxSeries = 40 }))
}

func TestSilentTableExpiresAndMakesRoom(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.send(completed(trips))
		r.wait(time.Hour - r.config.Metrics.Interval)
		require.False(t, r.exported()[0].ended)
		last := r.collect()
		require.NotEmpty(t, last)
		for _, p := range last {
			assert.True(t, p.ended, p.metric)
		}
		assert.Empty(t, r.collect())

		r.send(completed(fares))
		assert.Zero(t, r.own("limit_reached"))
	}, withConfig(func(c *Config) { c.Metrics.Expiration, c.Metrics.MaxSeries = time.Hour, 20 }))
}

func TestTeamsAddLabels(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.send(failed(trips), failed(fares))
		all := r.collect()
		assert.Equal(t, 1, all.total("hudi.write.failures", "hudi.table.name=trips", "team=rides", "tier=gold", "service.name=ingest"))
		assert.Equal(t, 1, all.total("hudi.write.failures", "hudi.table.name=fares", "team=lake", "tier=gold", "service.name=ingest"))
	}, withConfig(func(c *Config) {
		c.Metrics.ResourceAttributes = []string{"service.name", "absent"}
		c.Metrics.Tables = []TableConfig{
			{Path: "**/trips", Labels: map[string]string{"team": "rides"}},
			{Path: "/lake/**", Labels: map[string]string{"team": "lake", "tier": "gold"}},
		}
	}))
}
