package truth

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/command"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
)

// answer is a question's expect.json.
type answer struct {
	Flags    []string              `json:"flags"`
	Check    []int                 `json:"check"`
	Outcomes map[string][]string   `json:"outcomes"`
	Seconds  map[string][2]float64 `json:"seconds"`
	NotCause map[string]string     `json:"not_cause"`
	Says     []string              `json:"says"`
	Never    []string              `json:"never"`
}

func questions(t *testing.T) (names []string) {
	entries, err := os.ReadDir(recording.Path(t, "questions"))
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func run(t *testing.T, args ...string) (output string, exit int) {
	var out, errs bytes.Buffer
	exit = command.Main(t.Context(), command.Process{Args: args, Stdout: &out, Stderr: &errs, Getenv: func(string) string { return "" }})
	return out.String(), exit
}

func TestEachQuestionGetsItsAnswer(t *testing.T) {
	for _, name := range questions(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var want answer
			require.NoError(t, json.Unmarshal([]byte(recording.Text(t, "questions", name, "expect.json")), &want))
			args := append(slices.Clone(want.Flags), recording.Path(t, "questions", name, "log"))
			screen, exit := run(t, append([]string{"--check"}, args...)...)
			encoded, _ := run(t, append([]string{"--json"}, args...)...)
			if want.Check != nil {
				assert.Contains(t, want.Check, exit)
			}
			for _, text := range want.Says {
				assert.Contains(t, strings.Join(strings.Fields(screen), " "), text)
			}
			for _, text := range want.Never {
				assert.NotContains(t, screen+encoded, text)
			}
			var got report.Report
			require.NoError(t, json.Unmarshal([]byte(encoded), &got))
			assertRows(t, want, got.Instants)
		})
	}
}

func assertRows(t *testing.T, want answer, instants []*report.Instant) {
	rowOf := func(time string) *report.Instant {
		rows := slices.DeleteFunc(slices.Clone(instants), func(i *report.Instant) bool { return i.Metadata || i.Time != time })
		require.LessOrEqual(t, len(rows), 1, time)
		return append(rows, &report.Instant{Outcome: "absent"})[0]
	}
	for time, outcomes := range want.Outcomes {
		assert.Contains(t, outcomes, string(rowOf(time).Outcome), time)
	}
	for time, seconds := range want.Seconds {
		assert.InDelta(t, (seconds[0]+seconds[1])/2, float64(rowOf(time).DurationMS)/1000, (seconds[1]-seconds[0])/2)
	}
	for time, text := range want.NotCause {
		if cause := rowOf(time).Cause; cause != nil {
			assert.NotContains(t, cause.String(), text)
		}
	}
}
