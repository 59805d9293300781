package follow

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// ValidGlob reports whether a pattern can be an include or an exclude.
func ValidGlob(pattern string) bool {
	return pattern != "" && doublestar.ValidatePattern(filepath.ToSlash(pattern))
}

// globs are absolute patterns, with forward slashes.
type globs []string

func absoluteGlobs(patterns []string) (globs, error) {
	folder, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	folder = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, `]`, `\]`, `{`, `\{`, `}`, `\}`).
		Replace(filepath.ToSlash(folder))
	var all globs
	for _, pattern := range patterns {
		if !filepath.IsAbs(pattern) {
			pattern = folder + "/" + pattern
		}
		all = append(all, path.Clean(filepath.ToSlash(pattern)))
	}
	return all, nil
}

func (g globs) match(file string) bool {
	return slices.ContainsFunc(g, func(pattern string) bool {
		return doublestar.MatchUnvalidated(pattern, filepath.ToSlash(file))
	})
}

// search is one expansion of globs. It remembers the folders that its result depends on.
type search struct {
	folders *folders
	seen    map[string]*listing
}

func (s *search) expand(pattern string) []string {
	root, rest := doublestar.SplitPattern(pattern)
	var files []string
	// The only errors are a bad pattern, which the config has ruled out, and the callback's.
	_ = doublestar.GlobWalk(searchFS{s, root}, rest, func(found string, _ fs.DirEntry) error {
		files = append(files, filepath.Join(root, found))
		return nil
	}, doublestar.WithFilesOnly())
	return files
}

// outdated reports whether searching again could find something else.
func (s *search) outdated() bool {
	for folder, l := range s.seen {
		if !l.current(folderStamp(folder)) {
			return true
		}
	}
	return false
}

func (s *search) list(folder string) *listing {
	l := s.seen[folder]
	if l == nil {
		l = s.folders.list(folder)
		s.seen[folder] = l
	}
	return l
}

// searchFS is the tree under root, as a search sees it.
type searchFS struct {
	search *search
	root   string
}

func (s searchFS) Open(name string) (fs.File, error) { return os.Open(filepath.Join(s.root, name)) }

func (s searchFS) Stat(name string) (fs.FileInfo, error) {
	file := filepath.Join(s.root, name)
	if name != "." {
		s.search.list(filepath.Dir(file))
	}
	info, err := os.Stat(file)
	if err != nil && name == "." {
		s.search.list(file)
	}
	return info, err
}

func (s searchFS) ReadDir(name string) ([]fs.DirEntry, error) {
	folder := filepath.Join(s.root, name)
	if linksToAncestor(folder) {
		return nil, fmt.Errorf("%s: %w", folder, fs.ErrInvalid)
	}
	l := s.search.list(folder)
	return l.entries.unpack(folder), l.err
}

// linksToAncestor finds the symbolic links that would make `**` go round in circles.
func linksToAncestor(folder string) bool {
	if info, err := os.Lstat(folder); err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return false
	}
	target := folderStamp(folder)
	for parent := filepath.Dir(folder); parent != folder; folder, parent = parent, filepath.Dir(parent) {
		if target.Inode != 0 && folderStamp(parent).sameInode(target) {
			return true
		}
	}
	return false
}
