// Package ledger stores the claims about recent instants, and tells what each new one changes.
package ledger

import (
	"slices"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// maxCompleted is enough for the few seconds by which summaries overtake each other.
const maxCompleted = 2000

// Settings bound a Ledger.
type Settings struct {
	// MaxInstants bounds the open instants, and apart from them those that ended without completing.
	MaxInstants int
	// Expiration is how long an attempt stays open without being repeated.
	Expiration time.Duration
	Reached    limit.Reached
}

// Attempt is an attempt, and what the ledger's caller keeps with it.
type Attempt[T any] struct {
	reconcile.Name
	Detail T `json:"detail"`
}

func attemptOf[T any](s *summary.Summary, detail T) Attempt[T] {
	return Attempt[T]{Name: reconcile.NameOf(s), Detail: detail}
}

// end is a claim, and what the ledger's caller keeps with it.
type end[T any] struct {
	reconcile.Claim
	Detail T `json:"detail"`
}

func claimsOf[T any](ends []end[T]) []reconcile.Claim {
	claims := make([]reconcile.Claim, len(ends))
	for i := range ends {
		claims[i] = ends[i].Claim
	}
	return claims
}

// Open is an attempt that has not ended.
type Open[T any] struct {
	Attempt[T]
	Waiting bool `json:"waiting,omitempty"`
	// Old is set while its last line is from before the first start.
	Old bool `json:"old,omitempty"`
	// Last is the log time of its last line.
	Last summary.Millis `json:"last"`
	// Since is its start on this host's clock, so that neither an old log nor a wrong time zone
	// makes it look older than its own log does.
	Since time.Time `json:"since"`
	Heard time.Time `json:"heard"`
}

// News is what an end shows that none before it did.
type News[T any] struct {
	Failure, Conflict bool
	// Completion and Rollback are set unless the other witness has told of it.
	Completion, Rollback bool
	// Disputed is set when the table has just overruled a log that gave this outcome.
	Disputed summary.Outcome
	// Other is the end that the other witness gave the attempt before, if it did.
	Other *Attempt[T]
	// Unexplained is an attempt that ended as unknown, and Explanation the error in another log
	// that has just made it a failure.
	Unexplained, Explanation *Attempt[T]
	// Repeated is set instead of Failure when the end tells of a failure that was known.
	Repeated bool
	// Undecided is set while no claim gives the instant a verdict.
	Undecided bool
}

// Ledger holds attempts by instant time.
type Ledger[T any] struct {
	settings Settings
	open     *statestore.Table[[]Open[T]]
	// Completions are many, and matter only until the summaries that they overtook have come.
	// The other ends are few, and their rollback may be days away, so they are kept apart.
	completed, unfinished *statestore.Table[[]end[T]]
}

// New adds a ledger to a store that is not yet open.
func New[T any](store *statestore.Store, settings Settings) *Ledger[T] {
	return &Ledger[T]{
		settings:  settings,
		open:      statestore.NewTable(store, "open", settings.MaxInstants, func(string, *[]Open[T]) { settings.Reached(limit.OpenInstants) }),
		completed: statestore.NewTable(store, "completed", maxCompleted, func(string, *[]end[T]) {}),
		unfinished: statestore.NewTable(store, "unfinished", settings.MaxInstants, func(_ string, ends *[]end[T]) {
			rolledBack := slices.ContainsFunc(*ends, func(e end[T]) bool { return e.Kind == summary.KindRolledBack })
			if reconcile.Judge(claimsOf(*ends)).Failures > 0 && !rolledBack {
				settings.Reached(limit.FailedInstants)
			}
		}),
	}
}

// Len is the number of instant times that are open, and that ended without completing.
func (l *Ledger[T]) Len() (open, unfinished int) { return l.open.Len(), l.unfinished.Len() }

// Open takes a summary of an open instant.
func (l *Ledger[T]) Open(s *summary.Summary, detail T, isOld bool, now time.Time) {
	open := Open[T]{Attempt: attemptOf(s, detail), Old: isOld, Waiting: s.Instant.Waiting, Last: s.Instant.End, Since: now, Heard: now}
	if slices.ContainsFunc(l.ends(open.Name), func(e end[T]) bool { return e.Closes(open.Name, open.Last) }) {
		return
	}
	if start := s.Instant.Start; start > 0 && start < s.Time {
		open.Since = now.Add(-s.Time.Sub(start))
	}
	attempts := l.open.Edit(s.Ref.Time)
	i := slices.IndexFunc(*attempts, func(o Open[T]) bool { return o.SameInstant(open.Name) })
	if i < 0 {
		*attempts = appendWithin(*attempts, open, l.settings.Reached)
		return
	}
	old := &(*attempts)[i]
	if old.Ref.Attempt > open.Ref.Attempt {
		return
	}
	if old.Ref.Attempt == open.Ref.Attempt && old.Waiting == open.Waiting && old.Since.Before(open.Since) {
		open.Since = old.Since
	}
	*old = open
}

// StillOpen forgets the attempts that are no longer repeated, and returns the others.
func (l *Ledger[T]) StillOpen(now time.Time) []Open[T] {
	var open []Open[T]
	for key, attempts := range l.open.All() {
		l.close(key, func(o Open[T]) bool { return now.Sub(o.Heard) >= l.settings.Expiration })
		open = append(open, *attempts...)
	}
	return open
}

// End takes a summary that reconcile.ClaimOf reads.
func (l *Ledger[T]) End(s *summary.Summary, detail T) News[T] {
	e := end[T]{reconcile.ClaimOf(s), detail}
	l.close(s.Ref.Time, func(o Open[T]) bool { return e.Closes(o.Name, o.Last) })
	before := l.ends(e.Name)
	table := l.unfinished
	if e.Outcome == summary.Completed {
		table = l.completed
	}
	ends := table.Edit(s.Ref.Time)
	// A table repeats that an instant is pending, and only the last time counts.
	*ends = slices.DeleteFunc(*ends, func(old end[T]) bool { return old.Kind == summary.KindOpen && old.SameInstant(e.Name) })
	*ends = appendWithin(*ends, e, l.settings.Reached)
	return newsOf(before, e)
}

func newsOf[T any](before []end[T], e end[T]) (news News[T]) {
	all := append(slices.Clone(before), e)
	was, is := reconcile.Judge(claimsOf(before)), reconcile.Judge(claimsOf(all))
	news.Failure, news.Conflict = is.Failures > was.Failures, is.Conflict && !was.Conflict
	news.Repeated = e.Outcome == summary.Failed && !news.Failure && is.Failures > 0
	news.Undecided = is.Outcome == summary.Unknown
	news.Completion, news.Rollback = e.Outcome == summary.Completed, e.Kind == summary.KindRolledBack
	if is.Disputed != was.Disputed {
		news.Disputed = is.Disputed
	}
	// An instant that a witness completes a second time, as after an overwrite, is another one.
	again := slices.ContainsFunc(before, func(old end[T]) bool { return old.Witness == e.Witness && old.Kind == e.Kind && old.Ref.Landed })
	for _, old := range before {
		if old.Witness != e.Witness && old.Kind == e.Kind && e.Kind == summary.KindEnded && !again {
			news.Other, news.Completion = old.attempt(), news.Completion && old.Outcome != summary.Completed
		}
		if old.Witness != e.Witness && old.Kind == e.Kind {
			news.Rollback = false
		}
	}
	unknown := slices.IndexFunc(all, func(e end[T]) bool { return e.Kind == summary.KindEnded && e.Outcome == summary.Unknown })
	if unknown < 0 || is.Outcome != summary.Failed {
		return news
	}
	by := all[is.By]
	// A rollback's notice is in the attempt's trace already, unless it spells the table in another way.
	inOtherTrace := by.Kind == summary.KindRolledBack && by.Ref.Table != all[unknown].Ref.Table
	if inOtherTrace || by.Kind == summary.KindFailure {
		news.Unexplained, news.Explanation = all[unknown].attempt(), by.attempt()
	}
	return news
}

func (e *end[T]) attempt() *Attempt[T] { return &Attempt[T]{e.Name, e.Detail} }

// Refutes takes a table's word that an instant is pending, and reports whether that overrules a log.
func (l *Ledger[T]) Refutes(s *summary.Summary, detail T) (log *Attempt[T], refutes bool) {
	ends := l.ends(reconcile.NameOf(s))
	completed := slices.IndexFunc(ends, func(e end[T]) bool { return e.Outcome == summary.Completed })
	if completed < 0 || l.End(s, detail).Disputed == "" {
		return nil, false
	}
	return ends[completed].attempt(), true
}

// Other returns what the other witness has said of a summary's instant, if it has.
func (l *Ledger[T]) Other(s *summary.Summary) *Attempt[T] {
	for _, e := range l.ends(reconcile.NameOf(s)) {
		if e.Witness != s.Witness && e.Ref.Table != "" && !instant.IsPlaceholder(s.Ref.Time) {
			return e.attempt()
		}
	}
	return nil
}

// Find returns what was first heard of a summary's instant, if one table alone has that instant.
func (l *Ledger[T]) Find(s *summary.Summary) (Attempt[T], bool) {
	// An instant that is no date, such as a metadata table's first, is also that of tables unseen.
	if instant.IsPlaceholder(s.Ref.Time) {
		return Attempt[T]{}, false
	}
	name := reconcile.NameOf(s)
	var known []Attempt[T]
	for _, e := range l.ends(name) {
		known = append(known, *e.attempt())
	}
	if attempts := l.open.Get(s.Ref.Time); attempts != nil {
		for _, open := range *attempts {
			known = append(known, open.Attempt)
		}
	}
	known = slices.DeleteFunc(known, func(a Attempt[T]) bool { return a.Ref.Table == "" || !a.SameInstant(name) })
	if len(known) == 0 || slices.ContainsFunc(known, func(a Attempt[T]) bool { return !instant.SameTable(a.Ref.Table, known[0].Ref.Table) }) {
		return Attempt[T]{}, false
	}
	return known[0], true
}

// ends lists what is known of an instant's end.
func (l *Ledger[T]) ends(of reconcile.Name) []end[T] {
	var ends []end[T]
	for _, table := range []*statestore.Table[[]end[T]]{l.completed, l.unfinished} {
		if all := table.Get(of.Ref.Time); all != nil {
			ends = append(ends, *all...)
		}
	}
	return slices.DeleteFunc(ends, func(e end[T]) bool { return !e.SameInstant(of) })
}

func (l *Ledger[T]) close(key string, closed func(Open[T]) bool) {
	if attempts := l.open.Get(key); attempts == nil || !slices.ContainsFunc(*attempts, closed) {
		return
	}
	attempts := l.open.Edit(key)
	if *attempts = slices.DeleteFunc(*attempts, closed); len(*attempts) == 0 {
		l.open.Delete(key)
	}
}

// appendWithin makes room, if it must, by dropping the oldest item.
func appendWithin[E any](items []E, item E, reached limit.Reached) []E {
	if len(items) >= limit.MaxAttempts {
		reached(limit.Attempts)
		items = slices.Delete(items, 0, 1)
	}
	return append(items, item)
}
