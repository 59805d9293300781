package event

import "strings"

// A literal is the fixed text between a template's fields. Hudi's releases move spaces and
// punctuation, so only its letters and digits must match.
type literal struct {
	text string
	// before and after are its punctuation at either end, and letters the rest without punctuation.
	before, letters, after string
	firstWord              string
}

// separators may stand between words and a field. A slash or a dot may begin a path.
const separators = " \t:;,=?!>([{'\""

var isLetter = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= '0' && c <= '9' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= 0x80
	}
	return table
}()

func newLiteral(text string) literal {
	punctuation := func(r rune) bool { return r < 0x80 && !isLetter[r] }
	words := strings.FieldsFunc(text, punctuation)
	if len(words) == 0 {
		return literal{text: text}
	}
	return literal{
		text: text, letters: strings.Join(words, ""), firstWord: words[0],
		before: text[:len(text)-len(strings.TrimLeftFunc(text, punctuation))],
		after:  text[len(strings.TrimRightFunc(text, punctuation)):],
	}
}

// cutPrefix returns what follows the literal, if text begins with it.
func (l *literal) cutPrefix(text string) (rest string, found bool) {
	if rest, found = strings.CutPrefix(text, l.text); found {
		return rest, true
	}
	i := 0
	for n := range len(l.letters) {
		for i < len(text) && !isLetter[text[i]] && text[i] != '\n' {
			i++
		}
		if i == len(text) || text[i] != l.letters[n] {
			return "", false
		}
		i++
	}
	if rest, found = strings.CutPrefix(text[i:], l.after); found {
		return rest, true
	}
	if i < len(text) && isLetter[text[i]] {
		return "", false
	}
	return strings.TrimLeft(text[i:], separators), true
}

// cut splits text around the literal's first appearance, as it is written if possible.
func (l *literal) cut(text string) (before, rest string, found bool) {
	if before, rest, found = strings.Cut(text, l.text); found || l.letters == "" {
		return before, rest, found
	}
	for from := 0; ; from++ {
		i := strings.Index(text[from:], l.firstWord)
		if i < 0 {
			return "", "", false
		}
		from += i
		if l.before != "" && from > 0 && strings.IndexByte(separators+")]}.", text[from-1]) < 0 {
			continue
		}
		if rest, found = l.cutPrefix(text[from:]); found {
			return strings.TrimRight(text[:from], separators+")]}"), rest, true
		}
	}
}
