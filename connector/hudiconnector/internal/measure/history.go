package measure

import (
	"cmp"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

const (
	// catchUp is how long after a first start old logs may still be being read. Lines are old if
	// they are from more than that before it.
	catchUp       = 15 * time.Minute
	maxOldSources = 20_000
	firstStartKey = "first_start"
)

// history tells what happened before the first start, and so pages no one. Age alone cannot, since
// a live log in another time zone looks old too.
type history struct {
	firstStart *statestore.Table[time.Time]
	// oldUntil is, by source, the time of the last old line that was read while catching up.
	oldUntil *statestore.Table[summary.Millis]
}

func newHistory(store *statestore.Store, reached limit.Reached) history {
	return history{
		firstStart: statestore.NewTable(store, "started", 1, func(string, *time.Time) {}),
		oldUntil:   statestore.NewTable(store, "old", maxOldSources, func(string, *summary.Millis) { reached(limit.OldLogs) }),
	}
}

func (h history) begin(now time.Time) { *h.firstStart.Edit(firstStartKey) = now }

// holds reports whether a summary is about the time before the first start.
func (h history) holds(s *summary.Summary, now time.Time) bool {
	at := s.Time
	if s.Instant != nil {
		// A summary's own time runs on while its log is silent.
		at = cmp.Or(s.Instant.End, s.Instant.Start)
	}
	started := h.firstStart.Get(firstStartKey)
	if at == 0 || started == nil || at.Time().After(started.Add(-catchUp)) {
		return false
	}
	until := h.oldUntil.Get(s.Source)
	if until != nil && at <= *until {
		return true
	}
	if now.Sub(*started) > catchUp {
		return false
	}
	*h.oldUntil.Edit(s.Source) = at
	return true
}
