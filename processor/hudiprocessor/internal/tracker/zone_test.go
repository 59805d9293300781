package tracker

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestOnlyLiveLinesThatAreWholeHoursOffGetAWarning(t *testing.T) {
	start := time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)
	for name, test := range map[string]struct {
		logged func(passed time.Duration) time.Time
		warns  int
	}{
		"another zone":       {func(passed time.Duration) time.Time { return start.Add(passed + 2*time.Hour) }, 1},
		"this zone":          {func(passed time.Duration) time.Time { return start.Add(passed - time.Second) }, 0},
		"an old log, slowly": {func(time.Duration) time.Time { return start.Add(-3 * time.Hour) }, 0},
	} {
		var check zoneCheck
		warnings := 0
		for passed := time.Duration(0); passed < 5*time.Minute; passed += time.Second {
			if _, found := check.observe(test.logged(passed), start.Add(passed)); found {
				warnings++
			}
		}
		assert.Equal(t, test.warns, warnings, name)
	}
}
