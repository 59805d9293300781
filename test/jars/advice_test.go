//go:build integration

package jars

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/otelcol-hudi/otelcol-hudi/internal/advice"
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
