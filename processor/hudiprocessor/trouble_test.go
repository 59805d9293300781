package hudiprocessor

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/processor/processortest"

	"github.com/otelcol-hudi/otelcol-hudi/internal/mask/masktest"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/metadata"
)

func TestAPanicIsContainedToItsSourceUntilARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, other, later, d := nthWrite("trips", 0), nthWrite("fares", 1), nthWrite("trips", 2), newDisk()
		r := start(t, d)
		p := r.processor.(*hudiProcessor)
		hide, armed := p.mask, true
		p.mask = func(text string) string {
			if armed && text == "poison" {
				armed = false
				panic("a bug")
			}
			return hide(text)
		}
		r.feed(raw("bad.log", slices.Concat(w.begun(), []string{w.line("ERROR Job: poison")}, w.landed(), []string{w.noise()})...), raw("good.log", other.whole()...))
		out := r.finish()
		assert.ElementsMatch(t, []string{w.instant() + " end_of_input", other.instant() + " completed"}, out.verdicts())
		assert.Equal(t, summary.Panicked, out.ofKind(summary.KindBlind)[0].Blind.Reason)
		assert.Contains(t, out.bodies(), "poison")
		assert.EqualValues(t, 1, r.metric("panics"))
		assert.Contains(t, fmt.Sprint(r.log.FilterMessageSnippet("is a bug").All()[0].ContextMap()), "bad.log")

		r, _ = r.kill(d)
		assert.Equal(t, []string{later.instant() + " completed"}, r.feed(raw("bad.log", later.whole()...)).finish().verdicts())
	})
}

func TestOneProcessorWithStorageInTwoPipelinesIsNamed(t *testing.T) {
	d := newDisk()
	config := start(t, d).processor.(*hudiProcessor).config
	settings := processortest.NewNopSettings(metadata.Type)
	var err error
	for range 2 {
		p, createErr := NewFactory().CreateLogs(t.Context(), settings, config, consumertest.NewNop())
		require.NoError(t, createErr)
		err = p.Start(t.Context(), d)
		defer func() { require.NoError(t, p.Shutdown(t.Context())) }()
	}
	assert.ErrorContains(t, err, "is in two pipelines")
}

func TestASecondProcessorInSeriesChangesNothing(t *testing.T) {
	first, second := new(consumertest.LogsSink), start(t, nil)
	p, err := NewFactory().CreateLogs(t.Context(), processortest.NewNopSettings(metadata.Type), createDefaultConfig(), first)
	require.NoError(t, err)
	for _, logs := range parsedBatches(t, failures) {
		require.NoError(t, p.ConsumeLogs(t.Context(), logs))
	}
	require.NoError(t, p.Shutdown(t.Context()))
	assertSameContent(t, start(t, nil).feed(parsedBatches(t, failures)...).stop().withoutAnnouncements(), second.feed(first.AllLogs()...).stop())
}

func TestAPathIsRewrittenAndAPartitionNamedTokenKeepsItsFiles(t *testing.T) {
	var lines []string
	for _, line := range linesOf(t, "recordings/hudi1.2.1-spark4.0-two-commits/default/driver-1.log.gz") {
		lines = append(lines, strings.ReplaceAll(line, "city=", "token="))
	}
	out := start(t, nil, func(c *Config) { c.RewritePaths = []PathRewrite{{From: "/data/lake", To: "hdfs://east/lake"}} }).
		feed(rawBatches("driver.log", lines)...).stop()
	ended := slices.DeleteFunc(out.ofKind(summary.KindEnded), func(s sentSummary) bool { return s.Ref.Metadata })
	assert.Equal(t, "hdfs://east/lake/trips", ended[0].Ref.Table)
	assert.Contains(t, ended[0].Instant.FilesByPartition, "token=lima")
}

func TestNoSecretReachesTheOutputOrTheStorage(t *testing.T) {
	for _, form := range masktest.Forms() {
		synctest.Test(t, func(t *testing.T) {
			w, d := nthWrite("trips", 0), newDisk()
			failure := strings.Split(w.line("WARN TaskSetManager: Lost task 0.0 in stage 4.0 (TID 3) (node-1 executor 2): java.io.IOException: ")+form.Text, "\n")
			r := start(t, d, minuteTimeout).feed(raw("driver.log", slices.Concat(w.begun(), failure)...))
			unfinished := storedText(d)
			require.Contains(t, unfinished, "Lost task 0.0")
			r.feed(raw("driver.log", w.noise(), w.noise()))
			pass(2 * time.Second)
			stored := storedText(d)
			require.Contains(t, stored, "java.io.IOException")
			lines, summaries := content(r.finish())
			assert.NotContains(t, fmt.Sprint(unfinished, stored, lines, summaries), form.Secrets[0], form.Text)
		})
	}
}

// storedText also decodes the log records within the entries, which are in Base64.
func storedText(d *disk) string {
	text := fmt.Sprintf("%s", d.afterKill().entries)
	for _, quoted := range regexp.MustCompile(`"[\w+/=]{24,}"`).FindAllString(text, -1) {
		decoded, _ := base64.StdEncoding.DecodeString(strings.Trim(quoted, `"`))
		text += string(decoded)
	}
	return text
}
