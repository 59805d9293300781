package timeline

// This file sends what is about the log or its application, and not about one instant.

import (
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// wording counts the timeline's lines that match no form.
type wording struct {
	Blind summary.Blind  `json:"blind,omitzero"`
	Sent  int            `json:"sent,omitempty"`
	Since summary.Millis `json:"since,omitempty"`
}

func (w *wording) add(line string, now summary.Millis) {
	if w.Blind.Count == 0 {
		w.Blind = summary.Blind{Reason: summary.UnknownWording, Example: line}
	}
	if !w.waiting() {
		w.Since = now
	}
	w.Blind.Count++
}

func (w *wording) waiting() bool { return w.Sent < w.Blind.Count }

func (w *wording) takeDue(now summary.Millis) *summary.Blind {
	if !w.waiting() || w.Sent > 0 && now-w.Since < quietWait {
		return nil
	}
	w.Sent = w.Blind.Count
	return new(w.Blind)
}

// noteUnowned keeps an error for which no instant was found.
func (s *Source) noteUnowned(e *event.Event) {
	logged := summary.LoggedError{Cause: s.causeOf(e), Logger: strings.Clone(e.Error.Logger), Warning: e.Error.Warning}
	if !e.Error.Killed && e.Fatal == "" && !s.Failures.isRetold(logged.Cause, s.Now) && !s.Unowned.add(logged) {
		s.reached(unownedLimit.name)
	}
}

func (s *Source) flushAsides(now summary.Millis) {
	if end := s.Application.takeDue(now); end != nil {
		s.Unowned.claim(end.Cause)
		end.Tables = s.Tables.written()
		made := s.numberedSummary(summary.KindApplicationEnded, summary.Ref{}, end.Cause.Time, tableHint{})
		made.Application = end
		s.outbox = append(s.outbox, made)
	}
	for _, logged := range s.Unowned.takeDue(now) {
		made := s.newSummary(summary.KindError, summary.Ref{}, logged.Cause.Time)
		made.Serial, made.Error = s.nextSerial(made.Kind), &logged
		s.outbox = append(s.outbox, made)
	}
	if blind := s.Wording.takeDue(now); blind != nil {
		made := s.numberedSummary(summary.KindBlind, summary.Ref{}, s.Wording.Since, tableHint{})
		made.Blind = blind
		s.outbox = append(s.outbox, made)
	}
}
