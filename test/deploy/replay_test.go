//go:build integration

// Package deploy tests what is under deploy/ with the real collector and real Prometheus.
package deploy

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

// stack is the shipped Prometheus config of the collector, scraped by Prometheus with the shipped rules.
type stack struct {
	*harness.Prometheus
	t         *testing.T
	logs      string
	collector *harness.Collector
	// startCollector starts another with the same state and address.
	startCollector func() *harness.Collector
}

func startStack(t *testing.T, tables ...string) *stack {
	return startStackWith(t, tables, harness.Path(t, "deploy", "prometheus", "alerts.yaml"), harness.Path(t, "deploy", "prometheus", "thresholds.yaml"))
}

func startStackWith(t *testing.T, tables []string, ruleFiles ...string) *stack {
	logs, state, address := t.TempDir(), t.TempDir(), harness.FreeAddress(t)
	config := strings.Replace(shippedConfig(t, "collector/prometheus.yaml"),
		"connectors:\n  hudi:\n", "connectors:\n  hudi:\n    metrics: {interval: 200ms}\n", 1)
	if tables != nil {
		config = strings.NewReplacer("receivers:\n", "receivers:\n  hudi_timeline: {start_at: beginning, tables: ["+strings.Join(tables, ",")+"]}\n",
			"  pipelines:\n", "  pipelines:\n    logs/tables: {receivers: [hudi_timeline], exporters: [hudi]}\n").Replace(config)
	}
	start := func() *harness.Collector {
		return harness.StartCollector(t, config, "HUDI_LOGS="+logs+"/**/*", "HUDI_STATE="+state, "METRICS_ADDRESS="+address)
	}
	collector := start()
	prometheus := harness.StartPrometheus(t, []string{address, collector.Telemetry}, ruleFiles...)
	prometheus.WaitForQuery(`count(up == 1) == 2`)
	return &stack{prometheus, t, logs, collector, start}
}

// replay writes the logs in that many parts, as running jobs would, with a scrape after each part.
func (s *stack) replay(logs map[string]string, parts int) {
	for part := range parts {
		for name, text := range logs {
			path := filepath.Join(s.logs, name)
			require.NoError(s.t, os.MkdirAll(filepath.Dir(path), 0o750))
			file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
			require.NoError(s.t, err)
			_, err = file.WriteString(text[partStart(text, part, parts):partStart(text, part+1, parts)])
			require.NoError(s.t, err)
			require.NoError(s.t, file.Close())
		}
		s.awaitScrapes(1)
	}
}

// partStart lies before an INFO line, so that no stack trace is cut.
func partStart(text string, part, parts int) int {
	from := len(text) * part / parts
	next := strings.Index(text[from:], " INFO ")
	switch {
	case part == 0:
		return 0
	case next < 0:
		return len(text)
	default:
		return strings.LastIndexByte(text[:from+next], '\n') + 1
	}
}

// awaitScrapes returns when every target has been scraped that many more times.
func (s *stack) awaitScrapes(count float64) {
	scrapes := func() float64 { return s.Query(`min(count_over_time(up[1h]))`)[0].Value }
	want := scrapes() + count
	s.WaitFor("more scrapes", func() bool { return scrapes() >= want })
}

// recentLogs reads the default view of each recording under testdata/, with its times moved so that
// it has just ended. Otherwise its tables would rightly be found to have stopped committing.
func recentLogs(t *testing.T, recordings ...string) map[string]string {
	logs := map[string]string{}
	for _, name := range recordings {
		instants := harness.TrulyCompleted(t, name)
		shift := harness.Recently(t, instants[len(instants)-1])
		for _, path := range recording.Files(t, name, "default") {
			logs[strings.TrimSuffix(strings.TrimPrefix(path, recording.Path(t)), ".gz")] = shift(recording.Read(t, path))
		}
	}
	return logs
}
