package statestore

import (
	"context"
	"fmt"
	"strconv"
	"sync"
)

// Map stores JSON values by key, for an owner that has them in memory in a form of its own. It holds
// a value only until it is saved. It is safe for concurrent use.
type Map struct {
	store *Store
	name  string

	mu     sync.Mutex
	slotOf map[string]int
	slots  int
	free   []int
	order  uint64
}

// NewMap adds a map to a store that is not yet open. Open gives restore each entry, and sets aside
// those for which it returns an error. restore must not use the map.
func NewMap(store *Store, name string, restore func(key string, value []byte) error) *Map {
	m := &Map{store: store, name: name, slotOf: map[string]int{}}
	store.loaders = append(store.loaders, func(ctx context.Context) error {
		return m.load(ctx, func(r *record) error { return restore(r.Key, r.Value) })
	})
	return m
}

// Put sets an entry at the next Save. The value is JSON with no space around it, and is not retained.
func (m *Map) Put(key string, value []byte) {
	if !m.store.Persistent() {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	slot, found := m.slotOf[key]
	if !found {
		slot = m.takeSlot()
		m.slotOf[key] = slot
	}
	m.order++
	m.store.write(m.slotKey(slot), encodeRecord(key, m.order, value))
}

// Delete removes an entry at the next Save.
func (m *Map) Delete(key string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if slot, found := m.slotOf[key]; found {
		delete(m.slotOf, key)
		m.free = append(m.free, slot)
		m.store.write(m.slotKey(slot), freeRecord)
	}
}

func (m *Map) slotKey(slot int) string { return m.name + "/" + strconv.Itoa(slot) }

func (m *Map) takeSlot() int {
	if last := len(m.free) - 1; last >= 0 {
		slot := m.free[last]
		m.free = m.free[:last]
		return slot
	}
	m.slots++
	return m.slots - 1
}

func (m *Map) load(ctx context.Context, restore func(*record) error) error {
	for ; ; m.slots++ {
		var r record
		restored := false
		found, err := m.store.read(ctx, m.slotKey(m.slots), func(data []byte) error {
			if err := r.decode(data); err != nil || r.Value == nil {
				return err
			}
			if _, taken := m.slotOf[r.Key]; taken {
				return fmt.Errorf("another entry holds %q", r.Key)
			}
			err := restore(&r)
			restored = err == nil
			return err
		})
		if !found {
			return err
		}
		if restored {
			m.slotOf[r.Key], m.order = m.slots, max(m.order, r.Order)
		} else {
			m.free = append(m.free, m.slots)
			m.store.write(m.slotKey(m.slots), freeRecord)
		}
	}
}
