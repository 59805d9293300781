//go:build integration

package fault

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestADiskThatFillsUpWhileLogsAreWrittenLosesNothing(t *testing.T) {
	t.Parallel()
	folder, state := t.TempDir(), t.TempDir()
	if err := syscall.Mount("tmpfs", state, "tmpfs", 0, "size=200m"); errors.Is(err, fs.ErrPermission) {
		t.Skip("Mounting a small disk needs root. TestReadingWaitsWhileTheDiskIsNearlyFull does not.")
	} else {
		require.NoError(t, err)
	}
	t.Cleanup(func() { assert.NoError(t, syscall.Unmount(state, syscall.MNT_DETACH)) })
	r := startRun(t, folder, setup{include: allFiles, withTable: true, state: state})
	writer := startWriter(t, folder, scripts(t, rand.New(rand.NewPCG(5, 0))))
	ballast := filepath.Join(state, "ballast")
	for range 2 {
		time.Sleep(2 * time.Second)
		require.ErrorIs(t, os.WriteFile(ballast, make([]byte, 200<<20), 0o600), syscall.ENOSPC)
		time.Sleep(6 * time.Second)
		require.NoError(t, os.Remove(ballast))
	}
	require.Positive(t, r.collector.OwnMetric("otelcol_processor_hudi_limit_reached", "min_free_disk"))
	logs := writer.finish()
	r.finish(logs)
	compare(t, logs, undisturbed(t, folder, logs), r.backend)
}
