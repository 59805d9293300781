package hudiprocessor

import (
	"context"
	"errors"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"

	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/classify"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/metadata"
)

// telemetry is the processor's own metrics.
type telemetry struct {
	*metadata.TelemetryBuilder
	// once is nil in a collector.
	once oneshot.Run
}

func newTelemetry(set component.TelemetrySettings, p *hudiProcessor) (*telemetry, error) {
	builder, err := metadata.NewTelemetryBuilder(set)
	if err != nil {
		return nil, err
	}
	t := &telemetry{builder, p.once}
	t.startAtZero()
	return t, errors.Join(
		builder.RegisterProcessorHudiRecordsDroppedCallback(func(_ context.Context, o metric.Int64Observer) error {
			p.rules.Dropped(func(logger string, records int64) {
				o.Observe(records, metric.WithAttributes(attribute.String("logger", logger)))
			})
			return nil
		}),
		builder.RegisterProcessorHudiHeldCallback(func(_ context.Context, o metric.Int64Observer) error {
			o.Observe(p.sources.followed.Load(), withLimit(limitSources))
			o.Observe(p.sources.open.Load(), withLimit(limitOpenInstants))
			o.Observe(p.sources.unsent.Load(), withLimit(limitUnsentRecords))
			return nil
		}),
		builder.RegisterProcessorHudiCapacityCallback(func(_ context.Context, o metric.Int64Observer) error {
			o.Observe(int64(p.config.MaxSources), withLimit(limitSources))
			o.Observe(int64(p.config.MaxOpenInstants), withLimit(limitOpenInstants))
			o.Observe(maxUnsentRecords, withLimit(limitUnsentRecords))
			return nil
		}),
	)
}

// startAtZero lets an alert see the first increase of each counter that reveals a loss.
func (t *telemetry) startAtZero() {
	ctx := context.Background()
	for _, limit := range []string{limitSources, limitOpenInstants, limitUnsentRecords} {
		t.ProcessorHudiLimitReached.Add(ctx, 0, withLimit(limit))
	}
	t.ProcessorHudiPanics.Add(ctx, 0)
	t.ProcessorHudiRecordsRefused.Add(ctx, 0, withPermanent(true))
	t.ProcessorHudiStateErrors.Add(ctx, 0, withOperation("load"))
	t.ProcessorHudiStateErrors.Add(ctx, 0, withOperation("save"))
}

func withPermanent(permanent bool) metric.MeasurementOption {
	return metric.WithAttributes(attribute.Bool("permanent", permanent))
}

func withOperation(operation string) metric.MeasurementOption {
	return metric.WithAttributes(attribute.String("operation", operation))
}

func withLimit(limit string) metric.MeasurementOption {
	return metric.WithAttributes(attribute.String("limit", limit))
}

func (t *telemetry) limitReached(limit string) {
	if t.once != nil {
		t.once.LimitReached(limit, 1)
	}
	t.ProcessorHudiLimitReached.Add(context.Background(), 1, withLimit(limit))
}

func (t *telemetry) classified(ctx context.Context, counts classify.Counts) {
	add(ctx, t.ProcessorHudiRecordsRead, counts.Read)
	add(ctx, t.ProcessorHudiRecordsUnrecognised, counts.Unrecognised)
	add(ctx, t.ProcessorHudiRecordsReplayed, counts.Replayed)
}

func (t *telemetry) refused(ctx context.Context, records int, permanent bool) {
	add(ctx, t.ProcessorHudiRecordsRefused, int64(records), withPermanent(permanent))
}

func (t *telemetry) stateError(ctx context.Context, operation string) {
	t.ProcessorHudiStateErrors.Add(ctx, 1, withOperation(operation))
}

func add(ctx context.Context, counter metric.Int64Counter, count int64, options ...metric.AddOption) {
	if count > 0 {
		counter.Add(ctx, count, options...)
	}
}
