package follow

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore"
)

// state keeps the sources' positions in a store.
type state struct {
	store   *statestore.Store
	sources *statestore.Map
	report  func(Problem, error)
	failing atomic.Bool

	// loaded and ranBefore are set when the store is opened.
	loaded    []*savedSource
	ranBefore bool
}

// ranKey marks a store that a collector has run with, even if it found no file.
const ranKey = "started"

func (s *state) addTo(store *statestore.Store) {
	s.store = store
	s.sources = statestore.NewMap(store, "sources", func(key string, value []byte) error {
		if s.ranBefore = true; key == ranKey {
			return nil
		}
		var source *savedSource
		if err := json.Unmarshal(value, &source); err != nil {
			return err
		}
		return s.restore(source)
	})
	const version1Shards = 256
	store.Import(version1Shards, func(shard int) string { return fmt.Sprintf("sources.%02x", shard) }, s.importVersion1)
}

func (s *state) importVersion1(value []byte) error {
	s.ranBefore = true
	var shard struct {
		Version int            `json:"version"`
		Sources []*savedSource `json:"sources"`
	}
	if err := json.Unmarshal(value, &shard); err != nil {
		return err
	}
	if shard.Version != 1 {
		return fmt.Errorf("its version is %d", shard.Version)
	}
	for _, source := range shard.Sources {
		if err := s.restore(source); err != nil {
			return err
		}
		s.put(source)
	}
	return nil
}

func (s *state) restore(source *savedSource) error {
	if source == nil || source.ID == "" || source.Path == "" {
		return errors.New("a source has no name")
	}
	for i := range source.Segments {
		seg := &source.Segments[i]
		seg.Path = cmp.Or(seg.Path, source.Path)
		f := seg.Fingerprint
		pastWhatWasSeen := seg.Offset > f.Length && !f.hasWholeHead()
		if seg.Offset < 0 || f.TailLength <= 0 || f.TailLength > min(f.Length, tailSize) || pastWhatWasSeen {
			return fmt.Errorf("the position in %s is impossible", seg.Path)
		}
	}
	s.loaded = append(s.loaded, source)
	return nil
}

// take returns what was stored, and whether the collector has run with this store before.
func (s *state) take() (sources []*savedSource, ranBefore bool) {
	sources, s.loaded = s.loaded, nil
	s.sources.Put(ranKey, []byte("true"))
	return sources, s.ranBefore
}

func (s *state) put(source *savedSource) {
	if !s.store.Persistent() {
		return
	}
	short := *source
	short.Segments = slices.Clone(source.Segments)
	for i := range short.Segments {
		if seg := &short.Segments[i]; seg.Path == source.Path {
			seg.Path = ""
		}
	}
	value, _ := json.Marshal(short) // It holds plain data, and its sink's JSON.
	s.sources.Put(source.ID, value)
}

func (s *state) remove(id string) { s.sources.Delete(id) }

// save writes what has changed. Reading goes on if it cannot: the cost is repeats, not loss.
func (s *state) save(ctx context.Context) {
	err := s.store.Save(ctx)
	if wasFailing := s.failing.Swap(err != nil); err != nil && !wasFailing {
		s.report(UnsavedState, err)
	}
}
