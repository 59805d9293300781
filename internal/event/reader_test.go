package event

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

func read(message string) Event { return *NewReader().Read(&layout.Record{Message: message}) }

func TestATimelineFileGivesTableInstantActionAndState(t *testing.T) {
	const at, done = "20261225091521573", "20261225091523677"
	for path, want := range map[string]Event{
		"/lake/trips/.hoodie/" + at + ".inflight": {
			Table: "/lake/trips", Instant: Instant{Time: at, Action: summary.Commit, State: summary.StateInflight},
		},
		"file:///lake/trips/.hoodie/timeline/" + at + "_" + done + ".deltacommit": {
			Table: "/lake/trips", Instant: Instant{Time: at, Action: summary.DeltaCommit, State: summary.StateCompleted, Completion: done},
		},
		"s3a://lake/my trips/.hoodie/metadata/.hoodie/" + at + "001.compaction.requested": {
			Table: "s3a://lake/my trips", Metadata: true, Instant: Instant{Time: at + "001", Action: summary.Compaction, State: summary.StateRequested},
		},
		"hdfs://nn:8020/trips/.hoodie/20260302061004.indexing": {
			Table: "hdfs://nn:8020/trips", Instant: Instant{Time: "20260302061004", Action: summary.Indexing, State: summary.StateCompleted},
		},
	} {
		for _, words := range []string{"Create new file for toInstant ?", "Create new file for toInstant? ", "Created new file for toInstant: "} {
			want.Kind, want.Lifecycle, want.line = Transitioned, true, words+path
			assert.Equal(t, want, read(words+path))
		}
	}
}

func TestOtherFilesAreNotOnTheTimeline(t *testing.T) {
	for _, name := range []string{
		".schema/20261225091521573.schemacommit", ".temp/20261225091521573.commit", "hoodie.properties",
		"2026122509.commit", "20261225091521573.commit.crc", "20261225091521573.",
	} {
		assert.Equal(t, Nothing, read("Create new file for toInstant ?/lake/trips/.hoodie/"+name).Kind, name)
	}
}

func TestATokenIsReadInEachReleasesSpelling(t *testing.T) {
	for token, state := range map[string]summary.State{
		"[==>20261225091504571__deltacommit__INFLIGHT]":                  summary.StateInflight,
		"[20261225091504571__deltacommit__COMPLETED]":                    summary.StateCompleted,
		"[20261225091504571__deltacommit__COMPLETED__20261225091512750]": summary.StateCompleted,
		"[20261225091504571__20261225091512750__deltacommit__COMPLETED]": summary.StateCompleted,
	} {
		want := Instant{Time: "20261225091504571", Action: summary.DeltaCommit, State: state}
		assert.Equal(t, want, read("Rolling back instant "+token).Instant, token)
	}
}

func TestALineThatOnlyPrintsInstantsMentionsThem(t *testing.T) {
	e := read("loaded 20261225091504571 and 20261225091504, not 202612250915045 or 1798190657205")
	assert.Equal(t, Nothing, e.Kind)
	assert.Equal(t, []string{"20261225091504571", "20261225091504"}, e.Mentions)
}

func TestAJobsTimeIsReadInSecondsOrMilliseconds(t *testing.T) {
	for took, want := range map[string]int64{"0.735154 s": 735, "0,735154 s": 735, "68.628388 ms": 69, "Unknown s": 0} {
		assert.Equal(t, want, read("Job 8 finished: collect at HoodieSparkEngineContext.java:177, took "+took).Took, took)
	}
}
