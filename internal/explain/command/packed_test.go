package command

import (
	"bytes"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mholt/archives"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/mask/masktest"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
)

func failuresLog(t *testing.T) string {
	return recording.Read(t, recording.Files(t, "recordings/hudi1.2.1-spark4.0-failures/default")[0])
}

func compress(t *testing.T, format archives.Compressor, text string) string {
	var packed bytes.Buffer
	writer, err := format.OpenWriter(&packed)
	require.NoError(t, err)
	_, err = io.WriteString(writer, text)
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return packed.String()
}

func archive(t *testing.T, format archives.Archiver, text string) string {
	path := writeFile(t, "driver.log", text)
	info, err := os.Stat(path)
	require.NoError(t, err)
	var packed bytes.Buffer
	member := archives.FileInfo{FileInfo: info, NameInArchive: "../logs/driver.log", Open: func() (fs.File, error) { return os.Open(path) }}
	require.NoError(t, format.Archive(t.Context(), &packed, []archives.FileInfo{member}))
	return packed.String()
}

func asJSON(t *testing.T, value any) string {
	text, err := json.MarshalIndent(value, "", " ")
	require.NoError(t, err)
	return string(text)
}

func TestAPackedOrExportedLogGivesTheReportOfAPlainOne(t *testing.T) {
	t.Parallel()
	text := failuresLog(t)
	var events []map[string]any
	for i, line := range slices.Collect(strings.Lines(text)) {
		events = append(events, map[string]any{"timestamp": i, "message": line, "ingestionTime": i})
	}
	newestFirst := slices.Clone(events)
	slices.Reverse(newestFirst)
	want := explainPaths(t, "--json", writeFile(t, "driver.log", text)).report(t).Instants
	for name, packed := range map[string]string{
		"zstd": compress(t, archives.Zstd{}, text), "bzip2": compress(t, archives.Bz2{}, text),
		"xz": compress(t, archives.Xz{}, text), "lz4": compress(t, archives.Lz4{}, text),
		"zip": archive(t, archives.Zip{}, text), "tar.gz": compress(t, archives.Gz{}, archive(t, archives.Tar{}, text)),
		"gzip in a zip in a tar": archive(t, archives.Tar{}, archive(t, archives.Zip{}, compress(t, archives.Gz{}, text))),
		"aws logs, two pages":    "\ufeff" + asJSON(t, map[string]any{"events": events[:99]}) + asJSON(t, map[string]any{"events": events[99:]}),
		"aws logs, newest first": asJSON(t, newestFirst),
		"notebook":               asJSON(t, map[string]any{"cells": []any{map[string]any{"outputs": []any{map[string]any{"text": slices.Collect(strings.Lines(text))}}}}}),
	} {
		assert.Equal(t, want, explainPaths(t, "--json", writeFile(t, "saved", packed)).report(t).Instants, name)
	}
}

func TestAJSONLogSavedAsOneArrayIsRead(t *testing.T) {
	t.Parallel()
	view := recording.Files(t, "recordings/hudi1.2.1-spark4.0-failures/json")[0]
	lines := slices.DeleteFunc(strings.Split(recording.Read(t, view), "\n"), func(line string) bool { return !strings.HasPrefix(line, "{") })
	array := writeFile(t, "driver.json", "[\n"+strings.Join(lines, ",\n")+"\n]")
	assert.Equal(t, explainPaths(t, "--json", writeFile(t, "driver.log", strings.Join(lines, "\n")+"\n")).report(t).Instants,
		explainPaths(t, "--json", array).report(t).Instants)
}

func TestAnInputThatIsNotReadIsNamedAndFailsTheCheck(t *testing.T) {
	t.Parallel()
	text, healthy := failuresLog(t), recording.Path(t, "recordings/hudi1.2.1-spark4.0-two-commits/default")
	nested := text
	for range 6 {
		nested = compress(t, archives.Zstd{}, nested)
	}
	zipped := archive(t, archives.Zip{}, text)
	for says, content := range map[string]string{
		"packed more than 5 times": nested,
		"a Spark event log":        `{"Event":"SparkListenerLogStart","Spark Version":"4.0.1"}` + "\n",
		"zip":                      zipped[:len(zipped)/2],
		"one JSON document":        `{"events": [{"timestamp": 1,`,
	} {
		path := writeFile(t, "saved", content)
		got := explainPaths(t, "--check", healthy, filepath.Dir(path))
		assert.NotZero(t, got.code, says)
		assert.Contains(t, got.stderr, path+": ")
		assert.Contains(t, got.stderr, says)
	}
}

func TestSinceAndUntilKeepWhatLiesBetween(t *testing.T) {
	t.Parallel()
	all := explainPaths(t, "--json", failures).report(t).Instants
	some := explainPaths(t, "--json", "--since", "2026-12-25 09:12:25", "--until", "2026-12-25T09:12:27Z", failures).report(t).Instants
	assert.Less(t, len(some), len(all))
	assert.Contains(t, asJSON(t, some), "20261225091225994")
	assert.Contains(t, explainPaths(t, "--check", "--since", "2027-01-01", failures).stderr, "no instant between")
	assert.Contains(t, explainPaths(t, "--since", "yesterday", failures).stderr, "is no time")
}

func TestNoOutputHoldsAPlantedSecret(t *testing.T) {
	t.Parallel()
	text := failuresLog(t)
	for _, form := range append(masktest.Forms(), masktest.Form{Text: "pin PLANTEDPIN", Secrets: []string{"PLANTEDPIN"}}) {
		path := writeFile(t, "driver.log", strings.ReplaceAll(text, `recordKey value: "null" for field: "uuid" cannot be null or empty.`, form.Text))
		for _, flags := range [][]string{{"--all"}, {"--json"}, {"--html"}, {"--instant", "20261225091225994"}} {
			got := explainPaths(t, append(flags, "--mask", `pin (\w+)`, path)...)
			require.Contains(t, got.stdout, "20261225091225994")
			require.NotContains(t, got.stdout+got.stderr, form.Secrets[0], "%s with %s", form.Text, flags)
		}
	}
}

func TestALevelNoticeNamesTheFileAndFitsItsEngine(t *testing.T) {
	t.Parallel()
	var lowered strings.Builder
	for i, line := range slices.Collect(strings.Lines(failuresLog(t))) {
		if i < 20 || !strings.Contains(line, " INFO ") {
			lowered.WriteString(line)
		}
	}
	path := writeFile(t, "driver.log", lowered.String())
	got := explainPaths(t, "--json", path, recording.Path(t, "recordings/hudi1.2.1-spark4.0-two-commits/default")).report(t)
	assert.Contains(t, got.Notice, path)
	assert.Contains(t, got.Notice, `begins at INFO, so look for setLogLevel("WARN")`)

	flink := recording.Text(t, "questions/flink-commit-error/log", filepath.Base(recording.Files(t, "questions/flink-commit-error/log")[0]))
	notice := explainPaths(t, "--json", writeFile(t, "jobmanager.log", flink)).report(t).Notice
	assert.Contains(t, notice, "JobManager")
	assert.NotContains(t, notice, "setLogLevel")
}

func TestATimelineLineInUnknownWordsFailsTheCheck(t *testing.T) {
	t.Parallel()
	text := recording.Read(t, recording.Files(t, "recordings/hudi1.2.1-spark4.0-two-commits/default")[0])
	got := explainPaths(t, "--check", writeFile(t, "driver.log", strings.ReplaceAll(text, "Marking instant complete", "Finishing")))
	assert.Equal(t, exitCannotTell, got.code)
	assert.Contains(t, strings.Join(strings.Fields(got.stdout), " "), "of Hudi's timeline is unknown")
}
