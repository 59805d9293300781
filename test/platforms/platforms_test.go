//go:build integration

// Package platforms runs each config in deploy/platforms/ on recordings laid out under that platform's paths.
package platforms

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

func TestPlatforms(t *testing.T) {
	for name, p := range platforms {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			p.layOut(t, dir)
			collector, backend := start(t, p.config, append(p.env, "HUDI_LOG_DIR="+dir)...)
			p.check(t, collector, backend)
		})
	}
}

func TestTheContainerFoldersOfARealYARNRun(t *testing.T) {
	t.Parallel()
	const run = "runs/hudi0.15.0-spark3.5-yarn-cluster"
	collector, backend := start(t, "yarn", "HUDI_LOG_DIR="+recording.Path(t, run, "default"))
	collector.WaitFor("the commits, the failure and an executor's file", func() bool {
		spans := backend.Spans()
		return slices.Equal(harness.TrulyCompleted(t, run), harness.ShownCompleted(spans)) &&
			slices.Equal([]string{"20261229045610497"}, shownFailed(spans)) && hasFileInCommit(spans)
	})
}

func TestEveryConfigHasATestAndAPage(t *testing.T) {
	tested := map[string]bool{glue.config: true}
	for _, p := range platforms {
		tested[p.config] = true
	}
	paths, err := filepath.Glob(harness.Path(t, "deploy", "platforms") + "/*.yaml")
	require.NoError(t, err)
	assert.Len(t, paths, len(tested))
	index := recording.Read(t, harness.Path(t, "docs", "platforms", "README.md"))
	for config := range tested {
		assert.Contains(t, index, "("+config+".md)")
		assert.Contains(t, recording.Read(t, harness.Path(t, "docs", "platforms", config+".md")), "--config deploy/platforms/"+config+".yaml")
	}
}

// start runs a platform's config on top of otlp.yaml, as its page says.
func start(t *testing.T, config string, env ...string) (*harness.Collector, *harness.Backend) {
	address := harness.FreeAddress(t)
	backend := harness.StartBackend(t, "http", address)
	return harness.StartConfigFiles(t, []string{
		harness.Path(t, "deploy", "collector", "otlp.yaml"),
		harness.Path(t, "deploy", "platforms", config+".yaml"),
		harness.WriteFile(t, "health.yaml", "extensions: {health_check: {endpoint: '"+harness.FreeAddress(t)+"'}}"),
	}, append(env, "OTLP_ENDPOINT=http://"+address, "HUDI_STATE="+t.TempDir())...), backend
}

// check holds what arrives against the recording's truth and the resources that the platform should give.
func (p platform) check(t *testing.T, collector *harness.Collector, backend *harness.Backend) {
	var completed, rolledBack []string
	if p.recording != "" {
		completed = harness.TrulyCompleted(t, p.recording)
		for _, instant := range recording.Truth(t, p.recording) {
			if !instant.Metadata {
				rolledBack = append(rolledBack, instant.RollsBack...)
			}
		}
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("completed: %v\nresources:\n%s", harness.ShownCompleted(backend.Spans()), describe(backend.Records()))
		}
	})
	collector.WaitFor("every completed instant", func() bool { return slices.Equal(completed, harness.ShownCompleted(backend.Spans())) })
	collector.WaitFor("every failed instant", func() bool { return slices.Equal(rolledBack, shownFailed(backend.Spans())) })
	for _, want := range slices.Concat(p.writers, p.others) {
		collector.WaitFor("a log record of "+want.String(), func() bool {
			return slices.ContainsFunc(backend.Records(), func(r harness.Record) bool { return want.isIn(r.Resource) })
		})
	}
	if p.executorFiles {
		collector.WaitFor("an executor's file in a commit's trace", func() bool { return hasFileInCommit(backend.Spans()) })
	}
	collector.Stop()
	backend.Stop()

	spans := backend.Spans()
	assert.Equal(t, completed, harness.ShownCompleted(spans))
	assert.Equal(t, rolledBack, shownFailed(spans))
	for _, span := range spans {
		if span.Attribute(attribute.InstantOutcome) != "" {
			assert.True(t, slices.ContainsFunc(p.writers, func(w resource) bool { return w.isIn(span.Resource) }),
				"%s has the resource %v", span.Name(), span.Resource.Attributes().AsRaw())
		}
	}
	for _, record := range backend.Records() {
		assert.NotContains(t, record.Body().AsString(), unread)
	}
	assert.NotRegexp(t, `\t(warn|error)\t`, collector.Log())
}

func shownFailed(spans []harness.Span) []string {
	var instants []string
	for _, span := range spans {
		if span.Attribute(attribute.InstantOutcome) == "failed" && span.Attribute(attribute.TableMetadata) != "true" {
			instants = append(instants, span.Attribute(attribute.InstantTime))
		}
	}
	slices.Sort(instants)
	return slices.Compact(instants)
}

func hasFileInCommit(spans []harness.Span) bool {
	return slices.ContainsFunc(spans, func(file harness.Span) bool {
		return file.Attribute(attribute.FileID) != "" && slices.ContainsFunc(spans, func(commit harness.Span) bool {
			return commit.TraceID() == file.TraceID() && commit.Attribute(attribute.InstantOutcome) == "completed"
		})
	})
}

// resource holds some of a resource's attributes.
type resource map[string]string

func (r resource) isIn(actual pcommon.Resource) bool {
	for name, value := range r {
		if harness.Text(actual.Attributes(), name) != value {
			return false
		}
	}
	return true
}

func (r resource) with(more resource) resource {
	both := maps.Clone(r)
	maps.Copy(both, more)
	return both
}

func (r resource) String() string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(r)) {
		pairs = append(pairs, name+"="+r[name])
	}
	return strings.Join(pairs, " ")
}

func describe(records []harness.Record) string {
	seen := map[string]bool{}
	for _, record := range records {
		r := resource{}
		for name, value := range record.Resource.Attributes().All() {
			r[name] = value.AsString()
		}
		seen[r.String()] = true
	}
	return strings.Join(slices.Sorted(maps.Keys(seen)), "\n")
}
