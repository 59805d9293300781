package follow

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// owners says which source each path belongs to, so that no file is read by two.
type owners struct {
	mu     sync.Mutex
	byPath map[string]*source
	// members has each source's paths in order.
	members map[*source][]member
}

// member is a path, and where its symbolic links lead.
type member struct{ path, target string }

func comparePath(m member, path string) int { return strings.Compare(m.path, path) }

func newOwners() *owners {
	return &owners{byPath: map[string]*source{}, members: map[*source][]member{}}
}

func (o *owners) of(path string) *source {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.byPath[path]
}

// claim fails if the file, or the one that it was compressed from, belongs to another source.
func (o *owners) claim(s *source, path, target string) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, p := range [...]string{path, target, withoutGzip(path)} {
		if owner := o.byPath[p]; owner != nil && owner != s {
			return false
		}
	}
	if path == s.path {
		path = s.path // One copy of the text is enough.
	}
	if target == path {
		target = path
	}
	o.forget(s, path)
	at, _ := slices.BinarySearchFunc(o.members[s], path, comparePath)
	o.members[s], o.byPath[path], o.byPath[target] = slices.Insert(o.members[s], at, member{path, target}), s, s
	return true
}

func (o *owners) drop(s *source, path string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.forget(s, path)
	if len(o.members[s]) == 0 {
		delete(o.members, s)
	}
}

func (o *owners) forget(s *source, path string) {
	if at, found := slices.BinarySearchFunc(o.members[s], path, comparePath); found {
		delete(o.byPath, path)
		delete(o.byPath, o.members[s][at].target)
		o.members[s] = slices.Delete(o.members[s], at, at+1)
	}
}

func (o *owners) pathsOf(s *source) (paths []string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, m := range o.members[s] {
		paths = append(paths, m.path)
	}
	return paths
}

// file is a path and what was there.
type file struct {
	path  string
	stamp stamp
}

// resolve returns where a path's symbolic links lead, or the path if they lead nowhere.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// list returns the source's files, each once. It looks for itself, since what the last search found
// may have been rolled since.
func (s *source) list() []file {
	f := s.follower
	if !f.once {
		s.claimSiblings()
	}
	var files []file
	for _, path := range f.owners.pathsOf(s) {
		now, err := stat(path)
		switch {
		case isGone(err):
			f.owners.drop(s, path)
			delete(s.problems, path)
		case err != nil:
			s.problem(Unreadable, path, err)
		case now.Inode != 0 && slices.ContainsFunc(files, func(other file) bool { return other.stamp.sameInode(now) }):
		default:
			files = append(files, file{path, now})
		}
	}
	return files
}

// claimSiblings finds the files that are named as rolled from the source's, whether included or not.
func (s *source) claimSiblings() {
	f := s.follower
	paths := f.owners.pathsOf(s)
	families := []string{family(s.path)}
	for _, path := range paths {
		families = append(families, withoutGzip(path))
	}
	// A file is rolled beside itself, not beside a link to it.
	for _, path := range append(paths, s.path) {
		if target, err := linkTarget(path); err == nil {
			families = append(families, family(target))
		}
	}
	slices.Sort(families)
	for _, key := range slices.Compact(families) {
		for _, path := range f.folders.list(filepath.Dir(key)).family(key) {
			if _, known := slices.BinarySearch(paths, path); known || !f.config.IsLog(path, nil) {
				continue
			}
			rolledFromIncluded := parseName(path).rolled && f.included(s.path) && !f.exclude.match(path)
			if f.included(path) || rolledFromIncluded {
				f.owners.claim(s, path, resolve(path))
			}
		}
	}
}

func linkTarget(path string) (string, error) {
	if _, err := os.Readlink(path); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
