// Package outbox makes one log's summaries, and holds them until they are taken.
package outbox

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/tables"
)

// Serials number the summaries that have no instant to tell them apart. Each kind has its own,
// because the number of statuses depends on when the log fell silent, and a span's id must not.
type Serials map[summary.Kind]int64

// Outbox needs all its fields.
type Outbox struct {
	// Source is the log's id.
	Source  string
	Serials *Serials
	Tables  *tables.List

	summaries []summary.Summary
}

// Add takes summaries in order.
func (o *Outbox) Add(made ...summary.Summary) { o.summaries = append(o.summaries, made...) }

// Drain returns what was added since the last call.
func (o *Outbox) Drain() []summary.Summary {
	made := o.summaries
	o.summaries = nil
	return made
}

// New begins a summary.
func (o *Outbox) New(kind summary.Kind, ref summary.Ref, at summary.Millis) summary.Summary {
	return summary.Summary{Kind: kind, Source: o.Source, Time: at, Ref: ref, TableName: o.Tables.Name(ref.Table)}
}

// NewInferred is New, but infers a missing table.
func (o *Outbox) NewInferred(kind summary.Kind, ref summary.Ref, at summary.Millis, hint tables.Hint) summary.Summary {
	known := ref.Table != ""
	if !known {
		ref.Table = o.Tables.Infer(hint)
	}
	made := o.New(kind, ref, at)
	made.TableInferred = !known && ref.Table != ""
	return made
}

// AddNumbered is Add for a summary that needs a serial.
func (o *Outbox) AddNumbered(made summary.Summary) {
	made.Serial = o.nextSerial(made.Kind)
	o.Add(made)
}

func (o *Outbox) nextSerial(kind summary.Kind) int64 {
	if *o.Serials == nil {
		*o.Serials = Serials{}
	}
	(*o.Serials)[kind]++
	return (*o.Serials)[kind]
}

// AddStatus adds news about a table. If the table is not known, the instant's time stands for it.
func (o *Outbox) AddStatus(ref summary.Ref, at summary.Millis, hint tables.Hint, status summary.Status) {
	made := o.NewInferred(summary.KindStatus, ref, at, hint)
	made.Serial = o.nextSerial(made.Kind)
	if made.Ref.Table != "" {
		made.Ref.Time = ""
	} else if made.Ref.Time == "" && !status.Idle {
		return
	}
	made.Status = &status
	o.Add(made)
}

// AddNamed adds an instant that the log refers to but does not follow.
func (o *Outbox) AddNamed(ref summary.Ref, at summary.Millis, hint tables.Hint, named summary.Named) {
	made := o.NewInferred(summary.KindNamed, ref, at, hint)
	made.Named = &named
	o.AddNumbered(made)
}
