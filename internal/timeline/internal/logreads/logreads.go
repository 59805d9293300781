// Package logreads follows merges of Hudi's log files. Most are the metadata table's, and only a file's name tells.
package logreads

import (
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/outbox"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/query"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/tables"
)

// State is stored between runs.
type State struct {
	Open []read `json:"open,omitempty"`
	// Merges holds the counts that have not been sent.
	Merges []*merges `json:"merges,omitempty"`
}

type read struct {
	Thread   string         `json:"thread,omitempty"`
	Start    summary.Millis `json:"start"`
	Metadata bool           `json:"metadata,omitempty"`
	// Counted is set on Hudi 1.2, which logs how many instants it merges and which is the newest.
	Counted bool   `json:"counted,omitempty"`
	Merged  int    `json:"merged,omitempty"`
	Newest  string `json:"newest,omitempty"`
}

type merges struct {
	Ref    summary.Ref    `json:"ref"`
	Counts []int          `json:"counts"`
	Last   summary.Millis `json:"last"`
}

// Tracker makes each read a step of the running attempt, and reports how many instants it merged.
type Tracker struct {
	*State
	Clock    *logtime.Clock
	Attempts *attempt.Set
	Query    *query.State
	Out      *outbox.Outbox
	Limits   *limit.Settings
}

// Apply takes a line about a read.
func (t *Tracker) Apply(e *event.Event) {
	now := t.Clock.Now
	// A read that failed never ends.
	t.Open = slices.DeleteFunc(t.Open, func(r read) bool { return now-r.Start > logtime.Hour })
	scanning := func(r read) bool { return !r.Counted && r.Thread == e.Thread }
	switch e.Kind {
	case event.LogScanning:
		if !slices.ContainsFunc(t.Open, scanning) {
			t.Open = limit.Append(t.Limits, t.Open, read{Thread: e.Thread, Start: now, Metadata: e.Metadata}, limit.LogReads)
		}
	case event.LogScanned:
		if i := slices.IndexFunc(t.Open, scanning); i >= 0 {
			t.end(i)
		}
	case event.LogMerging:
		begun := read{Thread: e.Thread, Start: now, Counted: true, Merged: e.Count, Newest: e.Instant.Time}
		t.Open = limit.Append(t.Limits, t.Open, begun, limit.LogReads)
	case event.LogFileClosed:
		if i := slices.IndexFunc(t.Open, func(r read) bool { return r.endsAt(e) }); i >= 0 {
			t.Open[i].Metadata = e.Metadata
			t.end(i)
		}
	}
}

// endsAt goes by the file, if not by the thread: a reader closes the newest instant's last.
func (r *read) endsAt(closed *event.Event) bool {
	if !r.Counted || r.Thread != closed.Thread {
		return false
	}
	return closed.Thread != "" || r.Newest <= closed.Instant.Time
}

func (t *Tracker) end(i int) {
	r := t.Open[i]
	t.Open = slices.Delete(t.Open, i, i+1)
	ref := summary.Ref{Metadata: r.Metadata, Table: t.Attempts.TableOf(r.Newest)}
	a := t.Attempts.Owner(r.Thread, (*attempt.Attempt).IsWorking)
	if a != nil && instant.MayBeSameTable(a.Ref.Table, ref.Table) {
		step := summary.Step{Name: summary.StepLogRead, Start: r.Start, End: t.Clock.Now, Merged: r.Merged}
		if r.Metadata {
			step.Detail = "metadata table"
		}
		t.Attempts.Innermost(a).AddStep(step, t.Limits)
	}
	if !r.Counted {
		return
	}
	if ref.Table == "" && a == nil {
		ref.Table = t.Query.RunningOn()
	}
	if ref.Table == "" {
		ref.Time = r.Newest
	}
	t.count(ref, r.Merged)
}

func (t *Tracker) count(ref summary.Ref, merged int) {
	i := slices.IndexFunc(t.Merges, func(m *merges) bool { return m.Ref == ref })
	if i < 0 {
		i = len(t.Merges)
		t.Merges = append(t.Merges, &merges{Ref: ref})
	}
	m := t.Merges[i]
	m.Counts, m.Last = append(m.Counts, merged), t.Clock.Now
	if len(m.Counts) >= limit.MergesPerSummary || len(t.Merges) >= limit.LogReads.Size {
		t.Flush(logtime.Never)
	}
}

// Pending reports whether Flush has work.
func (t *Tracker) Pending() bool { return len(t.Merges) > 0 }

// Flush sends the counts once the reads have paused.
func (t *Tracker) Flush(now summary.Millis) {
	t.Merges = slices.DeleteFunc(t.Merges, func(m *merges) bool {
		due := now-m.Last >= logtime.NextLineWait
		if due {
			t.Out.AddStatus(m.Ref, m.Last, tables.Hint{}, summary.Status{Merged: m.Counts})
		}
		return due
	})
}
