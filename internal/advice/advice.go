// Package advice says what a known error means, whether to write again, and what to change first.
package advice

import (
	"slices"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Advice is what is known about one kind of failure. Settings stand between backticks.
type Advice struct {
	// Kind is a label in metrics and a heading in docs/failures.md, so it never changes.
	Kind    string
	Meaning string
	Retry   Retry
	Change  string
}

// Retry says whether to repeat a write that failed with an error.
type Retry string

// The values of Retry.
const (
	Safe        Retry = "Safe to write again."
	AfterChange Retry = "Write again after the change."
	CheckFirst  Retry = "Check the timeline before writing again."
	NotNeeded   Retry = "Writing again is not needed."
)

// RetryGiven is Retry for an instant with this outcome. The same error can come before or after a
// commit, and repeating an insert that landed duplicates its rows. The outcome is empty for an
// error that belongs to no instant.
func (a Advice) RetryGiven(outcome summary.Outcome) Retry {
	switch {
	case outcome == summary.Completed:
		return NotNeeded
	case outcome == summary.Failed && a.Retry == NotNeeded:
		return AfterChange
	case outcome == summary.Failed, a.Retry == NotNeeded:
		return a.Retry
	default:
		return CheckFirst
	}
}

// Failure is a row of the table: advice, and the texts by which an error is known.
type Failure struct {
	Advice
	// Texts are class names and parts of messages, each found in a jar or a real log. One must match.
	Texts []string
	// Replies match as Texts do. They come from a server, the JVM or the system, so no jar has them.
	Replies []string
	// Within, if set, are texts of which the error must also have one.
	Within []string
}

// Failures is the table, in the order in which it is tried.
func Failures() []Failure { return slices.Clone(failures) }

// For looks a cause up. A nil or unknown cause has no advice.
func For(cause *summary.Cause) (advice Advice, known bool) {
	if cause == nil {
		return Advice{}, false
	}
	text := messagesOf(cause)
	for i := range failures {
		if failures[i].matches(text) {
			return failures[i].Advice, true
		}
	}
	return Advice{}, false
}

// Kind is the kind of a cause, or empty if it is not known.
func Kind(cause *summary.Cause) string {
	advice, _ := For(cause)
	return advice.Kind
}

func (f *Failure) matches(text string) bool {
	if len(f.Within) > 0 && !containsAny(text, f.Within) {
		return false
	}
	return containsAny(text, f.Texts) || containsAny(text, f.Replies)
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// messagesOf joins the types and messages of a chain of exceptions.
func messagesOf(cause *summary.Cause) string {
	return cause.Type + ": " + cause.Message + "\n" + cause.Context + "\n" + Headlines(cause.Stack)
}

// Headlines is a stack trace without its indented lines: frames, Python source and suppressed
// exceptions name errors that are not the cause.
func Headlines(stack string) string {
	var text strings.Builder
	for line := range strings.Lines(stack) {
		if line[0] != ' ' && line[0] != '\t' {
			text.WriteString(line)
		}
	}
	return text.String()
}

// OfKind returns the advice for a kind that Kind has given.
func OfKind(kind string) (advice Advice, known bool) {
	if i := slices.IndexFunc(failures, func(f Failure) bool { return f.Kind == kind }); i >= 0 {
		return failures[i].Advice, true
	}
	return Advice{}, false
}
