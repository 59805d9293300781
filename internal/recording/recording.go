// Package recording gives tests the logs under testdata/, and their true timelines.
package recording

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Root is the absolute path of the checkout.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	require.NoError(t, err)
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		require.NotEqual(t, filepath.Dir(dir), dir, "the test does not run inside the checkout")
		dir = filepath.Dir(dir)
	}
}

// Path is the absolute path of a file or folder under testdata/.
func Path(t testing.TB, parts ...string) string {
	t.Helper()
	return filepath.Join(Root(t), "testdata", filepath.Join(parts...))
}

// Views lists the views that have a truth and match a pattern such as "recordings/*/threads", by
// their paths under testdata/.
func Views(t testing.TB, pattern string) (views []string) {
	t.Helper()
	all := os.DirFS(Path(t))
	matches, err := fs.Glob(all, pattern)
	require.NoError(t, err)
	for _, match := range matches {
		info, err := fs.Stat(all, match)
		require.NoError(t, err)
		if _, err := fs.Stat(all, filepath.Join(match, "..", truthFile)); err == nil && info.IsDir() {
			views = append(views, match)
		}
	}
	require.NotEmpty(t, views, pattern)
	return views
}

// Files lists the absolute paths of the files at or below a path under testdata/, in order.
func Files(t testing.TB, parts ...string) (paths []string) {
	t.Helper()
	require.NoError(t, filepath.WalkDir(Path(t, parts...), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

// Read is the text of a file, unpacked if its name ends in .gz.
func Read(t testing.TB, path string) string {
	t.Helper()
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	var reader io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		reader, err = gzip.NewReader(file)
		require.NoError(t, err)
	}
	text, err := io.ReadAll(reader)
	require.NoError(t, err)
	return string(text)
}

// Text is the text of a file under testdata/.
func Text(t testing.TB, parts ...string) string {
	t.Helper()
	return Read(t, Path(t, parts...))
}

// Tables unpacks the tables that a recording left, with their files' times, and returns their folder.
func Tables(t testing.TB, name string) string {
	t.Helper()
	folder := t.TempDir()
	archive := tar.NewReader(strings.NewReader(Read(t, Path(t, name, TablesFile))))
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return folder
		}
		require.NoError(t, err)
		if header.Typeflag == tar.TypeReg {
			content, err := io.ReadAll(archive)
			path := filepath.Join(folder, filepath.Clean("/"+header.Name))
			require.NoError(t, errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600)))
			require.NoError(t, os.Chtimes(path, header.ModTime, header.ModTime))
		}
	}
}

// TablesFile holds the .hoodie folders of a recording.
const TablesFile = "tables.tar.gz"

// WithTables lists the recordings that have their tables.
func WithTables(t testing.TB) (names []string) {
	t.Helper()
	matches, err := fs.Glob(os.DirFS(Path(t)), "recordings/*/"+TablesFile)
	require.NoError(t, err)
	require.NotEmpty(t, matches)
	for _, match := range matches {
		names = append(names, filepath.Dir(match))
	}
	return names
}
