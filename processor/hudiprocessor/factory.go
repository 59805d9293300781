package hudiprocessor

import (
	"context"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/processor"

	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/metadata"
)

// NewFactory returns the factory of the hudi processor.
func NewFactory() processor.Factory {
	return NewOneShotFactory(nil)
}

// NewOneShotFactory is for hudi-explain, in which no timeout runs on the wall clock.
func NewOneShotFactory(once oneshot.Run) processor.Factory {
	create := func(_ context.Context, set processor.Settings, cfg component.Config, next consumer.Logs) (processor.Logs, error) {
		p, err := newProcessor(set, cfg.(*Config), next, once)
		if err != nil {
			return nil, err
		}
		keepFileLogInOrder(set.Logger)
		return p, nil
	}
	return processor.NewFactory(metadata.Type, createDefaultConfig, processor.WithLogs(create, metadata.LogsStability))
}

func createDefaultConfig() component.Config {
	return &Config{MaskSecrets: true, InstantTimeout: 2 * time.Hour, MaxSources: 10_000, MaxOpenInstants: 10_000}
}
