package layout

import "strings"

// markEnd returns where the text begins after a mark that closes a field at i: a colon, a dash, a
// bar or a tab. It returns zero if there is none.
func markEnd(s string, i int) int {
	if at(s, i) == '\t' {
		return i + 1
	}
	j := skipBlanks(s, i)
	switch at(s, j) {
	case '|':
		j++
	case ':', '-', '>', ';':
		for j++; at(s, j) == s[j-1] || at(s, j) == '>' || at(s, j) == '-' && s[j-1] == ':'; {
			j++
		}
		if j < len(s) && !isBlank(s[j]) {
			return 0
		}
	default:
		return 0
	}
	if isBlank(at(s, j)) {
		j++
	}
	return j
}

// skipEmptyCells passes over the fields that an unset MDC value leaves empty, as in "INFO |  | Logger".
// i is the end of a mark.
func skipEmptyCells(s string, i int) int {
	before := strings.TrimRight(s[:i], " ")
	mark := at(before, len(before)-1)
	for {
		next := len(s) - len(strings.TrimLeft(s[i:], " "))
		// "Logger - - item" is a message that begins with a dash: an empty field leaves two spaces.
		isEmpty := mark == '|' || mark == '-' && next > i
		end := markEnd(s, i)
		if !isEmpty || at(s, next) != mark || end == 0 {
			return i
		}
		i = end
	}
}

// markAfterBrackets is markEnd after any fields in brackets at i.
func markAfterBrackets(s string, i int) int {
	for range maxFields {
		end := closingBracket(s, skipBlanks(s, i))
		if end == 0 {
			break
		}
		i = end + 1
	}
	return markEnd(s, i)
}

func closerOf(c byte) byte {
	switch c {
	case '[':
		return ']'
	case '(':
		return ')'
	case '{':
		return '}'
	case '<':
		return '>'
	default:
		return 0
	}
}

// closingBracket returns the index of the bracket that closes one at i, or zero. A field that was
// cut to a width may hold a bracket without its partner.
func closingBracket(s string, i int) int {
	closer := closerOf(at(s, i))
	if closer == 0 {
		return 0
	}
	first := i + 1 + strings.IndexByte(s[i+1:], closer)
	if first == i {
		return 0
	}
	end := first
	for from := i + 1; ; {
		inner := strings.IndexByte(s[from:end], s[i])
		if inner < 0 {
			break
		}
		next := strings.IndexByte(s[end+1:], closer)
		if next < 0 {
			return first
		}
		from, end = from+inner+1, end+1+next
	}
	if at(s, end+1) == closer {
		end++
	}
	return end
}
