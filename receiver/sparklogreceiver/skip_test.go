package sparklogreceiver

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/processor"
	"go.opentelemetry.io/collector/processor/processortest"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"

	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot/oneshottest"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor"
)

// hudi is a pipeline with a hudi processor.
type hudi struct {
	processor.Logs
	telemetry *componenttest.Telemetry
}

func startHudi(t testing.TB, keep, drop hudiprocessor.Selection, next consumer.Logs) hudi {
	factory, telemetry := hudiprocessor.NewOneShotFactory(oneshottest.New()), componenttest.NewTelemetry()
	config := factory.CreateDefaultConfig().(*hudiprocessor.Config)
	config.Keep, config.Drop = keep, drop
	settings := processortest.NewNopSettings(factory.Type())
	settings.TelemetrySettings = telemetry.NewTelemetrySettings()
	p, err := factory.CreateLogs(t.Context(), settings, config, next)
	require.NoError(t, err)
	require.NoError(t, p.Start(t.Context(), oneshottest.New()))
	return hudi{p, telemetry}
}

// drops counts by logger.
func (h hudi) drops() map[string]int64 {
	found, _ := h.telemetry.GetMetric("otelcol_processor_hudi_records_dropped")
	sum, _ := found.Data.(metricdata.Sum[int64])
	drops := map[string]int64{}
	for _, point := range sum.DataPoints {
		drops[fmt.Sprint(point.Attributes.ToSlice())] = point.Value
	}
	return drops
}

// runThrough reads the files once into every pipeline.
func runThrough(t testing.TB, config *Config, pipelines ...hudi) *rig {
	fanOut, err := consumer.NewLogs(func(ctx context.Context, logs plog.Logs) (err error) {
		for _, p := range pipelines {
			err = errors.Join(err, p.ConsumeLogs(ctx, logs))
		}
		return err
	})
	require.NoError(t, err)
	host := oneshottest.New()
	r := start(t, config, host, fanOut)
	<-host.Records
	for _, p := range pipelines {
		require.NoError(t, p.Shutdown(t.Context()))
	}
	return r
}

// output has the kept lines and the summaries apart, because only their own order is fixed.
func (b *backend) output() map[bool][]string {
	byKind := map[bool][]string{}
	for _, r := range b.all() {
		isSummary := r.EventName() != ""
		byKind[isSummary] = append(byKind[isSummary],
			fmt.Sprint(r.EventName(), r.Timestamp(), r.SeverityNumber(), r.TraceID(), r.Body().AsString(), r.attrs, r.resource))
	}
	return byKind
}

var (
	none      hudiprocessor.Selection
	someNoise = hudiprocessor.Selection{Loggers: []string{"org.apache.spark.storage", "MemoryStore"}, Messages: []string{`^Finished task 0\.0`}}
)

func requireSameWithoutSkipping(t *testing.T, file string, keep, drop hudiprocessor.Selection) (kept *backend, skipped int64) {
	var backends [2]backend
	var drops [2]map[string]int64
	for i, skip := range []bool{false, true} {
		config := folder{t, file}.config("")
		config.SkipNoise = skip
		p := startHudi(t, keep, drop, &backends[i])
		skipped, drops[i] = runThrough(t, config, p).metric("records_skipped"), p.drops()
		require.True(t, skip || skipped <= 0)
	}
	require.Equal(t, backends[0].output(), backends[1].output(), file)
	require.Equal(t, drops[0], drops[1], file)
	return &backends[1], skipped
}

func TestSkippingChangesNoOutput(t *testing.T) {
	for _, pattern := range []string{
		failures + "/*", standalone + "/default", "recordings/hudi0.12*-killed-late/default", "recordings/*1.2.1*-queries/default",
		"systems/*/*", "layouts/*/cri", "layouts/*/yarn-logs", "layouts/*/time-only",
	} {
		t.Run(pattern, func(t *testing.T) {
			t.Parallel()
			var skipped int64
			for _, view := range recording.Views(t, pattern) {
				for _, file := range recording.Files(t, view) {
					_, count := requireSameWithoutSkipping(t, file, none, none)
					skipped += count
				}
			}
			assert.Positive(t, skipped)
		})
	}
}

func TestSkippingHonoursKeepAndDrop(t *testing.T) {
	file := recording.Path(t, twoCommits, "default", "driver-1.log.gz")
	text := recording.Read(t, file)
	count := func(b *backend, logger string) int {
		return len(slices.DeleteFunc(b.all(), func(r record) bool { return r.attrs["log.logger"] != logger }))
	}
	kept, skipped := requireSameWithoutSkipping(t, file, someNoise, hudiprocessor.Selection{Loggers: []string{"ActiveTimelineV2"}})
	assert.Greater(t, skipped, int64(1000))
	assert.Equal(t, strings.Count(text, " INFO MemoryStore: "), count(kept, "MemoryStore"))
	assert.Equal(t, strings.Count(text, " INFO TaskSetManager: Finished task 0.0"), count(kept, "TaskSetManager"))
	assert.Zero(t, count(kept, "ActiveTimelineV2"))
}

func TestRecordIsSkippedOnlyIfEveryProcessorAgrees(t *testing.T) {
	config := testdata(t, twoCommits, "default")
	var alone, together [2]backend
	runThrough(t, config, startHudi(t, none, none, &alone[0]))
	runThrough(t, config, startHudi(t, someNoise, none, &alone[1]))
	r := runThrough(t, config, startHudi(t, none, none, &together[0]), startHudi(t, someNoise, none, &together[1]))
	assert.Positive(t, r.metric("records_skipped"))
	assert.Equal(t, alone[0].output(), together[0].output())
	assert.Equal(t, alone[1].output(), together[1].output())
}

func TestNothingIsSkippedWithoutAProcessor(t *testing.T) {
	got := readOnce(t, testdata(t, twoCommits, "default"))
	assert.Zero(t, got.metric("records_skipped"))
	assert.EqualValues(t, len(got.all()), got.metric("records_read"))
}

// noiseOf is the lines of a recording that are about Spark's blocks and tasks, over and over.
func noiseOf(t testing.TB, view string, times int) (config *Config, lines int) {
	var text strings.Builder
	for line := range strings.Lines(recording.Text(t, twoCommits, view, "driver-1.log.gz")) {
		if strings.Contains(line, "MemoryStore") || strings.Contains(line, "BlockManagerInfo") {
			text.WriteString(line)
			lines += times
		}
	}
	require.NotZero(t, lines)
	return newFolder(t).append("driver.log", strings.Repeat(text.String(), times)).config(), lines
}

func TestSkippedLineAllocatesNothing(t *testing.T) {
	for _, view := range []string{"default", "threads", "json"} {
		allocations := func(times int) (count, lines float64) {
			config, written := noiseOf(t, view, times)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			runThrough(t, config, startHudi(t, none, none, consumertest.NewNop()))
			runtime.ReadMemStats(&after)
			return float64(after.Mallocs - before.Mallocs), float64(written)
		}
		// The difference leaves out what a start costs.
		few, fewLines := allocations(10)
		many, manyLines := allocations(200)
		assert.Less(t, (many-few)/(manyLines-fewLines), 0.05, "allocations per line of the %s view", view)
	}
}

func BenchmarkReceiver(b *testing.B) {
	for _, view := range []string{"default", "threads", "json"} {
		text := strings.Repeat(recording.Text(b, twoCommits, view, "driver-1.log.gz"), 50)
		config := newFolder(b).append("driver.log", text).config()
		for _, config.SkipNoise = range []bool{true, false} {
			b.Run(fmt.Sprint(view, "/skip_noise=", config.SkipNoise), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				b.ReportAllocs()
				for b.Loop() {
					runThrough(b, config, startHudi(b, none, none, consumertest.NewNop()))
				}
				b.ReportMetric(float64(b.N*strings.Count(text, "\n"))/b.Elapsed().Seconds(), "lines/s")
			})
		}
	}
}
