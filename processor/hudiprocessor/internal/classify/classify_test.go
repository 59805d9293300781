package classify

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/noise"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
)

// BenchmarkDecodeAndSkip is what a receiver with skip_noise does with each line.
func BenchmarkDecodeAndSkip(b *testing.B) {
	for _, view := range []string{"default", "threads", "json"} {
		b.Run(view, func(b *testing.B) {
			text := recording.Text(b, "recordings/hudi1.2.1-spark4.0-two-commits", view, "driver-1.log.gz")
			format, err := layout.Compile(layout.Settings{})
			require.NoError(b, err)
			c := &Classifier{Filter: noise.NewRules(noise.Selector{}, noise.Selector{}).NewFilter(), Reader: event.NewReader()}
			decoder := layout.NewDecoder(format, layout.Stream{Emit: func(*layout.Record) {}})
			decoder.SetSkip(c.Skip)
			for b.Loop() {
				decoder.FeedText(text, 0)
				decoder.Flush()
			}
			require.Positive(b, c.Read)
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*strings.Count(text, "\n")), "ns/line")
		})
	}
}
