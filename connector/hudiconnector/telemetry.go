package hudiconnector

import (
	"context"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/pipeline"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/metadata"
)

// telemetry is what one instance of the connector says about itself.
type telemetry struct {
	builder *metadata.TelemetryBuilder
	signal  attribute.KeyValue
	logger  *zap.Logger
	// sampled is for what can happen with every batch: it logs each message once a minute.
	sampled *zap.Logger
}

func newTelemetry(settings component.TelemetrySettings, signal pipeline.Signal) (*telemetry, error) {
	builder, err := metadata.NewTelemetryBuilder(settings)
	if err != nil {
		return nil, err
	}
	sampled := settings.Logger.WithOptions(zap.WrapCore(func(core zapcore.Core) zapcore.Core {
		return zapcore.NewSamplerWithOptions(core, time.Minute, 1, 0)
	}))
	return &telemetry{builder: builder, signal: attribute.String("signal", signal.String()), logger: settings.Logger, sampled: sampled}, nil
}

func (t *telemetry) with(name, value string) metric.MeasurementOption {
	return metric.WithAttributes(t.signal, attribute.String(name, value))
}

func (t *telemetry) summaries(result string, count int) {
	if count > 0 {
		t.builder.ConnectorHudiSummaries.Add(context.Background(), int64(count), t.with("result", result))
	}
}

func (t *telemetry) invalid(err error) {
	t.summaries("invalid", 1)
	t.sampled.Warn("Ignoring a summary that cannot be read", zap.Error(err))
}

func (t *telemetry) reached(name limit.Name) {
	t.builder.ConnectorHudiLimitReached.Add(context.Background(), 1, t.with("limit", string(name)))
}

func (t *telemetry) held(name limit.Name, count, capacity int) {
	labels := t.with("limit", string(name))
	t.builder.ConnectorHudiHeld.Record(context.Background(), int64(count), labels)
	t.builder.ConnectorHudiCapacity.Record(context.Background(), int64(capacity), labels)
}

func (t *telemetry) unjoined(files int) {
	t.builder.ConnectorHudiFilesUnjoined.Add(context.Background(), int64(files), metric.WithAttributes(t.signal))
}

func (t *telemetry) damaged(error) {
	t.builder.ConnectorHudiStateDamaged.Add(context.Background(), 1, metric.WithAttributes(t.signal))
}
