package layout

import (
	"strings"
	"sync/atomic"
)

// timeMemo saves reading the date and the second again while they stay the same.
// Without it, BenchmarkDecodeAndSkip/default takes 30% longer.
type timeMemo struct {
	text   [24]byte
	length int
	second timestamp
}

// scan is scanTimestamp for a timestamp at the beginning of s.
func (m *timeMemo) scan(s string, t *timestamp) int {
	if m.length > 0 && len(s) >= m.length && s[:m.length] == view(m.text[:m.length]) {
		// Spark's default layout goes on with its level.
		if *t = m.second; strings.HasPrefix(s[m.length:], " INFO") {
			return m.length
		}
		return scanFractionAndZone(s, m.length, t)
	}
	end := scanTimestamp(s, 0, t)
	if length := strings.IndexByte(s[:end], ':') + len(":00:00"); length <= min(end, len(m.text)) && isDigit(s[0]) && s[length-3] == ':' {
		var second timestamp
		if scanTimestamp(s[:length], 0, &second) == length {
			m.length, m.second = copy(m.text[:], s[:length]), second
		}
	}
	return end
}

// scanUsual reads the headers that most logs have: a time, a level, a class and a mark, perhaps
// with a thread in brackets or a place in the source. With scanHeader alone,
// BenchmarkDecodeAndSkip/default takes 3 times as long.
//
//	26/12/25 09:14:37 INFO SparkContext: text
//	09:14:37.401 [main] INFO  org.apache.spark.SparkContext - text
//	2026-12-25 09:14:37,401 INFO [main] spark.SparkContext (Logging.scala:logInfo(57)): text
//	2026-12-25 09:14:37,401 INFO  org.apache.spark.SparkContext   [] - text
func scanUsual(line string, memo *timeMemo, loggers *usualLoggers, h *header) bool {
	if !isDigit(at(line, 0)) {
		return false
	}
	end := memo.scan(line, &h.time)
	if end == 0 || at(line, end) != ' ' {
		return false
	}
	thread, rest := "", line[end+1:]
	if at(rest, 0) == '[' {
		thread, rest = cutUsualThread(rest)
	}
	level, rest := cutUsualLevel(rest)
	if level == NoLevel {
		return false
	}
	if thread == "" && at(rest, 0) == '[' {
		thread, rest = cutUsualThread(rest)
	}
	logger, qualified := loggers.beginning(rest)
	// Before a class without a package, what is in brackets could itself be the logger.
	if logger == "" || thread != "" && !qualified {
		return false
	}
	message, found := cutUsualMark(rest[len(logger):])
	h.level, h.thread, h.logger, h.message = level, thread, logger, message
	h.job, h.node, h.prefix, h.usual = "", "", 0, true
	return found
}

// usualLoggers remembers the first names that it meets, so that most are compared and not scanned.
// It is safe for concurrent use. Without it, BenchmarkDecodeAndSkip/threads takes 7% longer.
type usualLoggers [2048]atomic.Pointer[usualLogger]

type usualLogger struct {
	name      string
	qualified bool
}

// beginning returns the class with which s begins, if a space or a colon and a space follow it.
func (u *usualLoggers) beginning(s string) (name string, qualified bool) {
	end := strings.IndexByte(s, ' ')
	if at(s, end-1) == ':' {
		end--
	}
	if end < 4 || end > maxNameSize {
		return "", false
	}
	name = s[:end]
	slot := &u[(uint(end)*191+uint(name[0])*67+uint(name[end/2])*29+uint(name[end-4])*7+uint(name[end-1]))%uint(len(u))]
	known := slot.Load()
	if known != nil && known.name == name {
		return known.name, known.qualified
	}
	class := strings.LastIndexByte(name, '.') + 1
	if skipName(name, 0) < end || !isUpper(at(name, class)) || isThrowable(name) || name == "Driver" {
		return "", false
	}
	if known == nil {
		slot.Store(&usualLogger{strings.Clone(name), class > 0})
	}
	return name, class > 0
}

func cutUsualThread(s string) (thread, rest string) {
	end := strings.IndexByte(s, ']')
	if end < 0 || at(s, end+1) != ' ' || !isLetter(s[1]) || s[end-1] == ' ' || strings.IndexByte(s[:end], '=') >= 0 {
		return "", s
	}
	return s[1:end], s[end+2:]
}

func cutUsualLevel(s string) (Level, string) {
	switch {
	case strings.HasPrefix(s, "INFO "):
		return Info, s[skipBlanks(s, len("INFO ")):]
	case strings.HasPrefix(s, "WARN "):
		return Warn, s[skipBlanks(s, len("WARN ")):]
	case strings.HasPrefix(s, "DEBUG "):
		return Debug, s[skipBlanks(s, len("DEBUG ")):]
	default:
		return NoLevel, s
	}
}

func cutUsualMark(s string) (message string, found bool) {
	if message, found = strings.CutPrefix(s, ": "); found || at(s, 0) != ' ' {
		return message, found
	}
	s = s[skipBlanks(s, 0):]
	if at(s, 0) == '(' {
		colon := strings.IndexByte(s, ':')
		end := strings.IndexByte(s, ')')
		if colon < 0 || end < colon || !strings.HasSuffix(s[:colon], ".java") && !strings.HasSuffix(s[:colon], ".scala") {
			return "", false
		}
		return strings.CutPrefix(s[end:], ")): ")
	}
	return strings.CutPrefix(strings.TrimPrefix(s, "[] "), "- ")
}

// scanUsualJSON reads most lines of Spark's structured layout without going through their context.
// Without it, BenchmarkDecodeAndSkip/json takes 80% longer.
//
//	{"ts":"2026-12-25T09:14:37.401Z","level":"INFO","msg":"text","context":{"a":"b"},"logger":"SparkContext"}
func scanUsualJSON(line string, memo *timeMemo, h *header) bool {
	rest, found := strings.CutPrefix(line, `{"ts":"`)
	if !found {
		return false
	}
	end := memo.scan(rest, &h.time)
	if rest, found = strings.CutPrefix(rest[end:], `","level":"INFO","msg":"`); !found || end == 0 {
		return false
	}
	if end = strings.IndexByte(rest, '"'); end < 0 || strings.IndexByte(rest[:end], '\\') >= 0 {
		return false
	}
	h.level, h.message, rest = Info, rest[:end], rest[end+1:]
	if strings.HasPrefix(rest, `,"context":{`) {
		rest = rest[strings.IndexByte(rest, '}')+1:]
	}
	if rest, found = strings.CutPrefix(rest, `,"logger":"`); !found {
		return false
	}
	h.logger, found = strings.CutSuffix(rest, `"}`)
	return found && skipName(h.logger, 0) == len(h.logger)
}
