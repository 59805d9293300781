package layout

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	jsoniter "github.com/json-iterator/go"
)

// decodeJSON delivers a line of a structured layout, and reports whether it was one. Such a line
// is a whole record.
func (j *joiner) decodeJSON(l *line) bool {
	var usual header
	if len(l.text) <= j.format.maxSize && scanUsualJSON(l.text, &j.headerTime, &usual) {
		j.finish()
		j.interrupted = nil
		j.out.recognition.header()
		l.cut = false
		j.out.emit(&usual, &l.position, usual.message, &Exception{})
		return true
	}
	fields := &j.json
	if !fields.scan(l.text) {
		return false
	}
	level := ParseLevel(unquoted(fields.level))
	if level == NoLevel || fields.message == "" {
		return false
	}
	j.finish()
	j.interrupted = nil
	r := j.spare
	r.header = header{level: level, time: jsonTimestamp(fields.time, &j.headerTime)}
	r.line = r.line[:0]
	r.header.logger, r.header.thread = r.jsonText(fields.logger), r.jsonText(fields.thread)
	message := r.jsonText(fields.message)
	r.truncated = len(message) > j.format.maxSize
	message = message[:min(len(message), j.format.maxSize)]
	var exception Exception
	if strings.IndexByte(message, '\n') >= 0 {
		message, exception = splitLogged(strings.TrimRight(message, "\r\n"))
	}
	if trace := jsonStackTrace(fields.exception); trace != "" {
		r.truncated = r.truncated || len(trace) > j.format.maxSize
		trace = trace[:min(len(trace), j.format.maxSize)]
		exception = exceptionAt(trace, trace)
	}
	if r.truncated {
		j.out.counts.Truncated++
	}
	j.out.recognition.header()
	l.cut = r.truncated
	j.out.emit(&r.header, &l.position, message, &exception)
	if cap(r.line) > keptBufferSize {
		*r = draft{}
	}
	return true
}

// jsonText is a value's text. It is put into the draft's buffer only if it has escapes.
func (r *draft) jsonText(value string) string {
	if at(value, 0) != '"' {
		if value == "null" {
			return ""
		}
		return value
	}
	if value = unquoted(value); strings.IndexByte(value, '\\') < 0 {
		return value
	}
	start := len(r.line)
	r.line = appendUnescaped(r.line, value)
	return view(r.line[start:])
}

func jsonTimestamp(value string, memo *timeMemo) timestamp {
	if at(value, 0) == '{' {
		var instant struct{ EpochSecond, NanoOfSecond uint32 }
		if jsoniter.UnmarshalFromString(value, &instant) == nil {
			if t := epochTimestamp(time.Unix(int64(instant.EpochSecond), int64(instant.NanoOfSecond))); validDate(t.date) {
				return t
			}
		}
		return timestamp{}
	}
	var t timestamp
	if memo.scan(unquoted(value), &t) == 0 {
		return timestamp{}
	}
	return t
}

// thrown is an exception as Spark's layout, Log4j's JsonLayout or the Logstash template spells it.
type thrown struct {
	Class            string              `json:"class"`
	Name             string              `json:"name"`
	ExceptionClass   string              `json:"exception_class"`
	Msg              string              `json:"msg"`
	Message          string              `json:"message"`
	ExceptionMessage string              `json:"exception_message"`
	Stacktrace       jsoniter.RawMessage `json:"stacktrace"`
	Extended         jsoniter.RawMessage `json:"extendedStackTrace"`
	Cause            *thrown             `json:"cause"`
}

// jsonStackTrace reads an exception that is an object, or a stack trace in a string.
func jsonStackTrace(value string) string {
	switch at(value, 0) {
	case '"':
		return strings.TrimRight(string(appendUnescaped(nil, unquoted(value))), "\r\n")
	case '{':
		var t thrown
		if err := jsoniter.UnmarshalFromString(value, &t); err != nil {
			return value
		}
		return strings.TrimRight(t.String(), "\r\n")
	default:
		return ""
	}
}

// String prints the exception as Java does.
func (t *thrown) String() string {
	var text strings.Builder
	for ; t != nil; t = t.Cause {
		if text.Len() > 0 {
			text.WriteString("\nCaused by: ")
		}
		class, stack := cmp.Or(t.Class, t.Name, t.ExceptionClass), t.Stacktrace
		if len(stack) == 0 {
			stack = t.Extended
		}
		var printed string
		if at(view(stack), 0) != '[' && jsoniter.Unmarshal(stack, &printed) == nil && printed != "" && strings.HasPrefix(printed, class) {
			text.WriteString(printed)
			break
		}
		text.WriteString(class)
		if message := cmp.Or(t.Msg, t.Message, t.ExceptionMessage); message != "" {
			text.WriteString(": " + message)
		}
		if printed != "" {
			text.WriteString("\n" + printed)
		}
		writeFrames(&text, stack)
	}
	return text.String()
}

func writeFrames(text *strings.Builder, stack jsoniter.RawMessage) {
	var frames []struct {
		Class, Method, File string
		Line                int
	}
	if jsoniter.Unmarshal(stack, &frames) != nil {
		return
	}
	text.Grow(len(stack))
	for _, frame := range frames {
		const nativeMethod = -2
		file, colon, line := cmp.Or(frame.File, "Unknown Source"), "", ""
		if frame.Line == nativeMethod {
			file = "Native Method"
		} else if frame.File != "" && frame.Line >= 0 {
			colon, line = ":", strconv.Itoa(frame.Line)
		}
		for _, part := range [...]string{"\n\tat ", frame.Class, ".", frame.Method, "(", file, colon, line, ")"} {
			text.WriteString(part)
		}
	}
}
