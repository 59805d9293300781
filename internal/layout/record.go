// Package layout turns the lines of a log into records. It knows nothing of Hudi.
package layout

import (
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/origin"
)

// CutAttribute carries Record.Cut from the receiver to the processor.
const CutAttribute = "log.record.truncated"

// Record is one log event: a line, and the lines that continue it.
type Record struct {
	// Time is the previous record's for a record without a header, and zero if there is none.
	Time  time.Time
	Level Level
	// Logger is as logged: full, short, abbreviated or cut, but without a line number.
	Logger string
	Thread string
	// Message is the text after the header, with the further lines that come before any stack trace.
	// For an uncaught exception or a traceback it is the line that names the exception.
	Message   string
	Exception Exception
	// Offset is where the record begins in its file, after decompression.
	Offset int64
	// LastOffset is where its last line begins.
	LastOffset int64

	// Origin is never nil in a decoded record. It is not changed afterwards: when more is learned,
	// later records carry another pointer.
	Origin *origin.Origin
	// Section is "<container>/<file>" within a `yarn logs` dump. Each section is its own source.
	Section string
	// Stream is stdout or stderr, where a container runtime says which.
	Stream string
	// JobID is the SeaTunnel job that wrote the line.
	JobID string
	// PassThrough is set while most of the stream is not recognised. Such a record is never noise.
	PassThrough bool
	// Cut is set if the bytes show that the first line is not whole: it has no line ending, is over
	// the size limit, or goes on in the next line in the middle of a word.
	Cut bool
}

// Exception is the outermost exception of a record. For a Python traceback that Py4J raised, it is
// the outermost Java exception.
type Exception struct {
	Type    string
	Message string
	// Stacktrace runs from the exception's own first line to the end of its last cause.
	Stacktrace string
}
