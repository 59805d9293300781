package hudiprocessor

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summarylog"
)

func TestAJobsOwnLineJoinsTheInstantThatItPrints(t *testing.T) {
	w := nthWrite("trips", 0)
	out := start(t, nil).feed(raw("driver.log", slices.Concat(w.begun(), []string{
		w.line("INFO TripsJob: writing " + w.instant()),
		w.line("INFO TripsJob: the last run was 20200101000000000"),
	}, w.landed(), []string{w.line("INFO TripsJob: commit " + w.instant() + " is done")})...)).stop()

	own := slices.DeleteFunc(out.lines, func(line keptLine) bool { return line.attrs[attribute.Logger] != "TripsJob" })
	require.Len(t, own, 3)
	trace := pcommon.TraceID(out.ofKind(summary.KindEnded)[0].TraceID())
	for state, line := range map[string]keptLine{"inflight": own[0], "completed": own[2]} {
		assert.Subset(t, line.attrs, map[string]any{
			attribute.InstantTime: w.instant(), attribute.InstantAction: "deltacommit", attribute.InstantState: state, attribute.TablePath: w.table,
		})
		assert.Equal(t, trace, line.TraceID())
		assert.NotContains(t, line.attrs, attribute.InstantOutcome)
	}
	assert.NotContains(t, own[1].attrs, attribute.InstantTime)
	assert.True(t, own[1].TraceID().IsEmpty())
}

func TestOnlyDropRemovesAWarning(t *testing.T) {
	w := nthWrite("trips", 0)
	lines := []string{w.noise(), w.line("WARN MemoryStore: Not enough space"), w.line("INFO TripsJob: begun"), w.line("DEBUG TripsJob: detail")}
	assert.Equal(t, []string{"Not enough space", "begun", "detail"}, start(t, nil).feed(raw("driver.log", lines...)).stop().bodies())

	r := start(t, nil, func(c *Config) { c.Drop.Messages = []string{"enough", "^detail$"} }).feed(raw("driver.log", append(lines, w.noise())...))
	assert.EqualValues(t, 2, r.metric("records_dropped", "MemoryStore"))
	assert.EqualValues(t, 1, r.metric("records_dropped", "TripsJob"))
	assert.Equal(t, []string{"begun"}, r.stop().bodies())
}

func TestAnUncaughtExceptionOutlivesTheNoiseAboveIt(t *testing.T) {
	out := start(t, nil).feed(raw("driver.log", linesOf(t, "cases/uncaught-after-noise/log/driver.log")...)).stop()
	last := out.lines[len(out.lines)-1]
	assert.Equal(t, plog.SeverityNumberError, last.SeverityNumber())
	assert.Equal(t, "20260302061003912", last.attrs[attribute.InstantTime])
	assert.NotContains(t, fmt.Sprint(out.bodies()), "Removed broadcast")
	assert.Equal(t, []string{"20260302061003912 failed"}, out.verdicts())
}

func TestSecretsAreMaskedInLinesStacksAndCauses(t *testing.T) {
	w := nthWrite("trips", 0)
	lines := append(w.begun(),
		w.line("INFO TripsJob: options: Map(hoodie.datasource.hive_sync.password -> hunter2, hoodie.table.name -> trips)"),
		`Exception in thread "main" org.apache.hudi.exception.HoodieUpsertException: Failed to upsert for commit time `+w.instant()+" as etl, password=hunter2",
		"\tat com.example.Load.run(Load.java:41)",
		"Caused by: java.sql.SQLException: No suitable driver found for jdbc:mysql://etl:hunter2@db:3306/lake",
		"\tat com.example.Load.write(Load.java:77)",
	)
	withCopies := raw("driver.log", lines...)
	for _, record := range recordsOf(withCopies).All() {
		record.Attributes().PutStr("log.record.original", record.Body().Str())
		record.Attributes().PutEmptyMap("parsed").PutEmptySlice("lines").AppendEmpty().SetStr(record.Body().Str())
	}
	for name, batches := range map[string][]plog.Logs{"raw": {withCopies}, "parsed": parsedBatches(t, fileWith(t, lines))} {
		t.Run(name, func(t *testing.T) {
			out := start(t, nil).feed(batches...).stop()
			assert.NotContains(t, fmt.Sprint(content(out)), "hunter2")
			assert.Contains(t, out.bodies(), "options: Map(hoodie.datasource.hive_sync.password -> ****, hoodie.table.name -> trips)")
			cause := out.ofKind(summary.KindEnded)[0].Instant.Cause
			assert.Equal(t, "No suitable driver found for jdbc:mysql://etl:****@db:3306/lake", cause.Message)
			assert.Contains(t, cause.Stack, "password=****")

			out = start(t, nil, func(c *Config) { c.MaskSecrets = false }).feed(batches...).stop()
			assert.Contains(t, out.ofKind(summary.KindEnded)[0].Instant.Cause.Message, "hunter2")
		})
	}
}

func TestMaskingLeavesRecordingsAsTheyAre(t *testing.T) {
	for _, name := range []string{failures, "systems/*-{flink,streamer,seatunnel}*/default/*"} {
		plain, _ := content(behindReceiver(t, name, func(c *Config) { c.MaskSecrets = false }))
		masked, _ := content(behindReceiver(t, name))
		slices.Sort(plain)
		slices.Sort(masked)
		assert.Equal(t, plain, masked, name)
	}
}

func TestALogInAnUnknownLayoutPassesWholeWithOneWarning(t *testing.T) {
	var lines []string
	for _, line := range linesOf(t, twoCommits)[1:700] {
		if date, rest, found := strings.Cut(line, " INFO "); found {
			lines = append(lines, "<6>"+strings.NewReplacer("/", "", ":", "", " ", "").Replace(date)+"~"+strings.Replace(rest, ": ", "~", 1))
		}
	}
	r := start(t, nil).feed(rawBatches("odd.log", lines)...)
	assert.Zero(t, r.metric("records_dropped"))
	assert.Positive(t, r.metric("records_unrecognised"))
	assert.Equal(t, strings.Join(lines, "\n"), strings.Join(r.stop().bodies(), "\n"))
	warnings := r.log.FilterMessageSnippet("`pattern`").All()
	require.Len(t, warnings, 1)
	assert.Equal(t, "odd.log", warnings[0].ContextMap()["source"])

	parsed := behindReceiver(t, fileWith(t, lines))
	assert.Equal(t, strings.Join(lines, "\n"), strings.Join(parsed.bodies(), "\n"))
	assert.NotContains(t, parsed.lines[0].attrs, attribute.PassThrough)
}

func TestJunkHidesNoLaterLine(t *testing.T) {
	w := nthWrite("trips", 0)
	junk := []string{"\x00\xff\xfe\x01", w.line("WARN TripsJob: caf\xe9"), w.line("WARN TripsJob: " + strings.Repeat("x", 10<<20)), ""}
	r := start(t, nil).feed(raw("driver.log", slices.Concat(w.begun(), junk, w.landed())...), raw("driver.log"), plog.NewLogs())
	assert.EqualValues(t, 1, r.metric("limit_reached", "record_size"))
	out := r.stop()
	assert.Equal(t, []string{w.instant() + " completed"}, out.verdicts())
	for _, body := range out.bodies() {
		assert.LessOrEqual(t, len(body), 1<<20)
		assert.Equal(t, strings.ToValidUTF8(body, ""), body)
	}
}

func TestASecondProcessorLeavesSummariesAlone(t *testing.T) {
	w := nthWrite("trips", 0)
	made := start(t, nil).feed(raw("driver.log", w.whole()...)).stop().summaries[0]
	logs := raw("", "")
	require.NoError(t, summarylog.Write(made.Summary, recordsOf(logs).At(0)))
	out := start(t, nil).feed(logs).stop()
	assert.Empty(t, out.lines)
	require.Len(t, out.summaries, 1)
	assert.Equal(t, made.Summary, out.summaries[0].Summary)
}
