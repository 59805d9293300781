// Package instant says what names a Hudi instant, and whether two references name the same one.
package instant

import (
	"strconv"
	"strings"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// The lengths of an instant time: seconds, milliseconds, and milliseconds with the metadata table's suffix.
const (
	secondsLength  = len("20060102150405")
	millisLength   = secondsLength + 3
	suffixedLength = millisLength + 3
)

// IsTime reports whether text has the shape of an instant time.
func IsTime(text string) bool {
	if len(text) != secondsLength && len(text) != millisLength && len(text) != suffixedLength {
		return false
	}
	return !strings.ContainsFunc(text, func(char rune) bool { return char < '0' || char > '9' })
}

// IsPlaceholder reports whether a time is one that every table has, such as a metadata table's first commit.
func IsPlaceholder(instantTime string) bool { return strings.HasPrefix(instantTime, "0") }

// HasSuffix reports whether a time is a metadata table's service, which adds digits to an earlier commit's time.
func HasSuffix(instantTime string) bool { return len(instantTime) == suffixedLength }

// Date reads an instant time in a zone. It is zero for a time that is no date of its own.
func Date(instantTime string, zone *time.Location) summary.Millis {
	if !IsTime(instantTime) || IsPlaceholder(instantTime) || HasSuffix(instantTime) {
		return 0
	}
	date, err := time.ParseInLocation("20060102150405", instantTime[:secondsLength], zone)
	if err != nil {
		return 0
	}
	fraction, _ := strconv.Atoi(instantTime[secondsLength:]) // No digits give zero.
	return summary.MillisOf(date) + summary.Millis(fraction)
}
