package verdict

import (
	"cmp"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
)

// Send reports an attempt that has ended, with what it has undone. A metadata table's waits for its parent.
func (v *Ender) Send(a *attempt.Attempt) {
	set := v.Attempts
	set.Unsent = slices.DeleteFunc(set.Unsent, func(other *attempt.Attempt) bool { return other == a })
	if a.IsDataWrite() {
		v.Stream.EndWrite(a)
	}
	notices := v.Rollbacks.Notices(a)
	for i := range notices {
		v.undo(notices[i].Ref, notices[i].Outcome())
	}
	ended := v.endedSummary(a)
	if a.Ref.Metadata {
		if parent := set.ParentOf(ended.Ref); parent != nil {
			parent.Children = append(parent.Children, ended)
			v.Out.Add(notices...)
			return
		}
		if parent := set.Remembered(summary.Ref{Table: ended.Ref.Table, Time: a.Ref.Time}); parent != nil {
			ended.Instant.Parent = new(parent.Ref)
		}
	}
	// Executors' files are joined by instant time, so another table that shares it must be known first.
	for _, other := range set.Open {
		if a.IsData() && other.IsData() && other.Ref.Time == a.Ref.Time {
			v.Out.Add(v.OpenSummary(other))
		}
	}
	v.Out.Add(ended)
	v.sendChildren(a)
	v.Out.Add(notices...)
}

func (v *Ender) sendChildren(a *attempt.Attempt) {
	for _, child := range a.Children {
		parent := a.Ref
		parent.Table = child.Ref.Table
		child.Instant.Parent = &parent
		v.Out.Add(child)
	}
	a.Children = nil
}

// FlushChildren sends the metadata table's instants whose parent is slow to end.
func (v *Ender) FlushChildren(now summary.Millis) {
	for _, a := range v.Attempts.Open {
		if len(a.Children) > 0 && now-a.Children[0].Time >= logtime.IncidentWait {
			v.sendChildren(a)
		}
	}
}

// FlushUnsent sends the attempts for which no further line has come.
func (v *Ender) FlushUnsent(now summary.Millis) {
	for set := v.Attempts; len(set.Unsent) > 0 && now-set.Unsent[0].Last >= logtime.NextLineWait; {
		v.Send(set.Unsent[0])
	}
}

func (v *Ender) endedSummary(a *attempt.Attempt) summary.Summary {
	facts := v.Attempts.Describe(a, v.Clock)
	ended := v.Out.NewInferred(summary.KindEnded, a.Ref, facts.End, a.Hint)
	for i := range facts.Links {
		to := &facts.Links[i].To
		to.Table = cmp.Or(to.Table, ended.Ref.Table)
	}
	ended.Instant, ended.Evidence = facts, a.Evidence
	return ended
}

// OpenSummary describes an attempt that has not ended.
func (v *Ender) OpenSummary(a *attempt.Attempt) summary.Summary {
	start, _ := v.Attempts.Bounds(a, v.Clock)
	open := v.Out.NewInferred(summary.KindOpen, a.Ref, v.Clock.Now, a.Hint)
	open.Instant = &summary.Instant{
		State: a.State, Start: start, End: max(start, a.Last), Waiting: a.Facts.Waiting,
		AttemptNumber: a.Facts.AttemptNumber, Operation: a.Facts.Operation,
	}
	return open
}
