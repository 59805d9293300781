package delivery

import (
	"hash/maphash"
	"slices"
	"sync"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
)

// A refused batch is recognised for this long, if fewer than maxRefused came after it.
const (
	refusedLifetime = 15 * time.Minute
	maxRefused      = 4096
)

var seed = maphash.MakeSeed()

// Retries recognises raw input that is offered again, which has no offsets to tell. Its zero value
// is ready, and safe for concurrent use.
type Retries struct {
	mu sync.Mutex
	// refused is oldest first.
	refused []refusal
}

type refusal struct {
	fingerprint uint64
	at          time.Time
}

// Expect notes input that was read, and whose sender was told to offer it again.
func (r *Retries) Expect(input plog.Logs) {
	refused := refusal{fingerprint: fingerprint(input), at: time.Now()}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.refused = append(r.refused[max(0, len(r.refused)+1-maxRefused):], refused)
}

// Take reports whether input was expected, and forgets it.
func (r *Retries) Take(input plog.Logs) bool {
	r.mu.Lock()
	for len(r.refused) > 0 && time.Since(r.refused[0].at) > refusedLifetime {
		r.refused = r.refused[1:]
	}
	none := len(r.refused) == 0
	r.mu.Unlock()
	if none {
		return false
	}
	sum := fingerprint(input)
	r.mu.Lock()
	defer r.mu.Unlock()
	at := slices.IndexFunc(r.refused, func(r refusal) bool { return r.fingerprint == sum })
	if at >= 0 {
		r.refused = slices.Delete(r.refused, at, at+1)
	}
	return at >= 0
}

// fingerprint leaves out the observed time, which a receiver may set again when it retries.
func fingerprint(input plog.Logs) uint64 {
	var hash maphash.Hash
	hash.SetSeed(seed)
	addAll := func(attrs pcommon.Map) {
		for name, value := range attrs.All() {
			maphash.WriteComparable(&hash, [2]string{name, value.AsString()})
		}
	}
	for _, resource := range input.ResourceLogs().All() {
		addAll(resource.Resource().Attributes())
		for _, scope := range resource.ScopeLogs().All() {
			for _, record := range scope.LogRecords().All() {
				addAll(record.Attributes())
				maphash.WriteComparable(&hash, record.Timestamp())
				maphash.WriteComparable(&hash, record.Body().AsString())
			}
		}
	}
	return hash.Sum64()
}
