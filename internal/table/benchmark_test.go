package table

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/hamba/avro/v2/ocf"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
)

// BenchmarkQuietTables polls a recorded table on disk, and gives the share of a core that 1,000 take at 30 s.
func BenchmarkQuietTables(b *testing.B) {
	hoodie := os.DirFS(filepath.Join(recording.Tables(b, "recordings/hudi1.2.1-spark4.0-procedures"), "trips", ".hoodie"))
	table := New("/lake/trips", history, State{})
	for b.Loop() {
		polled, err := table.Poll(hoodie, now)
		require.NoError(b, err)
		table.Accept(polled)
	}
	b.ReportMetric(100*1000*b.Elapsed().Seconds()/float64(b.N)/30, "%core/1000tables")
}

// BenchmarkLargeCommit reads a recorded commit whose first file is repeated 100,000 times.
func BenchmarkLargeCommit(b *testing.B) {
	const name = "timeline/20261225165701351_20261225165732091.deltacommit"
	decoder, err := ocf.NewDecoder(bytes.NewReader(hoodieOf(b, "1.2.1-spark4.0-procedures").MapFS[name].Data))
	require.NoError(b, err)
	var commit map[string]any
	require.True(b, decoder.HasNext())
	require.NoError(b, decoder.Decode(&commit))
	partitions := commit["partitionToWriteStats"].(map[string]any)["map"].(map[string]any)
	file := partitions["city=lima"].([]any)[0]
	for i := range 100_000 {
		partition := fmt.Sprint("day=", i/100)
		files, _ := partitions[partition].([]any)
		partitions[partition] = append(files, file)
	}
	var encoded bytes.Buffer
	encoder, err := ocf.NewEncoderWithSchema(decoder.Schema(), &encoded)
	require.NoError(b, err)
	require.NoError(b, encoder.Encode(commit))
	require.NoError(b, encoder.Close())

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for b.Loop() {
		c, err := readContent(fstest.MapFS{"commit": {Data: encoded.Bytes()}}, "commit")
		require.NoError(b, err)
		require.EqualValues(b, 100_003, volumesOf(*c.Stats).Volume.Files)
	}
	runtime.ReadMemStats(&after)
	b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/float64(b.N)/(1<<20), "MiB-allocated")
}
