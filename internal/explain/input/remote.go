package input

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/location"
	"github.com/otelcol-hudi/otelcol-hudi/internal/origin"
	"github.com/otelcol-hudi/otelcol-hudi/internal/table"
)

// maxDownload is the most bytes that are fetched for one URL.
const maxDownload = 20 << 30

type remoteFile struct {
	name string
	info fs.FileInfo
}

// addRemote copies the logs under a URL to a temporary folder, where rolled files are put in order as on any disk.
func (in *Inputs) addRemote(ctx context.Context, place location.Place) error {
	files, err := in.Stores.FS(ctx, place)
	if err != nil {
		return err
	}
	tables := len(in.Tables)
	found, err := in.list(files, place)
	if len(found) == 0 && len(in.Tables) == tables {
		info, statErr := fs.Stat(files, place.Path)
		if statErr != nil || info.IsDir() {
			return errors.Join(err, errors.New("nothing is stored there"))
		}
		found, err = []remoteFile{{place.Path, info}}, nil
	}
	var read, total int64
	for _, file := range found {
		total += file.info.Size()
	}
	switch {
	case total > maxDownload:
		return errors.New("it holds more than 20 GiB: name a folder within it")
	case len(found) == 0:
		return err
	case in.copies == "":
		var failure error
		if in.copies, failure = os.MkdirTemp("", "hudi-explain"); failure != nil {
			return failure
		}
	}
	for _, file := range found {
		local := filepath.Join(in.copies, strings.Replace(place.Root, "://", "/", 1), file.name)
		failure := download(files, file, local)
		if failure == nil {
			failure = in.addFile(local)
		}
		in.note(local, failure)
		if read += file.info.Size(); in.Progress != nil {
			in.Progress(read, total)
		}
	}
	return err
}

// list returns the files below a folder, and notes the tables.
func (in *Inputs) list(files fs.FS, folder location.Place) (found []remoteFile, _ error) {
	entries, err := fs.ReadDir(files, path.Clean(folder.Path))
	for _, entry := range entries {
		if entry.Name() == ".hoodie" {
			if isTable, _ := table.IsAt(files, folder.Path); isTable {
				in.Tables = append(in.Tables, folder)
				return nil, nil
			}
		}
	}
	for _, entry := range entries {
		name := path.Join(folder.Path, entry.Name())
		info, _ := entry.Info() // It came with the listing.
		switch {
		case !filepath.IsLocal(entry.Name()) || entry.Name() == ".":
			err = errors.Join(err, errors.New("an object named "+entry.Name()+" is not read"))
		case entry.IsDir():
			below, failure := in.list(files, location.Place{Root: folder.Root, Path: name})
			found, err = append(found, below...), errors.Join(err, failure)
		case origin.IsLog(name) && !isCode(name) && path.Ext(name) != ".parquet":
			found = append(found, remoteFile{name, info})
		}
	}
	return found, err
}

func download(files fs.FS, file remoteFile, local string) error {
	if err := os.MkdirAll(filepath.Dir(local), 0o700); err != nil {
		return err
	}
	from, err := files.Open(file.name)
	if err != nil {
		return err
	}
	defer func() { _ = from.Close() }()
	to, err := os.Create(local)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	// A layout without dates takes them from the file's time.
	return errors.Join(err, to.Close(), os.Chtimes(local, file.info.ModTime(), file.info.ModTime()))
}

var copiedScheme = regexp.MustCompile(`^/([a-z0-9]+)/`)

// Shown gives the URL in place of a downloaded file's path, wherever text has one.
func (in *Inputs) Shown(text string) string {
	before, after, found := strings.Cut(text, in.copies)
	if in.copies == "" || !found {
		return text
	}
	return before + copiedScheme.ReplaceAllString(after, "$1://")
}
