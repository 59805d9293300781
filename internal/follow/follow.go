// Package follow turns files into lines, in order and without loss, live or read once. It knows no
// layout.
//
// A source is one stream of lines: a live file and the files that it was rolled to. A segment is one
// file's content within a source, and keeps its id when that content is renamed, copied or compressed.
package follow

import (
	"context"
	"encoding/json"
	"runtime"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore"
)

// Config says what to follow and where its lines go. Its functions are called concurrently.
type Config struct {
	Include, Exclude []string
	// MaxSources is the most sources that are followed at once. The others wait for a place.
	MaxSources int
	// MaxLine is the length in bytes at which a line is cut.
	MaxLine int
	// StartAtEnd marks as Old what files hold when a follower without stored state first reads them.
	StartAtEnd bool
	// MaxAge, if not zero, leaves out the files that have not changed for longer.
	MaxAge time.Duration
	// PollInterval, if not zero, is the time between two looks at the files.
	PollInterval time.Duration
	// Store keeps positions across restarts, if it is opened between New and Run.
	Store *statestore.Store

	// IsLog is false for a file that must not be read. It is asked first with no head, by name alone.
	IsLog func(path string, head []byte) bool
	// Began is the time of the first record in text that was written by modTime, or zero. It orders
	// rolled files whose names do not, and tells whether a file begins in the middle of a line.
	Began func(text []byte, modTime time.Time) time.Time
	// NewSink returns the sink of a source. It is called again when a source wakes after a long rest.
	NewSink func(Source) Sink
	// Report takes each problem once. The error names the file or the key.
	Report func(Problem, error)
}

// Source is one stream of lines.
type Source struct {
	// ID is stable, and differs between hosts.
	ID string
	// Path is the name of its live file, and empty for a stream.
	Path string
	// State is that of its sink's last checkpoint, or nil.
	State json.RawMessage
}

// Sink takes the lines of one source, from one goroutine at a time. Write and Flush block until
// their records are safe, and fail only when the context ends.
type Sink interface {
	// Write may hold back lines whose record is not finished.
	Write(context.Context, Lines) error
	// Flush holds back nothing. If the sink is holding lines, it is called when the source falls
	// silent and between segments.
	Flush(context.Context) error
	Checkpoint() Checkpoint
}

// Checkpoint is what a sink needs in order to go on after a restart.
type Checkpoint struct {
	// Holding says that the lines from HeldFrom on must be written again.
	Holding  bool
	HeldFrom int64
	State    json.RawMessage
}

// Lines are consecutive lines of one segment.
type Lines struct {
	Segment string
	// Path and ModTime are those of the file that holds the segment now.
	Path    string
	ModTime time.Time
	// Offset is where Text begins, in decoded bytes.
	Offset int64
	// Text is valid only during Write.
	Text []byte
	// More says that further lines follow at once, so that the sink may gather them.
	More bool
	// Old lines are not wanted.
	Old bool
}

// Problem is a kind of trouble. None stops the other files from being read.
type Problem string

// The problems.
const (
	// NoMatch is an include that matches no file at the start.
	NoMatch Problem = "no_match"
	// Unreadable is a file or folder that cannot be opened or read. It is tried again.
	Unreadable Problem = "unreadable"
	// Damaged is a compressed file that is cut or corrupt. Its readable lines were written.
	Damaged Problem = "damaged"
	// Vanished is a file that went away with lines unread.
	Vanished Problem = "vanished"
	// DamagedState is a saved state that was set aside. Its files are read again.
	DamagedState Problem = "damaged_state"
	// UnsavedState is a state that could not be saved. A restart repeats more lines.
	UnsavedState Problem = "unsaved_state"
	// Panicked is a file on which its sink failed. Its lines pass unparsed.
	Panicked Problem = "panic"
	// TooManySources is a source that waits because of MaxSources.
	TooManySources Problem = "too_many_sources"
)

const (
	// chunkSize is how much is read, and written to a sink, at a time.
	chunkSize = 256 << 10
	// turnSize is how much a source reads before it gives way to one that waits.
	turnSize = 4 << 20
	// maxHeldFiles bounds the files kept open so that they can be finished after they are deleted.
	maxHeldFiles = 512
)

// readers is how many sources are read at once. Each holds buffers and a batch, so more than there
// are cores would cost memory and gain nothing.
func readers() int { return min(max(runtime.GOMAXPROCS(0), 2), 8) }

// timing is how long things wait. Tests shorten it.
type timing struct {
	// tick is the shortest time between polls, and slowestPoll the longest.
	tick, slowestPoll time.Duration
	save              time.Duration
	// flush is the silence after which a record no longer waits for a stack trace.
	flush time.Duration
	// settle is the silence after which a line without an end, or a cut archive, is taken as final.
	settle time.Duration
	// rest is the silence after which a source closes its file and lets its sink go.
	rest time.Duration
	// forget is how long a segment without a file is remembered, in case it turns up elsewhere.
	forget time.Duration
}

var defaultTiming = timing{
	tick:        100 * time.Millisecond,
	slowestPoll: time.Second,
	save:        time.Second,
	flush:       500 * time.Millisecond,
	settle:      5 * time.Second,
	rest:        10 * time.Minute,
	forget:      time.Minute,
}
