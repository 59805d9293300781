// Package table reads a table's .hoodie folder into summaries. It never writes, and knows neither
// logs nor where the folder is stored.
package table

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// The defaults of Settings.
const (
	DefaultMaxFileSize      = 256 << 20
	DefaultHeartbeatTimeout = 10 * time.Minute
)

// Settings say how a table is read.
type Settings struct {
	// Zone is that of the writers, for a table whose instant times are not in UTC.
	Zone *time.Location
	// History makes the first poll report the completed instants that it finds.
	History bool
	// Once is set if no poll follows, so that a file which may be half written is not waited for.
	Once             bool
	HeartbeatTimeout time.Duration
	// MaxFileSize is the size past which a completed file gives its verdict alone.
	MaxFileSize int64
}

// State is what has been reported of a table. It is stored, so its keys stay.
type State struct {
	Data     Seen `json:"data"`
	Metadata Seen `json:"metadata"`
}

// Table follows one table and its metadata table.
type Table struct {
	data, metadata timeline
}

// New returns a table that has the given path in its summaries.
func New(tablePath string, settings Settings, state State) *Table {
	return &Table{
		data:     timeline{settings: settings, ref: summary.Ref{Table: tablePath}, seen: state.Data},
		metadata: timeline{settings: settings, ref: summary.Ref{Table: tablePath, Metadata: true}, seen: state.Metadata},
	}
}

// Poll is what one look at a table shows.
type Poll struct {
	Summaries []summary.Summary
	// Problems are the files that gave their verdict alone, and a metadata table that was not read.
	Problems []error
	// State follows from this poll, and Changed says whether it differs from the one before.
	State   State
	Changed bool
}

// Kinds of problem.
var (
	ErrDamaged  = errors.New("it is damaged, so its volume is not known")
	ErrTooLarge = errors.New("it is larger than max_file_size, so its volume is not known")
)

// Poll lists the timelines in a .hoodie folder. It reports the same again until Accept is called.
// If the table's own timeline cannot be listed whole, it fails and shows nothing.
func (t *Table) Poll(hoodie fs.FS, now time.Time) (*Poll, error) {
	poll := &Poll{State: State{Data: t.data.seen, Metadata: t.metadata.seen}}
	var err error
	if poll.State.Data, err = t.data.poll(hoodie, now, poll); err != nil {
		return nil, err
	}
	changed := !poll.State.Data.equal(t.data.seen)
	// A write can add a metadata table, and only then is it looked for again.
	neverListed := t.data.properties.hasMetadata && !t.metadata.seen.Started
	if t.metadata.properties != nil || neverListed || changed || len(t.metadata.seen.Instants) > 0 {
		t.pollMetadata(hoodie, now, poll)
	}
	poll.Changed = changed || !poll.State.Metadata.equal(t.metadata.seen)
	for i := range poll.Summaries {
		poll.Summaries[i].TableName = t.Name()
	}
	return poll, nil
}

func (t *Table) pollMetadata(hoodie fs.FS, now time.Time, poll *Poll) {
	folder, err := fs.Sub(hoodie, "metadata/.hoodie")
	seen := t.metadata.seen
	if err == nil {
		seen, err = t.metadata.poll(folder, now, poll)
	}
	switch {
	case err == nil:
		poll.State.Metadata = seen
	case errors.Is(err, fs.ErrNotExist):
		poll.State.Metadata = Seen{Started: true}
	default:
		poll.Problems = append(poll.Problems, fmt.Errorf("metadata table: %w", err))
	}
}

// Accept notes that a poll's summaries have been delivered.
func (t *Table) Accept(poll *Poll) {
	t.data.seen, t.metadata.seen = poll.State.Data, poll.State.Metadata
}

// Name is the table's own, or else its folder's.
func (t *Table) Name() string {
	if p := t.data.properties; p != nil && p.name != "" {
		return p.name
	}
	return path.Base(t.data.ref.Table)
}

// Seen is what has been reported of one timeline.
type Seen struct {
	Started bool `json:"started,omitempty"`
	// Instants are by instant time and completed action.
	Instants map[string]Sighting `json:"instants,omitempty"`
}

// Sighting is an instant at the last poll.
type Sighting struct {
	Completed bool `json:"completed,omitempty"`
	// Tries counts the polls at which its completed file could not be decoded.
	Tries int `json:"tries,omitempty"`
	// Gone is when its files were first missed. A rollback removes them before it completes.
	Gone summary.Millis `json:"gone,omitempty"`
}

func (s Seen) equal(other Seen) bool {
	return s.Started == other.Started && maps.Equal(s.Instants, other.Instants)
}
