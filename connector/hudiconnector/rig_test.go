package hudiconnector

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/connector"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/extension/xextension/storage"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/metadatatest"
	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot"
)

// rig runs both of the connector's instances through the factory, as the service does.
type rig struct {
	t         testing.TB
	config    *Config
	host      component.Host
	disk      *disk
	instances []connector.Logs

	traces    consumertest.TracesSink
	metrics   consumertest.MetricsSink
	refusal   atomic.Pointer[error]
	telemetry *componenttest.Telemetry
	log       *observer.ObservedLogs
}

type option func(*rig)

func withConfig(change func(*Config)) option { return func(r *rig) { change(r.config) } }

func withStorage(records map[string][]byte) option {
	return func(r *rig) {
		r.disk = &disk{records: records}
		r.config.Storage, r.host = &diskID, r.disk
	}
}

// withRig runs a test on a clock of its own, which only wait moves.
func withRig(t *testing.T, test func(t *testing.T, r *rig), options ...option) {
	synctest.Test(t, func(t *testing.T) { test(t, startRig(t, options...)) })
}

func startRig(t testing.TB, options ...option) *rig {
	r := &rig{t: t, config: createDefaultConfig().(*Config), host: componenttest.NewNopHost(), telemetry: componenttest.NewTelemetry()}
	for _, apply := range options {
		apply(r)
	}
	r.start()
	t.Cleanup(func() {
		r.stop()
		require.NoError(t, r.telemetry.Shutdown(context.WithoutCancel(t.Context())))
	})
	return r
}

func (r *rig) start() {
	once, _ := r.host.(oneshot.Run)
	settings, factory := metadatatest.NewSettings(r.telemetry), NewOneShotFactory(once)
	core, log := observer.New(zap.WarnLevel)
	settings.Logger, r.log = zap.New(core), log
	backend, err := consumer.NewTraces(func(ctx context.Context, traces ptrace.Traces) error {
		if refusal := r.refusal.Load(); refusal != nil {
			if errors.Is(*refusal, errBlocks) {
				<-ctx.Done()
			}
			return *refusal
		}
		return r.traces.ConsumeTraces(ctx, traces)
	})
	require.NoError(r.t, err)
	toTraces, err := factory.CreateLogsToTraces(r.t.Context(), settings, r.config, backend)
	require.NoError(r.t, err)
	toMetrics, err := factory.CreateLogsToMetrics(r.t.Context(), settings, r.config, &r.metrics)
	require.NoError(r.t, err)
	r.instances = []connector.Logs{toTraces, toMetrics}
	for _, instance := range r.instances {
		require.NoError(r.t, instance.Start(r.t.Context(), r.host))
	}
}

func (r *rig) stop() {
	for _, instance := range r.instances {
		require.NoError(r.t, instance.Shutdown(context.WithoutCancel(r.t.Context())))
	}
}

// killAndRestart keeps of the old instances only what they had saved.
func (r *rig) killAndRestart() {
	synctest.Wait()
	saved := r.disk.snapshot()
	r.refuse(errors.New("killed"))
	for _, instance := range r.instances {
		_ = instance.Shutdown(r.t.Context()) // It only ends the timers: its effects are undone.
	}
	r.refusal.Store(nil)
	r.metrics.Reset()
	r.disk.records = saved
	r.start()
}

// errBlocks is a refusal that comes only when the sender gives up, as from a full queue.
var errBlocks = errors.New("the queue is full")

func (r *rig) refuse(err error) { r.refusal.Store(&err) }

func (r *rig) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (r *rig) offer(logs plog.Logs) error {
	logs.MarkReadOnly()
	var errs []error
	for _, instance := range r.instances {
		errs = append(errs, instance.ConsumeLogs(r.t.Context(), logs))
	}
	return errors.Join(errs...)
}

// send delivers each summary in a batch of its own.
func (r *rig) send(summaries ...sent) {
	for _, s := range summaries {
		require.NoError(r.t, r.offer(batchOf(r.t, s)))
	}
}

type span struct {
	ptrace.Span
	resource map[string]any
}

func (s span) attribute(name string) any { return s.Attributes().AsRaw()[name] }

func (r *rig) spans() []span {
	var all []span
	for _, batch := range r.traces.AllTraces() {
		for _, resource := range batch.ResourceSpans().All() {
			for _, s := range resource.ScopeSpans().At(0).Spans().All() {
				all = append(all, span{s, resource.Resource().Attributes().AsRaw()})
			}
		}
	}
	return all
}

func (r *rig) named(name string) []span {
	return slices.DeleteFunc(r.spans(), func(s span) bool { return s.Name() != name })
}

func (r *rig) only(name string) span {
	r.t.Helper()
	spans := r.named(name)
	require.Len(r.t, spans, 1, name)
	return spans[0]
}

// point is a data point. A histogram's value is its count.
type point struct {
	metric     string
	labels     map[string]any
	value, sum float64
	exemplars  pmetric.ExemplarSlice
	ended      bool
}

type points []point

// collect waits for the next export, and returns it.
func (r *rig) collect() points {
	r.metrics.Reset()
	r.wait(r.config.Metrics.Interval)
	return r.exported()
}

func (r *rig) exported() points {
	batches := r.metrics.AllMetrics()
	if len(batches) == 0 {
		return nil
	}
	return pointsOf(batches[len(batches)-1])
}

func pointsOf(batch pmetric.Metrics) points {
	var all points
	for _, metric := range batch.ResourceMetrics().At(0).ScopeMetrics().At(0).Metrics().All() {
		numbers := pmetric.NewNumberDataPointSlice()
		switch metric.Type() {
		case pmetric.MetricTypeHistogram:
			for _, p := range metric.Histogram().DataPoints().All() {
				all = append(all, point{metric.Name(), p.Attributes().AsRaw(), float64(p.Count()), p.Sum(), p.Exemplars(), p.Flags().NoRecordedValue()})
			}
		case pmetric.MetricTypeSum:
			numbers = metric.Sum().DataPoints()
		default:
			numbers = metric.Gauge().DataPoints()
		}
		for _, p := range numbers.All() {
			all = append(all, point{metric.Name(), p.Attributes().AsRaw(), float64(p.IntValue()) + p.DoubleValue(), 0, p.Exemplars(), p.Flags().NoRecordedValue()})
		}
	}
	return all
}

// of selects a metric's points by labels written as name=value.
func (all points) of(metric string, labels ...string) points {
	return slices.DeleteFunc(slices.Clone(all), func(p point) bool {
		return p.metric != metric || slices.ContainsFunc(labels, func(label string) bool {
			name, want, _ := strings.Cut(label, "=")
			value := pcommon.NewValueEmpty()
			return value.FromRaw(p.labels[name]) != nil || value.AsString() != want
		})
	})
}

// total adds up the selected points, as a whole number.
func (all points) total(metric string, labels ...string) (total int) {
	for _, p := range all.of(metric, labels...) {
		total += int(p.value)
	}
	return total
}

// own adds up the points of one of the connector's own counters that have the labels.
func (r *rig) own(metric string, labels ...string) (total int) {
	found, err := r.telemetry.GetMetric("otelcol_connector_hudi_" + metric)
	if err != nil {
		return 0
	}
	var all points
	for _, p := range found.Data.(metricdata.Sum[int64]).DataPoints {
		values := map[string]any{}
		for _, label := range p.Attributes.ToSlice() {
			values[string(label.Key)] = label.Value.AsString()
		}
		all = append(all, point{labels: values, value: float64(p.Value)})
	}
	return all.total("", labels...)
}

var diskID = component.MustNewID("disk")

// disk is a host with a storage extension whose content a test can read and change.
type disk struct {
	component.StartFunc
	component.ShutdownFunc
	mu      sync.Mutex
	records map[string][]byte
	full    atomic.Bool
}

func (d *disk) snapshot() map[string][]byte {
	d.mu.Lock()
	defer d.mu.Unlock()
	return maps.Clone(d.records)
}

func (d *disk) GetExtensions() map[component.ID]component.Component {
	return map[component.ID]component.Component{diskID: d}
}

func (d *disk) GetClient(_ context.Context, _ component.Kind, _ component.ID, name string) (storage.Client, error) {
	return diskClient{storage.NewNopClient(), d, name + "/"}, nil
}

type diskClient struct {
	storage.Client
	disk   *disk
	prefix string
}

func (c diskClient) Get(_ context.Context, key string) ([]byte, error) {
	c.disk.mu.Lock()
	defer c.disk.mu.Unlock()
	return c.disk.records[c.prefix+key], nil
}

func (c diskClient) Set(ctx context.Context, key string, value []byte) error {
	return c.Batch(ctx, storage.SetOperation(key, value))
}

func (c diskClient) Batch(_ context.Context, operations ...*storage.Operation) error {
	c.disk.mu.Lock()
	defer c.disk.mu.Unlock()
	if c.disk.full.Load() {
		return storage.ErrStorageFull
	}
	for _, operation := range operations {
		c.disk.records[c.prefix+operation.Key] = operation.Value
	}
	return nil
}
