package tracker

import (
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// An instant is announced when it is open at two looks in a row, and then as a sign of life.
const (
	// lookInterval is just under a second, so that it does not slip to the timer's next tick.
	lookInterval     = 875 * time.Millisecond
	announceInterval = 30 * time.Second
)

// announcer picks the open instants to report. None of it is stored.
type announcer struct {
	nextLook time.Time
	last     map[summary.Ref]announcement
}

type announcement struct {
	state   summary.State
	waiting bool
	at      time.Time
}

// due takes a look if it is time for one. An announcement that is refused is not repeated before its time.
func (a *announcer) due(now time.Time, open func() []summary.Summary) (due []summary.Summary) {
	if now.Before(a.nextLook) {
		return nil
	}
	previous := a.last
	*a = announcer{nextLook: now.Add(lookInterval), last: map[summary.Ref]announcement{}}
	for _, s := range open() {
		last, seen := previous[s.Ref]
		current := announcement{state: s.Instant.State, waiting: s.Instant.Waiting, at: last.at}
		if isNews := current != last || now.Sub(last.at) >= announceInterval; seen && isNews {
			last, last.at = current, now
			due = append(due, s)
		}
		a.last[s.Ref] = last
	}
	return due
}
