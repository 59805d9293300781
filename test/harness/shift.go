package harness

import (
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// timeSpellings are how the recordings write a time, to the second. The last is an instant's.
var timeSpellings = map[string]*regexp.Regexp{
	"06/01/02 15:04:05":   regexp.MustCompile(`\b\d\d/\d\d/\d\d \d\d:\d\d:\d\d`),
	"2006-01-02 15:04:05": regexp.MustCompile(`\d{4}-\d\d-\d\d \d\d:\d\d:\d\d`),
	"20060102150405":      regexp.MustCompile(`20261\d{9}`),
}

// Recently returns a function that moves the times in a recording so that the instant began a
// minute ago. A collector takes older logs for history, and no alert fires on them.
func Recently(t testing.TB, instant string) func(text string) string {
	began, err := time.Parse("20060102150405", instant[:14])
	require.NoError(t, err)
	by := time.Since(began).Truncate(time.Second) - time.Minute
	return func(text string) string { return shifted(text, by) }
}

func shifted(text string, by time.Duration) string {
	for layout, pattern := range timeSpellings {
		text = pattern.ReplaceAllStringFunc(text, func(match string) string {
			parsed, err := time.Parse(layout, match)
			if err != nil {
				return match
			}
			return parsed.Add(by).Format(layout)
		})
	}
	return text
}
