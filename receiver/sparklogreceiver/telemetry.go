package sparklogreceiver

import (
	"context"
	"errors"

	"go.opentelemetry.io/collector/receiver"
	"go.opentelemetry.io/collector/receiver/receiverhelper"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"

	"github.com/otelcol-hudi/otelcol-hudi/internal/follow"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot"
	"github.com/otelcol-hudi/otelcol-hudi/receiver/sparklogreceiver/internal/metadata"
)

const (
	limitSources    = "max_sources"
	limitRecordSize = "max_record_size"
)

var countedProblems = []follow.Problem{follow.Unreadable, follow.Damaged, follow.Vanished, follow.DamagedState, follow.UnsavedState, follow.Panicked}

type telemetry struct {
	metrics    *metadata.TelemetryBuilder
	operations *receiverhelper.ObsReport
	// receiver tells this receiver's series from another's.
	receiver metric.MeasurementOption
	// once is nil in a collector.
	once oneshot.Run
}

func newTelemetry(set receiver.Settings, once oneshot.Run) (*telemetry, error) {
	t := &telemetry{once: once, receiver: metric.WithAttributes(attribute.String("receiver", set.ID.String()))}
	var err error
	if t.metrics, err = metadata.NewTelemetryBuilder(set.TelemetrySettings); err != nil {
		return nil, err
	}
	t.operations, err = receiverhelper.NewObsReport(receiverhelper.ObsReportSettings{ReceiverID: set.ID, Transport: "file", ReceiverCreateSettings: set})
	if err != nil {
		return nil, err
	}
	// An alert on an increase misses the first event of a series that did not start at zero.
	ctx := context.Background()
	t.refused(ctx, 0, true)
	t.refused(ctx, 0, false)
	t.limitReached(ctx, 0, limitSources)
	t.limitReached(ctx, 0, limitRecordSize)
	for _, problem := range countedProblems {
		t.countProblem(0, problem)
	}
	return t, nil
}

func (t *telemetry) observe(follower *follow.Follower) error {
	gauge := func(value func(follow.Status) int64) metric.Int64Callback {
		return func(_ context.Context, observer metric.Int64Observer) error {
			if status, known := follower.Status(); known {
				observer.Observe(value(status), t.receiver)
			}
			return nil
		}
	}
	return errors.Join(
		t.metrics.RegisterReceiverSparkLogSourcesCallback(gauge(func(s follow.Status) int64 { return int64(s.Sources) })),
		t.metrics.RegisterReceiverSparkLogUnreadBytesCallback(gauge(func(s follow.Status) int64 { return s.Unread })),
	)
}

func (t *telemetry) shutdown() { t.metrics.Shutdown() }

func (t *telemetry) decoded(ctx context.Context, counts layout.Counts) {
	t.metrics.ReceiverSparkLogRecordsRead.Add(ctx, counts.Records, t.receiver)
	t.metrics.ReceiverSparkLogRecordsSkipped.Add(ctx, counts.Skipped, t.receiver)
	t.metrics.ReceiverSparkLogRecordsUnrecognised.Add(ctx, counts.Unrecognised, t.receiver)
	if counts.Truncated > 0 {
		t.limitReached(ctx, counts.Truncated, limitRecordSize)
	}
}

func (t *telemetry) refused(ctx context.Context, records int, permanent bool) {
	t.metrics.ReceiverSparkLogRecordsRefused.Add(ctx, int64(records), t.receiver, metric.WithAttributes(attribute.Bool("permanent", permanent)))
}

func (t *telemetry) limitReached(ctx context.Context, times int64, limit string) {
	if t.once != nil && times > 0 {
		t.once.LimitReached(limit, times)
	}
	t.metrics.ReceiverSparkLogLimitReached.Add(ctx, times, t.receiver, metric.WithAttributes(attribute.String("limit", limit)))
}

func (t *telemetry) problem(problem follow.Problem) {
	switch problem {
	case follow.NoMatch:
	case follow.TooManySources:
		t.limitReached(context.Background(), 1, limitSources)
	default:
		t.countProblem(1, problem)
	}
}

func (t *telemetry) countProblem(times int64, problem follow.Problem) {
	t.metrics.ReceiverSparkLogProblems.Add(context.Background(), times, t.receiver, metric.WithAttributes(attribute.String("problem", string(problem))))
}
