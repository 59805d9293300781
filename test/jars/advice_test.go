//go:build integration

package jars

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/advice"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
)

var setting = regexp.MustCompile("`((?:hoodie|spark)\\.[\\w.-]+)")

func TestEachSettingThatTheAdviceNamesIsInAJar(t *testing.T) {
	var constants strings.Builder
	isConfig := func(name string) bool {
		return strings.Contains(strings.ToLower(name), "conf") || strings.Contains(name, "Options")
	}
	for _, jar := range jars(t, "*.jar") {
		for _, c := range classesIn(t, jar, isConfig) {
			for _, each := range c.pool {
				constants.WriteString(each.text + "\n")
			}
		}
	}
	all := constants.String()
	for _, failure := range advice.Failures() {
		for _, name := range setting.FindAllStringSubmatch(failure.Meaning+" "+failure.Change, -1) {
			found := strings.Contains(all, name[1]+"\n") // A failed assert.Contains would print every constant.
			assert.True(t, found, "%s names %s", failure.Kind, name[1])
		}
	}
}

func TestEachKnownFailureIsInAJarOrARealLog(t *testing.T) {
	var missing []string
	for _, failure := range advice.Failures() {
		require.NotEmpty(t, failure.Texts, failure.Kind)
		missing = append(missing, failure.Texts...)
	}
	strike := func(text string) {
		missing = slices.DeleteFunc(missing, func(wanted string) bool { return strings.Contains(text, wanted) })
	}
	for _, file := range slices.Concat(recording.Files(t, "recordings"), recording.Files(t, "systems")) {
		if strings.Contains(file, "/default/") {
			strike(recording.Read(t, file))
		}
	}
	isApache := func(name string) bool { return len(missing) > 0 && strings.HasPrefix(name, "org/apache/") }
	for _, jar := range slices.Concat(jars(t, "*.jar"), jars(t, "../hdfs/hadoop-*.jar")) {
		var constants strings.Builder
		for _, c := range classesIn(t, jar, isApache) {
			for _, each := range c.pool {
				constants.WriteString(each.text + "\n")
			}
		}
		strike(constants.String())
	}
	assert.Empty(t, missing)
}
