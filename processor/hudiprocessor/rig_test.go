package hudiprocessor

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/extension/xextension/storage"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/processor"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summarylog"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/metadatatest"
)

// rig is a processor made by the public factory, with a pipeline that a test controls.
type rig struct {
	t         testing.TB
	processor processor.Logs
	telemetry *componenttest.Telemetry
	log       *observer.ObservedLogs

	mu     sync.Mutex
	answer func() error
	output
}

// start runs a processor. The disk may be nil.
func start(t testing.TB, disk *disk, configure ...func(*Config)) *rig {
	return startBefore(t, disk, nil, configure...)
}

// startBefore gives the processor's output to a consumer, or if that is nil to the rig.
func startBefore(t testing.TB, disk *disk, consume consumer.ConsumeLogsFunc, configure ...func(*Config)) *rig {
	config := NewFactory().CreateDefaultConfig().(*Config)
	if disk != nil {
		config.Storage = &diskID
	}
	for _, change := range configure {
		change(config)
	}
	core, log := observer.New(zap.InfoLevel)
	r := &rig{t: t, telemetry: componenttest.NewTelemetry(), log: log}
	settings := metadatatest.NewSettings(r.telemetry)
	settings.Logger = zap.New(core)
	if consume == nil {
		consume = r.consume
	}
	next, err := consumer.NewLogs(consume)
	require.NoError(t, err)
	r.processor, err = NewFactory().CreateLogs(t.Context(), settings, config, next)
	require.NoError(t, err)
	require.NoError(t, r.processor.Start(t.Context(), disk))
	t.Cleanup(func() { _ = r.processor.Shutdown(context.WithoutCancel(t.Context())) })
	return r
}

// consume empties what it is given, as a pipeline may do even when it refuses.
func (r *rig) consume(_ context.Context, logs plog.Logs) error {
	own := plog.NewLogs()
	logs.MoveTo(own)
	r.mu.Lock()
	answer := r.answer
	r.mu.Unlock()
	if answer != nil {
		if err := answer(); err != nil {
			return err
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.add(r.t, own)
	return nil
}

func (r *rig) answerWith(answer func() error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.answer = answer
}

func (r *rig) refuse(err error) { r.answerWith(func() error { return err }) }

func (r *rig) offer(logs plog.Logs) error {
	if !logs.IsReadOnly() {
		logs.MarkReadOnly()
	}
	return r.processor.ConsumeLogs(r.t.Context(), logs)
}

func (r *rig) feed(batches ...plog.Logs) *rig {
	for _, logs := range batches {
		require.NoError(r.t, r.offer(logs))
	}
	return r
}

// take returns what has been accepted since the last call.
func (r *rig) take() (taken output) {
	r.mu.Lock()
	defer r.mu.Unlock()
	taken, r.output = r.output, output{}
	return taken
}

func (r *rig) stop() output {
	require.NoError(r.t, r.processor.Shutdown(r.t.Context()))
	return r.take()
}

// kill ends the processor with no chance to send or save, and starts another on what the disk holds.
func (r *rig) kill(d *disk, configure ...func(*Config)) (*rig, *disk) {
	left := d.afterKill()
	r.refuse(errors.New("killed"))
	_ = r.processor.Shutdown(r.t.Context())
	return start(r.t, left, configure...), left
}

// pass lets time go by in a synctest bubble.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// metric sums an own metric's points, or those that have the given value in an attribute.
func (r *rig) metric(name string, value ...string) (total int64) {
	found, err := r.telemetry.GetMetric("otelcol_processor_hudi_" + name)
	if err != nil {
		return 0
	}
	sum, _ := found.Data.(metricdata.Sum[int64])
	gauge, _ := found.Data.(metricdata.Gauge[int64])
	for _, point := range slices.Concat(sum.DataPoints, gauge.DataPoints) {
		if label, _ := point.Attributes.Get(0); value == nil || label.Value.String() == value[0] {
			total += point.Value
		}
	}
	return total
}

// output is what a pipeline has accepted.
type output struct {
	lines     []keptLine
	summaries []sentSummary
}

type keptLine struct {
	plog.LogRecord
	attrs, resource map[string]any
}

type sentSummary struct {
	*summary.Summary
	resource map[string]any
}

func (o *output) add(t testing.TB, logs plog.Logs) {
	for _, resource := range logs.ResourceLogs().All() {
		attrs := resource.Resource().Attributes().AsRaw()
		for _, scope := range resource.ScopeLogs().All() {
			for _, record := range scope.LogRecords().All() {
				if !summarylog.Is(record) {
					o.lines = append(o.lines, keptLine{record, record.Attributes().AsRaw(), attrs})
					continue
				}
				parsed, err := summarylog.Parse(record)
				require.NoError(t, err)
				o.summaries = append(o.summaries, sentSummary{parsed, attrs})
			}
		}
	}
}

func (o output) then(next output) output {
	return output{slices.Concat(o.lines, next.lines), slices.Concat(o.summaries, next.summaries)}
}

func (o output) bodies() (bodies []string) {
	for _, line := range o.lines {
		bodies = append(bodies, line.Body().AsString())
	}
	return bodies
}

// ofKind returns the summaries of a kind that are about data tables.
func (o output) ofKind(kind summary.Kind) (found []sentSummary) {
	for _, s := range o.summaries {
		if s.Kind == kind && !s.Ref.Metadata {
			found = append(found, s)
		}
	}
	return found
}

// verdicts gives each data table's instant that has ended its outcome, or else why it has none.
func (o output) verdicts() (verdicts []string) {
	for _, s := range o.ofKind(summary.KindEnded) {
		verdicts = append(verdicts, s.Ref.Time+" "+cmp.Or(string(s.Instant.Closure), string(s.Outcome())))
	}
	return verdicts
}

// withoutAnnouncements leaves out the summaries that depend on when the lines arrive.
func (o output) withoutAnnouncements() output {
	o.summaries = slices.DeleteFunc(slices.Clone(o.summaries), func(s sentSummary) bool { return s.Kind == summary.KindOpen })
	return o
}

var diskID = component.MustNewID("disk")

// disk is a host with a storage extension that keeps its entries in memory.
type disk struct {
	component.StartFunc
	component.ShutdownFunc
	mu      sync.Mutex
	entries map[string][]byte
	failure error
	writes  map[string]int
}

func newDisk() *disk { return &disk{entries: map[string][]byte{}, writes: map[string]int{}} }

// afterKill returns the disk as a process that starts after a kill at this moment finds it.
func (d *disk) afterKill() *disk {
	d.mu.Lock()
	defer d.mu.Unlock()
	return &disk{entries: maps.Clone(d.entries), writes: map[string]int{}}
}

func (d *disk) fail(err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.failure = err
}

func (d *disk) GetExtensions() map[component.ID]component.Component {
	return map[component.ID]component.Component{diskID: d}
}

func (d *disk) GetClient(context.Context, component.Kind, component.ID, string) (storage.Client, error) {
	return d, nil
}

func (d *disk) Get(ctx context.Context, key string) ([]byte, error) {
	get := storage.GetOperation(key)
	err := d.Batch(ctx, get)
	return get.Value, err
}

func (d *disk) Set(ctx context.Context, key string, value []byte) error {
	return d.Batch(ctx, storage.SetOperation(key, value))
}

func (d *disk) Delete(ctx context.Context, key string) error {
	return d.Batch(ctx, storage.DeleteOperation(key))
}

func (d *disk) Batch(_ context.Context, operations ...*storage.Operation) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.failure != nil {
		return d.failure
	}
	for _, operation := range operations {
		switch operation.Type {
		case storage.Get:
			operation.Value = d.entries[operation.Key]
		case storage.Set:
			d.entries[operation.Key] = operation.Value
			d.writes[operation.Key]++
		case storage.Delete:
			delete(d.entries, operation.Key)
		}
	}
	return nil
}

func (*disk) Close(context.Context) error { return nil }
