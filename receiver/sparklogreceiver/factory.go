package sparklogreceiver

import (
	"context"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/receiver"

	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot"
	"github.com/otelcol-hudi/otelcol-hudi/receiver/sparklogreceiver/internal/metadata"
)

// NewFactory returns the factory of the spark_log receiver.
func NewFactory() receiver.Factory {
	return NewOneShotFactory(nil)
}

// NewOneShotFactory is for hudi-explain, which reads its input once.
func NewOneShotFactory(once oneshot.Run) receiver.Factory {
	create := func(_ context.Context, set receiver.Settings, config component.Config, next consumer.Logs) (receiver.Logs, error) {
		return newReceiver(set, config.(*Config), next, once)
	}
	return receiver.NewFactory(metadata.Type, createDefaultConfig, receiver.WithLogs(create, metadata.LogsStability))
}

func createDefaultConfig() component.Config {
	return &Config{StartAt: startAtBeginning, MaxSources: 20_000, MaxRecordSize: layout.DefaultMaxRecordSize}
}
