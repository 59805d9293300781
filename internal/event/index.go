package event

import (
	"encoding/binary"
	"math/bits"
)

type compiledForm struct {
	form
	pattern template
	// start is the first letters of its prefix, as startOf packs them, and startMask covers those that it has.
	// Without them, BenchmarkDecodeAndSkip/default takes 8% longer.
	start, startMask uint64
}

// formIndex finds the few forms that can match a message from its first letters. Most noise is
// compared with none. Without it, BenchmarkDecodeAndSkip/default takes 60% longer.
type formIndex struct {
	// byKey has a position in lists, and is small enough to stay in the CPU's cache.
	byKey [1 << keyBits]uint16
	lists [][]compiledForm
}

const (
	keyBits = 12
	// keyLetters is as many as the shortest prefix has: "Job ".
	keyLetters   = 3
	startLetters = 8
)

var knownForms = newFormIndex(allForms())

func newFormIndex(forms []form) *formIndex {
	index := &formIndex{lists: [][]compiledForm{nil}}
	for _, f := range forms {
		compiled := compiledForm{form: f, pattern: compile(f.template)}
		letters := compiled.pattern.prefix.letters
		compiled.start = startOf(letters, startLetters)
		compiled.startMask = ^uint64(0) << (8 * max(0, startLetters-len(letters)))
		at := &index.byKey[keyOf(letters)]
		if *at == 0 {
			*at, index.lists = uint16(len(index.lists)), append(index.lists, nil)
		}
		index.lists[*at] = append(index.lists[*at], compiled)
	}
	return index
}

// candidates returns the forms that begin like the message, in their order.
func (x *formIndex) candidates(message string) []compiledForm {
	return x.lists[x.byKey[keyOf(message)]]
}

func keyOf(text string) uint64 {
	const goldenRatio = 0x9E3779B1
	return uint64(uint32(startOf(text, keyLetters)>>32) >> 8 * goldenRatio >> (32 - keyBits))
}

// startOf packs a text's first letters, from the highest byte down.
func startOf(text string, letters int) (start uint64) {
	shift := 56
	for i := 0; i < len(text) && letters > 0; i++ {
		if isLetter[text[i]] {
			start |= uint64(text[i]) << (shift & 63)
			shift, letters = shift-8, letters-1
		}
	}
	return start
}

// unknownStarts remembers first bytes with which no form begins, so that most noise takes one comparison.
// Without it, BenchmarkDecodeAndSkip/default takes 4% longer.
type unknownStarts [1 << unknownBits]uint64

const (
	unknownBits = 9
	startBytes  = 8
)

func (u *unknownStarts) slot(message string) (slot *uint64, first uint64) {
	const goldenRatio = 0x9E3779B97F4A7C15
	first = binary.LittleEndian.Uint64([]byte(message[:startBytes]))
	return &u[first*goldenRatio>>(64-unknownBits)], first
}

func (u *unknownStarts) has(message string) bool {
	if len(message) < startBytes {
		return false
	}
	slot, first := u.slot(message)
	return *slot == first && first != 0
}

// learn reports whether the message's first bytes alone rule out its candidates.
func (u *unknownStarts) learn(message string, candidates []compiledForm) bool {
	if len(message) < startBytes {
		return false
	}
	start := startOf(message[:startBytes], startLetters)
	letters := startLetters - bits.TrailingZeros64(start)/8
	if letters < keyLetters {
		return false
	}
	shown := ^uint64(0) << (8 * (startLetters - letters))
	for i := range candidates {
		if f := &candidates[i]; (start^f.start)&f.startMask&shown == 0 {
			return false
		}
	}
	slot, first := u.slot(message)
	*slot = first
	return true
}
