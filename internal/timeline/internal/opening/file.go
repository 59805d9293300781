package opening

import (
	"cmp"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
)

// NoteTable takes a table that a thread has named, and returns its path.
func (o *Opener) NoteTable(e *event.Event) string {
	tablePath := o.Tables.Note(e.Table, e.Thread, o.Limits)
	for _, a := range o.Attempts.Open {
		if a.Ref.Table == "" && a.Thread == e.Thread && !a.Failure.Is(attempt.Likely) {
			a.Hint.Add(tablePath)
		}
	}
	return tablePath
}

// OfFile finds or opens the attempt of a timeline file. It returns nil for a line that repeats an end.
func (o *Opener) OfFile(e *event.Event) *attempt.Attempt {
	set, ref := o.Attempts, e.Ref()
	if e.Table != "" {
		ref.Table = o.NoteTable(e)
	}
	// Another instant's file between the two lines around a completion shows that they were its.
	for _, a := range set.Open {
		if a.Ref.Time == ref.Time && e.Kind != event.FileSeen {
			a.Marking = false
		}
	}
	a := set.Latest(func(a *attempt.Attempt) bool { return a.FileNamed && a.MayBe(ref) })
	if a == nil {
		a = o.requestOf(ref, e.Thread)
	}
	if a == nil {
		if a = o.resume(ref, e); a == nil {
			return nil
		}
	}
	if ref.Metadata && !a.FileNamed && a.Ref.Attempt == 0 {
		// A metadata commit is requested again under its time when its service is run again, or its table overwritten.
		if earlier := set.Remembered(ref); earlier != nil && earlier.Outcome != summary.Unknown {
			a.Ref.Attempt = a.First
		}
		if same := set.Redelivered(ref, o.Clock); same != nil {
			a.Ref.Attempt = same.Ref.Attempt
		}
	}
	a.Ref.Table, a.Ref.Metadata, a.FileNamed = cmp.Or(ref.Table, a.Ref.Table), ref.Metadata, true
	a.Ref.Action = instant.RequestedAction(a.Ref.Action, ref.Action)
	if !ref.Metadata {
		o.Tables.MarkWritten(ref.Table)
		return a
	}
	o.implyParent(a)
	if parent := set.ParentOf(ref); parent != nil {
		parent.Ref.Table, parent.MetadataBegun = ref.Table, true
		parent.Moved(o.Clock.Now)
	}
	return a
}

// requestOf returns the request that a timeline file answers, by what was guessed of it if possible.
func (o *Opener) requestOf(ref summary.Ref, thread string) *attempt.Attempt {
	fits := func(a *attempt.Attempt) bool {
		return !a.FileNamed && a.Ref.Time == ref.Time && attempt.SameAction(a.Ref.Action, ref.Action)
	}
	asGuessed := func(a *attempt.Attempt) bool { return fits(a) && a.MayBe(ref) }
	return cmp.Or(o.Attempts.OnThread(thread, asGuessed), o.Attempts.Latest(asGuessed), o.Attempts.Latest(fits))
}

// resume opens an instant whose request is not in sight: a service, another attempt, or one that
// had been closed as unknown.
func (o *Opener) resume(ref summary.Ref, e *event.Event) *attempt.Attempt {
	earlier := o.Attempts.Remembered(ref)
	if earlier == nil {
		if o.Clock.Of(ref.Time) > o.Clock.Now {
			o.Clock.LearnFromRequest(ref.Time)
		}
		a := o.Open(ref, e.Thread)
		if e.Kind == event.FileSeen && e.Instant.State != summary.StateCompleted {
			a.State = e.Instant.State
		}
		return a
	}
	before := *earlier
	starts := e.Kind == event.Transitioned && e.Instant.State == summary.StateInflight
	if noNews := before.Outcome == summary.Completed || e.Kind == event.FileSeen; noNews && !starts {
		return nil
	}
	ref.Action = instant.RequestedAction(ref.Action, before.Ref.Action)
	a := o.Open(ref, e.Thread)
	if same := o.Attempts.Redelivered(ref, o.Clock); same != nil {
		a.Ref.Attempt, a.Facts.AttemptNumber = same.Ref.Attempt, same.Attempts
		return a
	}
	hadStarted := before.State != summary.StateRequested
	if startsAgain := starts && hadStarted; startsAgain || before.Outcome != summary.Unknown {
		a.Ref.Attempt, a.Facts.AttemptNumber = o.Clock.Now, before.Attempts+1
		a.Link(summary.Retries, before.Ref)
		return a
	}
	a.Facts.AttemptNumber = before.Attempts
	if hadStarted {
		a.Ref.Attempt = before.Ref.Attempt
	}
	return a
}

// implyParent opens the data instant of a metadata commit, where the log begins between the two.
func (o *Opener) implyParent(child *attempt.Attempt) {
	showsDataInstant := o.Attempts.Any((*attempt.Attempt).IsData) ||
		slices.ContainsFunc(o.Attempts.Recent, func(r attempt.Ended) bool { return !r.Ref.Metadata })
	if child.Ref.Action == summary.DeltaCommit && attempt.IsDataTime(child.Ref.Time) && !showsDataInstant {
		o.openInflight(summary.Ref{Table: child.Ref.Table, Time: child.Ref.Time}, child.Thread)
	}
}
