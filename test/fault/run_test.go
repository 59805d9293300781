//go:build integration

package fault

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

// setup is how a run's config differs from the shipped one.
type setup struct {
	// noQueue lets each refusal of the backend reach the connector, the processor and the receiver.
	noQueue bool
	// withTable turns the timeline receiver on.
	withTable bool
	include   []string
	// queueSize is 20 unless set, so that an outage fills the queue.
	queueSize int
	// state is a new folder unless set.
	state string
	more  harness.Settings
}

// run is one collector, with its state and its backend, through any number of restarts.
type run struct {
	t         *testing.T
	config    string
	backend   *backend
	collector *harness.Collector
}

func startRun(t *testing.T, folder string, s setup) *run {
	r := &run{t: t, backend: startBackend(t)}
	var include []string
	for _, glob := range s.include {
		include = append(include, filepath.Join(folder, glob))
	}
	state := cmp.Or(s.state, t.TempDir())
	changes := harness.Settings{
		"extensions::file_storage::directory":             state,
		"processors::hudi::min_free_disk::path":           state,
		"connectors::hudi::min_free_disk::path":           state,
		"receivers::spark_log::operators":                 []map[string]any{{"type": "add", "field": "attributes.team", "value": "fares"}},
		"receivers::spark_log::include":                   include,
		"connectors::hudi::metrics::interval":             "500ms",
		"exporters::otlp_http::endpoint":                  r.backend.url,
		"exporters::otlp_http::compression":               "none",
		"exporters::otlp_http::sending_queue::queue_size": cmp.Or(s.queueSize, 20),

		"exporters::otlp_http::retry_on_failure::initial_interval": "50ms",
		"exporters::otlp_http::retry_on_failure::max_interval":     "200ms",
	}
	if s.noQueue {
		changes["exporters::otlp_http::sending_queue::enabled"] = false
		changes["exporters::otlp_http::retry_on_failure::enabled"] = false
	}
	if s.withTable {
		changes["receivers::hudi_timeline"] = map[string]any{
			"tables": []string{tableBeside(t, folder)}, "poll_interval": "200ms", "start_at": "beginning", "storage": "file_storage",
		}
		changes["service::pipelines::logs/tables"] = map[string]any{"receivers": []string{"hudi_timeline"}, "exporters": []string{"hudi"}}
	}
	maps.Copy(changes, s.more)
	r.config = harness.Shipped(t, "collector/otlp.yaml", changes)
	r.start()
	return r
}

// tableBeside returns a recorded table of which no log tells. Its path, and so its ids, follow from the logs' folder.
func tableBeside(t *testing.T, folder string) string {
	path := folder + "-table"
	if _, err := os.Stat(path); err != nil {
		require.NoError(t, os.Rename(filepath.Join(recording.Tables(t, "recordings/hudi1.2.1-spark4.0-old-format"), "orders"), path))
	}
	return path
}

func (r *run) start() { r.collector = harness.StartCollector(r.t, r.config) }

// finish returns when all that the logs give is at the backend.
func (r *run) finish(logs []*script) {
	r.backend.failFor(0, false)
	r.collector.WaitFor("the last line of every log", func() bool {
		return !slices.ContainsFunc(logs, func(s *script) bool { return !r.backend.has(s.numbers[len(s.numbers)-1]) })
	})
	r.collector.WaitFor("the receiver to catch up", r.isZero("otelcol_receiver_spark_log_unread_bytes"))
	// A clean stop ends the wait for executors' reports, and the next start sends what that has queued.
	r.collector.Stop()
	stopped := time.Now()
	r.start()
	r.collector.WaitFor("new metrics", func() bool { return r.backend.counts().at.AsTime().After(stopped) })
	r.collector.WaitFor("the spans that waited", func() bool {
		return r.collector.OwnMetric("otelcol_connector_hudi_capacity", "unsent_span_bytes") > 0 &&
			r.collector.OwnMetric("otelcol_connector_hudi_held", "unsent_span_bytes") == 0
	})
	r.collector.WaitFor("an empty queue", r.isZero("otelcol_exporter_queue_size"))
	r.collector.Stop()
}

func (r *run) isZero(metric string) func() bool {
	return func() bool { return r.collector.OwnMetric(metric) == 0 }
}
