//go:build integration

package servers

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

// In this recording, driver-2 is killed after it has logged "Committed", and driver-3 rolls it back.
const (
	killedLate      = "hudi1.2.1-spark4.0-killed-late"
	killedInstant   = "20261225091504571"
	killedLog       = killedLate + "/default/driver-2.log.gz"
	rollbackLog     = killedLate + "/default/driver-3.log.gz"
	killedLateTable = "/data/" + killedLate + "/trips"
)

// unpack writes the files under testdata/recordings that match the globs into a folder, each at
// once and under its own path. Recordings use the same table paths, so each gets a lake of its own.
func unpack(t testing.TB, folder string, globs ...string) {
	unpackEdited(t, folder, func(text string) string { return text }, globs...)
}

func unpackEdited(t testing.TB, folder string, edit func(string) string, globs ...string) {
	root := harness.Testdata(t, "recordings")
	for _, glob := range globs {
		names, err := doublestar.Glob(os.DirFS(root), glob, doublestar.WithFilesOnly())
		require.NoError(t, err)
		require.NotEmpty(t, names, glob)
		for _, name := range names {
			path := filepath.Join(folder, strings.TrimSuffix(name, ".gz"))
			require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o750))
			lake, _, _ := strings.Cut(name, "/")
			text := strings.ReplaceAll(recording.Read(t, filepath.Join(root, name)), "/data/lake/", "/data/"+lake+"/")
			require.NoError(t, os.Rename(harness.WriteFile(t, "log", edit(text)), path))
		}
	}
}
