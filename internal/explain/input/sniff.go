package input

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"regexp"
	"time"

	"github.com/mholt/archives"

	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/table"
)

type kind int

const (
	// plainLog is all that the receiver reads itself, which includes gzip.
	plainLog kind = iota
	packed
	// document is one JSON value that holds a log's lines.
	document
	listing
)

const (
	headSize       = 64 << 10
	maxListingSize = 64 << 20
)

var (
	documentStart = regexp.MustCompile(`^(?:\x{FEFF})?\s*(?:\[\s*\{\s*"|\{\s*"(?:events|cells|results)"\s*:\s*\[)`)
	eventLogStart = regexp.MustCompile(`^\{"Event":"(?:org\.apache\.spark|SparkListener)`)

	errEventLog    = errors.New("it is a Spark event log, which has none of Hudi's lines: give the driver's log")
	errNewestFirst = errors.New("its lines are newest first, and are not read: export it oldest first, or reverse it with tac")
)

// sniffFile also returns the file's text, if it is not packed.
func (in *Inputs) sniffFile(name string, file io.Reader) (kind, io.Reader, error) {
	format, stream, err := identify(name, file)
	if gzip, is := format.(archives.Gz); is {
		if stream, err = gzip.OpenReader(stream); err != nil {
			return plainLog, nil, nil //nolint:nilerr // The receiver says how it is damaged.
		}
		format, stream, _ = identify("", stream)
	}
	if format != nil || err != nil {
		return packed, nil, err
	}
	text := bufio.NewReaderSize(stream, headSize)
	found, err := in.sniffText(text)
	return found, text, err
}

// identify goes by content, and gives no format for plain text.
func identify(name string, stream io.Reader) (archives.Format, io.Reader, error) {
	text := bufio.NewReaderSize(stream, headSize)
	head, _ := text.Peek(headSize) // An error comes again with the next read.
	// Brotli and zlib have no magic number to speak of, so that text can pass for them.
	format, _, err := archives.Identify(context.Background(), "", bytes.NewReader(head))
	switch format.(type) {
	case nil, archives.Brotli, archives.Zlib:
		if bytes.HasPrefix(head, []byte("\x1f\x8b")) {
			return archives.Gz{}, text, nil
		}
		if errors.Is(err, archives.NoMatch) || err == nil || name == "" {
			err = nil
		}
		return nil, text, err
	default:
		return format, text, nil
	}
}

func (in *Inputs) sniffText(text *bufio.Reader) (kind, error) {
	head, _ := text.Peek(headSize)
	switch {
	case eventLogStart.Match(head):
		return plainLog, errEventLog
	case documentStart.Match(head):
		return document, nil
	case bytes.Contains(head, []byte(".requested")) && table.IsListing(string(head)):
		return listing, nil
	case in.isNewestFirst(head):
		return plainLog, errNewestFirst
	default:
		return plainLog, nil
	}
}

// isNewestFirst holds if time goes back again and again, and hardly ever on. Threads reorder a few lines.
func (in *Inputs) isNewestFirst(head []byte) bool {
	var last time.Time
	var back, on int
	decoder := layout.NewDecoder(in.Format, layout.Stream{Emit: func(record *layout.Record) {
		if record.Level == layout.NoLevel || record.Time.IsZero() {
			return
		}
		if record.Time.Before(last) {
			back++
		} else if record.Time.After(last) && !last.IsZero() {
			on++
		}
		last = record.Time
	}})
	defer func() { _ = recover() }() // The receiver meets the same lines, and reports it.
	decoder.Preview(head)
	decoder.FeedText(string(head), 0)
	return back >= 2 && back > 4*on
}

func (in *Inputs) addListing(name string, text io.Reader) error {
	whole, err := io.ReadAll(&limited{Reader: text, left: maxListingSize, err: errors.New("a listing is read up to 64 MiB")})
	if err == nil {
		in.Listings = append(in.Listings, Listing{Path: name, Text: string(whole)})
	}
	return err
}

// limited fails where io.LimitReader would pass for the end.
type limited struct {
	io.Reader
	left int64
	err  error
}

func (l *limited) Read(into []byte) (int, error) {
	if l.left < 0 {
		return 0, l.err
	}
	count, err := l.Reader.Read(into)
	l.left -= int64(count)
	return count, err
}
