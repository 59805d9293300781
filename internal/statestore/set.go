package statestore

import (
	"encoding/binary"
	"strconv"
)

// chunkSize trades the bytes that each save rewrites against the number of slots.
const chunkSize = 128

// Set remembers the most recent ids, in some 30 bytes each.
type Set struct {
	chunks *Table[[]uint64]
	// ids is built from chunks on first use, when the store has been opened.
	ids    map[uint64]struct{}
	newest string
}

// NewSet adds a set of at least the last limit ids to a store that is not yet open.
func NewSet(store *Store, name string, limit int) *Set {
	s := new(Set)
	s.chunks = NewTable(store, name, limit/chunkSize+2, func(_ string, chunk *[]uint64) {
		for _, id := range *chunk {
			delete(s.ids, id)
		}
	})
	return s
}

// Add remembers an id, and reports whether it is new.
func (s *Set) Add(id [8]byte) bool {
	if s.ids == nil {
		s.index()
	}
	number := binary.BigEndian.Uint64(id[:])
	if _, found := s.ids[number]; found {
		return false
	}
	if chunk := s.chunks.Get(s.newest); chunk == nil || len(*chunk) >= chunkSize {
		s.newest = strconv.FormatUint(number, 16)
	}
	chunk := s.chunks.Edit(s.newest)
	*chunk = append(*chunk, number)
	s.ids[number] = struct{}{}
	return true
}

func (s *Set) index() {
	s.ids = map[uint64]struct{}{}
	for key, chunk := range s.chunks.All() {
		s.newest = key
		for _, id := range *chunk {
			s.ids[id] = struct{}{}
		}
	}
}
