// Package statestoretest has a storage extension in memory, for tests.
package statestoretest

import (
	"context"
	"maps"
	"sync"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/component/componentstatus"
	"go.opentelemetry.io/collector/extension/xextension/storage"
)

// ID is the name under which the host lists the storage.
var ID = component.MustNewID("memory_storage")

// Storage is a host, its one storage extension, and that extension's one client.
type Storage struct {
	component.StartFunc
	component.ShutdownFunc

	mu                   sync.Mutex
	values               map[string][]byte
	readErr, writeErr    error
	status               componentstatus.Status
	writes, bytesWritten int
}

// New returns a storage that holds a copy of values.
func New(values map[string][]byte) *Storage {
	s := &Storage{values: map[string][]byte{}}
	maps.Copy(s.values, values)
	return s
}

// Values returns a copy of what is stored.
func (s *Storage) Values() map[string][]byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.values)
}

// Fail sets the errors of later reads and writes. Nil makes them work again.
func (s *Storage) Fail(read, write error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.readErr, s.writeErr = read, write
}

// Written counts the values that have been set, and their bytes.
func (s *Storage) Written() (values, bytes int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.writes, s.bytesWritten
}

// Status is the last that a component reported.
func (s *Storage) Status() componentstatus.Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.status
}

// Report implements componentstatus.Reporter.
func (s *Storage) Report(event *componentstatus.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.status = event.Status()
}

// GetExtensions implements component.Host.
func (s *Storage) GetExtensions() map[component.ID]component.Component {
	return map[component.ID]component.Component{ID: s}
}

// GetClient implements storage.Extension.
func (s *Storage) GetClient(context.Context, component.Kind, component.ID, string) (storage.Client, error) {
	return s, nil
}

// Get implements storage.Client.
func (s *Storage) Get(ctx context.Context, key string) ([]byte, error) {
	operation := storage.GetOperation(key)
	err := s.Batch(ctx, operation)
	return operation.Value, err
}

// Set implements storage.Client.
func (s *Storage) Set(ctx context.Context, key string, value []byte) error {
	return s.Batch(ctx, storage.SetOperation(key, value))
}

// Delete implements storage.Client.
func (s *Storage) Delete(ctx context.Context, key string) error {
	return s.Batch(ctx, storage.DeleteOperation(key))
}

// Batch implements storage.Client.
func (s *Storage) Batch(_ context.Context, operations ...*storage.Operation) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, operation := range operations {
		switch {
		case operation.Type == storage.Get && s.readErr != nil:
			return s.readErr
		case operation.Type == storage.Get:
			operation.Value = s.values[operation.Key]
		case s.writeErr != nil:
			return s.writeErr
		case operation.Type == storage.Set:
			s.values[operation.Key] = operation.Value
			s.writes++
			s.bytesWritten += len(operation.Value)
		default:
			delete(s.values, operation.Key)
		}
	}
	return nil
}

// Close implements storage.Client.
func (*Storage) Close(context.Context) error { return nil }
