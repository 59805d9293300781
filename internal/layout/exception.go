package layout

import (
	"regexp"
	"strings"
)

const (
	suppressedLabel = "Suppressed: "
	// thriftMessage follows the name of an exception of Hive's metastore, which prints no package.
	thriftMessage = "(message:"
	// py4jCall begins the text of a Py4JJavaError. The Java exception is on the next line, after ": ".
	py4jCall = "An error occurred while calling "
)

// The tests below do not rely on indentation, which the file_log receiver strips by default.

// isFrame holds for "at a.B.c(B.java:1)" and "... 9 more".
func isFrame(line string) bool {
	line = line[skipBlanks(line, 0):]
	if call, found := strings.CutPrefix(line, "at "); found {
		open := strings.IndexByte(call, '(')
		return open > 0 && strings.IndexByte(call[:open], ' ') < 0 && strings.IndexByte(call[:open], '.') > 0
	}
	count, found := strings.CutPrefix(line, "... ")
	return found && (isDigit(at(count, 0)) || strings.HasPrefix(count, "suppressed "))
}

func isCause(line string) bool { return causeOf(line) != "" }

// causeOf is the exception in "Caused by: a.B: text", or empty.
func causeOf(line string) string {
	line = line[skipBlanks(line, 0):]
	for _, label := range [...]string{"Caused by: ", suppressedLabel, "Wrapped by: "} {
		if head, found := strings.CutPrefix(line, label); found {
			return head
		}
	}
	return ""
}

// className is the class with which a line begins, if a colon or nothing follows it.
func className(line string) string {
	name := line[:skipName(line, 0)]
	if rest := line[len(name):]; rest != "" && rest[0] != ':' || !isUpper(at(name, strings.LastIndexByte(name, '.')+1)) {
		return ""
	}
	return name
}

// isExceptionHead holds for the first line that Java prints of an exception.
func isExceptionHead(line string) bool {
	isQualified := isLower(at(line, 0)) && className(line) != ""
	return isQualified || isThriftHead(line)
}

// isThriftHead holds for "MetaException(message:Version information not found in metastore. )".
func isThriftHead(text string) bool {
	end := skipName(text, 0)
	return strings.HasPrefix(text[end:], thriftMessage) && isThrowable(text[:end])
}

// isShortHead holds for an exception that was printed without its package, as in "KeyError: 'city'".
func isShortHead(line string) bool {
	name := className(line)
	return isThrowable(name) && name != "Error" && len(line) > len(name)+len(": ")
}

// isPythonFrame holds for `File "/jobs/load.py", line 9, in <module>`.
func isPythonFrame(line string) bool {
	return strings.HasPrefix(line[skipBlanks(line, 0):], `File "`) && strings.Contains(line, `", line `)
}

// isPy4JCall holds for the first line of a printed Py4JJavaError, whatever the job put before it.
func isPy4JCall(line string) bool {
	return strings.HasSuffix(line, ".") && strings.Contains(line, py4jCall)
}

func isPythonHead(line string) bool { return className(line) != "" }

// isTracebackStart is false where a Java exception has a traceback for its message.
func isTracebackStart(line string) bool {
	return strings.HasSuffix(trimBlanks(line), tracebackStart) && !isExceptionHead(line) && !isCause(line)
}

// isPy4JError holds for the end of a traceback, which a log line may have parted from its beginning.
func isPy4JError(line string) bool {
	return hasAnyPrefix(line, "py4j.protocol.Py4JJavaError: ", "Py4JJavaError: ")
}

// findThrowable returns where a line first names an exception with its package or as Thrift does, or -1.
func findThrowable(line string) int {
	for start := 0; start < len(line); start++ {
		end := skipName(line, start)
		if name, rest := line[start:end], line[end:]; isThrowable(name) {
			// Glue puts a space before the colon.
			nameEnds := rest == "" || hasAnyPrefix(rest, ":", " : ")
			if nameEnds && isExceptionHead(name) || isThriftHead(line[start:]) {
				return start
			}
		}
		start = end
	}
	return -1
}

// framesStart is where the first frame or cause after text's first line begins, or else its length.
func framesStart(text string) int {
	offset := 0
	for line := range strings.Lines(text) {
		if offset > 0 && (isFrame(line) || isCause(line)) {
			return offset
		}
		offset += len(line)
	}
	return len(text)
}

// exceptionAt reads the type and message of the exception with which text begins.
func exceptionAt(text, stacktrace string) Exception {
	name := text[:skipName(text, 0)]
	message := strings.TrimSpace(text[len(name):framesStart(text)])
	if inner, found := strings.CutPrefix(message, thriftMessage); found {
		message = strings.TrimSuffix(inner, ")")
	}
	return Exception{Type: name, Message: strings.TrimSpace(strings.TrimPrefix(message, ":")), Stacktrace: stacktrace}
}

// foldedBreak is a line break of a stack trace that JSON, syslog or a web console has put on one line.
var foldedBreak = regexp.MustCompile(`(?:\\n|\\t|#012|#011|[ \t])+(at [\w$/@-]+\.[\w$./<>@-]+\(|Caused by: |\.\.\. \d+ more)`)

// exceptionInLine reads the exception that a single line names, if there is one.
func exceptionInLine(line string) Exception {
	start := findThrowable(line)
	// The JVM's own warnings list the exceptions that it has overcome.
	if start < 0 || hasAnyPrefix(line, "# WARNING", "WARNING") {
		return Exception{}
	}
	return exceptionOfText(line[start:])
}

// exceptionOfText reads a text that begins with an exception's name.
func exceptionOfText(text string) Exception {
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(foldedBreak.ReplaceAllString(text, "\n\t$1"), "\tCaused by: ", "Caused by: ")
	}
	return exceptionAt(text, text)
}

// splitLogged parts the lines after a header into the message and the stack trace, if there is one.
func splitLogged(text string) (string, Exception) {
	first, _, several := strings.Cut(text, "\n")
	if !several {
		return text, Exception{}
	}
	frames, inline := framesStart(text), findThrowable(first)
	if inline < 0 && isTracebackStart(first) {
		_, exception := splitTraceback(text[strings.LastIndex(first, tracebackStart):])
		return first, exception
	}
	offset := len(first) + 1
	for line := range strings.Lines(text[offset:frames]) {
		head := strings.TrimSuffix(line, "\n")
		if isPy4JCall(first) {
			head = strings.TrimPrefix(head, ": ")
		}
		if isExceptionHead(head) {
			start := offset + strings.Index(line, head)
			return strings.TrimRight(text[:offset], "\n"), exceptionOfText(text[start:])
		}
		// Without frames, a name that has no message after it may be a setting's value.
		if start := findThrowable(head); inline < 0 && start >= 0 && (frames < len(text) || skipName(head, start) < len(head)) {
			inline = offset + strings.Index(line, head) + start
		}
		offset += len(line)
	}
	message := strings.TrimRight(text[:frames], "\n")
	switch {
	case inline >= 0:
		return message, exceptionOfText(text[inline:])
	case frames < len(text):
		return message, exceptionOfFrames(text[frames:])
	default:
		return text, Exception{}
	}
}

// exceptionOfFrames reads a stack trace that lacks its beginning. Its first cause is the outermost known.
func exceptionOfFrames(text string) Exception {
	offset := 0
	for line := range strings.Lines(text) {
		if head := causeOf(line); head != "" {
			return exceptionAt(text[offset+len(line)-len(head):], text)
		}
		offset += len(line)
	}
	return Exception{Stacktrace: text}
}

// splitOutput reads a record that has no header. Its message is its first line if it is a stack trace.
func splitOutput(text string) (string, Exception) {
	first, _, _ := strings.Cut(text, "\n")
	switch {
	case isFrame(first) || isCause(first):
		return first, exceptionOfFrames(text)
	case isExceptionHead(first) || isShortHead(first):
		return first, exceptionOfText(text)
	case first == text:
		return text, exceptionInLine(text)
	default:
		return splitLogged(text)
	}
}

// uncaughtThread is the name in `Exception in thread "name" a.B: text`.
func uncaughtThread(line string) string {
	thread, _, _ := strings.Cut(line[len(uncaughtStart):], `"`)
	return thread
}

func splitUncaught(text string) (string, Exception) {
	message, _, _ := strings.Cut(text, "\n")
	trace := strings.TrimLeft(text[len(uncaughtStart)+len(uncaughtThread(message)):], "\" \n")
	if trace == "" {
		return message, Exception{Stacktrace: text}
	}
	return message, exceptionOfText(trace)
}

// splitTraceback reads a Python traceback. Its exception is the Java one that Py4J reports, or else
// the last one that Python raised.
func splitTraceback(text string) (string, Exception) {
	first, _, _ := strings.Cut(text, "\n")
	message, exception := first, Exception{Stacktrace: text}
	offset, raised := 0, false
	for line := range strings.Lines(text) {
		start := offset
		offset += len(line)
		line = strings.TrimSuffix(line, "\n")
		if head, found := strings.CutPrefix(line, ": "); found && isExceptionHead(head) {
			return head, exceptionAt(text[start+len(": "):], text)
		}
		if isTracebackStart(line) {
			raised = false
		} else if !raised && isPythonHead(line) {
			paragraph, _, _ := strings.Cut(text[start:], "\n\n")
			message, exception, raised = line, exceptionAt(paragraph, text), true
		}
	}
	return message, exception
}
