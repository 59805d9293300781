// Package statestore keeps a component's state in a storage extension.
//
// State is made of named maps. Each entry has a numbered slot in the storage, so a save writes only
// the entries that changed, and a load needs no index: it reads slots until one is missing.
package statestore

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/component/componentstatus"
	"go.opentelemetry.io/collector/extension/xextension/storage"
	"go.uber.org/zap"
)

// Settings say whose state it is and where it is kept.
type Settings struct {
	// Storage is the component's `storage` setting. If it is nil, nothing is loaded or saved.
	Storage *component.ID
	// Kind, ID and Name select the extension's client. Name is empty if the component has one store.
	Kind component.Kind
	ID   component.ID
	Name string

	Logger *zap.Logger
	// Damaged is called for each entry that is set aside, so that the component can count it.
	Damaged func(err error)
}

// Store saves all its maps and tables in one transaction. The zero value keeps nothing until it is
// opened. Save is safe for concurrent use if the store has no Table.
type Store struct {
	settings Settings
	host     component.Host
	client   storage.Client
	// loaders run at Open, and encoders at each Save.
	loaders  []func(context.Context) error
	encoders []func() error

	mu sync.Mutex
	// unsaved holds values by storage key. A nil value deletes the key.
	unsaved map[string][]byte

	// saving keeps an older value from overtaking a newer one.
	saving  sync.Mutex
	failing bool
}

// Open loads every map and table. An entry that is damaged is set aside and left out. An error of
// the storage itself fails Open, so that what could not be read is not overwritten.
func (s *Store) Open(ctx context.Context, host component.Host, settings Settings) (err error) {
	if settings.Storage == nil {
		return nil
	}
	extension, found := host.GetExtensions()[*settings.Storage].(storage.Extension)
	if !found {
		return fmt.Errorf("storage: %q is not a storage extension listed under service::extensions", settings.Storage)
	}
	client, err := extension.GetClient(ctx, settings.Kind, settings.ID, settings.Name)
	if err != nil {
		return fmt.Errorf("storage %q: %w", settings.Storage, err)
	}
	s.settings, s.host, s.client, s.unsaved = settings, host, client, map[string][]byte{}
	for _, load := range s.loaders {
		if err := load(ctx); err != nil {
			s.client = nil
			return errors.Join(fmt.Errorf("storage %q: %w", settings.Storage, err), client.Close(ctx))
		}
	}
	return nil
}

// Persistent reports whether the state outlives the process.
func (s *Store) Persistent() bool { return s.client != nil }

// Import reads an older format. At Open, convert gets the value under each key from key(0) on, and
// puts its content in a map. The next Save deletes these keys. If count is 0, the keys end at the
// first that is missing.
func (s *Store) Import(count int, key func(int) string, convert func(value []byte) error) {
	s.loaders = append(s.loaders, func(ctx context.Context) error {
		for i := 0; count == 0 || i < count; i++ {
			found, err := s.read(ctx, key(i), convert)
			if found {
				s.write(key(i), nil)
			} else if err != nil || count == 0 {
				return err
			}
		}
		return nil
	})
}

// read gives a key's value to decode. A value that decode refuses is copied to "<key>.damaged" by
// the transaction that reuses the key.
func (s *Store) read(ctx context.Context, key string, decode func([]byte) error) (found bool, err error) {
	value, err := s.client.Get(ctx, key)
	if err != nil {
		return false, fmt.Errorf("read %q: %w", key, err)
	}
	if value == nil {
		return false, nil
	}
	if damage := decode(value); damage != nil {
		err = s.setAside(ctx, key, value, damage)
	}
	return err == nil, err
}

func (s *Store) setAside(ctx context.Context, key string, value []byte, damage error) (err error) {
	var aside string
	for copies, earlier := 1, value; earlier != nil; copies++ {
		aside = key + strings.Repeat(".damaged", copies)
		if earlier, err = s.client.Get(ctx, aside); err != nil {
			return fmt.Errorf("read %q: %w", aside, err)
		}
	}
	s.write(aside, value)
	s.settings.Logger.Error("An entry of stored state cannot be read, and is set aside. What it held is forgotten.",
		zap.Stringer("storage", s.settings.Storage), zap.String("key", aside), zap.Error(damage))
	s.settings.Damaged(fmt.Errorf("state %q is set aside as %q: %w", key, aside, damage))
	return nil
}

func (s *Store) write(key string, value []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unsaved[key] = value
}

// Save writes what has changed since the last save that succeeded, even if ctx is cancelled. From a
// failure until the next success, the component's status is a recoverable error.
func (s *Store) Save(ctx context.Context) error {
	if !s.Persistent() {
		return nil
	}
	s.saving.Lock()
	defer s.saving.Unlock()
	err := s.commit(context.WithoutCancel(ctx))
	if err != nil {
		err = fmt.Errorf("save state in %q: %w", s.settings.Storage, err)
	}
	s.reportStatus(err)
	return err
}

func (s *Store) commit(ctx context.Context) error {
	for _, encode := range s.encoders {
		if err := encode(); err != nil {
			return err
		}
	}
	s.mu.Lock()
	taken := s.unsaved
	s.unsaved = map[string][]byte{}
	s.mu.Unlock()
	if len(taken) == 0 {
		return nil
	}
	operations := make([]*storage.Operation, 0, len(taken))
	for _, key := range slices.Sorted(maps.Keys(taken)) {
		if value := taken[key]; value != nil {
			operations = append(operations, storage.SetOperation(key, value))
		} else {
			operations = append(operations, storage.DeleteOperation(key))
		}
	}
	err := s.client.Batch(ctx, operations...)
	if err != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		maps.Copy(taken, s.unsaved)
		s.unsaved = taken
	}
	return err
}

func (s *Store) reportStatus(err error) {
	switch {
	case err != nil && !s.failing:
		s.settings.Logger.Error("State cannot be saved. Saving is tried again until it works.", zap.Error(err))
		componentstatus.ReportStatus(s.host, componentstatus.NewRecoverableErrorEvent(err))
	case err == nil && s.failing:
		s.settings.Logger.Info("State is saved again.")
		componentstatus.ReportStatus(s.host, componentstatus.NewEvent(componentstatus.StatusOK))
	}
	s.failing = err != nil
}

// Close releases the storage without saving.
func (s *Store) Close(ctx context.Context) error {
	if !s.Persistent() {
		return nil
	}
	return s.client.Close(ctx)
}

// lastSend is how long a component that stops waits for a blocked pipeline.
const lastSend = time.Second

// WhileStopping gives the context for a component's last send. It ends soon if the store will keep
// what was not sent, so that a backend that is down holds up neither a stop nor a reload.
func (s *Store) WhileStopping(ctx context.Context) (context.Context, context.CancelFunc) {
	if s.Persistent() {
		return context.WithTimeout(ctx, lastSend)
	}
	return context.WithCancel(ctx)
}
