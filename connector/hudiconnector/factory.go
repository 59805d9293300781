package hudiconnector

import (
	"context"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/connector"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pipeline"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/metadata"
	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot"
)

// NewFactory returns the factory of the hudi connector.
func NewFactory() connector.Factory { return NewOneShotFactory(nil) }

// NewOneShotFactory is for hudi-explain, in which executors' files wait for the end of the input.
func NewOneShotFactory(once oneshot.Run) connector.Factory {
	f := factory{inbox: newInbox(), once: once != nil}
	return connector.NewFactory(metadata.Type, createDefaultConfig,
		connector.WithLogsToTraces(f.createTraces, metadata.LogsToTracesStability),
		connector.WithLogsToMetrics(f.createMetrics, metadata.LogsToMetricsStability))
}

type factory struct {
	inbox *inbox
	once  bool
}

func (f factory) period(live time.Duration) time.Duration {
	if f.once {
		return 0
	}
	return live
}

func (f factory) createTraces(_ context.Context, settings connector.Settings, cfg component.Config, next consumer.Traces) (connector.Logs, error) {
	s, err := newInstance(settings, cfg.(*Config), pipeline.SignalTraces, f.period(tracesPeriod), f.inbox)
	if err != nil {
		return nil, err
	}
	s.output = newTraces(s, next)
	return s, nil
}

func (f factory) createMetrics(_ context.Context, settings connector.Settings, cfg component.Config, next consumer.Metrics) (connector.Logs, error) {
	config := cfg.(*Config)
	s, err := newInstance(settings, config, pipeline.SignalMetrics, f.period(config.Metrics.Interval), f.inbox)
	if err != nil {
		return nil, err
	}
	s.output = newMetrics(s, next)
	return s, nil
}
