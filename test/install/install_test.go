//go:build integration

// Package install tests each way to get the programs, outside the checkout.
package install

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

const (
	module    = "github.com/otelcol-hudi/otelcol-hudi"
	recording = "recordings/hudi1.2.1-spark4.0-failures"
)

func TestReleaseArchive(t *testing.T) {
	const version = "v0.0.0-test"
	release := t.TempDir()
	harness.Run(t, harness.Path(t), nil, "make", "release", "VERSION="+version, "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH, "RELEASE_DIR="+release)

	name := fmt.Sprintf("otelcol-hudi_%s_%s_%s", version, runtime.GOOS, runtime.GOARCH)
	archive, err := os.ReadFile(filepath.Join(release, name+".tar.gz"))
	require.NoError(t, err)
	sums, err := os.ReadFile(filepath.Join(release, "SHA256SUMS"))
	require.NoError(t, err)
	assert.Equal(t, fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(archive), name), string(sums))

	harness.Run(t, release, nil, "tar", "-xzf", name+".tar.gz")
	home := filepath.Join(release, name)
	assert.FileExists(t, filepath.Join(home, "LICENSE"))
	assert.Contains(t, harness.Run(t, home, nil, "./otelcol-hudi", "--version"), version)
	assert.Contains(t, harness.Run(t, home, nil, "./hudi-explain", "--version"), version)
	assertExplains(t, filepath.Join(home, "hudi-explain"))

	config, err := os.ReadFile(filepath.Join(home, "deploy", "collector", "jaeger.yaml"))
	require.NoError(t, err)
	assertExports(t, filepath.Join(home, "otelcol-hudi"), strings.ReplaceAll(string(config), "127.0.0.1:13133", harness.FreeAddress(t)))
}

func TestGoInstallFromAGitURL(t *testing.T) {
	repository, bin := clone(t), t.TempDir()
	goEnv := strings.Fields(harness.Run(t, bin, nil, "go", "env", "GOMODCACHE", "GOPROXY"))
	harness.Run(t, bin, []string{
		"GOBIN=" + bin, "GOPRIVATE=" + module, "GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
		// A module cache of its own, filled from the real one, keeps this commit out of the real one.
		"GOMODCACHE=" + t.TempDir(), "GOPROXY=file://" + goEnv[0] + "/cache/download," + goEnv[1],
		// The last two let it reuse what `make build` compiled.
		"GOFLAGS=" + os.Getenv("GOFLAGS") + " -tags= -modcacherw -trimpath", "CGO_ENABLED=0",
	}, "go", "install", module+"/cmd/hudi-explain@HEAD")
	assert.Regexp(t, `v\d+\.\d+\.\d+`, harness.Run(t, bin, nil, "./hudi-explain", "--version"))
	assertExplains(t, filepath.Join(bin, "hudi-explain"))
}

// The manifest is the one in the manual.
func TestOwnDistribution(t *testing.T) {
	page, err := os.ReadFile(harness.Path(t, "docs", "install.md"))
	require.NoError(t, err)
	block := regexp.MustCompile("(?s)```yaml\n(dist:.*?)```").FindSubmatch(page)
	require.NotNil(t, block)
	manifest := harness.WriteFile(t, "manifest.yaml", strings.ReplaceAll(string(block[1]), "/path/to/otelcol-hudi", clone(t)))
	dir := filepath.Dir(manifest)
	harness.Run(t, dir, nil, harness.Path(t, ".tools", "ocb"), "--config", manifest)

	assertExports(t, filepath.Join(dir, "my-collector", "my-collector"), `
receivers: {spark_log: {include: ["${env:HUDI_LOGS}"]}}
processors: {hudi: {}}
connectors: {hudi: {}}
exporters: {otlp_grpc: {endpoint: "${env:JAEGER_ENDPOINT}", tls: {insecure: true}}}
service:
  pipelines:
    logs: {receivers: [spark_log], processors: [hudi], exporters: [hudi]}
    traces: {receivers: [hudi], exporters: [otlp_grpc]}
`)
}

func assertExplains(t *testing.T, binary string) {
	var report struct {
		Instants []struct {
			Instant, Outcome string
			MetadataTable    bool `json:"metadata_table"`
		}
	}
	output := harness.Run(t, t.TempDir(), nil, binary, "--json", harness.Testdata(t, recording, "default"))
	require.NoError(t, json.Unmarshal([]byte(output), &report))
	byOutcome := map[string][]string{}
	for _, instant := range report.Instants {
		if !instant.MetadataTable {
			byOutcome[instant.Outcome] = append(byOutcome[instant.Outcome], instant.Instant)
		}
	}
	assert.ElementsMatch(t, harness.TrulyCompleted(t, recording), byOutcome["completed"])
	assert.Len(t, byOutcome["failed"], 2)
}

func assertExports(t *testing.T, binary, config string) {
	address := harness.FreeAddress(t)
	backend := harness.StartBackend(t, "grpc", address)
	collector := harness.StartDistribution(t, binary, config,
		"HUDI_LOGS="+harness.Testdata(t, recording, "default")+"/*", "HUDI_STATE="+t.TempDir(), "JAEGER_ENDPOINT=http://"+address)
	want := harness.TrulyCompleted(t, recording)
	collector.WaitFor("every completed instant at the backend", func() bool {
		return slices.Equal(want, harness.ShownCompleted(backend.Spans()))
	})
	collector.Stop()
}

// clone copies what is committed to a folder outside the checkout.
func clone(t *testing.T) string {
	dir := t.TempDir()
	harness.Run(t, dir, nil, "git", "clone", "--quiet", harness.Path(t), ".")
	return dir
}
