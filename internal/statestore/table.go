package statestore

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	jsoniter "github.com/json-iterator/go"
)

// encoder can reuse its buffer, which encoding/json cannot. Saves come after every batch.
var encoder = jsoniter.Config{}.Froze()

type entry[V any] struct {
	key   string
	order uint64
	value V
}

// Table is a map in memory that the store saves as JSON. Past its limit, it forgets the entry that
// was changed longest ago. Its owner must not use it concurrently, or during a Save.
type Table[V any] struct {
	stored  *Map
	limit   int
	evicted func(key string, value *V)

	entries *simplelru.LRU[string, *entry[V]]
	edited  map[string]*entry[V]
	edits   uint64
}

// NewTable adds a table to a store that is not yet open. evicted is told of each entry that the
// limit pushes out, and must not use the table.
func NewTable[V any](store *Store, name string, limit int, evicted func(key string, value *V)) *Table[V] {
	// The only error is for a size that is not positive. The table evicts by itself.
	entries, _ := simplelru.NewLRU[string, *entry[V]](math.MaxInt, nil)
	t := &Table[V]{
		stored: &Map{store: store, name: name, slotOf: map[string]int{}},
		limit:  limit, evicted: evicted, entries: entries, edited: map[string]*entry[V]{},
	}
	store.loaders, store.encoders = append(store.loaders, t.load), append(store.encoders, t.encode)
	return t
}

// Len is the number of entries.
func (t *Table[V]) Len() int { return t.entries.Len() }

// Get returns an entry to read, or nil.
func (t *Table[V]) Get(key string) *V {
	if e, found := t.entries.Peek(key); found {
		return &e.value
	}
	return nil
}

// Edit returns an entry to change before the next save, and creates it if need be.
func (t *Table[V]) Edit(key string) *V {
	e, found := t.entries.Get(key)
	if !found {
		t.shrinkTo(t.limit - 1)
		e = &entry[V]{key: key}
		t.entries.Add(key, e)
	}
	if t.stored.store.Persistent() {
		t.edits++
		e.order, t.edited[key] = t.edits, e
	}
	return &e.value
}

// Delete forgets an entry.
func (t *Table[V]) Delete(key string) {
	t.entries.Remove(key)
	delete(t.edited, key)
	t.stored.Delete(key)
}

// All yields the entries, from the one changed longest ago. The loop may edit and delete.
func (t *Table[V]) All() iter.Seq2[string, *V] {
	return func(yield func(string, *V) bool) {
		for _, e := range t.entries.Values() {
			if !yield(e.key, &e.value) {
				return
			}
		}
	}
}

func (t *Table[V]) shrinkTo(size int) {
	for t.entries.Len() > size {
		key, e, _ := t.entries.GetOldest()
		t.Delete(key)
		t.evicted(key, &e.value)
	}
}

func byOrder[V any](a, b *entry[V]) int { return cmp.Compare(a.order, b.order) }

func (t *Table[V]) load(ctx context.Context) error {
	var loaded []*entry[V]
	err := t.stored.load(ctx, func(r *record) error {
		e := &entry[V]{key: r.Key, order: r.Order}
		err := json.Unmarshal(r.Value, &e.value)
		if err == nil {
			loaded = append(loaded, e)
		}
		return err
	})
	slices.SortFunc(loaded, byOrder)
	for _, e := range loaded {
		t.entries.Add(e.key, e)
	}
	t.shrinkTo(t.limit)
	return err
}

func (t *Table[V]) encode() error {
	out := encoder.BorrowStream(nil)
	defer encoder.ReturnStream(out)
	for _, e := range slices.SortedFunc(maps.Values(t.edited), byOrder) {
		out.Reset(nil)
		if out.WriteVal(&e.value); out.Error != nil {
			return fmt.Errorf("encode %s %q: %w", t.stored.name, e.key, out.Error)
		}
		t.stored.Put(e.key, out.Buffer())
		delete(t.edited, e.key)
	}
	return nil
}
