package causes

import (
	"cmp"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/outbox"
)

// Contention follows what other instants do to a write: conflicts, and pending instants that block it.
type Contention struct {
	Clock    *logtime.Clock
	Attempts *attempt.Set
	Out      *outbox.Outbox
	Limits   *limit.Settings
}

// Conflict applies a conflict between writers. Hudi may yet resolve it: the loser has failed
// only once it lets go of the lock without having completed.
func (c *Contention) Conflict(e *event.Event) *attempt.Attempt {
	a := c.Attempts.NamedBy(e, false)
	if a != nil {
		addLinks(c.Attempts, a, &event.Error{Conflict: true, LostTo: e.Winner})
		a.AddNamedFailureEvidence(conflictCause(c.Clock.Cause(e), e.Winner), attempt.Likely)
	}
	return a
}

// conflictCause cuts out of a conflict's line its dump of both operations, and gives it a type,
// since Hudi logs the exception only if the job does.
func conflictCause(logged summary.Cause, winner string) summary.Cause {
	what, dump, _ := strings.Cut(logged.Message, " between ")
	logged.Type, logged.Message = "WriteConflict", what+" with instant "+winner
	if _, files, found := strings.Cut(dump, " , "); found {
		logged.Message += ", " + files
	}
	return logged
}

// Resolved applies Hudi's word that a conflict does not stop the write.
func (c *Contention) Resolved(e *event.Event) {
	a := c.Attempts.Owner(e.Thread, func(a *attempt.Attempt) bool { return a.Facts.Conflict && !a.Failure.Is(attempt.Certain) })
	if a != nil && cmp.Or(e.Thread, a.Thread) == a.Thread {
		a.Moved(c.Clock.Now)
	}
}

// Blocked links the running write to the pending instants that Hudi says hold up its work.
func (c *Contention) Blocked(e *event.Event) *attempt.Attempt {
	a := c.Attempts.Owner(e.Thread, (*attempt.Attempt).IsWorking)
	for _, pending := range e.Pending {
		ref := summary.Ref{Time: pending.Time, Action: pending.Action}
		switch {
		case a == nil:
			c.Out.AddNamed(ref, c.Clock.Now, c.Out.Tables.HintFor(e.Thread), summary.Named{By: summary.NamedByError, State: pending.State})
		case pending.Time != a.Ref.Time && c.Limits.HasRoom(len(a.Facts.Links), limit.Links):
			ref.Table = a.Ref.Table
			a.Link(summary.BlockedBy, c.Attempts.Resolve(ref))
		}
	}
	return a
}

// CompactionBlocked is Blocked for the metadata table's compaction, which is then skipped.
func (c *Contention) CompactionBlocked(e *event.Event) {
	if a := c.Blocked(e); a != nil {
		skipped := []summary.Skipped{{Service: string(summary.Compaction), Reason: e.Reason}}
		c.Out.AddStatus(summary.Ref{Table: a.Ref.Table, Metadata: true}, c.Clock.Now, a.Hint, summary.Status{Skipped: skipped})
	}
}

func addLinks(set *attempt.Set, a *attempt.Attempt, err *event.Error) {
	a.Facts.Conflict = a.Facts.Conflict || err.Conflict
	for _, l := range set.LinksOf(err, a.Ref) {
		a.Link(l.Relation, l.To)
	}
}
