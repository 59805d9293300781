package command

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
)

const (
	testdata    = "../../../testdata/"
	recordings  = testdata + "recordings/hudi1.2.1-spark4.0-"
	healthy     = recordings + "two-commits/default"
	healthyLog  = healthy + "/driver-1.log.gz"
	failures    = recordings + "failures/threads"
	analyzerLog = "../../tablelayout/testdata/analyzer.log"
	killedLate  = recordings + "killed-late/default"
)

type outcome struct {
	code           int
	stdout, stderr string
}

type session struct {
	stdin string
	env   map[string]string
}

func (s session) run(t *testing.T, args ...string) outcome {
	var stdout, stderr strings.Builder
	code := Main(t.Context(), Process{
		Version: "v1.2.3", Args: args, Stdin: strings.NewReader(s.stdin),
		Stdout: &stdout, Stderr: &stderr, Getenv: func(name string) string { return s.env[name] },
	})
	return outcome{code, stdout.String(), stderr.String()}
}

func explainPaths(t *testing.T, args ...string) outcome { return session{}.run(t, args...) }

func (o outcome) report(t *testing.T) *report.Report {
	var r report.Report
	require.NoError(t, json.Unmarshal([]byte(o.stdout), &r), o.stderr)
	// Tests compare the reports of one log in different places.
	for _, instant := range r.Instants {
		instant.File = ""
	}
	return &r
}

func readFile(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func writeFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// only keeps the records of a log in the threads view whose first line passes a test.
func only(log string, keep func(header string) bool) string {
	var out strings.Builder
	kept := false
	for line := range strings.Lines(log) {
		if strings.HasPrefix(line, "2026-") {
			kept = keep(line)
		}
		if kept {
			out.WriteString(line)
		}
	}
	return out.String()
}

func TestBadUsageNamesItsCause(t *testing.T) {
	t.Parallel()
	for want, args := range map[string][]string{
		"--jason":           {"--jason"},
		"Mars/Olympus":      {"--timezone", "Mars/Olympus"},
		"%nonsense":         {"--pattern", "%d %nonsense %m%n"},
		"not an OTLP":       {"--otlp", "ftp://localhost"},
		"not overwritten":   {"--html=" + writeFile(t, "driver.log", "precious")},
		"cannot both":       {"--json", "--html"},
		"no-such/page.html": {"--html", filepath.Join(t.TempDir(), "no-such", "page.html")},
	} {
		got := explainPaths(t, append(args, healthy)...)
		assert.Equal(t, exitError, got.code, want)
		assert.Contains(t, got.stderr, want)
	}
}

func TestVersion(t *testing.T) {
	t.Parallel()
	assert.Equal(t, outcome{stdout: "hudi-explain version v1.2.3\n"}, explainPaths(t, "--version"))
}

func TestHealthyRunsPassTheCheckWithoutAWarning(t *testing.T) {
	t.Parallel()
	systems, err := filepath.Glob(testdata + "systems/hudi*/default")
	require.NoError(t, err)
	require.NotEmpty(t, systems)
	for _, path := range append(systems, healthy, recordings+"false-alarms/default", recordings+"services/default",
		recordings+"three-tables/default", recordings+"queries/default", recordings+"standalone/default") {
		got := explainPaths(t, "--check", "--json", path)
		assert.Equal(t, exitOK, got.code, path)
		for _, finding := range got.report(t).Findings {
			assert.Equal(t, report.Note, finding.Severity, "%s: %s", path, finding.Message)
			assert.NotEqual(t, "compaction_backlog", finding.Kind, path)
		}
	}
}

func TestWriteThatLoggedCommittedAndWasKilled(t *testing.T) {
	t.Parallel()
	alone := explainPaths(t, "--check", killedLate+"/driver-2.log.gz")
	assert.Equal(t, exitWriteInTrouble, alone.code)
	assert.Regexp(t, `20261225091504571 .*UNKNOWN`, alone.stdout)
	assert.Contains(t, alone.stdout, "deltacommit 20261225091504571 is open")

	whole := explainPaths(t, "--check", killedLate)
	assert.Equal(t, exitWriteInTrouble, whole.code)
	assert.Regexp(t, `20261225091504571 .*FAILED.*\n.*The log has no cause.*\n.*metadata table's.*\n +Rolled back by 20261225091521573`, whole.stdout)
}

func TestTableSelectsOneOfSeveral(t *testing.T) {
	t.Parallel()
	path := recordings + "three-tables/default"
	instants := explainPaths(t, "--json", "--table", "trips", path).report(t).Instants
	require.NotEmpty(t, instants)
	for _, instant := range instants {
		assert.Equal(t, "/data/lake/trips", instant.Path)
	}
	assert.Equal(t, exitOK, explainPaths(t, "--check", "--table", "trips", healthy, failures).code, "only orders has failures")

	mistyped := explainPaths(t, "--check", "--table", "trip", path)
	assert.Equal(t, exitError, mistyped.code)
	assert.Contains(t, mistyped.stderr, "/data/lake/trips_daily")
}
