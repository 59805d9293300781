// Package spool keeps in the stored state the spans that the traces pipeline does not take, so that
// reading goes on and failures are still counted.
package spool

import (
	"math"
	"sync/atomic"

	"github.com/google/uuid"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore"
)

// MaxBytes is some 100,000 spans. Once it is reached, the spool's owner takes no more input.
const MaxBytes = 32 << 20

// Spool holds batches in order. Only Bytes may be called without the lock of the store's owner.
type Spool struct {
	batches *statestore.Table[[]byte]
	bytes   atomic.Int64
}

// New adds a spool to a store that is not yet open.
func New(store *statestore.Store) *Spool {
	return &Spool{batches: statestore.NewTable(store, "unsent", math.MaxInt, func(string, *[]byte) {})}
}

// Resume counts what was stored, once the store is open.
func (s *Spool) Resume() {
	for _, batch := range s.batches.All() {
		s.bytes.Add(int64(len(*batch)))
	}
}

// Bytes is the size of all batches.
func (s *Spool) Bytes() int { return int(s.bytes.Load()) }

// Add appends a batch.
func (s *Spool) Add(traces ptrace.Traces) {
	encoded, _ := new(ptrace.ProtoMarshaler).MarshalTraces(traces) // Encoding as protobuf cannot fail.
	*s.batches.Edit(uuid.NewString()) = encoded
	s.bytes.Add(int64(len(encoded)))
}

// Oldest returns a copy of the first batch and its key, which is empty if there is none.
func (s *Spool) Oldest() (key string, traces ptrace.Traces, err error) {
	for key, batch := range s.batches.All() {
		traces, err = new(ptrace.ProtoUnmarshaler).UnmarshalTraces(*batch)
		return key, traces, err
	}
	return "", traces, nil
}

// Remove forgets a batch that has been sent.
func (s *Spool) Remove(key string) {
	s.bytes.Add(-int64(len(*s.batches.Get(key))))
	s.batches.Delete(key)
}
