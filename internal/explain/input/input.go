// Package input sorts out what a person gives hudi-explain: logs, archives, exports, tables and listings.
package input

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/location"
	"github.com/otelcol-hudi/otelcol-hudi/internal/origin"
	"github.com/otelcol-hudi/otelcol-hudi/internal/table"
)

// Inputs is what some paths hold. Close must be called.
type Inputs struct {
	// Logs are the local files that the receiver reads itself.
	Logs []string
	// Tables and Listings are a table's own word.
	Tables   []location.Place
	Listings []Listing
	// Problems each name an input that may hold a log, and is not read.
	Problems []error
	Stores   location.Stores
	Format   *layout.Format
	// Progress, if not nil, is told of the bytes that are downloaded.
	Progress func(read, total int64)

	// packed are the local files whose logs come as streams.
	packed []string
	// copies is the folder that holds what was downloaded, or empty.
	copies string
}

// Listing is a pasted listing of a timeline.
type Listing struct{ Path, Text string }

// Add takes a file, a folder or a URL.
func (in *Inputs) Add(ctx context.Context, text string) {
	place, err := location.Parse(text)
	if err != nil {
		in.Problems = append(in.Problems, err)
		return
	}
	place.Path, _, _ = strings.Cut(place.Path+"/", "/.hoodie/")
	place.Path = strings.TrimSuffix(place.Path, "/")
	if place.Root == "" {
		err = in.addLocal(place.String())
	} else {
		err = in.addRemote(ctx, place)
	}
	in.note(text, err)
}

func (in *Inputs) note(name string, err error) {
	if pathErr, is := errors.AsType[*fs.PathError](err); is {
		err = pathErr.Err
	}
	if err != nil {
		in.Problems = append(in.Problems, fmt.Errorf("%s: %w", in.Shown(name), err))
	}
}

// addLocal follows symbolic links, as the receiver does.
func (in *Inputs) addLocal(root string) error {
	visited := map[string]bool{}
	var visit func(name string) error
	visit = func(name string) error {
		info, err := os.Stat(name)
		switch {
		case err != nil:
			return err
		case info.Mode().IsRegular():
			return in.addFile(name)
		case !info.IsDir():
			if name == root {
				in.Logs = append(in.Logs, name) // a pipe
			}
			return nil
		}
		target, err := filepath.EvalSymlinks(name)
		if err != nil || visited[target] {
			return err
		}
		visited[target] = true
		if isTable, _ := table.IsAt(os.DirFS(name), "."); isTable {
			in.Tables = append(in.Tables, location.Place{Path: strings.Trim(filepath.ToSlash(name), "/")})
			return nil
		}
		entries, err := os.ReadDir(name)
		if err == nil && len(entries) == 0 && name == root {
			err = errors.New("the folder is empty")
		}
		for _, entry := range entries {
			// An earlier report may lie among the logs.
			if child := filepath.Join(name, entry.Name()); !strings.HasSuffix(child, ".html") {
				in.note(child, visit(child))
			}
		}
		return err
	}
	return visit(root)
}

func (in *Inputs) addFile(name string) error {
	if !origin.IsLog(name) || isCode(name) {
		return nil
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	switch kind, head, err := in.sniffFile(name, file); {
	case err != nil:
		return err
	case kind == plainLog:
		in.Logs = append(in.Logs, name)
	case kind == listing:
		return in.addListing(name, head)
	default:
		in.packed = append(in.packed, name)
	}
	return nil
}

// isCode is true of what a job ships beside its logs, zipped or not.
func isCode(name string) bool {
	base := path.Base(name)
	switch path.Ext(base) {
	case ".jar", ".whl", ".egg", ".class", ".pyc":
		return true
	case ".zip":
		return base == "pyspark.zip" || strings.HasPrefix(base, "py4j-") || strings.HasPrefix(base, "__spark")
	default:
		return false
	}
}

// Close removes what was downloaded.
func (in *Inputs) Close() error {
	err := in.Stores.Close()
	if in.copies != "" {
		err = errors.Join(err, os.RemoveAll(in.copies))
	}
	return err
}
