package input

import (
	"bufio"
	"context"
	"errors"
	"io"
	"iter"
	"os"
	"path"
	"slices"

	"github.com/mholt/archives"

	"github.com/otelcol-hudi/otelcol-hudi/internal/origin"
)

const (
	// maxNesting counts each archive and each compression, so a tar.gz of gzipped logs has three.
	maxNesting  = 5
	maxUnpacked = 50 << 30
	maxMembers  = 100_000
	// maxInnerZip is held in memory, because a zip is read from its end.
	maxInnerZip = 256 << 20
)

var errStopped = errors.New("no more streams are wanted")

// unpacker gives the logs in one file to yield, without writing them to disk.
type unpacker struct {
	*Inputs
	yield   func(string, io.Reader) bool
	budget  *limited
	members int
}

// Streams gives the logs in archives and exports, and then standard input if it is not nil.
func (in *Inputs) Streams(ctx context.Context, stdin io.Reader) iter.Seq2[string, io.Reader] {
	return func(yield func(string, io.Reader) bool) {
		read := func(name string, file io.Reader) bool {
			u := unpacker{Inputs: in, yield: yield, budget: &limited{left: maxUnpacked, err: errors.New("it unpacks to more than 50 GiB")}}
			err := u.unpack(ctx, name, file, 0)
			if name == "" {
				name = "standard input"
			}
			in.note(name, err)
			return !errors.Is(err, errStopped)
		}
		for _, name := range in.packed {
			file, err := os.Open(name)
			if in.note(name, err); err != nil {
				continue
			}
			more := read(name, file)
			if _ = file.Close(); !more {
				return
			}
		}
		if stdin != nil {
			read("", stdin)
		}
	}
}

func (u *unpacker) unpack(ctx context.Context, name string, raw io.Reader, depth int) error {
	format, stream, err := identify(name, raw)
	switch {
	case err != nil:
		return err
	case format == nil:
		return u.text(name, stream, depth)
	case depth >= maxNesting:
		return errors.New("it is packed more than 5 times over")
	}
	if compressed, is := format.(archives.CompressedArchive); is {
		format = compressed.Compression
	}
	if decompressor, is := format.(archives.Decompressor); is {
		unpacked, err := decompressor.OpenReader(stream)
		if err != nil {
			return err
		}
		defer func() { _ = unpacked.Close() }()
		return u.unpack(ctx, name, unpacked, depth+1)
	}
	extractor, is := format.(archives.Extractor)
	if !is {
		return errors.New("a " + format.Extension() + " file is not read")
	}
	if _, isTar := format.(archives.Tar); !isTar {
		if stream, err = seekable(raw, stream); err != nil {
			return err
		}
	}
	return extractor.Extract(ctx, stream, func(ctx context.Context, member archives.FileInfo) error {
		return u.member(ctx, name, member, depth+1)
	})
}

func (u *unpacker) member(ctx context.Context, archive string, member archives.FileInfo, depth int) error {
	name := path.Join(archive, path.Clean("/"+member.NameInArchive))
	if u.members++; u.members > maxMembers {
		return errors.New("it holds more than 100,000 files")
	}
	notLog := slices.Contains([]string{".py", ".parquet", ".html", ".crc"}, path.Ext(name)) || path.Base(path.Dir(name)) == "__MACOSX"
	if !member.Mode().IsRegular() || !origin.IsLog(name) || isCode(name) || notLog {
		return nil
	}
	file, err := member.Open()
	if err == nil {
		defer func() { _ = file.Close() }()
		err = u.unpack(ctx, name, file, depth)
	}
	if errors.Is(err, errStopped) || u.budget.left < 0 {
		return errors.Join(err, u.budget.errIfSpent())
	}
	u.note(name, err)
	return nil
}

func (l *limited) errIfSpent() error {
	if l.left < 0 {
		return l.err
	}
	return nil
}

func (u *unpacker) text(name string, stream io.Reader, depth int) error {
	if depth > 0 {
		u.budget.Reader, stream = stream, u.budget
	}
	text := bufio.NewReaderSize(stream, headSize)
	switch found, err := u.sniffText(text); {
	case err != nil:
		return err
	case found == listing:
		return u.addListing(name, text)
	case found == document:
		return u.document(name, text)
	case !u.yield(name, text):
		return errStopped
	default:
		return nil
	}
}
