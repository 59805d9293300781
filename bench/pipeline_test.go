package main

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/pipeline"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// readAll takes a corpus through the three components, and returns the number of commits that landed.
func readAll(t testing.TB, c corpus) (commits int) {
	result, err := pipeline.Run(t.Context(), pipeline.Input{Paths: []string{c.folder}}, pipeline.Output{
		Summary: func(s *summary.Summary, _ pcommon.Resource, _ plog.LogRecord) bool {
			action := s.Ref.Action.CompletesAs()
			if s.Kind == summary.KindEnded && s.Ref.Landed && !s.Ref.Metadata && (action == summary.Commit || action == summary.DeltaCommit) {
				commits++
			}
			return true
		},
		Line:  func(pcommon.Resource, plog.LogRecord) {},
		Spans: consumertest.NewNop(),
	})
	require.NoError(t, err)
	require.Empty(t, result.Problems)
	return commits
}

func TestAllocationsPerLine(t *testing.T) {
	for name, want := range map[string]struct {
		form
		most float64
	}{"default": {defaultForm, 2.5}, "json": {jsonForm, 3.5}, "noise": {noiseForm, 0.5}} {
		t.Run(name, func(t *testing.T) {
			c, err := writeCorpus(t.TempDir(), recording.Path(t), want.form, 50_000)
			require.NoError(t, err)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			assert.Equal(t, c.commits, readAll(t, c))
			runtime.ReadMemStats(&after)
			perLine := float64(after.Mallocs-before.Mallocs) / float64(c.lines)
			t.Logf("%s: %.2f allocations per line", c, perLine)
			assert.Less(t, perLine, want.most)
		})
	}
}

func BenchmarkPipeline(b *testing.B) {
	for name, f := range map[string]form{"default": defaultForm, "json": jsonForm, "cri": criForm} {
		b.Run(name, func(b *testing.B) {
			c, err := writeCorpus(b.TempDir(), recording.Path(b), f, 2_000_000)
			require.NoError(b, err)
			b.ReportAllocs()
			for b.Loop() {
				require.Equal(b, c.commits, readAll(b, c))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*c.lines), "ns/line")
		})
	}
}
