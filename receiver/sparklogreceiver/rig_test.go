package sparklogreceiver

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/extension/xextension/storage"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/receiver"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot"
	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot/oneshottest"
	"github.com/otelcol-hudi/otelcol-hudi/receiver/sparklogreceiver/internal/metadatatest"
)

// folder is where a test keeps its logs.
type folder struct {
	t    testing.TB
	root string
}

func newFolder(t testing.TB) folder { return folder{t, t.TempDir()} }

func (f folder) path(name string) string { return filepath.Join(f.root, name) }

func (f folder) append(name, text string) folder {
	require.NoError(f.t, os.MkdirAll(filepath.Dir(f.path(name)), 0o700))
	file, err := os.OpenFile(f.path(name), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	require.NoError(f.t, err)
	defer file.Close()
	_, err = file.WriteString(text)
	require.NoError(f.t, err)
	return f
}

func (f folder) config(globs ...string) *Config {
	if globs == nil {
		globs = []string{"**/*"}
	}
	config := NewFactory().CreateDefaultConfig().(*Config)
	config.SkipNoise = true
	for _, glob := range globs {
		config.Include = append(config.Include, f.path(glob))
	}
	return config
}

// warnings are the lines "line <from>" up to, but without, "line <to>", in Spark's layout.
func warnings(from, to int) string {
	var text strings.Builder
	for _, body := range numbered(from, to) {
		text.WriteString("26/12/25 09:11:00 WARN Job: " + body + "\n")
	}
	return text.String()
}

func numbered(from, to int) (bodies []string) {
	for n := from; n < to; n++ {
		bodies = append(bodies, fmt.Sprint("line ", n))
	}
	return bodies
}

func zipped(text string) string {
	var archive bytes.Buffer
	packer := gzip.NewWriter(&archive)
	_, _ = io.WriteString(packer, text)
	_ = packer.Close()
	return archive.String()
}

// record is a log record with its attributes and those of its resource.
type record struct {
	plog.LogRecord
	attrs, resource map[string]any
}

// backend keeps what it accepts.
type backend struct {
	mu      sync.Mutex
	records []record
	answer  func(context.Context) error
}

func (*backend) Capabilities() consumer.Capabilities { return consumer.Capabilities{MutatesData: true} }

// ConsumeLogs empties what it is given, as a pipeline may do even when it refuses.
func (b *backend) ConsumeLogs(ctx context.Context, given plog.Logs) error {
	logs := plog.NewLogs()
	given.MoveTo(logs)
	b.mu.Lock()
	answer := b.answer
	b.mu.Unlock()
	if answer != nil {
		if err := answer(ctx); err != nil {
			return err
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, resource := range logs.ResourceLogs().All() {
		attrs := resource.Resource().Attributes().AsRaw()
		for _, scope := range resource.ScopeLogs().All() {
			for _, r := range scope.LogRecords().All() {
				b.records = append(b.records, record{r, r.Attributes().AsRaw(), attrs})
			}
		}
	}
	return nil
}

func (b *backend) answerWith(answer func(context.Context) error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.answer = answer
}

func (b *backend) refuse(err error) { b.answerWith(func(context.Context) error { return err }) }

func (b *backend) all() []record {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.records)
}

func (b *backend) bodies() (bodies []string) {
	for _, r := range b.all() {
		bodies = append(bodies, r.Body().Str())
	}
	return bodies
}

// distinct lists the values of a resource attribute.
func (b *backend) distinct(name string) (values []any) {
	for _, r := range b.all() {
		if !slices.Contains(values, r.resource[name]) {
			values = append(values, r.resource[name])
		}
	}
	return values
}

// rig is a running receiver, made by the public factory.
type rig struct {
	t         testing.TB
	receiver  receiver.Logs
	telemetry *componenttest.Telemetry
	log       *observer.ObservedLogs
}

func start(t testing.TB, config *Config, host component.Host, next consumer.Logs) *rig {
	if _, stores := host.(*disk); stores {
		config.Storage = &diskID
	}
	require.NoError(t, config.Validate())
	core, log := observer.New(zap.InfoLevel)
	r := &rig{t: t, telemetry: componenttest.NewTelemetry(), log: log}
	settings := metadatatest.NewSettings(r.telemetry)
	settings.Logger = zap.New(core)
	var err error
	once, _ := host.(oneshot.Run)
	r.receiver, err = NewOneShotFactory(once).CreateLogs(t.Context(), settings, config, next)
	require.NoError(t, err)
	require.NoError(t, r.receiver.Start(t.Context(), host))
	t.Cleanup(r.stop)
	return r
}

func (r *rig) stop() { require.NoError(r.t, r.receiver.Shutdown(context.Background())) }

func (r *rig) waitFor(what string, done func() bool) {
	r.t.Helper()
	require.Eventually(r.t, done, time.Minute, 5*time.Millisecond, what)
}

func (r *rig) waitForRecords(b *backend, count int) {
	r.t.Helper()
	r.waitFor(fmt.Sprint(count, " records"), func() bool { return len(b.all()) >= count })
}

func (r *rig) waitForMetric(name string, want int64, label ...string) {
	r.t.Helper()
	r.waitFor(fmt.Sprint(name, label, " to be ", want), func() bool { return r.metric(name, label...) == want })
}

// metric is the value of an own metric, or -1 if it has none. A label picks one of its series.
func (r *rig) metric(name string, label ...string) int64 {
	found, _ := r.telemetry.GetMetric("otelcol_receiver_spark_log_" + name)
	sum, _ := found.Data.(metricdata.Sum[int64])
	gauge, _ := found.Data.(metricdata.Gauge[int64])
	for _, point := range slices.Concat(sum.DataPoints, gauge.DataPoints) {
		if first, _ := point.Attributes.Get(0); label == nil || first.Value.String() == label[0] {
			return point.Value
		}
	}
	return -1
}

// logged is the collector's own log, as text.
func (r *rig) logged() string {
	var text strings.Builder
	for _, entry := range r.log.All() {
		fmt.Fprintln(&text, entry.Message, entry.ContextMap())
	}
	return text.String()
}

// reading is the result of reading some files once.
type reading struct {
	*rig
	*backend
	problems []error
}

func readOnce(t testing.TB, config *Config) reading {
	host, b := oneshottest.New(), &backend{}
	r := start(t, config, host, b)
	<-host.Records
	return reading{r, b, host.Problems()}
}

var diskID = component.MustNewID("disk")

// disk is a host with a storage extension that keeps its entries in memory.
type disk struct {
	component.StartFunc
	component.ShutdownFunc
	storage.Client
	mu      sync.Mutex
	entries map[string][]byte
}

func newDisk() *disk { return &disk{Client: storage.NewNopClient(), entries: map[string][]byte{}} }

// afterKill is the disk as the next process would find it if this one were killed now.
func (d *disk) afterKill() *disk {
	d.mu.Lock()
	defer d.mu.Unlock()
	return &disk{Client: d.Client, entries: maps.Clone(d.entries)}
}

func (d *disk) GetExtensions() map[component.ID]component.Component {
	return map[component.ID]component.Component{diskID: d}
}

func (d *disk) GetClient(context.Context, component.Kind, component.ID, string) (storage.Client, error) {
	return d, nil
}

func (d *disk) Get(_ context.Context, key string) ([]byte, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.entries[key], nil
}

func (d *disk) Batch(_ context.Context, operations ...*storage.Operation) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, operation := range operations {
		d.entries[operation.Key] = operation.Value
	}
	return nil
}
