package hudiconnector

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pdata/pmetric"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/ledger"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/measure"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/metadata"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/series"
	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/split"
	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore"
)

const (
	writerName     = "otelcol-hudi"
	writerInstance = "service.instance.id"
)

// metrics is the output of metrics.
type metrics struct {
	instance *instance
	next     consumer.Metrics
	meter    *measure.Meter
	// writer holds the id that keeps this connector's series apart from every other's. It is
	// stored with the counters, so that they go on after a restart.
	writer *statestore.Table[string]
}

func newMetrics(s *instance, next consumer.Metrics) *metrics {
	config := s.config.Metrics
	teams := measure.Teams{ResourceAttributes: config.ResourceAttributes}
	for _, table := range config.Tables {
		teams.Tables = append(teams.Tables, measure.TableLabels(table))
	}
	return &metrics{
		instance: s, next: next,
		writer: statestore.NewTable(&s.store, "writer", 1, func(string, *string) {}),
		meter: measure.New(&s.store, measure.Settings{
			Teams:  teams,
			Join:   s.joinSettings(0),
			Series: series.Settings{MaxSeries: config.MaxSeries, Expiration: config.Expiration, Reached: s.telemetry.reached},
			Ledger: ledger.Settings{MaxInstants: s.config.MaxInstants, Expiration: config.OpenExpiration, Reached: s.telemetry.reached},
		}),
	}
}

func (m *metrics) resume(now time.Time) {
	firstStart := m.writer.Get(writerInstance) == nil
	if firstStart {
		*m.writer.Edit(writerInstance) = uuid.NewString()
	}
	m.meter.Resume(firstStart, now)
}

func (m *metrics) apply(in message, amends bool, now time.Time) {
	m.meter.Apply(in.Summary, in.resource, in.application(), amends, now)
}

func (*metrics) awaitRoom(context.Context) error { return nil }

// send has nothing to do: the values are cumulative, and go out on the timer.
func (*metrics) send(context.Context) error { return nil }

func (m *metrics) tick(ctx context.Context, last bool) error {
	batch := pmetric.NewMetrics()
	err := m.instance.run(ctx, func(now time.Time) {
		if last {
			m.meter.Flush(m.instance.store.Persistent(), now)
		} else {
			m.meter.Advance(now)
		}
		m.collect(batch.ResourceMetrics().AppendEmpty(), now)
		m.meter.Held(m.instance.telemetry.held)
	})
	if batch.MetricCount() == 0 {
		return err
	}
	for _, part := range split.Metrics(batch) {
		err = errors.Join(err, m.next.ConsumeMetrics(ctx, part))
	}
	return err
}

func (m *metrics) collect(out pmetric.ResourceMetrics, now time.Time) {
	out.Resource().Attributes().PutStr(attribute.ServiceName, writerName)
	out.Resource().Attributes().PutStr(writerInstance, *m.writer.Get(writerInstance))
	scopeMetrics := out.ScopeMetrics().AppendEmpty()
	scopeMetrics.Scope().SetName(metadata.ScopeName)
	m.meter.Collect(scopeMetrics.Metrics(), now)
}
