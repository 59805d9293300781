// Package wording counts the lines of Hudi's timeline that match no known form.
package wording

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/outbox"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/tables"
)

// Unknown is stored between runs.
type Unknown struct {
	Blind summary.Blind `json:"blind,omitzero"`
	// Sent is the count that was last reported, and Since the time of the first line that was not.
	Sent  int            `json:"sent,omitempty"`
	Since summary.Millis `json:"since,omitempty"`
}

// Add counts a line.
func (u *Unknown) Add(line string, now summary.Millis) {
	if u.Blind.Count == 0 {
		u.Blind = summary.Blind{Reason: summary.UnknownWording, Example: line}
	}
	if !u.Pending() {
		u.Since = now
	}
	u.Blind.Count++
}

// Pending reports whether Flush has work.
func (u *Unknown) Pending() bool { return u.Sent < u.Blind.Count }

// Flush reports the first line at once, and later ones at a slower pace.
func (u *Unknown) Flush(now summary.Millis, out *outbox.Outbox) {
	due := u.Sent == 0 || now-u.Since >= logtime.QuietWait
	if !u.Pending() || !due {
		return
	}
	u.Sent = u.Blind.Count
	made := out.NewInferred(summary.KindBlind, summary.Ref{}, u.Since, tables.Hint{})
	made.Blind = new(u.Blind)
	out.AddNumbered(made)
}
