//go:build integration

package jars

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
)

var (
	writesTimeline = regexp.MustCompile(`^org/apache/hudi/(common/table/timeline/.*ActiveTimeline(V\d)?|table/action/rollback/\w*ActionExecutor)$`)
	namesInstant   = regexp.MustCompile(`(?i)(instant|commit|file exists|meta path|^completed|^reverted|^unpublished).*\{\}`)
)

// values are what can stand for {}: an instant in each of the ways that Hudi prints one.
var values = []string{
	"20261225091504571",
	"[==>20261225091504571__deltacommit__INFLIGHT]",
	"/lake/trips/.hoodie/20261225091504571.deltacommit.inflight",
}

func isKnown(reader *event.Reader, logger, message string) bool {
	if !strings.Contains(message, "{}") {
		return reader.Knows(logger, message)
	}
	return slices.ContainsFunc(values, func(value string) bool { return isKnown(reader, logger, strings.Replace(message, "{}", value, 1)) })
}

func TestEachMessageThatNamesAnInstantHasAForm(t *testing.T) {
	for _, jar := range jars(t, "hudi-*bundle*.jar") {
		t.Run(filepath.Base(jar), func(t *testing.T) {
			reader, checked := event.NewReader(), 0
			for name, c := range classesIn(t, jar, writesTimeline.MatchString) {
				for _, message := range c.infoMessages() {
					if namesInstant.MatchString(message) {
						checked++
						assert.True(t, isKnown(reader, path.Base(name), message), "%s: %q", path.Base(name), message)
					}
				}
			}
			assert.Greater(t, checked, 20)
		})
	}
}
