package hudiprocessor

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summarylog"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/classify"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/intake"
)

func TestTwoCommitsFitInHalfOfWhatATunedLog4jKeeps(t *testing.T) {
	require.Len(t, linesOf(t, twoCommits), 2643)
	r := start(t, nil)
	receive(t, twoCommits, r.processor)
	read, dropped, ofScheduler := r.metric("records_read"), r.metric("records_dropped"), r.metric("records_dropped", "DAGScheduler")
	out := r.stop()

	lines := len(out.summaries)
	for _, line := range out.lines {
		stack, _ := line.attrs[attribute.ExceptionStacktrace].(string)
		lines += strings.Count(strings.TrimSpace(line.Body().Str()+"\n"+stack), "\n") + 1
	}
	t.Logf("%d records and %d summaries, in %d lines", len(out.lines), len(out.summaries), lines)
	assert.LessOrEqual(t, lines, 128)
	assert.Len(t, out.ofKind(summary.KindEnded), 2)
	assert.EqualValues(t, len(out.lines), read-dropped)
	assert.Greater(t, ofScheduler, int64(100))
}

func TestLinesCarryTheirInstantAndTrace(t *testing.T) {
	out := behindReceiver(t, twoCommits)
	commit := out.ofKind(summary.KindEnded)[1]
	var states []any
	for _, line := range out.lines {
		if line.attrs[attribute.InstantTime] != commit.Ref.Time || line.attrs[attribute.TableMetadata] == true {
			continue
		}
		states = append(states, line.attrs[attribute.InstantState])
		if line.attrs[attribute.InstantState] == "requested" && line.attrs[attribute.TablePath] == nil {
			assert.True(t, line.TraceID().IsEmpty(), "no line has named the table yet")
			continue
		}
		assert.Equal(t, pcommon.TraceID(commit.TraceID()), line.TraceID())
		assert.Subset(t, line.attrs, map[string]any{
			attribute.TablePath: "/data/lake/trips", attribute.TableName: "trips", attribute.InstantAction: "deltacommit",
		})
	}
	assert.Equal(t, []any{"requested", "inflight", "completed"}, slices.Compact(states))
	assert.Equal(t, "driver", commit.resource[attribute.Role])
	assert.NotContains(t, commit.resource, attribute.SegmentID)
	assert.NotContains(t, commit.resource, "log.file.path")
}

func TestOfTheRecordedLoggersOnlyTheJobsOwnAreNotNoise(t *testing.T) {
	reader := event.NewReader()
	kept := map[string]bool{}
	for _, pattern := range []string{
		"recordings/*-{operations,standalone,streaming}/default/**", "recordings/*-failures/threads/*",
		"systems/hudi*/default/*.gz", "layouts/*/{cut-logger,two-part-logger}/*",
	} {
		for _, line := range behindReceiver(t, pattern).lines {
			record := intake.Parsed(line.LogRecord)
			if line.SeverityNumber() == plog.SeverityNumberInfo && !classify.NeverNoise(&record) && !reader.Read(&record).Lifecycle {
				kept[record.Logger] = true
			}
		}
	}
	// H2O's news is kept, and so is Jetty's one line on a logger that a job could as well have.
	assert.Subset(t, []string{"water.default", "log", "util.log", "u.log"}, slices.Collect(maps.Keys(kept)))
	assert.Contains(t, kept, "water.default")
}

// content leaves out what differs between receivers: how they name a file, and the blanks that file_log strips.
func content(o output) (lines, summaries []string) {
	indentation := regexp.MustCompile(` *(\\n|")( |\\[tn])*`)
	describe := func(attrs map[string]any) string {
		attrs = maps.Clone(attrs)
		maps.DeleteFunc(attrs, func(name string, _ any) bool {
			return strings.HasPrefix(name, "log.file.") || strings.HasPrefix(name, "log.source.")
		})
		return fmt.Sprint(attrs)
	}
	for _, line := range o.lines {
		text := fmt.Sprint(strings.TrimSpace(line.Body().Str()), line.Timestamp(), line.SeverityText(), line.TraceID(), describe(line.attrs), describe(line.resource))
		lines = append(lines, strings.Join(strings.Fields(text), " "))
	}
	for _, s := range o.summaries {
		anonymous, record := *s.Summary, plog.NewLogRecord()
		anonymous.Source = ""
		if why := s.Evidence; why != nil {
			anonymous.Evidence = &summary.Evidence{Reason: why.Reason, Line: strings.TrimSpace(why.Line), Time: why.Time}
		}
		_ = summarylog.Write(&anonymous, record)
		summaries = append(summaries, indentation.ReplaceAllString(intake.Text(record.Attributes(), attribute.SummaryData), "$1")+describe(s.resource))
	}
	return lines, summaries
}

func assertSameContent(t *testing.T, want, got output) {
	wantLines, wantSummaries := content(want)
	gotLines, gotSummaries := content(got)
	require.NotEmpty(t, wantSummaries)
	assert.Equal(t, wantLines, gotLines)
	assert.Equal(t, wantSummaries, gotSummaries)
}

// javalinLink ends a banner. Without its indentation it reads as a job's own output, and is kept.
const javalinLink = "https://javalin.io/documentation"

func TestEveryWayInGivesTheSameOutput(t *testing.T) {
	for _, name := range []string{
		failures,
		"recordings/hudi0.15.0-spark3.5-broken-file/threads/driver-1.log.gz",
		"recordings/hudi1.2.1-spark4.0-false-alarms/json/driver-1.log.gz",
		"recordings/hudi0.15.0-spark3.5-broken-file/tuned/driver-1.log.gz",
		"systems/hudi0.15.0-seatunnel2.3.8-two-tables/default/server-1.log.gz",
	} {
		t.Run(name, func(t *testing.T) {
			want, lines := behindReceiver(t, name), linesOf(t, name)
			t.Run("spark_log without skipping", func(t *testing.T) {
				assertSameContent(t, want, start(t, nil).feed(parsedBatches(t, name)...).stop())
			})
			t.Run("file_log", func(t *testing.T) {
				var stripped []string
				for _, line := range lines {
					if line = strings.TrimSpace(line); line != "" && line != javalinLink {
						stripped = append(stripped, line)
					}
				}
				assertSameContent(t, want, start(t, nil).feed(rawBatches("driver.log", stripped)...).stop())
			})
			t.Run("file_log with multiline", func(t *testing.T) {
				joined, header := slices.Clone(lines[:1]), regexp.MustCompile(`^(\d\d|\{"ts|\[\d*\] )`)
				for _, line := range lines[1:] {
					if header.MatchString(line) {
						joined = append(joined, line)
					} else {
						joined[len(joined)-1] += "\n" + line
					}
				}
				assertSameContent(t, want, start(t, nil).feed(rawBatches("driver.log", joined)...).stop())
			})
		})
	}
}

func TestKeepAndDropWorkBehindAReceiverThatSkips(t *testing.T) {
	configure := func(c *Config) {
		c.Keep = Selection{Loggers: []string{"org.apache.spark.storage.memory"}, Messages: []string{`^Got job \d+`}}
		c.Drop = Selection{Loggers: []string{"org.apache.hudi", "NativeCodeLoader"}}
	}
	out := behindReceiver(t, twoCommits, configure)
	assertSameContent(t, start(t, nil, configure).feed(parsedBatches(t, twoCommits)...).stop(), out)

	loggers := map[any]int{}
	for _, line := range out.lines {
		loggers[line.attrs[attribute.Logger]]++
	}
	text := strings.Join(linesOf(t, twoCommits), "\n")
	assert.Equal(t, strings.Count(text, " MemoryStore: "), loggers["MemoryStore"])
	assert.Equal(t, strings.Count(text, " DAGScheduler: Got job"), loggers["DAGScheduler"])
	assert.Contains(t, text, "WARN NativeCodeLoader")
	assert.Zero(t, loggers["NativeCodeLoader"]+loggers["ActiveTimelineV2"])
	for _, commit := range out.ofKind(summary.KindEnded) {
		assert.Equal(t, summary.Completed, commit.Outcome(), "a dropped line is still read")
	}
}

func h2oErrors(o output) (count int) {
	for _, line := range o.lines {
		if line.SeverityText() == "ERROR" && line.attrs[attribute.Logger] == "water.default" {
			count++
		}
	}
	return count
}

func TestH2OsErrorsAreExportedOnce(t *testing.T) {
	const folder = "systems/h2o3.46.0.12-standalone/default/"
	want := h2oErrors(behindReceiver(t, folder+"h2ologs/*-error.log*"))
	require.Positive(t, want)
	assert.Equal(t, want, h2oErrors(behindReceiver(t, folder+"**")))

	r := start(t, nil)
	for _, file := range recording.Files(t, folder) {
		r.feed(rawBatches(file, strings.Split(recording.Read(t, file), "\n"))...)
	}
	assert.Equal(t, want, h2oErrors(r.stop()), "behind file_log")
}

func TestCommitsAreFoundInAFolderThatH2OShares(t *testing.T) {
	const run = "systems/hudi0.15.0-spark3.5.6-sparkling-water3.46.0.6"
	container := filepath.Join(t.TempDir(), "container_1798190657205_0001_01_000001")
	require.NoError(t, os.Mkdir(container, 0o700))
	for _, file := range recording.Files(t, run, "default") {
		name := strings.TrimPrefix(strings.TrimSuffix(filepath.Base(file), ".gz"), "driver-")
		require.NoError(t, os.WriteFile(filepath.Join(container, name), []byte(recording.Read(t, file)), 0o600))
	}
	out := behindReceiver(t, container+"/*")

	var landed []string
	for _, instant := range recording.Truth(t, run) {
		if !instant.Metadata {
			landed = append(landed, instant.Time+" completed")
		}
	}
	assert.ElementsMatch(t, landed, out.verdicts())
	assert.Equal(t, h2oErrors(behindReceiver(t, container+"/*-error.log")), h2oErrors(out))
}

func TestSizeReportsBecomeSummaries(t *testing.T) {
	reports := behindReceiver(t, "systems/*-size-stats/default/driver-2.log.gz").ofKind(summary.KindLayout)
	require.NotEmpty(t, reports)
	assert.Positive(t, *reports[0].Layout.Bytes)
	assert.Equal(t, recordedBy.Year(), reports[0].Time.Time().Year())
	assert.NotEmpty(t, reports[0].Source)
}

func backlogs(o output) (counts []int) {
	var backlog reconcile.Backlog
	for _, s := range o.ofKind(summary.KindStatus) {
		if s.Status.Move != nil && !s.Ref.Metadata {
			count, _ := backlog.Merge(s.Status)
			counts = append(counts, count)
		}
	}
	return counts
}

func TestTheBacklogClimbsAndFallsAtACompaction(t *testing.T) {
	assert.Equal(t, []int{1, 2, 3, 4, 0, 1}, backlogs(behindReceiver(t, services))[:6])
}
