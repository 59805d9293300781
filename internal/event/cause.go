package event

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// A cause travels in summaries and rests in state, so its parts are cut to these sizes in bytes.
const (
	maxCauseMessage = 1 << 10
	maxCauseStack   = 16 << 10
)

var (
	// A class's name, then its message after ": " or, in Spark's line for a repeated error, " (".
	javaException   = regexp.MustCompile(`(?:^|: )((?:[a-z][\w$]*\.)+[A-Z][\w$]*)(?:$|: ?(.*)| \((.*)\) \[duplicate)`)
	pythonException = regexp.MustCompile(`^([A-Za-z_][\w.]*)(?:: (.*))?$`)
	// Hive's exceptions come from Thrift, which prints them without their package.
	thriftException = regexp.MustCompile(`(?:^|[: ] ?)([A-Z]\w*Exception)\(message:(.*?)\)?$`)
	namesPlace      = regexp.MustCompile(`(?i)\w:/+\w|(?:^|[\s=\[(])/\w[^\s/]*/|\.(?:parquet|orc|hfile|log\.\d)|\b(?:column|field)\b`)
	// Spark's reasons for a lost task that are not exceptions.
	taskEndReasons = []string{"ExecutorLostFailure", "FetchFailed", "TaskResultLost", taskKilled}
	taskEndReason  = regexp.MustCompile(`(` + strings.Join(taskEndReasons, "|") + `) ?\((.*)`)
)

const (
	causedBy        = "\nCaused by: "
	pythonTraceback = "Traceback (most recent call last):"
	taskKilled      = "TaskKilled"
)

// innermostCause finds the exception at the root of a record's error.
func innermostCause(record *layout.Record) summary.Cause {
	stack := record.Exception.Stacktrace
	cause := summary.Cause{Type: record.Exception.Type, Message: record.Exception.Message, Stack: elide(stack)}
	if cause.Type == "" {
		cause.Message = record.Message
		unwrap(&cause, firstLine(record.Message))
	}
	_, innermost, isWrapped := cutLast(stack, causedBy)
	if isWrapped {
		unwrap(&cause, firstLine(innermost))
	}
	// Spark quotes the last task's error in the message of an aborted job.
	if _, quoted, found := strings.Cut(firstLine(cause.Message), "most recent failure: "); found {
		unwrap(&cause, quoted)
	}
	if strings.HasPrefix(cause.Message, pythonTraceback) {
		if !isWrapped {
			innermost = record.Message + "\n" + stack
		}
		readPythonException(&cause, innermost)
	}
	cause.Type = strings.Clone(cut(cause.Type, maxCauseMessage))
	cause.Message = strings.Clone(cut(strings.TrimSpace(firstLine(cause.Message)), maxCauseMessage))
	if cause.Message == "null" {
		cause.Message = ""
	}
	if isWrapped {
		cause.Context = strings.Clone(cut(contextOf(cause, record.Exception.Chain()), maxCauseMessage))
	}
	return cause
}

// contextOf returns the nearest outer exception that names a file or column, if the cause does not.
// Failing that, a library's exception is given what Hudi made of it.
func contextOf(cause summary.Cause, chain []layout.Thrown) (context string) {
	for _, outer := range slices.Backward(chain) {
		message := strings.TrimSpace(firstLine(outer.Message))
		quotesAnother := javaException.MatchString(message) || thriftException.MatchString(message)
		switch {
		case message == "" || message == cause.Message || quotesAnother:
		case namesPlace.MatchString(message) && !namesPlace.MatchString(cause.Message):
			return outer.Type + ": " + message
		case context == "" && strings.HasPrefix(outer.Type, hudiPackage) && !strings.HasPrefix(cause.Type, hudiPackage):
			context = outer.Type + ": " + message
		}
	}
	return context
}

// unwrap takes the cause from a line that names an exception, and leaves it alone otherwise.
func unwrap(cause *summary.Cause, line string) {
	reason := findIfHas(taskEndReason, line, taskEndReasons...)
	switch exception := javaException.FindStringSubmatch(line); {
	case reason != nil && (exception == nil || strings.Index(line, reason[0]) < strings.Index(line, exception[0])):
		cause.Type, cause.Message = reason[1], "("+reason[2]
	case exception != nil:
		cause.Type, cause.Message = exception[1], exception[2]+exception[3]
	}
	if thrift := findIfHas(thriftException, line, "(message:"); thrift != nil {
		cause.Type, cause.Message = thrift[1], thrift[2]
	}
}

// readPythonException takes the line that ends a traceback within a Java exception's message.
func readPythonException(cause *summary.Cause, text string) {
	_, traceback, _ := cutLast(text, pythonTraceback)
	for line := range strings.Lines(traceback) {
		if parts := pythonException.FindStringSubmatch(strings.TrimRight(line, "\n")); parts != nil {
			cause.Type, cause.Message = parts[1], parts[2]
			return
		}
	}
}

func cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit] + "…"
}

// elide shortens a stack trace to its start and its innermost cause.
func elide(stack string) string {
	if len(stack) <= maxCauseStack {
		return strings.Clone(stack)
	}
	if i := strings.LastIndex(stack, causedBy); i > maxCauseStack/2 {
		return head(stack) + head(stack[i:])
	}
	return cut(stack, maxCauseStack)
}

// head cuts by lines, so that the result does not depend on whether a shipper kept the indentation.
func head(stack string) string {
	const most = 40
	lines := strings.SplitN(stack, "\n", most+1)
	if len(lines) > most {
		lines[most] = "…"
	}
	return cut(strings.Join(lines, "\n"), maxCauseStack/2)
}
