package sparklogreceiver

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot/oneshottest"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
)

const (
	twoCommits = "recordings/hudi1.2.1-spark4.0-two-commits"
	failures   = "recordings/hudi1.2.1-spark4.0-failures"
	standalone = "recordings/hudi1.2.1-spark4.0-standalone"
)

func testdata(t testing.TB, parts ...string) *Config {
	return folder{t, recording.Path(t, parts...)}.config()
}

func (r reading) find(prefix string) record {
	records := r.all()
	i := slices.IndexFunc(records, func(r record) bool { return strings.HasPrefix(r.Body().Str(), prefix) })
	require.NotEqual(r.t, -1, i, "no record begins with %q", prefix)
	return records[i]
}

func TestEveryViewIsReadWithoutASetting(t *testing.T) {
	for view, want := range map[string]struct {
		time, logger string
		thread       any
	}{
		"default": {"2026-12-25T09:10:54Z", "ActiveTimelineV2", nil},
		"hudi":    {"2026-12-25T09:10:54.712Z", "org.apache.hudi.common.table.timeline.versioning.v2.ActiveTimelineV2", nil},
		"threads": {"2026-12-25T09:10:54.712Z", "v2.ActiveTimelineV2", "Thread-5"},
		"json":    {"2026-12-25T09:10:54.712Z", "ActiveTimelineV2", nil},
	} {
		t.Run(view, func(t *testing.T) {
			got := readOnce(t, testdata(t, twoCommits, view))
			require.Empty(t, got.problems)
			r := got.find("Create new file for toInstant ?/data/lake/trips/.hoodie/metadata/.hoodie/timeline/00000000000000000.deltacommit.inflight")
			assert.Equal(t, want.time, r.Timestamp().AsTime().Format(time.RFC3339Nano))
			assert.Equal(t, plog.SeverityNumberInfo, r.SeverityNumber())
			assert.Equal(t, "INFO", r.SeverityText())
			assert.Equal(t, want.logger, r.attrs["log.logger"])
			assert.Equal(t, want.thread, r.attrs["thread.name"])
			assert.Equal(t, "driver-1.log.gz", r.resource["log.file.name"])
			assert.NotZero(t, r.ObservedTimestamp())
		})
	}
}

func TestViewWithoutADateTakesItFromItsInstants(t *testing.T) {
	f := newFolder(t).append("stdout", recording.Text(t, twoCommits, "tuned", "driver-1.log.gz"))
	copied := time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)
	require.NoError(t, os.Chtimes(f.path("stdout"), copied, copied))
	got := readOnce(t, f.config())
	require.Empty(t, got.problems)
	r := got.find("Create new file for toInstant ?/data/lake/trips/.hoodie/metadata/.hoodie/timeline/00000000000000000")
	assert.Equal(t, time.Date(2026, 12, 25, 9, 10, 54, 0, time.UTC), r.Timestamp().AsTime())
	assert.Equal(t, "ActiveTimelineV2", r.attrs["log.logger"])
}

func TestTimeOnlyLayoutPassesMidnightInItsZone(t *testing.T) {
	f := newFolder(t).append("stdout", "23:59:58 WARN  Job - before\n00:00:03 WARN  Job - after\n")
	written := time.Date(2026, 6, 30, 18, 31, 0, 0, time.UTC)
	require.NoError(t, os.Chtimes(f.path("stdout"), written, written))
	config := f.config()
	config.Timezone = "Asia/Kolkata"
	got := readOnce(t, config)
	assert.Equal(t, time.Date(2026, 6, 30, 18, 29, 58, 0, time.UTC), got.find("before").Timestamp().AsTime())
	assert.Equal(t, time.Date(2026, 6, 30, 18, 30, 3, 0, time.UTC), got.find("after").Timestamp().AsTime())
}

func TestStackTraceStaysWithItsLine(t *testing.T) {
	for _, view := range []string{"default", "threads", "json"} {
		t.Run(view, func(t *testing.T) {
			r := readOnce(t, testdata(t, failures, view)).find("Exception in task 1.0 in stage 31.0")
			assert.Equal(t, "Exception in task 1.0 in stage 31.0 (TID 61)", r.Body().Str())
			assert.Equal(t, plog.SeverityNumberError, r.SeverityNumber())
			assert.Equal(t, "org.apache.hudi.exception.HoodieKeyException", r.attrs["exception.type"])
			assert.Equal(t, `recordKey value: "null" for field: "uuid" cannot be null or empty.`, r.attrs["exception.message"])
			assert.Contains(t, r.attrs["exception.stacktrace"], "KeyGenUtils.getRecordKey(KeyGenUtils.java:278)")
		})
	}
}

func TestUncaughtExceptionAndTracebackAreErrorsOfTheirOwn(t *testing.T) {
	got := readOnce(t, testdata(t, "cases/uncaught-after-noise/log"))
	assert.NotContains(t, got.find("Removed broadcast_9_piece0").attrs, "exception.type")
	uncaught := got.all()[len(got.all())-1]
	assert.Equal(t, plog.SeverityNumberError, uncaught.SeverityNumber())
	assert.Equal(t, "org.apache.hudi.exception.HoodieUpsertException", uncaught.attrs["exception.type"])
	assert.Equal(t, "pool-3-thread-1", uncaught.attrs["thread.name"])

	tracebacks := slices.DeleteFunc(readOnce(t, testdata(t, failures, "tuned")).all(), func(r record) bool {
		trace, _ := r.attrs["exception.stacktrace"].(string)
		return !strings.HasPrefix(trace, "Traceback (most recent call last):")
	})
	require.Len(t, tracebacks, strings.Count(recording.Text(t, failures, "tuned", "driver-1.log.gz"), "\nTraceback (most"))
	require.NotEmpty(t, tracebacks)
	for _, r := range tracebacks {
		assert.Equal(t, plog.SeverityNumberError, r.SeverityNumber())
		assert.NotContains(t, r.attrs, "log.logger")
	}
}

func TestResourceSaysWhoseLogItIs(t *testing.T) {
	last := map[any]map[string]any{}
	got := readOnce(t, testdata(t, standalone, "default"))
	for _, r := range got.all() {
		last[r.resource["log.source.id"]] = r.resource
	}
	var whose [][]any
	for _, resource := range last {
		assert.Equal(t, "app-20261225091719-0000", resource["spark.application.id"])
		whose = append(whose, []any{resource["service.name"], resource["spark.application.name"], resource["spark.role"], resource["spark.executor.id"]})
	}
	assert.ElementsMatch(t, [][]any{
		{"two-commits", "two-commits", "driver", nil}, {"spark", nil, "executor", "0"}, {"spark", nil, "executor", "1"},
	}, whose)
}

func TestFileAsUsersSaveItGivesTheSameRecords(t *testing.T) {
	text := recording.Text(t, failures, "tuned", "driver-1.log.gz")
	describe := func(name, content string) (described [][]any) {
		got := readOnce(t, newFolder(t).append(name, content).config())
		require.Empty(t, got.problems)
		for _, r := range got.all() {
			described = append(described, []any{r.Timestamp(), r.SeverityNumber(), r.Body().Str(), r.attrs["exception.stacktrace"]})
		}
		return described
	}
	want := describe("stdout", text)
	require.NotEmpty(t, want)
	assert.Equal(t, want, describe("stdout.gz", zipped(text)))
	assert.Equal(t, want, describe("gzip-by-another-name", zipped(text)))
	assert.Equal(t, want, describe("stdout", "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n")))
	assert.Equal(t, want, describe("stdout", "\n\n"+strings.TrimSuffix(text, "\n")))
}

func TestPatternReadsALayoutThatIsNotRecognised(t *testing.T) {
	f := newFolder(t).append("job.log", strings.Repeat("Job#WARN#25.12.2026 09h11m00#slow\n", 5))
	config := f.config()
	unknown := readOnce(t, config)
	require.Len(t, unknown.problems, 1)
	require.ErrorContains(t, unknown.problems[0], "job.log: most lines are in no known layout")
	assert.Len(t, unknown.all(), 5)
	assert.EqualValues(t, 5, unknown.metric("records_unrecognised"))

	config.Pattern = "%c#%p#%d{dd.MM.yyyy HH'h'mm'm'ss}#%m%n"
	r := readOnce(t, config).find("slow")
	assert.Equal(t, plog.SeverityNumberWarn, r.SeverityNumber())
	assert.Equal(t, time.Date(2026, 12, 25, 9, 11, 0, 0, time.UTC), r.Timestamp().AsTime())
}

func TestStandardInputIsReadOnce(t *testing.T) {
	host, b := oneshottest.New(), &backend{}
	host.Inputs = map[string]io.Reader{"": strings.NewReader(zipped(warnings(0, 50)))}
	start(t, newFolder(t).append("empty.log", "").config(), host, b)
	assert.EqualValues(t, 50, <-host.Records)
	assert.Equal(t, numbered(0, 50), b.bodies())
}
