//go:build integration

package fault

import (
	"math/rand/v2"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// The backend stays down until the end, so a stop or a reload that waited for it would never finish.
func TestAStopAndAReloadDuringAnOutageLoseNothing(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	r := startRun(t, folder, setup{include: allFiles, queueSize: 2})
	r.backend.failFor(time.Hour, false)
	writer := startWriter(t, folder, scripts(t, rand.New(rand.NewPCG(3, 0))))
	logs := writer.finish()
	blocked := func() {
		r.collector.WaitFor("a full queue", func() bool { return r.collector.OwnMetric("otelcol_exporter_queue_size") >= 4 })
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
	r := startRun(t, folder, setup{include: allFiles})
	r.collector.Stop()
	shipped := r.config
	r.config = strings.Replace(shipped, "mib: 64", "mib: 1000000000", 1)
	r.start()
	logs := startWriter(t, folder, scripts(t, rand.New(rand.NewPCG(4, 0)))).finish()
	r.collector.WaitFor("the warning", func() bool { return strings.Contains(r.collector.Log(), "min_free_disk asks for") })
	require.Positive(t, r.collector.OwnMetric("otelcol_processor_hudi_limit_reached"))
	require.False(t, r.backend.has(logs[0].numbers[0]))
	r.collector.Stop()
	r.config = shipped
	r.start()
	r.finish(logs)
	compare(t, logs, undisturbed(t, folder, logs), r.backend)
}
