// Package query follows the planning of a log's latest query.
package query

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/outbox"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/tables"
)

// State is stored between runs.
type State struct {
	Read  *summary.Read `json:"read,omitempty"`
	Table string        `json:"table,omitempty"`
	// Newest is the table's newest write when the query began.
	Newest string `json:"newest,omitempty"`
	// NextTable is named on the line before a query's type, except in a read through the catalog.
	NextTable string `json:"next_table,omitempty"`
}

// Tracker reports each query once its lines have ended.
type Tracker struct {
	*State
	Clock  *logtime.Clock
	Tables *tables.List
	Out    *outbox.Outbox
}

// Apply takes a line about a query.
func (t *Tracker) Apply(e *event.Event) {
	switch {
	case e.Kind == event.QueryTable:
		t.NextTable = e.Table
	case e.Kind == event.QueryTyped:
		t.begin(e.Text)
	case t.Read != nil:
		t.refine(e)
		t.Read.End = max(t.Read.Start, t.Clock.Now)
	}
}

func (t *Tracker) begin(queryType string) {
	t.Flush(logtime.Never)
	*t.State = State{Table: t.NextTable, Newest: t.Tables.Newest(t.NextTable)}
	switch queryType {
	case summary.Snapshot, summary.ReadOptimized, summary.Incremental:
		t.Read = &summary.Read{QueryType: queryType, Start: t.Clock.Now, End: t.Clock.Now}
	}
}

func (t *Tracker) refine(e *event.Event) {
	read := t.Read
	switch {
	case e.Kind == event.QueryAsOf && read.QueryInstant == "":
		read.QueryInstant = e.Instant.Time
		if read.QueryType == summary.Snapshot && read.QueryInstant < t.Newest {
			read.QueryType, read.Inferred = summary.TimeTravel, true
		}
	case e.Kind == event.QueryCDC && read.QueryType == summary.Incremental:
		read.QueryType = summary.CDC
	case e.Kind == event.QuerySkipping && read.Slices == nil:
		read.Slices = &summary.Slices{Total: e.Count, Candidates: e.Kept}
	}
}

// RunningOn is the table of the query that is being planned, or empty.
func (s *State) RunningOn() string {
	if s.Read == nil {
		return ""
	}
	return s.Table
}

// Pending reports whether Flush has work.
func (t *Tracker) Pending() bool { return t.Read != nil }

// Flush sends the query once no line has added to it for a while.
func (t *Tracker) Flush(now summary.Millis) {
	if t.Read == nil || now-t.Read.End < logtime.QueryWait {
		return
	}
	made := t.Out.NewInferred(summary.KindRead, summary.Ref{Table: t.Table}, t.Read.End, tables.Hint{})
	made.Read, t.Read = t.Read, nil
	t.Out.AddNumbered(made)
}
