package follow

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// discover gives each included file that has no source yet to one. It returns the paths that are
// neither files nor folders, such as pipes.
func (f *Follower) discover() (streams []string) {
	first, before := f.search == nil, f.troubles
	f.folders.prune()
	f.search, f.troubles = &search{folders: &f.folders, seen: map[string]*listing{}}, map[string]bool{}
	trouble := func(kind Problem, err error) {
		if f.troubles[err.Error()] = true; !before[err.Error()] {
			f.config.Report(kind, err)
		}
	}

	var found []newFile
	f.sawOld = false
	for i, pattern := range f.include {
		paths := f.search.expand(pattern)
		if first && len(paths) == 0 {
			trouble(NoMatch, fmt.Errorf("%s: no such file", f.config.Include[i]))
		}
		for _, path := range paths {
			if f.owners.of(path) != nil || f.exclude.match(path) || !f.config.IsLog(path, nil) {
				continue
			}
			info, err := os.Stat(path)
			switch {
			case err == nil && f.config.MaxAge > 0 && time.Since(info.ModTime()) > f.config.MaxAge:
				f.sawOld = true
			case err == nil && info.Mode().IsRegular():
				found = append(found, newFile{file{path, stampOf(info)}, resolve(path), parseName(path)})
			case err == nil && !strings.Contains(pattern, "*"):
				streams = append(streams, path)
			case err != nil && (f.once || !isGone(err)):
				trouble(Unreadable, err)
			}
		}
	}
	for _, l := range f.search.seen {
		if l.err != nil && !isGone(l.err) {
			trouble(Unreadable, l.err)
		}
	}
	if waiting := f.place(found); waiting {
		trouble(TooManySources, fmt.Errorf("more than %d logs match, and the others wait until some are deleted", f.config.MaxSources))
	}
	return streams
}

type newFile struct {
	file
	// target is where the path's symbolic links lead.
	target string
	name   name
}

// place reports whether some files have to wait for a place.
func (f *Follower) place(found []newFile) (waiting bool) {
	if len(found) == 0 {
		return false
	}
	// A file goes before the links to it, and a live file before those rolled from it.
	slices.SortStableFunc(found, func(a, b newFile) int {
		if order := compareBool(a.path != a.target, b.path != b.target); order != 0 {
			return order
		}
		return compareBool(a.name.rolled, b.name.rolled)
	})
	departed := f.departedSegments()
	for _, n := range found {
		if f.owners.of(n.path) != nil || f.owners.of(n.target) != nil {
			continue
		}
		s := f.sourceOf(n, departed)
		if s == nil {
			waiting = true
		} else if f.owners.claim(s, n.path, n.target) {
			s.wakeNow()
		}
	}
	return waiting
}

// sourceOf returns nil if the file needs a new source and there is no room for one.
func (f *Follower) sourceOf(n newFile, departed []departedSegment) *source {
	plain := withoutGzip(n.path)
	for _, s := range []*source{f.owners.of(plain), f.sources[plain], f.sources[family(n.name.live)]} {
		if s != nil {
			return s
		}
	}
	for _, d := range departed {
		if d.wentTo(n.file) {
			return d.source
		}
	}
	if len(f.sources) >= f.config.MaxSources {
		return nil
	}
	live := n.name.live
	if n.name.doubtful {
		live = plain
	}
	s := newSource(f, savedSource{ID: f.sourceID(family(live)), Path: live})
	s.found = &sighting{n.stamp, time.Now()}
	s.backlog, s.old = f.backlog, f.backlog && f.config.StartAtEnd
	s.report.Store(&report{savedSource: s.report.Load().savedSource, size: n.stamp.Size, unread: n.stamp.Size})
	f.sources[family(live)] = s
	return s
}

func (f *Follower) sourceID(path string) string { return hashID([]byte(f.host + "\n" + path)) }

// departedSegment is one that is no longer where its source last saw it.
type departedSegment struct {
	savedSegment
	source *source
}

func (f *Follower) departedSegments() []departedSegment {
	var departed []departedSegment
	for _, s := range f.sources {
		for _, seg := range s.report.Load().Segments {
			now, err := stat(seg.Path)
			// The next file may have been given the same inode.
			replaced := err == nil && now != seg.Stamp && !(&probe{file: file{seg.Path, seg.Stamp}}).ask(seg.Fingerprint.matches)
			if err != nil || replaced {
				departed = append(departed, departedSegment{seg, s})
			}
		}
	}
	return departed
}

// wentTo recognises a segment that was renamed or compressed to a name of no known form. Inodes are
// reused and banners repeat, so little content counts only near the old place.
func (d departedSegment) wentTo(to file) bool {
	nearby := strings.HasPrefix(to.path, filepath.Dir(d.Path)+string(filepath.Separator))
	compressed := nearby && to.path != withoutGzip(to.path)
	moved := to.stamp.sameInode(d.Stamp) || compressed
	recognisable := nearby || d.Fingerprint.hasWholeHead()
	return moved && recognisable && (&probe{file: to}).ask(d.Fingerprint.matches)
}
