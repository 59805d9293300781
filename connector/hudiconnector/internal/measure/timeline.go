package measure

// This file measures what only a table's timeline knows.

import (
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/series"
	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

func (r reading) volume() {
	if r.Instant.Table == nil || r.Instant.Table.Volume == nil {
		return
	}
	volume := r.Instant.Table.Volume
	r.Add(writtenBytes, float64(volume.Bytes), r.span, action(r.Ref))
	for change, count := range map[string]int64{"inserted": volume.Inserted, "updated": volume.Updated, "deleted": volume.Deleted, "failed": volume.Errors} {
		r.Add(rows, float64(count), r.span, action(r.Ref), label(attribute.Change, change))
	}
}

func (r reading) backlogKey() string {
	return series.Key(instant.TableKey(r.Ref.Table), []series.Label{flag(attribute.TableMetadata, r.Ref.Metadata)})
}

func (r reading) listing(backlogs *statestore.Table[reconcile.Backlog]) {
	if !r.replaces("timeline") {
		return
	}
	listing := r.Listing
	r.Zero(pending)
	r.Zero(pendingAge)
	for done, at := range listing.LastCompleted {
		of := action(summary.Ref{Action: done})
		r.Declare(pending, of)
		r.Declare(pendingAge, of)
		r.Raise(lastCompleted, unixSeconds(at), of)
	}
	for open, count := range listing.PendingCount {
		r.Set(pending, float64(count), action(summary.Ref{Action: open}))
	}
	abandonedWrites := 0
	for _, p := range listing.Pending {
		if p.Since > 0 {
			r.Raise(pendingAge, r.Time.Sub(p.Since).Seconds(), action(summary.Ref{Action: p.Action}))
		}
		if p.Abandoned {
			abandonedWrites++
		}
	}
	r.Set(abandoned, float64(abandonedWrites))
	if listing.DeltaCommits == nil {
		return
	}
	backlogs.Edit(r.backlogKey()).ListedAt = r.Time
	r.replaces("deltacommits")
	r.Set(deltaCommits, float64(*listing.DeltaCommits))
}
