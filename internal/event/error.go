package event

import (
	"regexp"
	"slices"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Error is what a record tells about a failure.
type Error struct {
	Cause summary.Cause
	// Within is where in Hudi the stack trace was.
	Within Within
	// Escaped is set when the exception left Hudi's writer. Hudi also logs exceptions that it overcomes.
	Escaped bool
	// FromScript is set for a printed Python traceback that reaches the script's top level.
	FromScript bool
	Logger     string
	// Warning is set below ERROR.
	Warning bool
	// Killed is set for a task that Spark ended because of another's error.
	Killed bool
	// Ends is the time of the instant that the exception says it ended.
	Ends string
	// Conflict is set when the write lost to another, and LostTo to that one's time if it is given.
	Conflict bool
	LostTo   string
	// BlockedBy lists the times of the pending instants that stood in the way.
	BlockedBy []string
}

var (
	endsInstant = regexp.MustCompile(`org\.apache\.hudi\.[\w.]+: (?:Failed to [a-z ]+ for commit time|Failed to complete commit|Failed to commit) (\d+)` +
		`|org\.apache\.hudi\.[\w.]+: Commit (\d+) failed and rolled-back`)
	conflictPair = regexp.MustCompile(`Cannot resolve conflicts for overlapping writes.*?(?:instant: |instantTime=)(\d+).*?(?:instant: |instantTime=)(\d+)`)
	blockingList = regexp.MustCompile(`(?:offending pending table service action|these instants need to rollback): (.*)`)
)

func readError(record *layout.Record, fromHudi bool) *Error {
	stack := record.Exception.Stacktrace
	e := &Error{Cause: innermostCause(record), Conflict: strings.Contains(stack, "HoodieWriteConflictException")}
	e.Logger, e.Warning = record.Logger, record.Level != layout.NoLevel && record.Level < layout.Error
	e.FromScript = record.Logger == "" && record.Exception.FromModule()
	e.Killed = strings.Contains(e.Cause.Type, taskKilled) || strings.Contains(firstLine(record.Message), "): "+taskKilled)
	if !strings.Contains(stack, hudiPackage) {
		return e
	}
	frames := framesOf(stack)
	e.Within = withinOf(frames)
	e.Escaped = escaped(record, frames, fromHudi)
	headlines := headlinesOf(stack)
	if parts := findIfHas(endsInstant, headlines, "ommit "); parts != nil && instant.IsTime(parts[1]+parts[2]) {
		e.Ends = parts[1] + parts[2]
	}
	if parts := conflictPair.FindStringSubmatch(headlines); parts != nil && instant.IsTime(parts[1]) && instant.IsTime(parts[2]) {
		e.Ends, e.LostTo = parts[1], parts[2]
	}
	if parts := findIfHas(blockingList, headlines, "offending pending", "need to rollback"); parts != nil {
		e.BlockedBy = appendMentions(nil, parts[1])
	}
	return e
}

// findIfHas spares the slow search of an expression that has no fixed start, where none of its words is.
func findIfHas(expression *regexp.Regexp, text string, words ...string) []string {
	if !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) }) {
		return nil
	}
	return expression.FindStringSubmatch(text)
}

// headlinesOf returns a stack trace without its frames.
func headlinesOf(stack string) string {
	var headlines strings.Builder
	for line := range strings.Lines(stack) {
		if _, isFrame := frameIn(line); !isFrame {
			headlines.WriteString(line)
		}
	}
	return headlines.String()
}
