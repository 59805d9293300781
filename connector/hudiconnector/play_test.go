package hudiconnector

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/processor"
	"go.opentelemetry.io/collector/processor/processortest"
	"go.opentelemetry.io/collector/receiver/receivertest"

	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot"
	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot/oneshottest"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor"
	"github.com/otelcol-hudi/otelcol-hudi/receiver/sparklogreceiver"
)

// The recordings that several tests play.
const (
	spark4   = "recordings/hudi1.2.1-spark4.0-"
	flink    = "systems/hudi0.13.0-flink1.16.1-mor/default"
	streamer = "systems/hudi0.14.0-streamer-continuous/default"
	sizes    = "systems/hudi0.15.0-spark3.5.6-utilities0.14.0-size-stats/default"
	// analyzer is a path under testdata/, like the others.
	analyzer = "../internal/tablelayout/testdata/analyzer.log"
)

// line is a parsed record of a log.
type line struct {
	plog.LogRecord
	resource pcommon.Resource
}

func (l line) says(text string) bool { return strings.Contains(l.Body().Str(), text) }

// linesOf is what the spark_log receiver makes of a view.
func linesOf(t *testing.T, view string) (lines []line) {
	host := oneshottest.New()
	factory, sink := sparklogreceiver.NewOneShotFactory(host), new(consumertest.LogsSink)
	config := factory.CreateDefaultConfig().(*sparklogreceiver.Config)
	config.Include, config.Timezone = recording.Files(t, view), "UTC"
	receiver, err := factory.CreateLogs(t.Context(), receivertest.NewNopSettings(factory.Type()), config, sink)
	require.NoError(t, err)
	require.NoError(t, receiver.Start(t.Context(), host))
	<-host.Records
	require.NoError(t, receiver.Shutdown(t.Context()))
	for _, batch := range sink.AllLogs() {
		for _, resource := range batch.ResourceLogs().All() {
			for _, record := range resource.ScopeLogs().At(0).LogRecords().All() {
				lines = append(lines, line{record, resource.Resource()})
			}
		}
	}
	return lines
}

// through is the lines up to the one that says a text for the nth time.
func through(t *testing.T, lines []line, text string, nth int) []line {
	i := slices.IndexFunc(lines, func(l line) bool {
		if l.says(text) {
			nth--
		}
		return nth == 0
	})
	require.GreaterOrEqual(t, i, 0, text)
	return lines[:i+1]
}

func batchOfLines(lines ...line) plog.Logs {
	logs, records := plog.NewLogs(), plog.NewLogRecordSlice()
	for i, l := range lines {
		if i == 0 || l.resource != lines[i-1].resource {
			resource := logs.ResourceLogs().AppendEmpty()
			l.resource.CopyTo(resource.Resource())
			records = resource.ScopeLogs().AppendEmpty().LogRecords()
		}
		l.CopyTo(records.AppendEmpty())
	}
	return logs
}

// startProcessor puts the hudi processor before the connector.
func (r *rig) startProcessor() processor.Logs {
	next, err := consumer.NewLogs(func(_ context.Context, logs plog.Logs) error { return r.offer(logs) })
	require.NoError(r.t, err)
	once, _ := r.host.(oneshot.Run)
	factory := hudiprocessor.NewOneShotFactory(once)
	p, err := factory.CreateLogs(r.t.Context(), processortest.NewNopSettings(factory.Type()), factory.CreateDefaultConfig(), next)
	require.NoError(r.t, err)
	require.NoError(r.t, p.Start(r.t.Context(), r.host))
	return p
}

// play runs the three components once over a view, to its end.
func play(t *testing.T, view string) *rig { return playLines(t, linesOf(t, view)) }

func playLines(t *testing.T, lines []line) *rig {
	r := startRig(t, func(r *rig) { r.host = oneshottest.New() })
	p := r.startProcessor()
	require.NoError(t, p.ConsumeLogs(t.Context(), batchOfLines(lines...)))
	require.NoError(t, p.Shutdown(t.Context()))
	r.stop()
	return r
}

// playLive feeds one file's lines at the pace of their own times, with metrics every second. It
// calls check while everything still runs.
func playLive(t *testing.T, lines []line, check func(*testing.T, *rig)) {
	withRig(t, func(t *testing.T, r *rig) {
		p := r.startProcessor()
		defer func() { require.NoError(t, p.Shutdown(t.Context())) }()
		var now pcommon.Timestamp
		for _, l := range lines {
			if now != 0 && l.Timestamp() > now {
				r.wait(time.Duration(l.Timestamp() - now))
			}
			now = max(now, l.Timestamp())
			require.NoError(t, p.ConsumeLogs(t.Context(), batchOfLines(l)))
		}
		check(t, r)
	}, withConfig(func(c *Config) { c.Metrics.Interval = time.Second }))
}

func forEachView(t *testing.T, pattern string, check func(t *testing.T, r *rig, truth recording.Timeline)) {
	for _, view := range recording.Views(t, pattern) {
		t.Run(view, func(t *testing.T) {
			t.Parallel()
			check(t, play(t, view), recording.Truth(t, filepath.Dir(view)))
		})
	}
}
