package instant

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

func TestMayBeSame(t *testing.T) {
	const at = "20261225091100736"
	commit := summary.Ref{Table: "s3://lake/orders", Time: at, Action: summary.Commit}
	for other, same := range map[summary.Ref]bool{
		{Table: "s3a://lake/orders", Time: at, Action: summary.Commit}:     true,
		{Table: "s3n://lake/orders", Time: at, Action: summary.Compaction}: true,
		{Time: at}:                              true,
		{Table: "gs://lake/orders", Time: at}:   false,
		{Time: at, Metadata: true}:              false,
		{Time: at, Action: summary.DeltaCommit}: false,
		{Time: "20261225091100737"}:             false,
	} {
		assert.Equal(t, same, MayBeSame(commit, other), "%+v", other)
		assert.Equal(t, same, MayBeSame(other, commit), "%+v", other)
	}
	assert.False(t, MayBeSame(summary.Ref{Time: at}, summary.Ref{Time: at, Action: summary.Savepoint}))
	assert.True(t, SameTable("abfss://c@a.dfs.core.windows.net/t", "abfs://c@a.dfs.core.windows.net/t"))
}

func TestRewritesMatchWholeFolders(t *testing.T) {
	rewrites := Rewrites{{From: "s3a://", To: "s3://"}, {From: "/lake", To: "hdfs://east/lake"}}
	assert.Equal(t, "s3://lake/orders", rewrites.Apply("s3a://lake/orders"))
	assert.Equal(t, "hdfs://east/lake/orders", rewrites.Apply("/lake/orders"))
	assert.Equal(t, "/lakehouse/orders", rewrites.Apply("/lakehouse/orders"))
}

func TestParseFile(t *testing.T) {
	const at, done = "20261225091100736", "20261225091103027"
	for name, want := range map[string]File{
		at + ".inflight":             {Time: at, Action: summary.Commit, State: summary.StateInflight},
		at + ".compaction.requested": {Time: at, Action: summary.Compaction, State: summary.StateRequested},
		at + "_" + done + ".clean":   {Time: at, Action: summary.Clean, State: summary.StateCompleted, Completion: done},
	} {
		file, ok := ParseFile(name)
		assert.True(t, ok, name)
		assert.Equal(t, want, file)
	}
	for _, name := range []string{at + ".commit.", at + ".commit.infl", at + ".compaction", at + "_2026.commit", "hoodie.properties"} {
		_, ok := ParseFile(name)
		assert.False(t, ok, name)
	}
}

func TestDate(t *testing.T) {
	assert.Equal(t, summary.Millis(1798189860736), Date("20261225091100736", time.UTC))
	assert.Equal(t, summary.Millis(1798189860000-3600_000), Date("20261225091100", time.FixedZone("", 3600)))
	assert.Zero(t, Date("00000000000000010", time.UTC))
	assert.Zero(t, Date("20261225091100736001", time.UTC))
}
