//go:build integration

package deploy

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

func TestEveryCollectorConfigIsValid(t *testing.T) {
	root := harness.Path(t, "deploy")
	names, err := doublestar.Glob(os.DirFS(root), "**/*.{yaml,yml}")
	require.NoError(t, err)
	var validated []string
	for _, name := range names {
		if strings.HasPrefix(name, "platforms/") || strings.HasPrefix(name, "timeline/") {
			continue // Not whole configs: see TestConfigsCombine.
		}
		for _, config := range collectorConfigs(t, recording.Read(t, filepath.Join(root, name))) {
			validated = append(validated, name)
			t.Run(name, func(t *testing.T) { harness.Validate(t, harness.WriteFile(t, "config.yaml", config)) })
		}
	}
	assert.Subset(t, validated, []string{"collector/otlp.yaml", "kubernetes/daemonset.yaml"})
}

// collectorConfigs is the text itself if it is a collector config, or else the configs in its ConfigMaps.
func collectorConfigs(t *testing.T, text string) []string {
	var configs []string
	for document := range strings.SplitSeq(text, "\n---\n") {
		var parsed struct {
			Receivers, Service any
			Data               map[string]string
		}
		require.NoError(t, yaml.Unmarshal([]byte(document), &parsed))
		if parsed.Receivers != nil || parsed.Service != nil {
			configs = append(configs, document)
		}
		for _, embedded := range parsed.Data {
			configs = append(configs, collectorConfigs(t, embedded)...)
		}
	}
	return configs
}

func TestConfigsCombine(t *testing.T) {
	collector := func(name string) string { return harness.Path(t, "deploy", "collector", name) }
	harness.Validate(t, collector("tempo.yaml"), collector("prometheus.yaml"))
	harness.Validate(t, collector("prometheus.yaml"), collector("otlp.yaml"), harness.Path(t, "deploy", "timeline", "node.yaml"))
	harness.Validate(t, harness.Path(t, "deploy", "fleet", "agent.yaml"), harness.Path(t, "deploy", "timeline", "fleet.yaml"))
	platforms, err := filepath.Glob(harness.Path(t, "deploy", "platforms") + "/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, platforms)
	for _, platform := range platforms {
		harness.Validate(t, collector("jaeger.yaml"), collector("prometheus.yaml"), platform)
	}
}

func TestConfigsDeliverAfterAnOutageAndAKill(t *testing.T) {
	t.Parallel()
	for name, variable := range map[string]string{
		"collector/jaeger.yaml":     "JAEGER_ENDPOINT",
		"collector/tempo.yaml":      "TEMPO_ENDPOINT",
		"collector/otlp.yaml":       "OTLP_ENDPOINT",
		"kubernetes/daemonset.yaml": "OTLP_ENDPOINT",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const run = "layouts/hudi1.2.1-killed-late"
			pods := harness.Testdata(t, run, "cri")
			protocol := "grpc"
			if variable == "OTLP_ENDPOINT" {
				protocol = "http"
			}
			address := harness.FreeAddress(t)
			env := []string{"HUDI_STATE=" + t.TempDir(), "HUDI_LOGS=" + pods + "/**/*", "POD_LOGS=" + pods, variable + "=http://" + address}

			first := harness.StartCollector(t, shippedConfig(t, name), env...)
			first.WaitFor("an export to fail", func() bool { return strings.Contains(first.Log(), "Exporting failed") })
			first.Kill()

			backend := harness.StartBackend(t, protocol, address)
			second := harness.StartCollector(t, shippedConfig(t, name), env...)
			want := harness.TrulyCompleted(t, run)
			second.WaitFor("every completed instant at the backend", func() bool {
				return slices.Equal(want, harness.ShownCompleted(backend.Spans()))
			})
			second.Stop()
		})
	}
}

// shippedConfig is a collector config under deploy/, with its health check on a free port.
func shippedConfig(t *testing.T, name string) string {
	configs := collectorConfigs(t, recording.Read(t, harness.Path(t, "deploy", name)))
	require.Len(t, configs, 1)
	return strings.ReplaceAll(configs[0], "127.0.0.1:13133", harness.FreeAddress(t))
}

func TestConfigsBoundMemoryAndStayOnLoopback(t *testing.T) {
	for _, name := range []string{"collector/jaeger.yaml", "collector/tempo.yaml", "collector/otlp.yaml", "collector/prometheus.yaml", "kubernetes/daemonset.yaml"} {
		var config struct {
			Service struct {
				Pipelines map[string]struct{ Processors []string }
			}
		}
		text := shippedConfig(t, name)
		require.NoError(t, yaml.Unmarshal([]byte(text), &config))
		assert.Equal(t, []string{"memory_limiter", "hudi"}, config.Service.Pipelines["logs"].Processors, name)
		for _, endpoint := range regexp.MustCompile(`endpoint: .*`).FindAllString(text, -1) {
			assert.Contains(t, endpoint, "127.0.0.1:", name)
		}
	}
}
