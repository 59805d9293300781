package location

import (
	"errors"
	"io/fs"
	"path"
	"strings"
)

// IsGlob reports whether a path has a wildcard.
func IsGlob(pattern string) bool { return strings.ContainsAny(pattern, "*?[") }

// Folders returns the folders that match a pattern. Unlike fs.Glob, it reports a listing that fails.
func Folders(files fs.FS, pattern string) (folders []string, err error) {
	folders = []string{"."}
	for part := range strings.SplitSeq(pattern, "/") {
		var next []string
		for _, folder := range folders {
			if !IsGlob(part) {
				next = append(next, path.Join(folder, part))
				continue
			}
			entries, failure := fs.ReadDir(files, folder)
			if !errors.Is(failure, fs.ErrNotExist) {
				err = errors.Join(err, failure)
			}
			for _, entry := range entries {
				if matches, _ := path.Match(part, entry.Name()); matches && !entry.Type().IsRegular() {
					next = append(next, path.Join(folder, entry.Name()))
				}
			}
		}
		folders = next
	}
	return folders, err
}
