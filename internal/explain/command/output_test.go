package command

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rivo/uniseg"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/ptrace/ptraceotlp"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
)

func TestOverviewShowsEachCauseUnderItsFailure(t *testing.T) {
	t.Parallel()
	got := explainPaths(t, failures)
	assert.Equal(t, exitOK, got.code, "only --check turns a failed write into an exit code")
	assert.Regexp(t, `20261225091225994 +commit .*FAILED.*\n +Died in prepare:\n +\S+HoodieKeyException: recordKey value`, got.stdout)
	assert.Regexp(t, `20261225091229648 +commit .*completed.*\n +It landed, then its sync .*failed:\n .*CatalogSync`, got.stdout)
	assert.Regexp(t, `Summary: \d failed, 1 error after a commit, 5 completed\n`, got.stdout)
	assert.NotContains(t, got.stdout, "(metadata)")
	assert.Contains(t, explainPaths(t, "--all", failures).stdout, "(metadata)")
}

func TestInstantShowsItsWaterfallAndLines(t *testing.T) {
	t.Parallel()
	got := explainPaths(t, "--instant", "20261225091742284", recordings+"standalone/threads")
	assert.Regexp(t, `(?s)\n  deltacommit trips.*\n    prepare .*\n      index lookup.*\n    write .*on executor 0.*\n    commit .*█`, got.stdout)
	assert.Regexp(t, `09:17:46.\d+ INFO BaseHoodieWriteClient Committed 20261225091742284`, got.stdout)
	assert.Equal(t, 1, strings.Count(got.stdout, "Log lines"), "the metadata commit is part of the waterfall")
	assert.NotContains(t, got.stdout, "20261225091726863")

	missing := explainPaths(t, "--instant", "20200101000000000", healthy)
	assert.Equal(t, exitError, missing.code)
	assert.Contains(t, missing.stderr, "no instant")
}

func TestNarrowWindow(t *testing.T) {
	t.Parallel()
	narrow := session{env: map[string]string{"COLUMNS": "40"}}
	for _, args := range [][]string{{failures}, {"--instant", "20261225091226653", failures}} {
		text := narrow.run(t, args...).stdout
		assert.Contains(t, text, "FAILED")
		for line := range strings.Lines(text) {
			assert.LessOrEqual(t, uniseg.StringWidth(line), 40, line)
		}
	}
}

func TestControlCharactersInALogNeverComeOut(t *testing.T) {
	t.Parallel()
	const acting = "\a\b\u009b31m\u202e\x7f"
	log := strings.NewReplacer("cannot be null", acting, "/lake/orders", "/lake/or"+acting).Replace(recording.Read(t, failures+"/driver-1.log.gz"))
	path := writeFile(t, "driver.log", log)
	for _, args := range [][]string{{}, {"--json"}, {"--html"}, {"--instant", "20261225091225994"}, {"--table", "other"}, {"missing\x1b[2J"}} {
		got := explainPaths(t, append(args, path)...)
		all := got.stdout + got.stderr
		assert.Contains(t, all, `\u202e`, args)
		assert.False(t, strings.ContainsFunc(all, func(char rune) bool { return char != '\n' && phrase.Acts(char) }), args)
	}
}

func TestPageGoesToANamedFileOrToStandardOutput(t *testing.T) {
	t.Parallel()
	page := explainPaths(t, "--html", healthy).stdout
	require.True(t, strings.HasPrefix(page, "<!DOCTYPE html>"))
	path := filepath.Join(t.TempDir(), "incident.html")
	for _, args := range [][]string{{"--html", path, healthy}, {healthy, "--html=" + path}} {
		assert.Contains(t, explainPaths(t, args...).stdout, "Summary: 2 completed")
		assert.Equal(t, page, readFile(t, path))
		require.NoError(t, os.Remove(path))
	}
}

func TestOTLPSendsTheTracesOfTheReport(t *testing.T) {
	t.Parallel()
	var received sync.Map
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var body bytes.Buffer
		_, _ = body.ReadFrom(r.Body)
		request := ptraceotlp.NewExportRequest()
		assert.NoError(t, request.UnmarshalProto(body.Bytes()))
		for _, resource := range request.Traces().ResourceSpans().All() {
			for _, span := range resource.ScopeSpans().At(0).Spans().All() {
				received.Store(span.TraceID().String(), true)
			}
		}
	}))
	defer server.Close()
	got := explainPaths(t, "--json", "--otlp", server.URL, killedLate)
	assert.Equal(t, exitOK, got.code, got.stderr)
	require.NotEmpty(t, got.report(t).Instants)
	for _, instant := range got.report(t).Instants {
		_, found := received.Load(instant.TraceID)
		assert.True(t, found, instant.Time)
	}

	refusing := httptest.NewServer(http.NotFoundHandler())
	defer refusing.Close()
	got = explainPaths(t, "--otlp", refusing.URL+"/v1/traces", healthy)
	assert.Equal(t, exitError, got.code)
	assert.Contains(t, got.stderr, "404")
	assert.Contains(t, got.stdout, "Summary", "the report is still printed")
}

func TestJSONHasTheDocumentedFields(t *testing.T) {
	t.Parallel()
	got := explainPaths(t, "--json", "--instant", "20261225091225994", failures)
	var fields map[string]json.RawMessage
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &fields))
	assert.ElementsMatch(t, []string{"instants", "failures", "reads", "layouts", "findings", "problems", "records"}, slices.Collect(maps.Keys(fields)))
	assert.JSONEq(t, `[{
		"table": "/data/lake/orders", "metadata_table": false, "instant": "20261225091225994", "action": "commit",
		"outcome": "failed", "state": "requested", "trace_id": "65f5eca0783f7c52b7a62a0db0d327b9",
		"duration_ms": 282, "phases": [{"name": "prepare", "duration_ms": 282}], "died_in": "prepare",
		"cause": {
			"type": "org.apache.hudi.exception.HoodieKeyException",
			"message": "recordKey value: \"null\" for field: \"uuid\" cannot be null or empty.", "kind": "record-key"
		},
		"rolled_back_by": "20261225091226580", "numbers": {"tasks_retried": 2}, "application_name": "failures",
		"log_file": "`+recording.Files(t, "recordings/hudi1.2.1-spark4.0-failures/threads")[0]+`"
	}]`, string(fields["instants"]))
}

func TestSecretsAreMaskedInEveryOutput(t *testing.T) {
	t.Parallel()
	log := strings.ReplaceAll(recording.Read(t, recordings+"failures/tuned/driver-1.log.gz"), "cannot be null", "jdbc:mysql://etl:hunter2@db/x?password=hunter2 cannot be null")
	for _, args := range [][]string{{}, {"--json"}, {"--html"}, {"--instant", "20261225091225994"}} {
		got := session{stdin: log}.run(t, args...).stdout
		assert.Contains(t, got, "jdbc:mysql:", args)
		assert.NotContains(t, got, "hunter2", args)
	}
}

func TestInstantShowsWhereItsCauseWasThrown(t *testing.T) {
	t.Parallel()
	assert.Contains(t, explainPaths(t, "--instant", "20261225091225994", failures).stdout,
		"cannot be null or empty.\n      at KeyGenUtils.getRecordKey(KeyGenUtils.java:278)\n")
}

func TestInstantTellsTheMetadataTablesLinesApart(t *testing.T) {
	t.Parallel()
	got := explainPaths(t, "--instant", "20261225091504571", killedLate).stdout
	assert.Contains(t, got, "[metadata] Committed 20261225091504571")
	assert.Regexp(t, `log read ×\d`, got)
	assert.Regexp(t, `(?s)\n    write .*\n    commit .*\n    deltacommit trips \(metadata\).*\n    rolled back`, got)
}

func TestRollbackOnTheNextDayDoesNotSqueezeTheWaterfall(t *testing.T) {
	t.Parallel()
	nextDay := strings.NewReplacer("26/12/25", "26/12/26", "20261225091521573", "20261226091521573")
	rollback := writeFile(t, "driver-3.log", nextDay.Replace(recording.Read(t, killedLate+"/driver-3.log.gz")))
	got := explainPaths(t, "--instant", "20261225091504571", killedLate+"/driver-2.log.gz", rollback).stdout
	assert.Regexp(t, `\n    prepare +5.5s  █{20}`, got)
	assert.Regexp(t, `\n    rolled back: by 20261226091521573, 24h00m later .* →\n`, got)
}

func TestSavepointAndItsCommitKeepTheirOwnLines(t *testing.T) {
	t.Parallel()
	got := explainPaths(t, "--instant", "20261225091813852", recordings+"operations/default").stdout
	commit, savepoint, found := strings.Cut(got, "orders savepoint 20261225091813852")
	require.True(t, found, got)
	assert.Contains(t, commit, "Committed")
	assert.NotContains(t, commit, ".savepoint")
	assert.Contains(t, savepoint, ".savepoint")
	assert.NotContains(t, savepoint, "Committed")
}

func TestLayoutReportsBecomeFindingsWithRemedies(t *testing.T) {
	t.Parallel()
	sizes := explainPaths(t, testdata+"systems/hudi0.15.0-spark3.5.6-utilities0.14.0-size-stats/default").stdout
	assert.Regexp(t, `Layout \(TableSizeStats\): 4.65 MiB, 9 base files, 3 partitions`, sizes)
	assert.Regexp(t, `visits: Small files: .*\n +Run clustering`, sizes)

	findings := explainPaths(t, "--json", analyzerLog).report(t).Findings
	require.NotEmpty(t, findings)
	for _, finding := range findings {
		assert.Equal(t, "table_layout", finding.Kind)
		assert.NotEmpty(t, finding.Remedy, finding.Message)
	}
}
