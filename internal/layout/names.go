package layout

import "strings"

// A loggerRank says how much a name looks like a logger's.
type loggerRank uint8

const (
	rankNone loggerRank = iota
	// rankWord is any name: root, __main__.
	rankWord
	// rankCapitalised is a word that could as well begin a sentence, a dotted name without a class
	// (water.default), or a class that has lost its beginning.
	rankCapitalised
	// rankClass is a class without its package: SparkContext.
	rankClass
	// rankQualified is a class with all or part of its package: o.a.s.SparkContext.
	rankQualified
)

func rankOf(name string) loggerRank {
	if name == "" || skipName(name, 0) != len(name) {
		return rankNone
	}
	dot := strings.LastIndexByte(name, '.')
	class := name[dot+1:]
	switch {
	case class == "" || isDigit(class[0]):
		return rankNone
	case dot >= 0 && isUpper(class[0]):
		return rankQualified
	case dot >= 0:
		return rankCapitalised
	case !isUpper(class[0]):
		if countUpper(class) >= 2 {
			return rankCapitalised
		}
		return rankWord
	case hasSecondHump(class) || isOneWordLogger(class):
		return rankClass
	default:
		return rankCapitalised
	}
}

func countUpper(s string) (n int) {
	for i := range len(s) {
		if isUpper(s[i]) {
			n++
		}
	}
	return n
}

// hasSecondHump holds for SparkContext and DAGScheduler, but not for Spark or UPSERT.
func hasSecondHump(class string) bool {
	for i := 1; i < len(class); i++ {
		if isUpper(class[i]) && (isLower(class[i-1]) || isLower(at(class, i+1))) {
			return true
		}
	}
	return false
}

func isOneWordLogger(class string) bool {
	switch class {
	case "Executor", "Utils", "Client", "Server", "Javalin", "Registry", "Metrics", "Task", "Execution":
		return true
	default:
		return false
	}
}

func isThrowable(name string) bool {
	return strings.HasSuffix(name, "Exception") || strings.HasSuffix(name, "Error") || strings.HasSuffix(name, "Throwable")
}

// scanLogger reads a name at i, and any method and line number that are joined to it, as in
// Foo:60, Foo.scala:60, Foo#run or Foo.run(Foo.java:60). It returns zero for an end if there is no name.
func scanLogger(s string, i int) (name string, end int) {
	if end = skipName(s, i); end == i {
		return "", 0
	}
	name = s[i:end]
	if dot := strings.LastIndexByte(name, '.'); dot > 0 && !isUpper(at(name, dot+1)) {
		if class := strings.LastIndexByte(name[:dot], '.') + 1; isUpper(name[class]) && dot-class > 1 && dot+1 < len(name) {
			name = name[:dot]
		}
	}
	for {
		switch c := at(s, end); {
		case (c == ':' || c == '#' || c == '@') && (nameBytes[at(s, end+1)] || at(s, end+1) == '?'):
			next := max(skipName(s, end+1), end+2)
			if c == ':' && isLetter(s[end+1]) && (at(s, next) != ':' || !isDigit(at(s, next+1))) {
				return name, end
			}
			end = next
		case (c == '(' || c == '[') && closingBracket(s, end) > 0 && isDigit(s[closingBracket(s, end)-1]):
			end = closingBracket(s, end) + 1
		default:
			return name, end
		}
	}
}

// cutThreadAndLogger splits a field that has both, as in [main:QuorumPeer@60] or [main SparkContext].
func cutThreadAndLogger(field string) (thread, logger string, found bool) {
	for i := len(field) - 2; i > 0; i-- {
		if field[i] != ' ' && field[i] != ':' || isDigit(field[i+1]) {
			continue
		}
		name, end := scanLogger(field, i+1)
		thread = trimBlanks(field[:i])
		hasLineOrThread := end > i+1+len(name) || threadNameEnd(thread, 0) == len(thread)
		return thread, name, end == len(field) && rankOf(name) >= rankClass && hasLineOrThread
	}
	return "", "", false
}

// cutLoggerAtEnd splits "text (org.example.Logger)".
func cutLoggerAtEnd(line string) (text, logger string, found bool) {
	var opener string
	switch at(line, len(line)-1) {
	case ')':
		opener = " ("
	case ']':
		opener = " ["
	default:
		return "", "", false
	}
	start := strings.LastIndex(line, opener)
	if start < 0 {
		return "", "", false
	}
	name, end := scanLogger(line, start+2)
	isDotted := rankOf(name) >= rankCapitalised && strings.Contains(name, ".")
	isLogger := isDotted || rankOf(name) >= rankClass
	if end != len(line)-1 || isThrowable(name) || !isLogger {
		return "", "", false
	}
	return line[:start], name, true
}

// isLocation holds for a place in the source, such as "Logging.scala:logInfo(57)".
func isLocation(field string) bool {
	file := field[:skipName(field, 0)]
	return strings.HasSuffix(file, ".java") || strings.HasSuffix(file, ".scala") || strings.HasSuffix(file, ".py")
}

// isAddress holds for a host and port, also when H2O has cut it to "#" and its tail.
func isAddress(word string) bool {
	colon := strings.LastIndexByte(word, ':')
	return colon > 0 && isNumber(word[colon+1:])
}

// isThreadName holds for the names that the JVM, Spark and Flink give threads. Other fields, such
// as a host, must not be taken for the thread, or unrelated lines would seem to share one.
func isThreadName(name string) bool {
	if name == "main" || name == "Driver" || hasAnyPrefix(name, "Executor task ", "stream execution thread ") {
		return true
	}
	if strings.IndexByte(name, '-') < 0 {
		return false
	}
	for _, part := range [...]string{
		"hread", "pool", "Pool", "dispatcher", "event-loop", "task-result", "shutdown-hook", "qtp", "netty", "rpc-",
		"shuffle-", "listener", "heartbeat", "broadcast-exchange", "map-output", "-writer-", "Jetty",
	} {
		if strings.Contains(name, part) {
			return true
		}
	}
	return false
}

// threadNameEnd returns the end of the thread's name that stands without brackets at i, or zero.
func threadNameEnd(s string, i int) int {
	rest := s[i:]
	for _, spaced := range [...]struct{ begins, ends string }{
		{"Executor task launch worker for task ", ")"},
		{"stream execution thread for ", "]"},
	} {
		if strings.HasPrefix(rest, spaced.begins) {
			if end := skipDigits(rest, len(spaced.begins)); isBlank(at(rest, end)) && end > len(spaced.begins) {
				return i + end // Spark before 3.1 names only the task's id.
			}
			if end := strings.Index(rest, spaced.ends); end > 0 {
				return i + end + 1
			}
		}
	}
	end := 0
	for end < len(rest) && (nameBytes[rest[end]] || rest[end] == '-') {
		end++
	}
	if c := at(rest, end); (isBlank(c) || c == '|' || c == ':') && isThreadName(rest[:end]) {
		return i + end
	}
	return 0
}
