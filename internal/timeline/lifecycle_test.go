package timeline

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
)

func TestCommittedIsNotCompleted(t *testing.T) {
	forEachView(t, "recordings/*killed-late/*", func(t *testing.T, logs []log, _ recording.Timeline) {
		killed := follow(logs[1]).writes()
		require.Equal(t, []summary.Outcome{unknown}, killed.outcomes())
		assert.Equal(t, summary.StateInflight, killed[0].Instant.State)
		assert.Equal(t, summary.EndOfInput, killed[0].Instant.Closure)

		next := follow(logs[2])
		notices := next.of(summary.KindRolledBack)
		require.Equal(t, []summary.Outcome{failed}, notices.outcomes())
		assert.Equal(t, killed[0].ID(), notices[0].Ref.SpanID("another source"))
		assert.Equal(t, []summary.Ref{killed[0].Ref}, linked(next.ended(summary.RollbackOf)[0].Instant.Links, summary.RollsBack))
	})
}

func TestASilentInstantClosesAsUnknownAndMayStillLand(t *testing.T) {
	whole := driverOf(t, "1.2.1-spark4.0-two-commits/default")
	cut := whole.index(t, "Committing 2026", 1)
	s := whole[:cut].applied()
	s.Idle(roomy.Timeout - time.Minute)
	require.Len(t, news(s.Open()).of(summary.KindOpen), 1)

	s.Idle(roomy.Timeout)
	timedOut := news(s.Drain()).writes()
	require.Equal(t, []summary.Outcome{unknown}, timedOut.outcomes())
	assert.Equal(t, summary.TimedOut, timedOut[0].Instant.Closure)
	assert.True(t, s.Settled())

	landed := closed(whole[cut:].applyTo(s)).writes()[0]
	assert.Equal(t, completed, landed.Outcome())
	assert.Equal(t, timedOut[0].TraceID(), landed.TraceID())
	assert.NotEqual(t, timedOut[0].ID(), landed.ID())
}

func TestAnInstantClosesAsUnknownWhenItsApplicationStops(t *testing.T) {
	whole := driverOf(t, "1.2.1-spark4.0-two-commits/default")
	s := whole.through(t, "Committing 2026", 1).applied()
	s.Apply(&whole[whole.index(t, "Successfully stopped", 1)].Event)
	s.Idle(5 * time.Second)
	writes := news(s.Drain()).writes()
	require.Equal(t, []summary.Outcome{unknown}, writes.outcomes())
	assert.Equal(t, summary.ApplicationStopped, writes[0].Instant.Closure)
}

func TestApplicationsInOneFileGiveTheSameAsInSeveral(t *testing.T) {
	forEachView(t, "recordings/*killed*/*", func(t *testing.T, logs []log, _ recording.Timeline) {
		var appended log
		for _, l := range logs {
			appended = append(appended, l...)
		}
		assert.Equal(t, follow(logs...).verdicts(), follow(appended).verdicts())
	})
}

func TestAMetadataCommitIsTheChildOfItsDataCommit(t *testing.T) {
	all := follow(driverOf(t, "1.2.1-spark4.0-two-commits/default"))
	var parents []summary.Ref
	for _, s := range all {
		if s.Kind == summary.KindEnded && s.Instant.Parent != nil {
			parents = append(parents, *s.Instant.Parent)
		}
	}
	assert.Equal(t, []summary.Ref{all.writes()[0].Ref, all.writes()[1].Ref}, parents)
}

func TestLinesAreTaggedWithTheirInstant(t *testing.T) {
	whole := driverOf(t, "1.2.1-spark4.0-two-commits/default")
	s := NewSource("source", roomy)
	var time string
	for i := range whole {
		e := &whole[i].Event
		if tag := s.Apply(e); e.Kind == event.Transitioned {
			time = e.Instant.Time
			assert.Equal(t, recording.Key{Table: "/data/lake/trips", Metadata: e.Metadata, Time: time, Action: e.Instant.Action}, recording.KeyOf(tag.Ref))
			assert.Equal(t, e.Instant.State, tag.State)
		}
	}
	own := s.Peek(&event.Event{Mentions: []string{time}})
	assert.Equal(t, Tag{Ref: summary.Ref{Table: "/data/lake/trips", Time: time, Action: summary.DeltaCommit, Landed: true}, TableName: "trips", State: summary.StateCompleted}, own)
	assert.Zero(t, s.Peek(&event.Event{Mentions: []string{"20200101000000000"}}))
}

func TestTightLimitsAreCountedAndTellNoLie(t *testing.T) {
	const view = "recordings/hudi1.2.1-spark4.0-three-tables"
	reached := map[string]int{}
	s := NewSource("source", Settings{MaxOpen: 2, MaxSteps: 1, LimitReached: func(name string) { reached[name]++ }})
	whole := logsOf(t, view+"/threads")[0]
	for i := range whole {
		s.Apply(&whole[i].Event)
		require.LessOrEqual(t, s.OpenCount(), 2)
	}
	assertNoLie(t, recording.Truth(t, view), closed(s), "cut short")
	assert.Positive(t, reached[limit.OpenInstants])
	assert.Positive(t, reached[limit.Steps])
}

func TestATimelineInAnotherZoneKeepsItsDurations(t *testing.T) {
	whole := driverOf(t, "1.2.1-spark4.0-two-commits/threads")
	const india = summary.Millis(5.5 * 3600 * 1000)
	shifted := whole.without(func(line) bool { return false })
	for i := range shifted {
		shifted[i].Time -= india
	}
	want, got := follow(whole).writes(), follow(shifted).writes()
	require.Len(t, got, 2)
	for i := range want {
		assert.Equal(t, want[i].Instant.Elapsed, got[i].Instant.Elapsed)
		assert.Equal(t, want[i].Instant.Start-india, got[i].Instant.Start)
	}
}

func BenchmarkApply(b *testing.B) {
	whole := driverOf(b, "1.2.1-spark4.0-services/default")
	b.ReportAllocs()
	for b.Loop() {
		follow(whole)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(whole)), "ns/event")
}
