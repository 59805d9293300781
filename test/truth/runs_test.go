package truth

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
)

func TestADeathInBothOfAContainersFilesIsListedOnce(t *testing.T) {
	got, err := explain.Paths(t.Context(), recording.Path(t, "runs/hudi0.15.0-spark3.5-yarn-cluster/default"))
	require.NoError(t, err)
	require.Len(t, got.Applications, 1)
	assert.Equal(t, []string{"/data/yarn-lake/trips"}, got.Applications[0].Tables)
	assert.False(t, got.Applications[0].Inferred, "stderr shows the exit")
}

// This script caught the exception, printed it, and then committed again.
func TestATracebackAtTheEndOfALogGivesOnlyAnInferredDeath(t *testing.T) {
	got, err := explain.Paths(t.Context(), recording.Path(t, "runs/hudi1.2.1-spark4.0-caught"))
	require.NoError(t, err)
	require.Len(t, got.Applications, 1)
	assert.True(t, got.Applications[0].Inferred)
	assert.Contains(t, phrase.Death(&got.Applications[0], time.UTC)[0].Text, "unless the script caught")
}

func TestMoreDataIsToldFromASlowPartition(t *testing.T) {
	const name = "runs/hudi0.15.0-spark3.5-slow"
	got, err := explain.Paths(t.Context(), recording.Path(t, name, "default"), recording.Tables(t, name))
	require.NoError(t, err)
	require.Len(t, got.Findings, 2)
	assert.Regexp(t, `20261229045659598 .*Its work was slower`, got.Findings[0].Message)
	assert.Regexp(t, `20261229045615873 .*more data: rows written went from 300 to 4,000,000`, got.Findings[1].Message)
}
