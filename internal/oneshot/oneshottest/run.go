// Package oneshottest has a oneshot.Run for tests.
package oneshottest

import (
	"io"
	"iter"
	"maps"
	"sync"

	"go.opentelemetry.io/collector/component"
)

// Run records what it is told. It is also a host without extensions.
type Run struct {
	Inputs map[string]io.Reader
	// Records gets the number of records when the input has been read.
	Records chan int64

	mu       sync.Mutex
	problems []error
}

// New returns a run without streams.
func New() *Run { return &Run{Records: make(chan int64, 1)} }

// Problems are those reported so far.
func (r *Run) Problems() []error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.problems
}

// Problem implements oneshot.Run.
func (r *Run) Problem(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.problems = append(r.problems, err)
}

// Streams implements oneshot.Run.
func (r *Run) Streams() iter.Seq2[string, io.Reader] { return maps.All(r.Inputs) }

// Done implements oneshot.Run.
func (r *Run) Done(records int64) { r.Records <- records }

// Progress implements oneshot.Run.
func (*Run) Progress(int64, int64) {}

// LimitReached implements oneshot.Run.
func (*Run) LimitReached(string, int64) {}

// GetExtensions implements component.Host.
func (*Run) GetExtensions() map[component.ID]component.Component { return nil }
