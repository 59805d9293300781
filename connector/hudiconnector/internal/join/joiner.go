// Package join finds the table of executors' file writes. An executor's log names the instant
// but often not the table, and its summaries may come before or after the driver's.
package join

import (
	"maps"
	"slices"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

const (
	// patience is how long files wait without any news of their instant.
	patience = time.Hour
	// maxDoublings ends the growth of the wait for late reports.
	maxDoublings = 9
)

// Settings bound a Joiner.
type Settings struct {
	MaxInstants int
	// Slowest is how many files of an attempt are kept whole.
	Slowest int
	// Wait is the quiet time after which an ended attempt's files are matched.
	Wait    time.Duration
	Reached limit.Reached
	// Unjoined is told the number of files that are given up.
	Unjoined func(files int)
}

// Match is files and the attempt that wrote them. Late reports make further matches.
type Match[T any] struct {
	Target Target[T]
	Files  Files
	// Round counts from 0 the matches made for the instant time before.
	Round int
}

type report struct {
	Claim reconcile.Executor `json:"claim"`
	Time  summary.Millis     `json:"time"`
	Files Files              `json:"files"`
}

// instant holds all that shares one instant time.
type instant[T any] struct {
	Targets []Target[T] `json:"targets,omitempty"`
	Reports []report    `json:"reports,omitempty"`
	Rounds  int         `json:"rounds,omitempty"`
}

// Joiner matches files to attempts, and keeps a T with each attempt for its caller.
type Joiner[T any] struct {
	settings Settings
	instants *statestore.Table[instant[T]]
	// heard has the time of the last news of each instant that holds reports. It is not stored,
	// so that after a restart every wait begins again.
	heard   map[string]time.Time
	matches []Match[T]
}

// New adds a joiner to a store that is not yet open.
func New[T any](store *statestore.Store, settings Settings) *Joiner[T] {
	j := &Joiner[T]{settings: settings, heard: map[string]time.Time{}}
	j.instants = statestore.NewTable(store, "join", settings.MaxInstants, func(key string, in *instant[T]) {
		j.match(in)
		if len(in.Reports) > 0 {
			settings.Reached(limit.Instants)
		}
		j.giveUp(key, in)
	})
	return j
}

// Resume takes up the files that were stored, once the store is open.
func (j *Joiner[T]) Resume(now time.Time) {
	for key, in := range j.instants.All() {
		j.hear(key, in, now)
	}
}

// Len is the number of instant times held.
func (j *Joiner[T]) Len() int { return j.instants.Len() }

// AddAttempt takes a summary of an instant that is open or has ended.
func (j *Joiner[T]) AddAttempt(s *summary.Summary, application string, detail T, now time.Time) {
	if !reconcile.WritesFiles(s) {
		return
	}
	target := Target[T]{
		Writer: reconcile.Writer{Name: reconcile.NameOf(s), Application: application, Start: s.Instant.Start},
		Open:   s.Kind == summary.KindOpen, Detail: detail,
	}
	in := j.instants.Edit(s.Ref.Time)
	same := func(t Target[T]) bool {
		sameTable := s.Ref.Table != "" && t.Ref.Table == s.Ref.Table
		sameWriter := sameTable || t.Source == s.Source
		return t.SameAttempt(target.Name) && sameWriter
	}
	switch i := slices.IndexFunc(in.Targets, same); {
	case i < 0 && len(in.Targets) >= limit.MaxAttempts:
		j.settings.Reached(limit.Attempts)
	case i < 0:
		in.Targets = append(in.Targets, target)
	case in.Targets[i].Open || target.Ref.Landed:
		in.Targets[i] = target
	}
	j.hear(s.Ref.Time, in, now)
}

// AddFiles takes an executor's summary. Each of its files carries the writer.
func (j *Joiner[T]) AddFiles(s *summary.Summary, application string, writer []byte, now time.Time) {
	if s.Ref.Metadata {
		j.settings.Unjoined(s.Files.Count)
		return
	}
	c := reconcile.Executor{Table: s.Ref.Table, Application: application}
	in := j.instants.Edit(s.Ref.Time)
	i := slices.IndexFunc(in.Reports, func(r report) bool { return r.Claim == c })
	if i < 0 {
		if i = len(in.Reports); i >= limit.MaxAttempts {
			j.settings.Reached(limit.Attempts)
			j.settings.Unjoined(s.Files.Count)
			return
		}
		in.Reports = append(in.Reports, report{Claim: c})
	}
	in.Reports[i].Time = max(in.Reports[i].Time, s.Time)
	j.add(&in.Reports[i].Files, FilesOf(s.Files, writer, j.settings.Slowest))
	j.hear(s.Ref.Time, in, now)
}

// Advance matches the files of instants that have gone quiet, and gives up those that have
// waited too long. The wait doubles with each round, so stragglers make few matches.
func (j *Joiner[T]) Advance(now time.Time) {
	for _, key := range slices.Sorted(maps.Keys(j.heard)) {
		quiet := now.Sub(j.heard[key])
		if quiet < j.settings.Wait<<min(j.instants.Get(key).Rounds, maxDoublings) {
			continue
		}
		j.settle(key, quiet >= patience)
	}
}

// Flush matches what can be matched now, and unless keep is set gives up the rest.
func (j *Joiner[T]) Flush(keep bool) {
	for _, key := range slices.Sorted(maps.Keys(j.heard)) {
		j.settle(key, !keep)
	}
}

// Drain returns the matches made since the last call, and forgets them.
func (j *Joiner[T]) Drain() []Match[T] {
	matches := j.matches
	j.matches = nil
	return matches
}

func (j *Joiner[T]) hear(key string, in *instant[T], now time.Time) {
	if len(in.Reports) > 0 {
		j.heard[key] = now
	}
}

func (j *Joiner[T]) settle(key string, last bool) {
	in := j.instants.Get(key)
	if j.match(in) || last {
		j.instants.Edit(key)
	}
	if last || len(in.Reports) == 0 {
		j.giveUp(key, in)
	}
}

// match moves the reports whose attempt is known and has ended to the matches, and reports
// whether there were any.
func (j *Joiner[T]) match(in *instant[T]) bool {
	before := len(in.Reports)
	for i := range in.Targets {
		target, files := &in.Targets[i], Files{}
		if target.Open {
			continue
		}
		in.Reports = slices.DeleteFunc(in.Reports, func(r report) bool {
			owned := owner(in.Targets, r) == target
			if owned {
				j.add(&files, r.Files)
			}
			return owned
		})
		if files.Count > 0 {
			target.admit(&files, j.settings.Slowest)
			j.matches = append(j.matches, Match[T]{Target: *target, Files: files, Round: in.Rounds})
		}
	}
	if len(in.Reports) == before {
		return false
	}
	in.Rounds++
	return true
}

func (j *Joiner[T]) giveUp(key string, in *instant[T]) {
	for i := range in.Reports {
		j.settings.Unjoined(in.Reports[i].Files.Count)
	}
	in.Reports = nil
	delete(j.heard, key)
}

func (j *Joiner[T]) add(files *Files, more Files) {
	if !files.add(more, j.settings.Slowest) {
		j.settings.Reached(limit.Partitions)
	}
}
