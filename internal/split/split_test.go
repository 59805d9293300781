package split

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

var megabyte = strings.Repeat("x", 1<<20)

func TestLogsKeepTheirOrderAndResources(t *testing.T) {
	logs := plog.NewLogs()
	for source := range int64(3) {
		resource := logs.ResourceLogs().AppendEmpty()
		resource.Resource().Attributes().PutInt("source", source)
		records := resource.ScopeLogs().AppendEmpty().LogRecords()
		for i := range int64(3) {
			record := records.AppendEmpty()
			record.Body().SetStr(megabyte)
			record.Attributes().PutInt("line", i)
		}
	}
	var got []int64
	for _, part := range Logs(logs) {
		require.LessOrEqual(t, new(plog.ProtoMarshaler).LogsSize(part), MaxBytes)
		for _, resource := range part.ResourceLogs().All() {
			source, _ := resource.Resource().Attributes().Get("source")
			for _, record := range resource.ScopeLogs().At(0).LogRecords().All() {
				line, _ := record.Attributes().Get("line")
				got = append(got, 10*source.Int()+line.Int())
			}
		}
	}
	assert.Equal(t, []int64{0, 1, 2, 10, 11, 12, 20, 21, 22}, got)
}

func TestASpanThatIsTooLargeGoesAlone(t *testing.T) {
	traces := ptrace.NewTraces()
	spans := traces.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans()
	spans.AppendEmpty().SetName(strings.Repeat(megabyte, 4))
	spans.AppendEmpty().SetName("small")
	parts := Traces(traces)
	require.Len(t, parts, 2)
	assert.Equal(t, "small", parts[1].ResourceSpans().At(0).ScopeSpans().At(0).Spans().At(0).Name())
}

func TestOneMetricIsSplitByItsPoints(t *testing.T) {
	metrics := pmetric.NewMetrics()
	all := metrics.ResourceMetrics().AppendEmpty().ScopeMetrics().AppendEmpty().Metrics()
	all.AppendEmpty().SetEmptySum().DataPoints().AppendEmpty()
	all.AppendEmpty().SetEmptyGauge().DataPoints().AppendEmpty()
	points := all.AppendEmpty().SetEmptyHistogram().DataPoints()
	for range 5 {
		points.AppendEmpty().Attributes().PutStr("table", megabyte)
	}
	total := 0
	for _, part := range Metrics(metrics) {
		assert.LessOrEqual(t, new(pmetric.ProtoMarshaler).MetricsSize(part), MaxBytes)
		total += part.DataPointCount()
	}
	assert.Equal(t, 7, total)
}
