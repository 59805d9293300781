package truth

import (
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
)

// notHudis are the causes in the recordings and questions that are the job's own, or say nothing:
// its query, its being stopped, its own database, and a Spark job that failed without an exception.
var notHudis = regexp.MustCompile(`AnalysisException|InterruptedException|SparkContext has been shutdown|RECEIVED SIGNAL|cannot connect with|Job \d+ failed`)

func TestEachFailureOfHudiMemoryOrStorageGetsAdvice(t *testing.T) {
	t.Parallel()
	inputs := recording.Views(t, "[rs]*/*/default")
	for _, name := range questions(t) {
		inputs = append(inputs, filepath.Join("questions", name, "log"))
	}
	advised := 0
	for _, input := range inputs {
		got, err := explain.Paths(t.Context(), recording.Path(t, input))
		require.NoError(t, err)
		var causes []*report.Cause
		for _, i := range got.Instants {
			causes = append(causes, i.Cause)
			for _, after := range i.AfterCommit {
				causes = append(causes, after.Cause)
			}
		}
		for _, failure := range got.Failures {
			causes = append(causes, failure.Cause)
		}
		for _, cause := range causes {
			if cause != nil && !notHudis.MatchString(cause.String()) {
				assert.NotEmpty(t, cause.Kind, "%s: %s", input, cause)
				advised++
			}
		}
	}
	assert.Positive(t, advised)
}
