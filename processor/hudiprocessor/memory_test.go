package hudiprocessor

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/connector"
	"go.opentelemetry.io/collector/connector/connectortest"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector"
	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/intake"
)

var full = flag.Bool("full", false, "measure memory over 1,000,000 commits and 100,000 open instants, with the default limits")

// chain is a processor in front of the connector, whose output is only counted.
type chain struct {
	*rig
	completed, unknown atomic.Int64
}

// startChain limits the processor's sources and open instants, and the instants that the connector remembers.
func startChain(t testing.TB, limit int) *chain {
	c := new(chain)
	factory := hudiconnector.NewFactory()
	config, settings := factory.CreateDefaultConfig().(*hudiconnector.Config), connectortest.NewNopSettings(factory.Type())
	config.MaxInstants = limit
	spans, err := consumer.NewTraces(c.count)
	require.NoError(t, err)
	traces, err := factory.CreateLogsToTraces(t.Context(), settings, config, spans)
	require.NoError(t, err)
	metrics, err := factory.CreateLogsToMetrics(t.Context(), settings, config, consumertest.NewNop())
	require.NoError(t, err)
	for _, half := range []connector.Logs{traces, metrics} {
		require.NoError(t, half.Start(t.Context(), componenttest.NewNopHost()))
		t.Cleanup(func() { assert.NoError(t, half.Shutdown(context.WithoutCancel(t.Context()))) })
	}
	c.rig = startBefore(t, nil, func(ctx context.Context, logs plog.Logs) error {
		return errors.Join(traces.ConsumeLogs(ctx, logs), metrics.ConsumeLogs(ctx, logs))
	}, func(c *Config) { c.MaxOpenInstants, c.MaxSources, c.InstantTimeout = limit, limit, 1000*time.Hour })
	return c
}

func (c *chain) count(_ context.Context, traces ptrace.Traces) error {
	for _, resource := range traces.ResourceSpans().All() {
		for _, span := range resource.ScopeSpans().At(0).Spans().All() {
			switch intake.Text(span.Attributes(), attribute.InstantOutcome) {
			case "completed":
				c.completed.Add(1)
			case "unknown":
				c.unknown.Add(1)
			}
		}
	}
	return nil
}

// liveHeap is in MiB. The second collection empties the pools.
func liveHeap() float64 {
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

// assertFlat runs each step, and requires that the heap at the end is no higher than in the first three
// fifths. It swings, because a limit closes all of a source's instants at once.
func assertFlat(t *testing.T, steps int, step func(n int)) {
	base := liveHeap()
	var grown []float64
	for n := range steps {
		if step(n); (n+1)%(steps/5) == 0 {
			grown = append(grown, liveHeap()-base)
		}
	}
	t.Logf("live heap after each fifth: %.1f MiB", grown)
	assert.Less(t, grown[4], 1.15*slices.Max(grown[:3])+0.5)
}

func TestMemoryIsFlatOverManyCommits(t *testing.T) {
	commits, limit := 5000, 200
	if *full {
		commits, limit = 1_000_000, 10_000
	}
	c := startChain(t, limit)
	const perBatch = 20
	assertFlat(t, commits/perBatch, func(n int) {
		table := fmt.Sprint("table", n%10)
		var lines []string
		for i := range perBatch {
			lines = append(lines, nthWrite(table, n*perBatch+i).whole()...)
		}
		c.feed(raw(table+".log", lines...))
	})
	c.stop()
	assert.EqualValues(t, commits, c.completed.Load())
	assert.Zero(t, c.unknown.Load())
}

func TestInstantsThatNeverEndStayWithinTheLimits(t *testing.T) {
	instants, limit := 2500, 200
	if *full {
		instants, limit = 100_000, 10_000
	}
	for name, sources := range map[string]int{"a source each": instants, "many in each source": limit / 100} {
		t.Run(name, func(t *testing.T) {
			c := startChain(t, limit)
			assertFlat(t, instants, func(n int) {
				w := nthWrite(fmt.Sprint("table", n%50), n)
				c.feed(raw(fmt.Sprint(n%sources, ".log"), append(w.begun(), w.noise())...))
			})
			assert.LessOrEqual(t, c.metric("held", "open_instants"), int64(limit))
			assert.LessOrEqual(t, c.metric("held", "sources"), int64(limit))
			assert.Positive(t, c.metric("limit_reached"))
			c.stop()
			assert.EqualValues(t, instants, c.unknown.Load())
			assert.Zero(t, c.completed.Load())
		})
	}
}

func TestOnlyTheNewestFinishedApplicationsAreKept(t *testing.T) {
	c := startChain(t, 10*maxFinished)
	for n := range 3 * maxFinished {
		w := nthWrite("trips", n)
		c.feed(raw(fmt.Sprint(n, ".log"), append(w.whole(), w.line("INFO SparkContext: Successfully stopped SparkContext"), w.noise())...))
	}
	require.EventuallyWithT(t, func(collect *assert.CollectT) {
		c.feed(raw("other.log", nthWrite("trips", 0).noise()))
		assert.LessOrEqual(collect, c.metric("held", "sources"), int64(maxFinished+1))
	}, time.Minute, 10*time.Millisecond)
	assert.EqualValues(t, 3*maxFinished, c.completed.Load())
	assert.Zero(t, c.metric("limit_reached"))
}
