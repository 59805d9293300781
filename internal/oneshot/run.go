// Package oneshot lets a program run the components once over finished input.
package oneshot

import (
	"errors"
	"io"
	"iter"
)

// ErrNotRecognized is wrapped by the Problem about a file that was read, but whose layout is not known.
var ErrNotRecognized = errors.New("most lines are in no known layout")

// Run is given to the components' factories. The receiver then reads its input to the end and
// stops, and no timeout runs on the wall clock. Its methods may be called concurrently.
type Run interface {
	// Streams are logs to read besides the files, by path. That of standard input is empty.
	Streams() iter.Seq2[string, io.Reader]
	// Progress reports how many of the files' bytes on disk have been read.
	Progress(read, total int64)
	// Problem reports a file that could not be read whole or recognised. The error names it.
	Problem(err error)
	LimitReached(limit string, times int64)
	// Done is called once, after the last record was consumed, with the number of records read,
	// skipped noise included.
	Done(records int64)
}
