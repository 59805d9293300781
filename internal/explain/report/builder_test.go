package report

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

const (
	trips = "/lake/trips"
	fares = "/lake/fares"
	first = "20261225091100736"
	later = "20261225091200000"
)

var (
	commit = summary.Ref{Table: trips, Time: first, Action: summary.Commit}
	full   = &summary.Cause{Type: "java.io.IOException", Message: "No space left on device"}
)

func ended(source string, ref summary.Ref, instant summary.Instant) summary.Summary {
	ref.Landed = instant.Outcome == summary.Completed
	return summary.Summary{Kind: summary.KindEnded, Source: source, Time: instant.End, Ref: ref, Instant: &instant}
}

func rolledBack(ref summary.Ref, rollback summary.Rollback) summary.Summary {
	rollback.By = summary.Ref{Table: ref.Table, Time: later, Action: summary.RollbackOf}
	return summary.Summary{Kind: summary.KindRolledBack, Source: "next", Time: rollback.End, Ref: ref, Rollback: &rollback}
}

func executor(source string, byPartition map[string]int) summary.Summary {
	files := summary.Files{ByPartition: byPartition}
	for _, count := range byPartition {
		files.Count += count
	}
	return summary.Summary{Kind: summary.KindFiles, Source: source, Ref: summary.Ref{Time: first}, Files: &files}
}

func failure(source, instant string) summary.Summary {
	return summary.Summary{Kind: summary.KindFailure, Source: source, Ref: summary.Ref{Time: instant}, Failure: &summary.Failure{Cause: *full}}
}

// build also checks that the order of the summaries does not matter.
func build(t *testing.T, summaries ...summary.Summary) *Report {
	var reports [2]*Report
	for i := range reports {
		builder := NewBuilder()
		for _, s := range summaries {
			builder.Add(&s)
		}
		reports[i] = builder.Report()
		slices.Reverse(summaries)
	}
	require.Equal(t, reports[0], reports[1])
	return reports[0]
}

func only(t *testing.T, summaries ...summary.Summary) *Instant {
	instants := build(t, summaries...).Instants
	require.Len(t, instants, 1)
	return instants[0]
}

func TestEmptyReportHasEmptyLists(t *testing.T) {
	text, err := json.Marshal(build(t))
	require.NoError(t, err)
	assert.JSONEq(t, `{"instants": [], "failures": [], "reads": [], "layouts": [], "findings": [], "problems": [],
		"records": {"read": 0, "kept": 0}}`, string(text))
}

func TestInstantAsJSON(t *testing.T) {
	text, err := json.Marshal(only(t, ended("driver", commit, summary.Instant{
		State: summary.StateInflight, Outcome: summary.Failed, Elapsed: 900, Operation: "upsert", DiedIn: summary.StepWrite,
		Cause: &summary.Cause{Time: 5, Type: full.Type, Message: full.Message, Stack: "\tat a.B.c"},
		Steps: []summary.Step{{Name: summary.StepPrepare, End: 260}, {Name: summary.StepSparkJob}, {Name: summary.StepWrite, Start: 260, End: 900}},
	})))
	require.NoError(t, err)
	assert.JSONEq(t, `{"table": "/lake/trips", "metadata_table": false, "instant": "20261225091100736", "action": "commit",
		"outcome": "failed", "state": "inflight", "trace_id": "2d6762384dee97f7cf7d9fa138b0f2be", "operation": "upsert", "duration_ms": 900,
		"phases": [{"name": "prepare", "duration_ms": 260}, {"name": "write", "duration_ms": 640}],
		"cause": {"type": "java.io.IOException", "message": "No space left on device", "kind": "disk-full"}, "died_in": "write"}`, string(text))
}

func TestKilledWriteFailsByAnotherApplicationsRollback(t *testing.T) {
	killed := ended("driver", commit, summary.Instant{State: summary.StateInflight, Outcome: summary.Unknown, Elapsed: 900})
	alone := only(t, killed)
	assert.True(t, alone.Unresolved())
	assert.Zero(t, alone.DurationMS)

	instant := only(t, killed, rolledBack(commit, summary.Rollback{}))
	assert.Equal(t, summary.Failed, instant.Outcome)
	assert.Equal(t, summary.StateInflight, instant.State)
	assert.Equal(t, later, instant.RolledBackBy)
	assert.Zero(t, instant.DurationMS, "its log does not say when it died")
}

func TestCompletedBeatsFailed(t *testing.T) {
	instant := only(t,
		ended("stderr", commit, summary.Instant{Outcome: summary.Completed, Elapsed: 900}),
		ended("stdout", commit, summary.Instant{Outcome: summary.Failed, Elapsed: 2000, Cause: full, DiedIn: summary.StepCommit}),
		rolledBack(commit, summary.Rollback{}))
	assert.Equal(t, summary.Completed, instant.Outcome)
	assert.EqualValues(t, 900, instant.DurationMS)
	assert.Nil(t, instant.Cause)
	assert.Empty(t, instant.DiedIn)
	assert.True(t, instant.Undone)
}

func TestCompactionThatRanTwiceIsOneInstant(t *testing.T) {
	compaction := summary.Ref{Table: trips, Time: first, Action: summary.Compaction}
	again := commit // the second application saw only the completed file's name
	again.Attempt = 5000
	instant := only(t,
		ended("first", compaction, summary.Instant{Outcome: summary.Failed, End: 1000, Elapsed: 1000, Cause: full}),
		rolledBack(compaction, summary.Rollback{Start: 4000, End: 4500, PendingAgain: true}),
		ended("next", again, summary.Instant{Outcome: summary.Completed, Start: 5000, End: 7000, Elapsed: 7000}))
	assert.Equal(t, summary.Compaction, instant.Action)
	assert.Equal(t, summary.Completed, instant.Outcome)
	assert.EqualValues(t, 7000, instant.DurationMS)
	assert.Equal(t, full.Type, instant.Cause.Type)
	assert.False(t, instant.Undone)
	assert.False(t, instant.PendingAgain)
}

func TestOneTimeCanBeSeveralInstants(t *testing.T) {
	var summaries []summary.Summary
	for _, ref := range []summary.Ref{
		commit,
		{Table: trips, Time: first, Action: summary.Savepoint},
		{Table: trips, Time: first, Action: summary.DeltaCommit, Metadata: true},
		{Table: fares, Time: first, Action: summary.Commit},
	} {
		summaries = append(summaries, ended("driver", ref, summary.Instant{Outcome: summary.Completed}))
	}
	assert.Len(t, build(t, summaries...).Instants, 4)
}

func TestVagueSummaryJoinsOnlyTheOneInstantThatItCanMean(t *testing.T) {
	open := summary.Instant{Outcome: summary.Unknown}
	vague := ended("stdout", summary.Ref{Time: first}, summary.Instant{Outcome: summary.Failed, Cause: full})

	instant := only(t, ended("stderr", commit, open), vague)
	assert.Equal(t, Table{Path: trips, Name: "trips"}, instant.Table)
	assert.Equal(t, summary.Failed, instant.Outcome)

	other := summary.Ref{Table: fares, Time: first, Action: summary.Commit}
	outcomes := map[string]summary.Outcome{}
	for _, instant := range build(t, ended("stderr", commit, open), ended("stderr", other, open), vague).Instants {
		outcomes[instant.Path] = instant.Outcome
	}
	assert.Equal(t, map[string]summary.Outcome{"": summary.Failed, trips: summary.Unknown, fares: summary.Unknown}, outcomes)
}

func TestFailureJoinsTheInstantThatItNames(t *testing.T) {
	r := build(t, ended("stderr", commit, summary.Instant{Outcome: summary.Unknown}), failure("stdout", first))
	assert.Empty(t, r.Failures)
	assert.Equal(t, summary.Failed, r.Instants[0].Outcome)
	assert.Equal(t, full.Message, r.Instants[0].Cause.Message)

	r = build(t, ended("stderr", commit, summary.Instant{Outcome: summary.Completed}), failure("stdout", first))
	assert.Equal(t, Tally{Completed: 1, AfterCommit: 1}, r.Tally())
	assert.False(t, r.WriteInTrouble())

	r = build(t, failure("stdout", later), failure("copy", later), failure("stdout", ""))
	assert.Equal(t, Tally{Failed: 2}, r.Tally())
	assert.True(t, r.WriteInTrouble())
}

func TestExecutorsFilesCountOnlyIfTheyAddUp(t *testing.T) {
	driver := ended("driver", commit, summary.Instant{Outcome: summary.Completed, FilesWritten: 3})
	one, two := executor("one", map[string]int{"a": 1, "b": 1}), executor("two", map[string]int{"b": 1})
	assert.Equal(t, map[string]int{"a": 1, "b": 2}, only(t, driver, one, two).FilesByPartition)
	assert.Nil(t, only(t, driver, one).FilesByPartition)

	alone := build(t, one, two)
	assert.Empty(t, alone.Instants)
	assert.Equal(t, 1, alone.FilesWithoutDriver)
}

func TestWhatCountsAsAWriteInTrouble(t *testing.T) {
	with := func(action summary.Action, metadata bool) summary.Ref {
		return summary.Ref{Table: trips, Time: first, Action: action, Metadata: metadata}
	}
	stopped := summary.Instant{Outcome: summary.Unknown, Closure: summary.ApplicationStopped}
	for name, test := range map[string]struct {
		ref     summary.Ref
		instant summary.Instant
		want    bool
	}{
		"stopped write":       {commit, stopped, true},
		"stopped compaction":  {with(summary.Compaction, false), stopped, true},
		"stopped clean":       {with(summary.Clean, false), stopped, false},
		"metadata commit":     {with(summary.DeltaCommit, true), stopped, false},
		"between checkpoints": {commit, summary.Instant{Outcome: summary.Unknown, Waiting: true}, false},
		"superseded":          {commit, summary.Instant{Outcome: summary.Unknown, Closure: summary.Superseded}, false},
		"withdrawn":           {commit, summary.Instant{Outcome: summary.Unknown, Closure: summary.Withdrawn}, false},
	} {
		assert.Equal(t, test.want, build(t, ended("driver", test.ref, test.instant)).WriteInTrouble(), name)
	}
}

func TestBatchIsRecoveredOnlyByItsOwnStream(t *testing.T) {
	retry := summary.Ref{Table: trips, Time: later, Action: summary.Commit}
	failed := ended("driver", commit, summary.Instant{Outcome: summary.Failed, BatchID: "7"})
	landed := summary.Instant{Outcome: summary.Completed, BatchID: "7"}
	assert.Equal(t, later, build(t, failed, ended("driver", retry, landed)).Instants[0].RecoveredBy)
	assert.Empty(t, build(t, failed, ended("another", retry, landed)).Instants[0].RecoveredBy)
}

func TestTableIsSelectedByNameOrByTheEndOfItsPath(t *testing.T) {
	table := Table{Path: "/lake/raw/trips_v2", Name: "trips"}
	for spelling, want := range map[string]bool{
		"trips": true, "trips_v2": true, "raw/trips_v2": true, "/lake/raw/trips_v2/": true, "file:///lake/raw/trips_v2": true,
		"v2": false, "raw": false,
	} {
		assert.Equal(t, want, Selection{Table: spelling}.HasTable(table), spelling)
	}
}
