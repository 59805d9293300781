//go:build integration

// Package stores reads tables and logs from S3, GCS, Azure and HDFS servers on loopback.
package stores

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

// server is a store with an empty bucket.
type server struct {
	// root is the bucket's URL in Hadoop's spelling, and flags are what hudi-explain needs besides.
	root  string
	flags []string
	put   func(key string, content []byte) error
}

func (s server) upload(t *testing.T, folder, prefix string) {
	var uploads errgroup.Group
	uploads.SetLimit(8)
	files := os.DirFS(folder)
	require.NoError(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path.Ext(name) != ".crc" {
			uploads.Go(func() error {
				content, err := fs.ReadFile(files, name)
				if err != nil {
					return err
				}
				return s.put(path.Join(prefix, name), content)
			})
		}
		return err
	}))
	require.NoError(t, uploads.Wait())
}

// verdicts leaves out what depends on where the files are, and on their times.
func verdicts(t *testing.T, args ...string) (rows []string) {
	var got report.Report
	output := harness.Run(t, "", nil, harness.Path(t, "dist", "hudi-explain"), append([]string{"--json"}, args...)...)
	require.NoError(t, json.Unmarshal([]byte(output), &got))
	for _, i := range got.Instants {
		rows = append(rows, fmt.Sprint(path.Base(i.Path), i.Metadata, i.Time, i.Action, i.Outcome, i.Pending, i.Volume, i.RolledBackBy))
	}
	require.NotEmpty(t, rows)
	return rows
}

// longTimeline is a table of 3,000 timeline files, which no store lists in one page.
func longTimeline(t *testing.T) string {
	folder := recording.Tables(t, "recordings/hudi1.2.1-spark4.0-volumes")
	timelines, err := filepath.Glob(filepath.Join(folder, "*", ".hoodie", "timeline"))
	require.NoError(t, err)
	for i := range 1000 {
		for _, suffix := range []string{".clean.requested", ".clean.inflight", "_20261226100000000.clean"} {
			require.NoError(t, os.WriteFile(filepath.Join(timelines[0], fmt.Sprintf("20261226090000%03d%s", i, suffix)), nil, 0o600))
		}
	}
	return folder
}

func TestEachStoreGivesTheVerdictsOfALocalDisk(t *testing.T) {
	folders := []string{longTimeline(t)}
	for _, name := range []string{"0.15.0-spark3.5-abandoned", "1.2.1-spark4.0-procedures", "1.2.1-spark4.0-old-format"} {
		folders = append(folders, recording.Tables(t, "recordings/hudi"+name))
	}
	for name, start := range map[string]func(*testing.T) server{"S3": startS3, "GCS": startGCS, "Azure": startAzure, "HDFS": startHDFS} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			for i, folder := range folders {
				prefix := fmt.Sprint("lake", i)
				s.upload(t, folder, prefix)
				assert.Equal(t, verdicts(t, folder), verdicts(t, append(s.flags, s.root+"/"+prefix)...))
			}
			assertReceiverReads(t, s)
			assertServerlessLogsAreRead(t, s)
			missing, err := exec.CommandContext(t.Context(), harness.Path(t, "dist", "hudi-explain"), append(s.flags, s.root+"/none")...).CombinedOutput()
			require.Error(t, err)
			assert.Contains(t, string(missing), s.root+"/none: ")
		})
	}
}

func assertReceiverReads(t *testing.T, s server) {
	spans, endpoint := filepath.Join(t.TempDir(), "spans.json"), ""
	if s.flags != nil {
		endpoint = s.flags[1]
	}
	collector := harness.StartCollector(t, fmt.Sprintf(`
receivers: {hudi_timeline: {tables: ["%s/lake2/*"], start_at: beginning, s3_endpoint: %q}}
connectors: {hudi: {}}
exporters: {file: {path: %q}}
service:
  pipelines:
    logs: {receivers: [hudi_timeline], exporters: [hudi]}
    traces: {receivers: [hudi], exporters: [file]}
`, s.root, endpoint, spans))
	collector.WaitFor("the clean's span", func() bool {
		content, _ := os.ReadFile(spans)
		return strings.Contains(string(content), "clean trips") && strings.Contains(string(content), s.root+"/lake2/trips")
	})
	collector.Stop()
}

// The driver's log is split in the middle of a write, as EMR Serverless rotates it.
func assertServerlessLogsAreRead(t *testing.T, s server) {
	folder := t.TempDir()
	driver := filepath.Join(folder, "applications", "00fa", "jobs", "00fb", "SPARK_DRIVER")
	text := recording.Read(t, recording.Files(t, "recordings/hudi1.2.1-spark4.0-failures/default")[0])
	half := strings.Index(text[len(text)/2:], "\n26/") + len(text)/2 + 1
	require.NoError(t, os.MkdirAll(filepath.Join(driver, "archived"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(driver, "archived", "stderr_1"), []byte(text[:half]), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(driver, "stderr"), []byte(text[half:]), 0o600))
	s.upload(t, folder, "logs")
	want := verdicts(t, recording.Path(t, "recordings/hudi1.2.1-spark4.0-failures/default"))
	assert.Equal(t, want, verdicts(t, folder))
	assert.Equal(t, want, verdicts(t, append(s.flags, s.root+"/logs")...))
}
