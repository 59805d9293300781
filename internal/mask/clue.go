package mask

import "strings"

// A clue is a short text, in any case, that every secret of some kind has near it.
type clue struct {
	word string
	find finder
}

var clues = []clue{
	{"pass", namedValue},
	{"pwd", namedValue},
	{"secret", namedValue},
	{"token", namedValue},
	{"credential", namedValue},
	{"key", namedValue},
	{"sig=", optionValue},
	{"sig%3d", namedValue},
	{"signature", namedValue},
	{"authorization", authorization},
	{"user.info", optionValue},
	{"azure.sas.", optionValue},
	{"://", urlPassword},
	{"oracle:", byShape(`(?i)oracle:(?:thin|oci):[^/\s@]+/([^@\s]+)@`)},
	{"bearer ", byShape(`(?i)bearer +([\w.~+/=-]{16,})`)},
	{"eyj", byShape(`(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)`)},
	{"akia", byShape(`(AKIA[A-Z2-7]{16})\b`)},
	{"asia", byShape(`(ASIA[A-Z2-7]{16})\b`)},
	{"begin ", byShape(`BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----((?s:[^-]|-[^-])+)`)},
}

// A trigram packs the low five bits of three bytes, which are the same in either case of a letter.
const trigramMask = 1<<15 - 1

func push(trigram uint, b byte) uint { return (trigram<<5 | uint(b&31)) & trigramMask }

// beginsClue has a bit for the first three bytes of each clue.
var beginsClue = func() (set [(trigramMask + 1) / 64]uint64) {
	for _, c := range clues {
		trigram := push(push(push(0, c.word[0]), c.word[1]), c.word[2])
		set[trigram/64] |= 1 << (trigram % 64)
	}
	return set
}()

// nextClue returns the first clue that begins at or after from, or nil.
func nextClue(text string, from int) (int, *clue) {
	var trigram uint
	for i := from; i < len(text); i++ {
		trigram = push(trigram, text[i])
		if beginsClue[trigram/64]&(1<<(trigram%64)) == 0 || i-2 < from {
			continue
		}
		if c := clueAt(text[i-2:]); c != nil {
			return i - 2, c
		}
	}
	return 0, nil
}

func clueAt(text string) *clue {
	for i := range clues {
		if word := clues[i].word; word[0] == text[0]|0x20 && len(text) >= len(word) && strings.EqualFold(text[:len(word)], word) {
			return &clues[i]
		}
	}
	return nil
}
