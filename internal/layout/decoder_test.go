package layout

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
)

func TestBadBytesHideNoLineAfterThem(t *testing.T) {
	junk := make([]byte, 4096)
	_, _ = rand.NewChaCha8([32]byte{}).Read(junk)
	for name, before := range map[string]string{
		"junk":                        string(junk) + "\n",
		"junk after an error":         errorLine + "\n" + javaTrace + "\n" + string(junk) + "\n",
		"junk without an end":         "\x00\x01\xfe\xff\x02",
		"invalid UTF-8":               noiseLine + "\xff\xc3\n",
		"a byte order mark":           "\uFEFF",
		"zeros":                       strings.Repeat("\x00", 5000),
		"a line that a crash has cut": noiseLine[:30] + strings.Repeat("\x00", 5000),
		"an open bracket":             noiseLine + " {\n",
		"an open JSON object":         "{\n",
		"a cut JSON record":           `{"ts":"2026-12-25T09:11:02.120Z","level":"INFO","msg":"a` + "\n",
		"a partial container line":    "2026-12-25T09:11:03Z stderr P a\n",
	} {
		t.Run(name, func(t *testing.T) {
			records := decode(t, before+"26/12/25 09:11:04 INFO BaseHoodieWriteClient: "+committed)
			last := records[len(records)-1]
			assert.Equal(t, []any{Info, "BaseHoodieWriteClient", committed}, []any{last.Level, last.Logger, last.Message})
			for _, r := range records {
				assert.True(t, utf8.ValidString(r.Message+r.Exception.Stacktrace))
			}
		})
	}
}

func TestALongLineIsCutAndCounted(t *testing.T) {
	long := strings.Repeat("x", 10<<20)
	for name, line := range map[string]string{
		"with a header": errorLine + long,
		"without":       long,
		"JSON":          `{"ts":"2026-12-25T09:11:02.120Z","level":"INFO","msg":"` + long + `"}`,
		"in parts":      strings.Repeat("2026-12-25T09:11:03Z stderr P "+long[:16<<10]+"\n", 640) + "2026-12-25T09:11:03Z stderr F x",
	} {
		t.Run(name, func(t *testing.T) {
			c := newCollector(t, Settings{})
			records := c.read(line + "\n" + noiseLine + "\n")
			require.Len(t, records, 2)
			assert.InDelta(t, DefaultMaxRecordSize-50, len(records[0].Message), 50)
			assert.Equal(t, "Job 4 is finished.", records[1].Message)
			assert.Equal(t, int64(1), c.TakeCounts().Truncated)
			assert.LessOrEqual(t, cap(c.joiner.open.line)+cap(c.joiner.spare.line), 2*keptBufferSize)
		})
	}
}

func TestALongStackTraceGoesOnInFurtherRecords(t *testing.T) {
	const frame = "\tat a.B.c(B.java:7)"
	records := newCollector(t, Settings{MaxRecordSize: 1024}).read(errorLine + "\njava.lang.StackOverflowError\n" + strings.Repeat(frame+"\n", 200))
	frames := 0
	for _, r := range records {
		assert.Equal(t, Error, r.Level)
		assert.LessOrEqual(t, len(r.Exception.Stacktrace), 1024)
		frames += strings.Count(r.Exception.Stacktrace, frame)
	}
	assert.Equal(t, 200, frames)
}

func TestAnUnknownLayoutPassesThroughWithOneWarning(t *testing.T) {
	c := newCollector(t, Settings{})
	c.SetSkip(func(Level, string, string) bool { return true })
	records := c.read(strings.Repeat(strings.Repeat("I~09.11.02~DAGScheduler~Job 4 is finished.\n", 9)+noiseLine+"\n", 100))
	c.Flush()
	assert.Len(t, records, 1000)
	assert.False(t, slices.ContainsFunc(records, func(r Record) bool { return !r.PassThrough }))
	assert.Equal(t, 1, c.warnings)
}

func TestNoRecordingIsTakenForAnUnknownLayout(t *testing.T) {
	for _, view := range slices.Concat(recording.Views(t, "recordings/*/tuned"), recording.Views(t, "systems/*/*"), recording.Views(t, "cases/*/*")) {
		for _, path := range logsUnder(t, view) {
			c := newCollector(t, Settings{})
			c.read(recording.Read(t, path))
			assert.Zero(t, c.warnings, path)
		}
	}
}

// readWithRestarts replaces the decoder now and then by one that has only its stored checkpoint.
func readWithRestarts(t testing.TB, text string, every int) []Record {
	c := newCollector(t, Settings{})
	c.Preview([]byte(text))
	offset, lines := 0, 0
	for line := range strings.Lines(text) {
		c.FeedText(line, int64(offset))
		if offset, lines = offset+len(line), lines+1; lines%every != 0 {
			continue
		}
		stored, err := json.Marshal(c.Checkpoint())
		require.NoError(t, err)
		var checkpoint Checkpoint
		require.NoError(t, json.Unmarshal(stored, &checkpoint))
		next := newCollector(t, Settings{})
		next.records = c.records
		next.Restore(checkpoint)
		if from, pending := c.Pending(); pending {
			next.FeedText(text[from:offset], from)
		}
		c = next
	}
	c.Flush()
	return c.records
}

func TestARestartChangesNoRecord(t *testing.T) {
	for name, text := range map[string]string{
		"no date": recording.Text(t, failures, "tuned", "driver-1.log.gz"),
		"uptime":  recording.Text(t, rewritten, "uptime", "driver-1.log.gz"),
		"CRI":     recording.Text(t, criLog),
		"streams": interleavedStreams,
		"dump":    hadoop27Dump + runningDump,
		"prefix":  wrap(errorLine+"\n"+javaTrace+"\n"+noiseLine+"\ndone\n", wrappers["syslog"]),
	} {
		t.Run(name, func(t *testing.T) {
			requireSameRecords(t, newCollector(t, Settings{}).read(text), readWithRestarts(t, text, 1+len(text)/10_000))
		})
	}
}
