package location

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"
	"time"

	"gocloud.dev/blob"
	"gocloud.dev/gcerrors"
)

// bucket is an fs.FS that makes one request for each call. A blob.Bucket's own first asks what a
// name is, and answers an error in that with "no such file".
type bucket struct {
	objects *blob.Bucket
	ctx     context.Context //nolint:containedctx // fs.FS has no other place for it.
}

func (b bucket) within(ctx context.Context) fs.FS { return bucket{b.objects, ctx} }

func (b bucket) Close() error { return b.objects.Close() }

func pathError(operation, name string, err error) error {
	if gcerrors.Code(err) == gcerrors.NotFound {
		err = fs.ErrNotExist
	}
	return &fs.PathError{Op: operation, Path: name, Err: err}
}

func (b bucket) Open(name string) (fs.File, error) {
	reader, err := b.objects.NewReader(b.ctx, name, nil)
	if err != nil {
		return nil, pathError("open", name, err)
	}
	return object{reader, info{name: path.Base(name), size: reader.Size(), modTime: reader.ModTime()}}, nil
}

// ReadDir follows every page. It returns nothing of a listing that failed part of the way.
func (b bucket) ReadDir(name string) (entries []fs.DirEntry, _ error) {
	prefix := strings.TrimPrefix(name+"/", "./")
	for listing := b.objects.List(&blob.ListOptions{Prefix: prefix, Delimiter: "/"}); ; {
		listed, err := listing.Next(b.ctx)
		switch {
		case errors.Is(err, io.EOF):
			return entries, nil
		case err != nil:
			return nil, pathError("list", name, err)
		case listed.Key != prefix: // S3A marks a folder with an object of its name.
			entries = append(entries, fs.FileInfoToDirEntry(info{path.Base(listed.Key), listed.Size, listed.ModTime, listed.IsDir}))
		}
	}
}

type object struct {
	io.ReadCloser
	info info
}

func (o object) Stat() (fs.FileInfo, error) { return o.info, nil }

type info struct {
	name    string
	size    int64
	modTime time.Time
	isDir   bool
}

func (i info) Name() string       { return i.name }
func (i info) Size() int64        { return i.size }
func (i info) ModTime() time.Time { return i.modTime }
func (i info) IsDir() bool        { return i.isDir }
func (info) Sys() any             { return nil }

func (i info) Mode() fs.FileMode {
	if i.isDir {
		return fs.ModeDir
	}
	return 0
}
