// Package split cuts a batch into parts that fit a gRPC message.
package split

import (
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// MaxBytes leaves room under gRPC's 4 MiB for what later processors add.
const MaxBytes = 3 << 20

// Logs returns the batch itself if it fits. Only a single record can be larger than MaxBytes.
func Logs(logs plog.Logs) []plog.Logs {
	return halve(logs, plog.Logs.LogRecordCount, new(plog.ProtoMarshaler).LogsSize, func(whole plog.Logs, drop func() bool) plog.Logs {
		part := plog.NewLogs()
		whole.CopyTo(part)
		part.ResourceLogs().RemoveIf(func(resource plog.ResourceLogs) bool {
			resource.ScopeLogs().RemoveIf(func(scope plog.ScopeLogs) bool { return prune(scope.LogRecords(), drop) })
			return resource.ScopeLogs().Len() == 0
		})
		return part
	})
}

// Traces is Logs for spans.
func Traces(traces ptrace.Traces) []ptrace.Traces {
	return halve(traces, ptrace.Traces.SpanCount, new(ptrace.ProtoMarshaler).TracesSize, func(whole ptrace.Traces, drop func() bool) ptrace.Traces {
		part := ptrace.NewTraces()
		whole.CopyTo(part)
		part.ResourceSpans().RemoveIf(func(resource ptrace.ResourceSpans) bool {
			resource.ScopeSpans().RemoveIf(func(scope ptrace.ScopeSpans) bool { return prune(scope.Spans(), drop) })
			return resource.ScopeSpans().Len() == 0
		})
		return part
	})
}

// Metrics is Logs for the points of sums, gauges and histograms.
func Metrics(metrics pmetric.Metrics) []pmetric.Metrics {
	return halve(metrics, pmetric.Metrics.DataPointCount, new(pmetric.ProtoMarshaler).MetricsSize, func(whole pmetric.Metrics, drop func() bool) pmetric.Metrics {
		part := pmetric.NewMetrics()
		whole.CopyTo(part)
		for _, resource := range part.ResourceMetrics().All() {
			for _, scope := range resource.ScopeMetrics().All() {
				scope.Metrics().RemoveIf(func(metric pmetric.Metric) bool { return prunePoints(metric, drop) })
			}
		}
		return part
	})
}

func prunePoints(metric pmetric.Metric, drop func() bool) (empty bool) {
	switch metric.Type() {
	case pmetric.MetricTypeSum:
		return prune(metric.Sum().DataPoints(), drop)
	case pmetric.MetricTypeHistogram:
		return prune(metric.Histogram().DataPoints(), drop)
	default:
		return prune(metric.Gauge().DataPoints(), drop)
	}
}

type slice[E any] interface {
	RemoveIf(remove func(E) bool)
	Len() int
}

func prune[E any](items slice[E], drop func() bool) (empty bool) {
	items.RemoveIf(func(E) bool { return drop() })
	return items.Len() == 0
}

// halve keeps the items in order. copyWithout asks drop once for each.
func halve[T any](batch T, count, size func(T) int, copyWithout func(whole T, drop func() bool) T) (parts []T) {
	items := count(batch)
	if items <= 1 || size(batch) <= MaxBytes {
		return []T{batch}
	}
	for _, firstHalf := range []bool{true, false} {
		seen := 0
		half := copyWithout(batch, func() bool {
			seen++
			return (seen <= items/2) != firstHalf
		})
		parts = append(parts, halve(half, count, size, copyWithout)...)
	}
	return parts
}
