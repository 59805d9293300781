package layout

import "strings"

// toMessage reads the fields after the level, and leaves pos where the message begins.
func (s *headerScanner) toMessage() {
	if s.pythonLogger() {
		return
	}
	// If no logger follows, the message begins after the last bracket or the first mark.
	message, marked := s.pos, false
	for range maxFields {
		if end := markEnd(s.line, s.pos); end > 0 {
			end = skipEmptyCells(s.line, end)
			s.pos, message, marked = end, end, true
		}
		if s.pos = skipBlanks(s.line, s.pos); s.pos == len(s.line) {
			break
		}
		if !marked {
			message = s.pos
		}
		if !s.time.hasTimeOfDay() && s.timestamp() {
			message, marked = s.pos, false
			continue
		}
		if closerOf(s.line[s.pos]) == 0 {
			if s.bareLogger(marked) {
				s.afterLogger()
				return
			}
			if !s.bareThread(marked) {
				break
			}
		} else if !s.enclosedAfterLevel(marked) {
			break
		}
		message, marked = s.pos, false
	}
	if s.pos = message; !marked {
		s.pos = skipBlanks(s.line, s.pos)
	}
}

// pythonLogger reads the rest of Python's default header, as in "INFO:root:message".
func (s *headerScanner) pythonLogger() bool {
	if at(s.line, s.pos) != ':' {
		return false
	}
	end := skipName(s.line, s.pos+1)
	if end == s.pos+1 || at(s.line, end) != ':' {
		return false
	}
	s.setLogger(s.line[s.pos+1:end], rankQualified, false)
	s.pos = end + 1
	return true
}

// enclosedAfterLevel reads a field in brackets, unless it belongs to the message.
func (s *headerScanner) enclosedAfterLevel(marked bool) bool {
	end := closingBracket(s.line, s.pos)
	if end == 0 {
		return false
	}
	field := trimBlanks(s.line[s.pos+1 : end])
	isField := field == "" || markAfterBrackets(s.line, s.pos) != 0 || rankOf(field) > s.rank || isLocation(field) || s.couldBeThread(field)
	afterLastMark := marked && !s.isCell(end+1)
	inMessage := afterLastMark || !isField
	if s.rank > rankNone && inMessage {
		return false
	}
	s.pos = end + 1
	s.enclosedField(field)
	return true
}

// couldBeThread tells a thread in brackets from a message that begins like "[direct] Created".
func (s *headerScanner) couldBeThread(field string) bool {
	if s.loggerLast && strings.IndexByte(field, '=') >= 0 {
		return false
	}
	unlikeAWord := s.thread == "" && isLetter(at(field, 0)) && strings.Trim(field, "abcdefghijklmnopqrstuvwxyz-") != ""
	return isThreadName(field) || unlikeAWord
}

// bareLogger reads the word at pos if it is a better logger than any before it.
func (s *headerScanner) bareLogger(marked bool) bool {
	name, end := scanLogger(s.line, s.pos)
	if end == 0 {
		return false
	}
	rank, closed := rankOf(name), markEnd(s.line, end) > 0
	if !closed {
		withinWord := end < len(s.line) && !isBlank(s.line[end])
		if withinWord || threadNameEnd(s.line, s.pos) > 0 {
			return false
		}
		closed = end > s.pos+len(name) || markAfterBrackets(s.line, end) != 0
	}
	switch {
	case rank == rankNone || isThrowable(name):
		return false
	case rank <= rankCapitalised && closed && s.line[end-1] != ':' && at(s.line, end) != ':' && isThreadName(name):
		return false
	case !closed && rank < rankClass, !closed && marked, !closed && s.rank >= rankClass:
		return false
	case marked && s.rank > rankCapitalised, marked && s.node != "" && rank < rankQualified:
		return false
	case s.rank == rankQualified && s.node == "", s.rank > rank && s.rank >= rankClass && !s.loggerEnclosed && s.node == "":
		return false
	}
	s.setLogger(name, rank, false)
	s.pos, s.loggerClosed = end, closed
	return true
}

// bareThread reads a thread's name, a process id or a host between the level and the logger.
func (s *headerScanner) bareThread(marked bool) bool {
	if end := threadNameEnd(s.line, s.pos); end > 0 && s.thread == "" {
		if inHeader := s.rank == rankNone || !marked || markEnd(s.line, end) > 0; inHeader {
			s.thread, s.pos = s.line[s.pos:end], end
			return true
		}
	}
	if s.rank > rankCapitalised || s.node != "" {
		return false
	}
	start := s.pos
	word, _ := s.field()
	next := skipBlanks(s.line, max(s.pos, markEnd(s.line, s.pos)))
	isProcessID := isNumber(word) && at(s.line, s.pos) == ' ' && s.followedByField(next)
	if word == "-" || word == "---" || isProcessID {
		return true
	}
	// Any other word is a field only if a logger comes next, and is closed.
	name, end := scanLogger(s.line, next)
	beforeQualified := rankOf(name) == rankQualified && !isUpper(at(word, 0))
	likeHost := rankOf(name) >= rankCapitalised && strings.ContainsAny(word, "-_=0123456789")
	isField := beforeQualified || likeHost
	if isField && end > 0 && markEnd(s.line, end) > 0 && !isThrowable(name) {
		return true
	}
	s.pos = start
	return false
}

// followedByField reports whether a header's field, and not a sentence, goes on at i.
func (s *headerScanner) followedByField(i int) bool {
	name, _ := scanLogger(s.line, i)
	return at(s.line, i) == '[' || at(s.line, i) == '-' || rankOf(name) >= rankClass || threadNameEnd(s.line, i) > 0
}

// afterLogger reads what stands between a bare logger and the message.
func (s *headerScanner) afterLogger() {
	message := s.pos
	for range maxFields {
		if end := markEnd(s.line, s.pos); end > 0 {
			if s.pos = skipEmptyCells(s.line, end); !s.cellAfterLogger() {
				return
			}
			message = s.pos
			continue
		}
		if s.pos = skipBlanks(s.line, s.pos); s.pos == len(s.line) {
			break
		}
		if !s.time.hasTimeOfDay() && s.timestamp() {
			message = s.pos
			continue
		}
		if end := threadNameEnd(s.line, s.pos); end > 0 && s.thread == "" {
			s.thread, s.pos, message = s.line[s.pos:end], end, end
			continue
		}
		field, enclosed := s.field()
		isMethod := strings.HasPrefix(s.line[s.pos:], " - ") && field != "" && !isUpper(field[0])
		if !enclosed && !isMethod {
			break
		}
		if enclosed && !isNumber(field) {
			if field == "" || isLocation(field) || s.couldBeThread(field) {
				message = s.pos
			}
			s.offerThread(field)
		}
	}
	s.pos = min(skipBlanks(s.line, message), len(s.line))
}

// cellAfterLogger reads a field that has a cell of its own, as in "Logger | main | text".
func (s *headerScanner) cellAfterLogger() bool {
	start := skipBlanks(s.line, s.pos)
	if end := closingBracket(s.line, start); end > 0 && s.isCell(end+1) {
		s.offerThread(trimBlanks(s.line[start+1 : end]))
		s.pos = end + 1
		return true
	}
	end := max(threadNameEnd(s.line, start), skipDigits(s.line, start))
	if end == start || !s.isCell(end) {
		return false
	}
	if !isDigit(s.line[start]) {
		s.thread = s.line[start:end]
	}
	s.pos = end
	return true
}

// isCell reports whether the field from pos to end has the same dash, bar or tab on both sides.
func (s *headerScanner) isCell(end int) bool {
	before := strings.TrimRight(s.line[:s.pos], " ")
	mark := at(before, len(before)-1)
	return mark != ':' && markEnd(s.line, end) > 0 && at(strings.TrimLeft(s.line[end:], " "), 0) == mark
}

// loggerAtEnd takes the logger from the end of the line, where Kafka's layout has it.
func (s *headerScanner) loggerAtEnd() {
	message, name, found := cutLoggerAtEnd(s.line)
	hasLogger := s.rank >= rankClass || s.loggerEnclosed
	isWeaker := hasLogger && rankOf(name) < rankQualified
	if !found || s.node != "" || isWeaker {
		return
	}
	// What looked like a logger began the message.
	again := header{}
	first := headerScanner{header: &again, line: message}
	if !first.toLevel() {
		return
	}
	first.logger, first.rank, first.loggerEnclosed, first.loggerLast = name, rankQualified, false, true
	first.toMessage()
	again.message = message[first.pos:]
	*s.header, s.rank = again, rankQualified
}
