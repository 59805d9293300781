package table

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

const (
	// maxTries is how many polls a completed file has to become whole.
	maxTries = 3
	// An instant whose files are gone is remembered this long, for the rollback that took them.
	rememberGone = time.Hour
)

// timeline follows the timeline of a table or of its metadata table.
type timeline struct {
	settings   Settings
	ref        summary.Ref
	seen       Seen
	properties *tableProperties
}

func (t *timeline) zone() *time.Location {
	if t.properties.inUTC {
		return time.UTC
	}
	return t.settings.Zone
}

// list reads the properties only when it must. An upgrade moves the timeline, and leaves its folder empty.
func (t *timeline) list(hoodie fs.FS) (instants []*listed, err error) {
	fresh := t.properties == nil
	if fresh {
		if t.properties, err = readProperties(hoodie); err != nil {
			return nil, err
		}
	}
	entries, err := fs.ReadDir(hoodie, t.properties.folder)
	if err == nil {
		instants, err = instantsIn(entries)
	}
	empty := err == nil && len(instants) == 0
	vanished := empty || errors.Is(err, fs.ErrNotExist)
	switch {
	case errors.Is(err, errChanged):
		return t.list(hoodie)
	case !fresh && vanished:
		t.properties = nil
		return t.list(hoodie)
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	default:
		return instants, err
	}
}

func (t *timeline) poll(hoodie fs.FS, now time.Time, poll *Poll) (Seen, error) {
	instants, err := t.list(hoodie)
	if err != nil {
		return t.seen, err
	}
	at := summary.MillisOf(now)
	next := Seen{Started: true, Instants: make(map[string]Sighting, len(instants))}
	var made []summary.Summary
	for _, l := range instants {
		before := t.seen.Instants[l.key()]
		// A rollback first makes a completed instant pending. A restore may leave a service so, to run again.
		staysCompleted := before.Completed && !l.action.IsService()
		sighting := Sighting{Completed: l.isCompleted() || staysCompleted}
		recreated := before.Gone != 0 && instant.IsPlaceholder(l.time)
		isNews := !before.Completed || recreated
		reportsEnds := t.seen.Started || t.settings.History
		if l.isCompleted() && isNews && reportsEnds {
			c, err := t.read(hoodie, l)
			_, damaged := errors.AsType[damageError](err)
			switch {
			case damaged && !t.settings.Once && before.Tries+1 < maxTries:
				next.Instants[l.key()] = Sighting{Tries: before.Tries + 1}
				continue
			case damaged && l.size == 0, errors.Is(err, fs.ErrNotExist):
				// Hudi leaves some files empty, and archival may have just taken this one.
			case damaged:
				poll.Problems = append(poll.Problems, fmt.Errorf("%s: %w: %w", l.file, ErrDamaged, err))
			case errors.Is(err, ErrTooLarge):
				poll.Problems = append(poll.Problems, fmt.Errorf("%s: %w", l.file, err))
			case err != nil:
				return t.seen, err
			}
			made = append(made, t.completed(l, c, instants)...)
		}
		next.Instants[l.key()] = sighting
	}
	for key, before := range t.seen.Instants {
		if _, listed := next.Instants[key]; !listed {
			if before.Gone = cmp.Or(before.Gone, at); at.Sub(before.Gone) < rememberGone {
				next.Instants[key] = before
			}
		}
	}
	poll.Summaries = slices.Concat(poll.Summaries, made, t.present(hoodie, instants, now))
	return next, nil
}

func (t *timeline) read(hoodie fs.FS, l *listed) (*content, error) {
	switch {
	case l.action == summary.Savepoint || l.action == summary.Indexing || l.size == unknownSize:
		return nil, nil
	case l.size > t.settings.MaxFileSize:
		return nil, ErrTooLarge
	default:
		return readContent(hoodie, path.Join(t.properties.folder, l.file))
	}
}

func (t *timeline) summary(kind summary.Kind, instantTime string, action summary.Action, at summary.Millis) summary.Summary {
	ref := t.ref
	ref.Time, ref.Action = instantTime, action
	return summary.Summary{Kind: kind, Source: "table:" + ref.Table, Witness: summary.FromTable, Time: at, Ref: ref}
}

// completed returns an instant's end, and its notices if it undid others. The content may be nil.
func (t *timeline) completed(l *listed, c *content, instants []*listed) []summary.Summary {
	start, end := l.bounds(t.zone())
	ended := t.summary(summary.KindEnded, l.time, l.action, end)
	ended.Ref.Landed = true
	ended.Evidence = &summary.Evidence{Reason: "its completed file is on the timeline", Line: l.file, Time: end}
	ended.Instant = &summary.Instant{State: summary.StateCompleted, Outcome: summary.Completed, Start: start, End: end, Elapsed: int64(end - start)}
	made := []summary.Summary{ended}
	if c == nil {
		return made
	}
	c.describe(ended.Instant, l.action)
	for _, target := range c.targets() {
		notice := t.summary(summary.KindRolledBack, target.Time, target.Action, end)
		before, wasSeen := t.seen.Instants[keyOf(target.Time, target.Action)]
		notice.Ref.Landed = before.Completed
		// The file does not say whether its target had landed. Only the poll before does.
		mayHaveCompleted := l.action == summary.Restore && !before.Completed
		notice.Rollback = &summary.Rollback{By: ended.Ref, Start: start, End: end, Undecided: !wasSeen || mayHaveCompleted}
		notice.Rollback.PendingAgain = slices.ContainsFunc(instants, func(other *listed) bool {
			return other.time == target.Time && other.action.IsService() && !other.isCompleted()
		})
		notice.Evidence = &summary.Evidence{Reason: "a rollback on the timeline names it", Line: l.file, Time: end}
		ended.Instant.Links = append(ended.Instant.Links, summary.Link{Relation: summary.RollsBack, To: notice.Ref})
		made = append(made, notice)
	}
	return made
}

// present returns the pending instants, and then the listing.
func (t *timeline) present(hoodie fs.FS, instants []*listed, now time.Time) (made []summary.Summary) {
	at := summary.MillisOf(now)
	listing := listingOf(instants, t.properties, t.zone())
	for i := range listing.Pending {
		p := &listing.Pending[i]
		p.Abandoned = !t.ref.Metadata && p.Action.IsWrite() && t.heartbeatHasExpired(hoodie, p.Time, now)
		open := t.summary(summary.KindOpen, p.Time, p.Action, at)
		open.Evidence = &summary.Evidence{Reason: "it is " + string(p.State) + " on the timeline", Time: at}
		open.Instant = &summary.Instant{
			State: p.State, Start: p.Since, End: p.Since, Table: &summary.TableFacts{Abandoned: p.Abandoned},
			Waiting: p.State == summary.StateRequested && p.Action.IsService(),
		}
		made = append(made, open)
	}
	whole := t.summary(summary.KindListing, "", "", at)
	whole.Listing = listing
	return append(made, whole)
}

// heartbeatHasExpired is false without a heartbeat file, which a single writer need not have.
func (t *timeline) heartbeatHasExpired(hoodie fs.FS, instantTime string, now time.Time) bool {
	info, err := fs.Stat(hoodie, ".heartbeat/"+instantTime)
	return err == nil && now.Sub(info.ModTime()) > t.settings.HeartbeatTimeout
}
