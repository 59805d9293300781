package mask

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Masker hides what Text does, and what the user's own patterns match. A nil Masker has no patterns.
// It is safe for concurrent use.
type Masker struct{ patterns []*regexp.Regexp }

// New compiles regular expressions. One with groups hides those, and any other its whole match.
func New(patterns []string) (*Masker, error) {
	m := new(Masker)
	var errs []error
	for _, pattern := range patterns {
		expression, err := regexp.Compile(pattern)
		switch {
		case err != nil:
			errs = append(errs, fmt.Errorf("%q: %w", pattern, err))
		case expression.MatchString(""):
			errs = append(errs, fmt.Errorf("%q matches empty text", pattern))
		default:
			m.patterns = append(m.patterns, expression)
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return m, nil
}

// Text returns the text with its secrets hidden.
func (m *Masker) Text(text string) string {
	if m != nil {
		for _, pattern := range m.patterns {
			text = hideMatches(pattern, text)
		}
	}
	return Text(text)
}

func hideMatches(pattern *regexp.Regexp, text string) string {
	var masked strings.Builder
	copied := 0
	for _, bounds := range pattern.FindAllStringSubmatchIndex(text, -1) {
		if pattern.NumSubexp() > 0 && tookPart(bounds[2:]) {
			bounds = bounds[2:]
		}
		for ; len(bounds) > 0; bounds = bounds[2:] {
			if start, end := bounds[0], bounds[1]; start >= copied && end > start {
				masked.WriteString(text[copied:start])
				masked.WriteString(Hidden)
				copied = end
			}
		}
	}
	if copied == 0 {
		return text
	}
	return masked.String() + text[copied:]
}

// tookPart reports whether any of these groups matched. In "a=(.*)|b", none does for b.
func tookPart(bounds []int) bool { return slices.Max(bounds) >= 0 }
