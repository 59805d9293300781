package table

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// listed is one instant, as its files' names and times show it.
type listed struct {
	time   string
	action summary.Action
	state  summary.State
	// completion is the time in the completed file's name, if it has one.
	completion string
	// file and size are those of the completed file.
	file string
	size int64
	// first and last are when its files were written, and zero if that is not known.
	first, last summary.Millis
}

func keyOf(instantTime string, action summary.Action) string {
	return instantTime + "." + string(action.CompletesAs())
}

func (l *listed) key() string { return keyOf(l.time, l.action) }

func (l *listed) isCompleted() bool { return l.state == summary.StateCompleted }

var states = []summary.State{summary.StateRequested, summary.StateInflight, summary.StateCompleted}

// errChanged says that a file was removed between the listing and the look at it.
var errChanged = errors.New("the timeline changed while it was listed")

// instantsIn groups a timeline folder's files, oldest instant first.
func instantsIn(entries []fs.DirEntry) ([]*listed, error) {
	byKey := map[string]*listed{}
	for _, entry := range entries {
		file, isInstant := instant.ParseFile(entry.Name())
		if !isInstant || entry.IsDir() {
			continue
		}
		info, err := entry.Info()
		if errors.Is(err, fs.ErrNotExist) {
			return nil, errChanged
		} else if err != nil {
			return nil, err
		}
		l := byKey[keyOf(file.Time, file.Action)]
		if l == nil {
			l = &listed{time: file.Time}
			byKey[keyOf(file.Time, file.Action)] = l
		}
		l.add(file, info)
	}
	return slices.SortedFunc(maps.Values(byKey), func(a, b *listed) int {
		return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.action, b.action))
	}), nil
}

func (l *listed) add(file instant.File, info fs.FileInfo) {
	l.action = instant.RequestedAction(l.action, file.Action)
	if slices.Index(states, file.State) > slices.Index(states, l.state) {
		l.state = file.State
	}
	if file.State == summary.StateCompleted {
		l.completion, l.file, l.size = file.Completion, info.Name(), info.Size()
	}
	if !info.ModTime().IsZero() {
		written := summary.MillisOf(info.ModTime())
		l.first, l.last = min(cmp.Or(l.first, written), written), max(l.last, written)
	}
}

// bounds returns when an instant began and when it last changed. Before table version 8 only the
// files' times tell the end, and a copy rewrites those: the end is then not known, and is the start.
func (l *listed) bounds(zone *time.Location) (start, end summary.Millis) {
	const zoneStep, lag, largestZone = 15 * time.Minute, 5 * time.Minute, 14 * time.Hour
	start = instant.Date(l.time, zone)
	if completed := instant.Date(l.completion, zone); completed != 0 {
		if start == 0 || l.action == summary.Savepoint {
			return completed, completed
		}
		return min(start, completed), completed
	}
	if start == 0 || l.action == summary.Savepoint {
		return l.first, l.last
	}
	// The first file follows the instant time at once, but for the writer's zone. File times may be whole seconds.
	offset := l.first.Sub(start)
	if rest := ((offset+time.Second)%zoneStep + zoneStep) % zoneStep; l.first == 0 || offset.Abs() > largestZone || rest > lag {
		return start, start
	}
	return start, max(start, l.last-summary.Millis(offset.Round(zoneStep).Milliseconds()))
}

// maxPending is how many pending instants a listing names. All are counted.
const maxPending = 100

func listingOf(instants []*listed, p *tableProperties, zone *time.Location) *summary.Listing {
	listing := &summary.Listing{
		Version: p.version, Type: p.tableType, Instants: len(instants),
		PendingCount: map[summary.Action]int{}, LastCompleted: map[summary.Action]summary.Millis{},
	}
	deltaCommits := 0
	for _, l := range instants {
		start, end := l.bounds(zone)
		listing.Newest = max(listing.Newest, end)
		if !l.isCompleted() {
			if listing.PendingCount[l.action]++; len(listing.Pending) < maxPending {
				listing.Pending = append(listing.Pending, summary.Pending{Time: l.time, Action: l.action, State: l.state, Since: start})
			}
			continue
		}
		listing.LastCompleted[l.action] = max(listing.LastCompleted[l.action], end)
		if l.action.CompletesAs() == summary.Commit {
			deltaCommits = 0
		} else if l.action == summary.DeltaCommit {
			deltaCommits++
		}
	}
	if p.tableType == mergeOnRead {
		listing.DeltaCommits = &deltaCommits
	}
	return listing
}
