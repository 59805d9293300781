// Package files follows the data files that a process writes.
package files

import (
	"cmp"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/outbox"
)

// State is stored between runs.
type State struct {
	Open []*handle `json:"open,omitempty"`
	// Unowned holds the files of instants that this log does not follow, as in an executor.
	Unowned []*unowned `json:"unowned,omitempty"`
}

// handle is a file that is being written.
type handle struct {
	File summary.File `json:"file"`
	Ref  summary.Ref  `json:"ref"`
	// Counted is set once its marker has been seen. A retried task makes another for the same file.
	Counted bool `json:"counted,omitempty"`
	Records *int `json:"records,omitempty"`
}

type unowned struct {
	Ref  summary.Ref    `json:"ref"`
	Set  attempt.Files  `json:"set"`
	Last summary.Millis `json:"last"`
}

// Tracker adds each file to its open attempt, or else reports it.
type Tracker struct {
	*State
	Clock    *logtime.Clock
	Attempts *attempt.Set
	Out      *outbox.Outbox
	Limits   *limit.Settings
}

// Begin applies a line that assigns or opens a file.
func (t *Tracker) Begin(e *event.Event) *attempt.Attempt {
	h := t.handleOf(e)
	if h == nil || h.Counted || e.Kind == event.FileAssigned {
		return nil
	}
	h.File, h.Ref.Table, h.Counted = e.File, e.Table, true
	h.File.Start = t.Clock.Now
	a, set := t.filesOf(h.Ref)
	set.Begin(h.File.Partition, t.Limits)
	return a
}

func (t *Tracker) handleOf(e *event.Event) *handle {
	for _, h := range t.Open {
		if h.File.ID == e.File.ID && cmp.Or(e.Instant.Time, h.Ref.Time) == h.Ref.Time {
			return h
		}
	}
	if e.Instant.Time == "" {
		return nil
	}
	// A handle that an earlier instant has long left open has failed. A fresh one is another writer's.
	t.Open = slices.DeleteFunc(t.Open, func(h *handle) bool {
		return h.File.ID == e.File.ID && t.Clock.Now-h.File.Start > logtime.QuietWait
	})
	h := &handle{File: summary.File{ID: e.File.ID, Start: t.Clock.Now}, Ref: summary.Ref{Time: e.Instant.Time}}
	t.Open = limit.Append(t.Limits, t.Open, h, limit.OpenFiles)
	return h
}

// Finish applies a line that counts a file's records or closes it.
func (t *Tracker) Finish(e *event.Event) *attempt.Attempt {
	i := slices.IndexFunc(t.Open, func(h *handle) bool { return h.File.ID == e.File.ID && h.Counted })
	if i < 0 {
		return nil
	}
	h := t.Open[i]
	if e.Kind == event.FileRecords {
		h.Records = new(e.Count)
		return nil
	}
	t.Open = slices.Delete(t.Open, i, i+1)
	t.Clock.NotBefore(h.File.Start + summary.Millis(e.Took))
	h.File.End = t.Clock.Now
	if e.Took != 0 {
		h.File.Start = h.File.End - summary.Millis(e.Took)
	}
	a, set := t.filesOf(h.Ref)
	set.Finish(h.File, h.Records)
	return a
}

// filesOf returns where an instant's files are counted, and the attempt if this log follows it.
func (t *Tracker) filesOf(ref summary.Ref) (*attempt.Attempt, *attempt.Files) {
	if a := t.Attempts.FindSole(ref); a != nil {
		a.Touch(t.Clock.Now)
		return a, &a.Files
	}
	i := slices.IndexFunc(t.Unowned, func(u *unowned) bool { return u.Ref == ref })
	if i < 0 {
		if !t.Limits.HasRoom(len(t.Unowned), limit.FileSets) {
			t.Flush(logtime.Never)
		}
		i = len(t.Unowned)
		t.Unowned = append(t.Unowned, &unowned{Ref: ref})
	}
	t.Unowned[i].Last = t.Clock.Now
	return nil, &t.Unowned[i].Set
}

// Pending reports whether Flush has work.
func (t *Tracker) Pending() bool { return len(t.Unowned) > 0 }

// Flush sends an executor's files once it has gone quiet, or a slow file's once it is closed.
func (t *Tracker) Flush(now summary.Millis) {
	t.Unowned = slices.DeleteFunc(t.Unowned, func(u *unowned) bool {
		wait := logtime.IncidentWait
		if slices.ContainsFunc(t.Open, func(h *handle) bool { return h.Counted && h.Ref == u.Ref }) {
			wait = logtime.QuietWait
		}
		if now-u.Last < wait {
			return false
		}
		made := t.Out.New(summary.KindFiles, u.Ref, u.Last)
		made.Files = u.Set.Total()
		t.Out.AddNumbered(made)
		return true
	})
}
