package layout

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// jsonLine holds the fields of one JSON object that a log can use. Each is a view of the value as
// written, with its quotes. The rest of the object is passed over without being decoded.
type jsonLine struct {
	jsonFields
	// unescaped holds a Docker line's text.
	unescaped []byte
}

type jsonFields struct {
	time, level, message, logger, thread, exception string
	// log and stream are Docker's.
	log, stream string
	// event is Airflow 3's.
	event string
}

func isJSON(text string) bool { return len(text) > 2 && text[0] == '{' && text[len(text)-1] == '}' }

// scan reads the object's members, and reports whether the text is one object.
func (j *jsonLine) scan(text string) bool {
	j.jsonFields = jsonFields{}
	for i := skipBlanks(text, 1); at(text, i) == '"'; i = skipBlanks(text, i+1) {
		end := skipJSONString(text, i)
		colon := skipBlanks(text, end)
		if end == 0 || at(text, colon) != ':' {
			return false
		}
		key, start := text[i+1:end-1], skipBlanks(text, colon+1)
		if end = skipJSONValue(text, start); end == 0 {
			return false
		}
		j.set(key, text[start:end])
		if i = skipBlanks(text, end); at(text, i) != ',' {
			return i == len(text)-1
		}
	}
	return false
}

// set knows the names in Spark's layout, Log4j's JsonLayout, and the Logstash and ECS templates.
func (j *jsonLine) set(key, value string) {
	switch key {
	case "ts", "time", "timestamp", "@timestamp", "timeMillis", "instant":
		j.time = value
	case "level", "log.level", "severity":
		j.level = value
	case "msg", "message":
		j.message = value
	case "logger", "loggerName", "logger_name", "log.logger":
		j.logger = value
	case "thread", "threadName", "thread_name", "process.thread.name":
		j.thread = value
	case "exception", "thrown", "stack_trace", "error.stack_trace":
		j.exception = value
	case "log":
		j.log = value
	case "event":
		j.event = value
	case "stream":
		j.stream = value
	}
}

// mayBeDocker spares the lines of Spark's structured layout a second scan.
// Without it, BenchmarkDecodeAndSkip/json takes 70% longer.
func mayBeDocker(text string) bool { return isJSON(text) && !strings.HasPrefix(text, `{"ts":`) }

func (j *jsonLine) isDocker() bool {
	return at(j.log, 0) == '"' && streamOf(unquoted(j.stream)) != noStream
}

// unwrapDocker replaces a line with its text. A line that Docker has split lacks the line ending.
func (j *jsonLine) unwrapDocker(l *line, memo *timeMemo) (partial bool) {
	if cap(j.unescaped) > keptBufferSize {
		j.unescaped = nil
	}
	j.unescaped = appendUnescaped(j.unescaped[:0], unquoted(j.log))
	l.text, l.stream = view(j.unescaped), streamOf(unquoted(j.stream))
	if memo.scan(unquoted(j.time), &l.written) == 0 || l.written.form != fullDate {
		l.written = timestamp{}
	}
	return !strings.HasSuffix(l.text, "\n")
}

// isAirflow holds for a line of an Airflow 3 task's log, whose event is what the task printed.
func (j *jsonLine) isAirflow() bool {
	logger := unquoted(j.logger)
	return at(j.event, 0) == '"' && j.level != "" && (strings.HasPrefix(logger, "airflow") || strings.HasPrefix(logger, "task") || logger == "root")
}

func unquoted(value string) string {
	if at(value, 0) == '"' {
		return value[1 : len(value)-1]
	}
	return value
}

// skipJSONString returns the end of the string that opens at i, or zero.
func skipJSONString(s string, i int) int {
	for {
		next := strings.IndexByte(s[i+1:], '"')
		if next < 0 {
			return 0
		}
		i += next + 1
		backslashes := 0
		for s[i-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return i + 1
		}
	}
}

// skipJSONValue returns the end of the value that begins at i, or zero.
func skipJSONValue(s string, i int) int {
	for start, depth := i, 0; i < len(s); {
		switch s[i] {
		case '"':
			if i = skipJSONString(s, i); i == 0 || depth == 0 {
				return i
			}
			continue
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return i + 1
			}
		}
		if depth < 0 || depth == 0 && (s[i] == ',' || isBlank(s[i])) {
			if i == start {
				return 0
			}
			return i
		}
		i++
	}
	return 0
}

// appendUnescaped appends the text of a JSON string, given without its quotes.
func appendUnescaped(dst []byte, s string) []byte {
	for {
		i := strings.IndexByte(s, '\\')
		if i < 0 || i == len(s)-1 {
			return append(dst, s...)
		}
		dst, s = append(dst, s[:i]...), s[i:]
		if r, found := unicodeEscape(s); found {
			s = s[len(`\u0000`):]
			if low, found := unicodeEscape(s); found && utf16.DecodeRune(r, low) != utf8.RuneError {
				r, s = utf16.DecodeRune(r, low), s[len(`\u0000`):]
			}
			dst = utf8.AppendRune(dst, r)
		} else if control := strings.IndexByte("ntrbf", s[1]); control >= 0 {
			dst, s = append(dst, "\n\t\r\b\f"[control]), s[2:]
		} else {
			dst, s = append(dst, s[1]), s[2:]
		}
	}
}

func unicodeEscape(s string) (rune, bool) {
	if len(s) < len(`\u0000`) || s[:2] != `\u` {
		return 0, false
	}
	code, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(code), err == nil
}
