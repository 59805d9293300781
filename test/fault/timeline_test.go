//go:build integration

package fault

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

// replayTable copies a lake's files in the order of their writing, and kills the collector now and then.
func (r *run) replayTable(from, to string) {
	written := map[string]time.Time{}
	require.NoError(r.t, fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(name) == ".crc" {
			return err
		}
		info, err := entry.Info()
		if written[name] = info.ModTime(); entry.Name() == "hoodie.properties" {
			written[name] = time.Time{} // Hudi writes it first, and again later.
		}
		return err
	}))
	names := slices.SortedFunc(maps.Keys(written), func(a, b string) int { return written[a].Compare(written[b]) })
	for i, name := range names {
		require.NoError(r.t, os.MkdirAll(filepath.Dir(filepath.Join(to, name)), 0o700))
		require.NoError(r.t, os.Link(filepath.Join(from, name), filepath.Join(to, name)))
		time.Sleep(60 * time.Millisecond)
		if i%10 == 9 {
			r.collector.Kill()
			r.start()
		}
	}
}

// total sums a metric of the data tables.
func (b *backend) total(metric, label string) (total int64) {
	for name, value := range b.counts().bySeries {
		if strings.HasPrefix(name, metric+" ") && strings.Contains(name, label) && strings.Contains(name, "hudi.table.metadata:false") {
			total += value
		}
	}
	return total
}

func TestATimelineCountsOnceBeforeAndAfterItsLogs(t *testing.T) {
	const name = "recordings/hudi1.2.1-spark4.0-old-format"
	for _, order := range []string{"table", "table logs", "logs table"} {
		t.Run(order, func(t *testing.T) {
			t.Parallel()
			recorded, lake, logs := recording.Tables(t, name), t.TempDir(), t.TempDir()
			report, err := explain.Paths(t.Context(), recorded)
			require.NoError(t, err)
			var bytes, inserted int64
			for _, i := range report.Instants {
				if !i.Metadata && i.Volume != nil {
					bytes, inserted = bytes+i.Volume.Bytes, inserted+i.Volume.Inserted
				}
			}
			completed := int64(len(harness.TrulyCompleted(t, name)))
			r := startRun(t, logs, setup{include: allFiles, more: harness.Settings{
				"receivers::hudi_timeline": map[string]any{
					"tables": []string{filepath.Join(lake, "orders")}, "poll_interval": "50ms", "start_at": "beginning", "storage": "file_storage",
				},
				"service::pipelines::logs/tables": map[string]any{"receivers": []string{"hudi_timeline"}, "exporters": []string{"hudi"}},
			}})
			for witness := range strings.FieldsSeq(order) {
				if witness == "table" {
					r.replayTable(recorded, lake)
					r.collector.WaitFor("the table's bytes", func() bool { return r.backend.total("hudi.write.bytes", "") >= bytes })
					continue
				}
				text := strings.ReplaceAll(recording.Text(t, name, "default", "driver-1.log.gz"), "/data/lake", lake)
				(&logFile{t: t}).append(filepath.Join(logs, "driver.log"), []byte(text))
				r.collector.WaitFor("the log's cause", func() bool { return len(r.backend.spansThatSay("prepare of")) > 0 })
			}
			r.finish(nil)

			// This rollback does not say whether its target had completed, so only the log shows the failure.
			failures := int64(strings.Count(order, "logs"))
			assert.Equal(t, []int64{completed, failures, bytes, inserted}, []int64{
				r.backend.total("hudi.instant.duration", "outcome:completed"), r.backend.total("hudi.write.failures", ""),
				r.backend.total("hudi.write.bytes", ""), r.backend.total("hudi.write.rows", "change:inserted"),
			})
			roots := r.backend.spansThatSay(`under "": outcome "completed"`)
			maps.DeleteFunc(roots, func(_, what string) bool { return strings.Contains(what, "(metadata)") })
			assert.Len(t, roots, int(completed))
		})
	}
}
