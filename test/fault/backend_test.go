//go:build integration

package fault

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/pmetric"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

// backend is an OTLP/HTTP endpoint that can be made to fail.
type backend struct {
	t   *testing.T
	url string

	mu sync.Mutex
	// Until downUntil every request fails. If forgetful, it is stored first, as if the answer were lost.
	downUntil time.Time
	forgetful bool

	// lines holds the copies of each numbered line, in the order of their reading.
	lines map[int][]lineCopy
	// spans says what each span is, by its ids.
	spans                      map[string]string
	repeatedSpans              int
	spansWithDifferentContents []string
	// writers holds the latest counts of each connector instance.
	writers map[string]counts
}

type lineCopy struct {
	source, segment, file string
	read                  pcommon.Timestamp
}

// counts are the counters, and the counts of the histograms, of one export.
type counts struct {
	at       pcommon.Timestamp
	bySeries map[string]int64
}

func startBackend(t *testing.T) *backend {
	b := &backend{t: t, lines: map[int][]lineCopy{}, spans: map[string]string{}, writers: map[string]counts{}}
	routes := http.NewServeMux()
	routes.Handle("/v1/logs", route(b, new(plog.ProtoUnmarshaler).UnmarshalLogs, b.addLogs))
	routes.Handle("/v1/traces", route(b, new(ptrace.ProtoUnmarshaler).UnmarshalTraces, b.addTraces))
	routes.Handle("/v1/metrics", route(b, new(pmetric.ProtoUnmarshaler).UnmarshalMetrics, b.addMetrics))
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	b.url = server.URL
	return b
}

func route[T any](b *backend, unmarshal func([]byte) (T, error), add func(T)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // The collector was killed.
		}
		if len(body) > 4<<20 {
			w.WriteHeader(http.StatusRequestEntityTooLarge)
			return
		}
		batch, err := unmarshal(body)
		b.mu.Lock()
		defer b.mu.Unlock()
		down := time.Now().Before(b.downUntil)
		if assert.NoError(b.t, err) && (!down || b.forgetful) {
			add(batch)
		}
		if down {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}
}

func (b *backend) failFor(d time.Duration, forgetful bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.downUntil, b.forgetful = time.Now().Add(d), forgetful
}

func (b *backend) addLogs(logs plog.Logs) {
	for _, resource := range logs.ResourceLogs().All() {
		for _, scope := range resource.ScopeLogs().All() {
			for _, record := range scope.LogRecords().All() {
				if digits, found := strings.CutPrefix(record.Body().Str(), numberedPrefix); found {
					number, err := strconv.Atoi(digits)
					assert.NoError(b.t, err)
					attributes := resource.Resource().Attributes()
					b.lines[number] = append(b.lines[number], lineCopy{
						source: harness.Text(attributes, attribute.SourceID), segment: harness.Text(attributes, attribute.SegmentID),
						file: harness.Text(attributes, "log.file.name"), read: record.ObservedTimestamp(),
					})
					slices.SortFunc(b.lines[number], func(a, b lineCopy) int { return cmp.Compare(a.read, b.read) })
				}
			}
		}
	}
}

func (b *backend) addTraces(traces ptrace.Traces) {
	for _, resource := range traces.ResourceSpans().All() {
		for _, scope := range resource.ScopeSpans().All() {
			for _, span := range scope.Spans().All() {
				id, attributes := span.TraceID().String()+"/"+span.SpanID().String(), span.Attributes()
				what := fmt.Sprintf("%s of %s under %q: outcome %q, status %s", span.Name(), harness.Text(attributes, attribute.InstantTime),
					span.ParentSpanID(), harness.Text(attributes, attribute.InstantOutcome), span.Status().Code())
				if before, repeated := b.spans[id]; repeated && before != what {
					b.spansWithDifferentContents = append(b.spansWithDifferentContents, before+", then "+what)
				} else if repeated {
					b.repeatedSpans++
				}
				b.spans[id] = what
			}
		}
	}
}

func (b *backend) addMetrics(metrics pmetric.Metrics) {
	for _, resource := range metrics.ResourceMetrics().All() {
		export := counts{bySeries: map[string]int64{}}
		for _, scope := range resource.ScopeMetrics().All() {
			for _, metric := range scope.Metrics().All() {
				export.add(metric)
			}
		}
		if writer := harness.Text(resource.Resource().Attributes(), "service.instance.id"); export.at > b.writers[writer].at {
			b.writers[writer] = export
		}
	}
}

func (c *counts) add(metric pmetric.Metric) {
	put := func(labels pcommon.Map, at pcommon.Timestamp, value int64) {
		c.at = max(c.at, at)
		if value != 0 {
			c.bySeries[seriesName(metric, labels)] += value
		}
	}
	if metric.Type() == pmetric.MetricTypeHistogram {
		for _, point := range metric.Histogram().DataPoints().All() {
			put(point.Attributes(), point.Timestamp(), int64(point.Count()))
		}
	} else if metric.Type() == pmetric.MetricTypeSum && metric.Sum().IsMonotonic() {
		for _, point := range metric.Sum().DataPoints().All() {
			put(point.Attributes(), point.Timestamp(), point.IntValue())
		}
	}
}

func seriesName(metric pmetric.Metric, labels pcommon.Map) string {
	if metric.Name() == "hudi.read.merged_instants" {
		// An executor's read gets its table only if the driver's log was read first.
		return metric.Name()
	}
	return fmt.Sprint(metric.Name(), " ", labels.AsRaw())
}

func (b *backend) spansThatSay(text string) map[string]string {
	b.mu.Lock()
	defer b.mu.Unlock()
	spans := maps.Clone(b.spans)
	maps.DeleteFunc(spans, func(_, what string) bool { return !strings.Contains(what, text) })
	return spans
}

func (b *backend) has(number int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.lines[number]) > 0
}

// counts sums over the connector's instances, as a dashboard does.
func (b *backend) counts() counts {
	b.mu.Lock()
	defer b.mu.Unlock()
	total := counts{bySeries: map[string]int64{}}
	for _, export := range b.writers {
		total.at = max(total.at, export.at)
		for series, value := range export.bySeries {
			total.bySeries[series] += value
		}
	}
	return total
}
