package truth

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summarylog"
)

func TestACopyOfATableJoinsItsLogsAndGivesTheTrueVolumes(t *testing.T) {
	for _, name := range recording.WithTables(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got, err := explain.Paths(t.Context(), recording.Tables(t, name), recording.Path(t, name, "default"))
			require.NoError(t, err)
			truth, measured := recording.Truth(t, name), 0
			for _, in := range got.Instants {
				key := recording.KeyOf(summary.Ref{Table: in.Path, Metadata: in.Metadata, Time: in.Time, Action: in.Action})
				truth.AssertNoLie(t, key, in.Outcome)
				assert.Empty(t, in.Disputed, key)
				if row := slices.IndexFunc(truth, func(row recording.Instant) bool { return row.Key() == key }); in.Volume != nil && !in.Metadata {
					assert.Equal(t, truth[row].Volume, in.Volume, key)
					measured++
				}
			}
			assert.Positive(t, measured)
		})
	}
}

// asLogged gives a copy's summaries the path that its logs have, as the receiver would on the table itself.
func asLogged(t *testing.T, batches []plog.Logs) {
	for _, logs := range batches {
		record := logs.ResourceLogs().At(0).ScopeLogs().At(0).LogRecords().At(0)
		s, err := summarylog.Parse(record)
		require.NoError(t, err)
		s.Ref.Table = "/data/lake/" + path.Base(s.Ref.Table)
		require.NoError(t, summarylog.Write(s, record))
	}
}

func TestEachInstantIsCountedOnceWhicheverWitnessComesFirst(t *testing.T) {
	for _, name := range recording.WithTables(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			logs, table := slices.Concat(hear(t, recording.Path(t, name, "default"))...), slices.Concat(hear(t, recording.Tables(t, name))...)
			asLogged(t, table)
			_, alone, _ := connected(t, table)
			logsOnly, _, logRoots := connected(t, logs)
			first, firstSums, firstRoots := connected(t, slices.Concat(logs, table))
			second, secondSums, secondRoots := connected(t, slices.Concat(table, logs))
			assert.Equal(t, first, second)
			assert.Equal(t, logsOnly.failures, first.failures)
			for _, sum := range []string{"hudi.write.bytes", "hudi.write.rows"} {
				assert.Positive(t, alone[sum])
				assert.Equal(t, []int{alone[sum], alone[sum]}, []int{firstSums[sum], secondSums[sum]}, sum)
			}
			assert.Equal(t, firstSums["completed"], secondSums["completed"])
			for key, roots := range firstRoots {
				// A service has a root span for each attempt.
				assert.LessOrEqual(t, max(roots, secondRoots[key]), max(1, logRoots[key]), key)
			}
		})
	}
}

func TestAFailureWithoutAnInstantJoinsTheOneThatWasPending(t *testing.T) {
	const name = "recordings/hudi1.2.1-spark4.0-out-of-memory"
	folder := recording.Tables(t, name)
	info := regexp.MustCompile(`(?m)^\S+ \S+ INFO .*\n`)
	text := info.ReplaceAllString(recording.Read(t, recording.Files(t, name, "default")[0]), "")
	require.NoError(t, os.WriteFile(filepath.Join(folder, "driver.log"), []byte(text), 0o600))
	got, err := explain.Paths(t.Context(), folder)
	require.NoError(t, err)
	last := got.Instants[len(got.Instants)-1]
	assert.True(t, last.Pending && last.Inferred)
	assert.Equal(t, summary.Unknown, last.Outcome)
	assert.True(t, strings.HasSuffix(last.Cause.Type, "OutOfMemoryError"))
}
