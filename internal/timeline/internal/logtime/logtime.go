// Package logtime keeps a log's own time, and converts instant times to it.
package logtime

import (
	"math"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Units, and the time at which everything is due.
const (
	Second summary.Millis = 1000
	Hour                  = 3600 * Second
	Never  summary.Millis = math.MaxInt64
)

// How long something waits for a line that may follow. Each runs on log time plus silence, so that
// old files and live ones give the same result.
const (
	NextLineWait = Second + Second/2
	GraceWait    = 3 * Second
	IncidentWait = 5 * Second
	QueryWait    = 20 * Second
	QuietWait    = 60 * Second
)

// zoneStep divides every time zone's offset.
const zoneStep = 15 * 60 * Second

// Clock is the time of the latest line.
type Clock struct {
	Now summary.Millis `json:"now,omitempty"`
	// Skew is what to add to an instant time, read as UTC, to get the log's time.
	Skew summary.Millis `json:"skew,omitempty"`
	// Rewinds counts the times that the log went back by a second or more, as it does when lines come twice.
	Rewinds int `json:"rewinds,omitempty"`
	// wholeSeconds is set when the latest line's time has no milliseconds.
	wholeSeconds bool
}

func dateOf(instantTime string) summary.Millis { return instant.Date(instantTime, time.UTC) }

// Set takes the event's time. A time in whole seconds does not undo what is known of that second.
func (c *Clock) Set(e *event.Event) {
	c.wholeSeconds = e.Time%Second == 0
	switch {
	case e.Time == 0:
		c.Now = max(c.Now, dateOf(e.Instant.Time), dateOf(e.Instant.Completion))
	case !c.wholeSeconds || c.Now/Second != e.Time/Second:
		if c.Now-e.Time >= Second {
			c.Rewinds++
		}
		c.Now = e.Time
	}
}

// RewindsAt is what Rewinds was at a recent line's time.
func (c *Clock) RewindsAt(at summary.Millis) int {
	if at-c.Now >= Second {
		return c.Rewinds - 1
	}
	return c.Rewinds
}

// NotBefore sharpens a time in whole seconds with a moment that the line is known to follow: an
// instant time, or the end of a step whose length is logged.
func (c *Clock) NotBefore(moment summary.Millis) {
	if c.wholeSeconds && moment/Second == c.Now/Second {
		c.Now = max(c.Now, moment)
	}
}

// LearnFromRequest learns the timeline's zone from a request, which follows its instant time
// by an unknown lag. Less than an hour is taken as lag, since both mostly use one zone.
func (c *Clock) LearnFromRequest(instantTime string) {
	date := dateOf(instantTime)
	// A line in whole seconds can seem to precede its instant.
	lag := c.Now - date + 2*Second
	fitsSkew := c.Skew <= lag && lag < c.Skew+Hour
	if date != 0 && !fitsSkew {
		c.Skew = floorToZone(lag)
	}
}

// Completion returns a completion time on the log's clock, or the line's time if there is none. It
// learns the timeline's zone from it, since the line follows at once.
func (c *Clock) Completion(completionTime string) summary.Millis {
	date := dateOf(completionTime)
	if date == 0 {
		return c.Now
	}
	c.Skew = floorToZone(c.Now - date + zoneStep/2)
	c.NotBefore(date + c.Skew)
	return date + c.Skew
}

func floorToZone(offset summary.Millis) summary.Millis {
	return offset - (offset%zoneStep+zoneStep)%zoneStep
}

// Of is an instant time on the log's clock, or zero if it is no date.
func (c *Clock) Of(instantTime string) summary.Millis {
	if date := dateOf(instantTime); date != 0 {
		return date + c.Skew
	}
	return 0
}

// Cause is the event's error at the log's time.
func (c *Clock) Cause(e *event.Event) summary.Cause {
	cause := e.Error.Cause
	cause.Time = c.Now
	return cause
}
