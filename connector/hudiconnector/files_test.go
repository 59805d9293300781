package hudiconnector

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot/oneshottest"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

func TestExecutorsFilesJoinTheWritePhaseInAnyOrder(t *testing.T) {
	inEveryOrder(t, []sent{opened(trips), completed(trips), written(0, 700), written(1, 300)}, func(t *testing.T, r *rig) {
		assert.Equal(t, 2, r.collect().total("hudi.write.files", "hudi.table.path="+trips))
		files := r.named("file")
		require.Len(t, files, 2)
		for i, took := range []float64{0.7, 0.3} {
			assert.Equal(t, r.only("write").SpanID(), files[i].ParentSpanID())
			assert.Equal(t, r.only("write").TraceID(), files[i].TraceID())
			assert.Equal(t, fmt.Sprint(i), files[i].attribute(attribute.ExecutorID))
			assert.Equal(t, fmt.Sprint(i), files[i].resource[attribute.ExecutorID])
			assert.Equal(t, "day=0", files[i].attribute(attribute.Partition))
			assert.InDelta(t, took, files[i].attribute(attribute.FileDuration), 0)
		}
		assert.Empty(t, r.named("other files"))
	})
}

func TestFilesFindTheirTableOrNone(t *testing.T) {
	files := written(0, 700)
	metadata := completed(trips).with(func(s *sent) { s.Ref.Metadata = true })
	for name, c := range map[string]struct {
		summaries []sent
		want      string
	}{
		"two tables in two applications": {[]sent{files, completed(trips).in("app-2"), completed(fares)}, "fares deltacommit"},
		"two tables in one application":  {[]sent{files, completed(trips), completed(fares)}, ""},
		"the other table is still open":  {[]sent{files, completed(trips), opened(fares)}, ""},
		"the executor names the table": {
			[]sent{files.with(func(s *sent) { s.Ref.Table = fares }), completed(trips), completed(fares)}, "fares deltacommit",
		},
		"the executor names another table":    {[]sent{files.with(func(s *sent) { s.Ref.Table = fares }), completed(trips)}, ""},
		"only another application is known":   {[]sent{files, completed(trips).in("app-2")}, ""},
		"the executor has no application":     {[]sent{files.in(""), completed(trips)}, "trips deltacommit"},
		"no application and two tables":       {[]sent{files.in(""), completed(trips), completed(fares).in("app-2")}, ""},
		"a savepoint and a metadata commit":   {[]sent{files, completed(trips), metadata, completed(trips).as(summary.Savepoint, 0)}, "trips deltacommit"},
		"only the metadata commit is known":   {[]sent{files, metadata}, ""},
		"the files are the metadata table's":  {[]sent{files.with(func(s *sent) { s.Ref.Metadata = true }), completed(trips)}, ""},
		"the table was inferred, and wrongly": {[]sent{files, opened(fares).with(func(s *sent) { s.TableInferred = true }), completed(trips)}, "trips deltacommit"},
		"another application made the plan": {[]sent{
			files, completed(trips).as(summary.Compaction, begin+1000),
			opened(trips).as(summary.Compaction, 0).in("app-0").with(func(s *sent) { s.Instant.Waiting = true }),
		}, "trips compaction"},
	} {
		t.Run(name, func(t *testing.T) {
			inEveryOrder(t, c.summaries, func(t *testing.T, r *rig) {
				r.wait(time.Minute)
				r.stop()
				if c.want == "" {
					assert.Empty(t, r.named("file"))
					assert.Equal(t, 1, r.own("files_unjoined", "signal=traces"))
					assert.Zero(t, r.exported().total("hudi.write.files"))
					return
				}
				file := r.only("file")
				assert.Equal(t, c.want, fmt.Sprint(file.attribute(attribute.TableName), " ", file.attribute(attribute.InstantAction)))
				assert.Equal(t, false, file.attribute(attribute.TableMetadata))
				assert.Zero(t, r.own("files_unjoined"))
			})
		})
	}
}

func TestFilesWaitForAsLongAsTheirInstantIsOpen(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.send(written(0, 700), written(1, 1, 2).at("20261225091100001"))
		for range 5 {
			r.send(opened(trips))
			r.wait(30 * time.Minute)
		}
		assert.Equal(t, 2, r.own("files_unjoined", "signal=traces"), "the other instant's driver never spoke")
		r.send(completed(trips))
		r.wait(r.config.Files.Wait)
		assert.Len(t, r.named("file"), 1)
	})
}

func TestAHundredThousandFilesStayAReadableTrace(t *testing.T) {
	const executors, each = 1000, 100
	for name, c := range map[string]struct {
		pause    time.Duration
		maxSpans int
	}{"at once": {0, 11}, "trickling in": {6 * time.Second, 22}} {
		t.Run(name, func(t *testing.T) {
			withRig(t, func(t *testing.T, r *rig) {
				r.send(completed(trips))
				for executor := range executors {
					report := written(executor, slices.Repeat([]summary.Millis{summary.Millis(executor + 1)}, each)...)
					report.Files.Slowest = report.Files.Slowest[:1]
					r.send(report)
					r.wait(c.pause)
				}
				r.stop()

				files, others := r.named("file"), r.named("other files")
				assert.LessOrEqual(t, len(files)+len(others), c.maxSpans)
				assert.True(t, slices.ContainsFunc(files, func(s span) bool { return s.attribute(attribute.ExecutorID) == "999" }))
				counted, byPartition := int64(len(files)), int64(len(files))
				for _, other := range others {
					counted += other.attribute(attribute.FilesCount).(int64)
					for _, count := range other.attribute(attribute.FilesByPartition).(map[string]any) {
						byPartition += count.(int64)
					}
				}
				assert.EqualValues(t, executors*each, counted)
				assert.EqualValues(t, executors*each, byPartition)
				assert.Equal(t, executors*each, r.exported().total("hudi.write.files"))
			})
		})
	}
}

func TestALateFileIsShownOnlyIfItIsAmongTheSlowest(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.send(completed(trips), written(0, 500, 400))
		r.wait(time.Minute)
		r.send(written(1, 450, 100))
		r.wait(time.Minute)
		var shown []any
		for _, file := range r.named("file") {
			shown = append(shown, file.attribute(attribute.FileDuration))
		}
		assert.Equal(t, []any{0.5, 0.4, 0.45}, shown)
		assert.Equal(t, int64(1), r.only("other files").attribute(attribute.FilesCount))
	}, withConfig(func(c *Config) { c.Files.Slowest = 2 }))
}

func TestOwnFilesLeaveWithTheCommitAndStayInsideIt(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		files := written(0, 20000, 1000, 10).Files
		files.Slowest[1].Start, files.Slowest[1].End = begin+8500, begin+9500
		r.send(completed(trips).with(func(s *sent) { s.Instant.Files, s.Instant.Steps = files, nil }))

		require.Len(t, r.traces.AllTraces(), 1)
		root, shown := r.only("deltacommit trips"), r.named("file")
		require.Len(t, shown, 2)
		for _, file := range shown {
			assert.Equal(t, root.SpanID(), file.ParentSpanID())
			assert.GreaterOrEqual(t, file.StartTimestamp(), root.StartTimestamp())
			assert.LessOrEqual(t, file.EndTimestamp(), root.EndTimestamp())
		}
		assert.InDelta(t, 20.0, shown[0].attribute(attribute.FileDuration), 0)
		assert.Equal(t, time.Second, shown[1].length())
		assert.Equal(t, map[string]any{"day=2": int64(1)}, r.only("other files").attribute(attribute.FilesByPartition))
	}, withConfig(func(c *Config) { c.Files.Slowest = 2 }))
}

func TestFilesAreCountedFromTheDriverOrElseFromExecutors(t *testing.T) {
	report := written(0, 1, 2, 3)
	report.Files.Records = 30
	for name, c := range map[string]struct {
		driver         sent
		files, records int
	}{
		"the driver knows":  {completed(trips).with(func(s *sent) { s.Instant.FilesWritten, s.Instant.Records = 4, new(int64(40)) }), 4, 40},
		"it lacks records":  {completed(trips).with(func(s *sent) { s.Instant.FilesWritten = 4 }), 4, 30},
		"it knows neither":  {completed(trips), 3, 30},
		"the write is lost": {failed(trips), 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			inEveryOrder(t, []sent{c.driver, report, report}, func(t *testing.T, r *rig) {
				all := r.collect()
				assert.Equal(t, c.files, all.total("hudi.write.files"))
				assert.Equal(t, c.records, all.total("hudi.write.records"))
			})
		})
	}
}

func TestFilesPushedOutByTheLimitAreSentOrCounted(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.send(completed(trips), written(0, 700), written(0, 1, 2).at("2"), completed(trips).at("3"), completed(trips).at("4"))
		assert.Len(t, r.named("file"), 1)
		assert.Equal(t, 2, r.own("files_unjoined", "signal=traces"))
		assert.Equal(t, 1, r.own("limit_reached", "signal=traces", "limit=instants"))
	}, withConfig(func(c *Config) { c.MaxInstants = 2 }))
}

func TestReadingOnceJoinsAtTheEndAndRunsNoTimer(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.send(written(0, 700))
		r.wait(3 * time.Hour)
		r.send(completed(trips))
		assert.Empty(t, r.collect())
		r.stop()
		assert.Len(t, r.named("file"), 1)
	}, func(r *rig) { r.host = oneshottest.New() })
}
