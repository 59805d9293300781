package hudiconnector

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

const lastProblem = "hudi.problem.last.time"

func TestATableHasOneSeriesForItsLastFailure(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		for i := range 50 {
			r.send(failed(trips).at(fmt.Sprint(20261225091100000 + i)).with(func(s *sent) { s.Instant.End += summary.Millis(i) }))
			if i%10 == 0 {
				r.collect()
			}
		}
		r.collect()
		last := r.collect().of(lastProblem)
		require.Len(t, last, 1)
		spans := r.named("deltacommit trips")
		assert.Subset(t, last[0].labels, map[string]any{
			"hudi.problem": "write", "hudi.instant.time": "20261225091100049", "error.type": "HoodieKeyException",
			"hudi.application": "ingest (app-1)", "hudi.trace_id": spans[len(spans)-1].TraceID().String(), "hudi.history": false,
		})
	})
}

func TestAKilledWriteStaysUntilItsRollbackAndKeepsItsOwnTime(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.send(ended(trips, summary.Unknown).with(func(s *sent) { s.Instant.Closure = summary.TimedOut }))
		assert.Positive(t, r.collect().total(lastProblem, "hudi.problem=unfinished"))
		r.send(rolledBack(trips))
		all := r.collect()
		assert.Zero(t, all.total(lastProblem, "hudi.problem=unfinished"))
		assert.EqualValues(t, begin/1000, all.total(lastProblem, "hudi.problem=write"))
	})
}

func TestOnlyWhatAFirstStartFindsIsHistory(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		yesterday := summary.MillisOf(time.Now().Add(-24 * time.Hour))
		old := func(s *sent) { s.Time, s.Instant.Start, s.Instant.End = yesterday+9000, yesterday, yesterday+2000 }
		r.send(failed(trips).with(old), opened(trips).at("2").with(old))
		assert.Len(t, r.collect().of(lastProblem, "hudi.history=true"), 1)

		r.killAndRestart()
		r.wait(time.Millisecond)
		assert.Len(t, r.exported().of(lastProblem), 1, "the saved series go out at once")

		r.wait(time.Hour)
		r.send(opened(trips).at("2").with(old))
		// A live log whose time zone is set wrongly looks as old.
		r.send(failed("/lake/fares").in("app-3").with(old))
		all := r.collect()
		assert.Zero(t, all.total("hudi.instant.open.age"))
		assert.Len(t, all.of(lastProblem, "hudi.history=false"), 1)
	}, withStorage(map[string][]byte{}))
}
