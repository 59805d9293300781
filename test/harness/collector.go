package harness

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// ownTelemetry is the collector's default, on a port of the test's choice.
const ownTelemetry = `
service:
  telemetry:
    metrics:
      readers:
        - pull:
            exporter:
              prometheus: {host: 127.0.0.1, port: %d, without_scope_info: true, without_type_suffix: true, without_units: true}
`

// signalDelay is how long a collector gets to set up its signal handler. It does that after it logs that it
// is ready, shows it nowhere, and dies of a SIGTERM that comes before. On a busy machine that takes over 10 ms.
const signalDelay = time.Second

// Collector is a running collector.
type Collector struct {
	*Process
	// Telemetry is the host and port of the collector's own metrics.
	Telemetry string
	readyAt   time.Time
}

// StartCollector runs dist/otelcol-hudi on the config text, with env ("NAME=value") added to its
// environment, and waits until it is ready. The config must leave the log level at info or below.
func StartCollector(t testing.TB, config string, env ...string) *Collector {
	t.Helper()
	return StartDistribution(t, Path(t, "dist", "otelcol-hudi"), config, env...)
}

// StartConfigFiles is StartCollector for config files, of which a later one overrides an earlier.
func StartConfigFiles(t testing.TB, paths []string, env ...string) *Collector {
	t.Helper()
	return startCollector(t, Path(t, "dist", "otelcol-hudi"), paths, env)
}

// StartShipper is StartCollector as the manual says to run one that only ships file_log's lines.
func StartShipper(t testing.TB, config string) *Collector {
	t.Helper()
	return startCollector(t, Path(t, "dist", "otelcol-hudi"), []string{WriteFile(t, "config.yaml", config)}, nil,
		"--feature-gates=stanza.synchronousLogEmitter")
}

// StartDistribution is StartCollector for another collector binary.
func StartDistribution(t testing.TB, binary, config string, env ...string) *Collector {
	t.Helper()
	return startCollector(t, binary, []string{WriteFile(t, "config.yaml", config)}, env)
}

func startCollector(t testing.TB, binary string, paths, env []string, flags ...string) *Collector {
	t.Helper()
	port := FreePort(t)
	cmd := exec.Command(binary, configFlags(append(slices.Clip(paths), WriteFile(t, "telemetry.yaml", fmt.Sprintf(ownTelemetry, port))))...)
	cmd.Args, cmd.Dir = append(cmd.Args, flags...), t.TempDir()
	// The recordings' clock was UTC.
	cmd.Env = append(append(os.Environ(), "TZ=UTC"), env...)
	c := &Collector{Process: Start(t, cmd), Telemetry: loopback(port)}
	c.WaitFor("the collector to start", func() bool { return strings.Contains(c.Log(), "Everything is ready") })
	c.readyAt = time.Now()
	return c
}

// Stop sends SIGTERM, once the collector handles it, and requires a clean exit.
func (c *Collector) Stop() {
	c.t.Helper()
	time.Sleep(time.Until(c.readyAt.Add(signalDelay)))
	c.Process.Stop()
}

// OwnMetric is the sum of all series of one of the collector's own metrics, such as
// otelcol_receiver_accepted_log_records. It is zero while there is none with these label values.
func (c *Collector) OwnMetric(name string, labelValues ...string) float64 {
	c.t.Helper()
	page, err := Get("http://" + c.Telemetry + "/metrics")
	require.NoError(c.t, err)
	var sum float64
	for line := range strings.Lines(string(page)) {
		if slices.ContainsFunc(labelValues, func(value string) bool { return !strings.Contains(line, strconv.Quote(value)) }) {
			continue
		}
		if strings.HasPrefix(line, name+"{") || strings.HasPrefix(line, name+" ") {
			fields := strings.Fields(line)
			value, err := strconv.ParseFloat(fields[len(fields)-1], 64)
			require.NoError(c.t, err)
			sum += value
		}
	}
	return sum
}

// Validate requires that dist/otelcol-hudi accepts the config files, merged.
func Validate(t testing.TB, paths ...string) {
	t.Helper()
	output, err := exec.Command(Path(t, "dist", "otelcol-hudi"), append([]string{"validate"}, configFlags(paths)...)...).CombinedOutput()
	require.NoError(t, err, "%s: %s", paths, output)
}

func configFlags(paths []string) (flags []string) {
	for _, path := range paths {
		flags = append(flags, "--config", path)
	}
	return flags
}
