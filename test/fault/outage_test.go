//go:build integration

package fault

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

// The backend stays down until the end, so a stop or a reload that waited for it would never finish.
func TestAStopAndAReloadDuringAnOutageLoseNothing(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	r := startRun(t, folder, setup{include: allFiles, withTable: true, queueSize: 2})
	r.backend.failFor(time.Hour, false)
	logs := writeWhole(t, folder, slices.Concat(scripts(t, rand.New(rand.NewPCG(3, 0)))[:6]...))
	blocked := func() {
		r.collector.WaitFor("a full queue", func() bool { return r.collector.OwnMetric("otelcol_exporter_queue_size") >= 2 })
		time.Sleep(2 * time.Second) // The timers block too.
	}
	blocked()
	require.NoError(t, syscall.Kill(r.collector.PID(), syscall.SIGHUP))
	r.collector.WaitFor("the reload", func() bool { return strings.Count(r.collector.Log(), "Everything is ready") == 2 })
	blocked()
	r.collector.Stop()
	r.start()
	r.finish(logs)
	compare(t, logs, undisturbed(t, folder, logs), r.backend)
}

func TestReadingWaitsWhileTheDiskIsNearlyFull(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	r := startRun(t, folder, setup{include: allFiles, withTable: true})
	r.collector.Stop()
	shipped := r.config
	r.config = strings.ReplaceAll(shipped, `"mib":64`, `"mib":1000000000`)
	r.start()
	logs := writeWhole(t, folder, slices.Concat(scripts(t, rand.New(rand.NewPCG(4, 0)))[:3]...))
	r.collector.WaitFor("the warning", func() bool { return strings.Contains(r.collector.Log(), "min_free_disk asks for") })
	require.Positive(t, r.collector.OwnMetric("otelcol_processor_hudi_limit_reached"))
	require.False(t, r.backend.has(logs[0].numbers[0]))
	r.collector.Stop()
	r.config = shipped
	r.start()
	r.finish(logs)
	compare(t, logs, undisturbed(t, folder, logs), r.backend)
}

// The backend takes no more than gRPC does, and the long path makes these spans several times that.
func TestLogsThatTimeOutTogetherLoseNoSpan(t *testing.T) {
	t.Parallel()
	const logs = 900
	folder, killed := t.TempDir(), recording.Text(t, "recordings/hudi1.2.1-spark4.0-killed-late/tuned/driver-2.log.gz")
	for i := range logs {
		text := strings.ReplaceAll(killed, "/data/lake/trips", fmt.Sprint("/", strings.Repeat("lake/", 190), i))
		text = strings.ReplaceAll(text, "20261225091504571", fmt.Sprintf("20261225091504%03d", i))
		(&logFile{t: t}).append(filepath.Join(folder, fmt.Sprint(i, ".log")), []byte(text))
	}
	r := startRun(t, folder, setup{include: allFiles, more: harness.Settings{"processors::hudi::instant_timeout": "5s"}})
	r.collector.WaitFor("a span for each", func() bool { return len(r.backend.spansThatSay(`outcome "unknown"`)) >= logs })
	require.Zero(t, r.collector.OwnMetric("otelcol_exporter_send_failed_spans"))
}
