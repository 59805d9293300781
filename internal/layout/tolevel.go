package layout

import "strings"

// toLevel reads the fields up to and including the level.
func (s *headerScanner) toLevel() bool {
	if first := at(s.line, 0); first == '\t' || first == '|' {
		return false
	}
	for range maxFields {
		if s.skipSeparators(); s.pos == len(s.line) {
			return false
		}
		if s.timestamp() {
			continue
		}
		field, enclosed := s.field()
		followsTime := s.time.form != noTime && s.words == 0
		standsOut := enclosed || isUpper(at(field, 1)) || followsTime
		if level := ParseLevel(field); level != NoLevel && standsOut {
			s.level = level
			return true
		}
		if enclosed {
			s.enclosedField(field)
		} else if !s.wordBeforeLevel(field) {
			return false
		}
	}
	return false
}

func (s *headerScanner) skipSeparators() {
	for ; s.pos < len(s.line); s.pos++ {
		switch s.line[s.pos] {
		case ' ', '\t', '|', '-', ':', ',', ';':
		default:
			return
		}
	}
}

// wordBeforeLevel takes a bare word, and reports whether the line can still be a header.
func (s *headerScanner) wordBeforeLevel(word string) bool {
	start, timed := s.pos-len(word), s.time.hasTimeOfDay()
	if isNumber(word) {
		s.uptime(word)
		return true
	}
	if timed && isAddress(word) && s.h2oFields(word) {
		return true
	}
	if end := threadNameEnd(s.line, start); end > 0 {
		s.thread, s.pos = s.line[start:end], end
		return true
	}
	likeProse := s.words == maxLeadingWords || strings.HasSuffix(word, ":") || at(word, 0) == '"'
	if !timed && likeProse {
		return false
	}
	if name, end := scanLogger(word, 0); word[end:] == "" || word[end:] == ":" {
		rank := rankOf(name)
		unlikeProse := timed || rank >= rankClass || len(name) < len(word) || strings.Contains(name, ".")
		if rank > s.rank && unlikeProse {
			s.setLogger(name, rank, false)
			if rank >= rankClass {
				return true
			}
		}
	}
	s.words++
	return true
}

// h2oFields reads the process id and the thread that follow H2O's address. The thread is cut to
// ten characters, and may hold spaces.
func (s *headerScanner) h2oFields(address string) bool {
	pid := skipBlanks(s.line, s.pos)
	if at(s.line, pid) == '#' {
		pid++
	}
	start := skipDigits(s.line, pid)
	if start == pid || at(s.line, start) != ' ' {
		return false
	}
	for i := start; i < min(len(s.line), start+32); i++ {
		if s.line[i] != ' ' || !isUpper(at(s.line, i+1)) {
			continue
		}
		if ParseLevel(s.line[i+1:skipLetters(s.line, i+1)]) != NoLevel {
			s.node, s.thread, s.pos = address, trimBlanks(s.line[start:i]), i
			return true
		}
	}
	return false
}
