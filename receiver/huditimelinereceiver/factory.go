package huditimelinereceiver

import (
	"context"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/receiver"

	"github.com/otelcol-hudi/otelcol-hudi/internal/table"
	"github.com/otelcol-hudi/otelcol-hudi/receiver/huditimelinereceiver/internal/metadata"
)

// NewFactory returns the factory of the hudi_timeline receiver.
func NewFactory() receiver.Factory {
	return receiver.NewFactory(metadata.Type, createDefaultConfig, receiver.WithLogs(createLogs, metadata.LogsStability))
}

func createDefaultConfig() component.Config {
	return &Config{
		PollInterval: 30 * time.Second, StartAt: startAtEnd, MaxTables: 10_000,
		HeartbeatTimeout: table.DefaultHeartbeatTimeout, MaxFileSize: table.DefaultMaxFileSize,
	}
}

func createLogs(_ context.Context, set receiver.Settings, config component.Config, next consumer.Logs) (receiver.Logs, error) {
	return newReceiver(set, config.(*Config), next)
}
