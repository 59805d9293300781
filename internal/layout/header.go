package layout

import (
	"strings"
	"time"
)

// header is a line's parts. Its strings are views of the line.
type header struct {
	time    timestamp
	message string
	logger  string
	thread  string
	// job is SeaTunnel's job id, and node is H2O's address.
	job  string
	node string
	// prefix is the length of what another program has put before the header.
	prefix int
	level  Level
	// usual is set if scanUsual read the line.
	usual bool
}

const (
	// Fields may come between time and level, or level and logger; a thread's name has many words.
	maxFields = 16
	// Words may come before both time and level, such as a container's name.
	maxLeadingWords = 3
	minJobIDDigits  = 16
	maxUptimeDigits = 11
)

// headerScanner recognises a header by its parts. Its result depends on the one line only.
type headerScanner struct {
	*header
	line string
	pos  int
	// rank is how sure the logger is. It may have stood in brackets, or been closed by a mark.
	rank           loggerRank
	loggerEnclosed bool
	loggerClosed   bool
	// loggerLast is set when the logger has been found after the message.
	loggerLast bool
	// words counts the bare words before the level that could be ordinary text.
	words        int
	timeEnclosed bool
}

// scanHeader fills h and reports whether the line begins with a header.
func scanHeader(line string, h *header) bool {
	*h = header{}
	s := headerScanner{header: h, line: line}
	if !s.toLevel() {
		return false
	}
	s.toMessage()
	h.message = line[s.pos:]
	mayHaveLoggerLast := s.rank == rankNone || s.timeEnclosed || s.loggerEnclosed
	if s.rank < rankQualified && mayHaveLoggerLast {
		s.loggerAtEnd()
	}
	// Without a time, or after words, a level's name alone could be part of any sentence.
	if !h.time.hasTimeOfDay() || s.words > 1 {
		return s.rank >= rankClass || s.loggerClosed || h.node != ""
	}
	return true
}

// timestamp reads a time at pos, bare or in brackets. Of two before the level, the first is a prefix.
func (s *headerScanner) timestamp() bool {
	start, closer := s.pos, closerOf(s.line[s.pos])
	if closer != 0 {
		start++
	}
	if c := at(s.line, start); !isDigit(c) && !isLower(at(s.line, start+1)) {
		return false
	}
	earlier := s.time
	end := scanTimestamp(s.line, start, &s.time)
	isID := end > 0 && earlier.hasTimeOfDay() && !s.startsAnew(end)
	if end == 0 || isID {
		s.time = earlier
		return false
	}
	afterOtherHeader := s.rank < rankClass && earlier.form != noTime
	followsNoLogger := s.rank == rankNone || afterOtherHeader
	if s.level == NoLevel && s.pos > 0 && s.job == "" && followsNoLogger {
		s.prefix, s.words, s.logger, s.rank = s.pos, 0, "", rankNone
		if !isThreadName(s.thread) {
			s.thread = ""
		}
	}
	if s.pos, s.timeEnclosed = end, closer != 0; closer != 0 && at(s.line, end) == closer {
		s.pos++
	}
	return true
}

// startsAnew tells a second timestamp, which ends at end, from an id that is made of digits.
func (s *headerScanner) startsAnew(end int) bool {
	return strings.IndexByte(s.line[s.pos:end], ':') >= 0
}

// field reads what stands in brackets at pos, or else one word.
func (s *headerScanner) field() (text string, enclosed bool) {
	start := s.pos
	if end := closingBracket(s.line, start); end > 0 {
		s.pos = end + 1
		return trimBlanks(s.line[start+1 : end]), true
	}
	s.pos = skipLetters(s.line, start)
	c := at(s.line, s.pos)
	isLevel := c != '.' && c != '_' && ParseLevel(s.line[start:s.pos]) != NoLevel
	if c == ' ' || isLevel {
		return s.line[start:s.pos], false
	}
	for s.pos < len(s.line) && !isBlank(s.line[s.pos]) && s.line[s.pos] != '|' {
		s.pos++
	}
	return s.line[start:s.pos], false
}

// enclosedField takes a field in brackets for the job, the logger or the thread.
func (s *headerScanner) enclosedField(field string) {
	if isNumber(field) {
		if s.time.form == noTime && len(field) >= minJobIDDigits {
			s.job = field
		}
		s.uptime(field)
		return
	}
	if name, end := scanLogger(field, 0); end == len(field) {
		replaceable := s.rank == rankNone || s.loggerEnclosed
		if rank := rankOf(name); rank > s.rank && rank > rankWord && replaceable {
			s.setLogger(name, rank, true)
			return
		}
	}
	if thread, name, found := cutThreadAndLogger(field); found && s.rank == rankNone {
		s.setLogger(name, rankClass, true)
		field = thread
	}
	s.offerThread(field)
}

// setLogger replaces the logger. A weaker one in brackets was the thread.
func (s *headerScanner) setLogger(name string, rank loggerRank, enclosed bool) {
	if s.loggerEnclosed {
		s.offerThread(s.logger)
	}
	s.logger, s.rank, s.loggerEnclosed = name, rank, enclosed
}

func (s *headerScanner) offerThread(field string) {
	isFirst := s.thread == "" && field != "" && !isNumber(field) && strings.IndexByte(field, '=') < 0 && !isLocation(field)
	isBetter := s.node == "" && !isThreadName(s.thread) && isThreadName(field)
	if isFirst || isBetter {
		s.thread = field
	}
}

func (s *headerScanner) uptime(digits string) {
	if s.time.form == noTime && len(digits) <= maxUptimeDigits {
		s.time = timestamp{form: uptime, sinceMidnight: time.Duration(number(digits)) * time.Millisecond, fraction: true}
	}
}
