package follow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// survey works out which file holds which segment. It changes nothing until it is sure that the
// files held still meanwhile.
type survey struct {
	*source
	files []file
	// homes are the files found for known segments.
	homes map[*segment]*probe
	// unclaimed files hold no known segment so far.
	unclaimed []*probe
	all       []*probe
	copies    map[stamp]bool
}

func (s *source) survey(ctx context.Context) error {
	v := &survey{source: s, files: s.list(), homes: map[*segment]*probe{}, copies: map[stamp]bool{}}
	if err := v.matchByInode(); err != nil {
		return err
	}
	v.dropUnreadable()
	v.dropCopies()
	v.matchByContent()
	v.matchStrangers()
	if err := v.awaitArchives(); err != nil {
		return err
	}
	added := v.newSegments()
	if !v.heldStill() {
		return errReplaced
	}
	v.apply(added)
	if len(added) > 0 {
		// A segment's id is saved before any record carries it.
		s.publish()
		s.follower.state.save(ctx)
	}
	return nil
}

func (v *survey) homeless() []*segment {
	return slices.DeleteFunc(slices.Clone(v.segments), func(seg *segment) bool { return v.homes[seg] != nil })
}

// matchByInode finds the segments whose file is where it was, or was renamed.
func (v *survey) matchByInode() error {
	for _, f := range v.files {
		p := &probe{file: f}
		v.all = append(v.all, p)
		seg, err := v.segmentOnInode(p)
		if err != nil {
			return err
		}
		if seg != nil {
			v.homes[seg] = p
		} else if f.stamp.Size > 0 {
			v.unclaimed = append(v.unclaimed, p)
		}
	}
	return nil
}

func (v *survey) segmentOnInode(p *probe) (*segment, error) {
	for _, seg := range v.segments {
		if v.homes[seg] != nil || !seg.Stamp.sameInode(p.stamp) {
			continue
		}
		if seg.Stamp == p.stamp && seg.atEnd && seg.lost.IsZero() {
			return seg, nil
		}
		if p.stillHolds(seg) {
			return seg, nil
		}
	}
	return nil, p.err
}

func (v *survey) dropUnreadable() {
	unmoved := len(v.homeless()) == 0
	v.unclaimed = slices.DeleteFunc(v.unclaimed, func(p *probe) bool {
		if unmoved && v.source.copies[p.stamp] {
			v.copies[p.stamp] = true
			return true
		}
		if p.look(); p.err != nil && !errors.Is(p.err, errReplaced) {
			v.problem(Unreadable, p.path, p.err)
			v.visitAt(time.Now().Add(v.follower.timing.settle))
		}
		return p.err != nil
	})
}

// dropCopies sets aside the files that only repeat the beginning of another: a copy before the
// truncation, an archive before its original is deleted, or a new file that is still in its banner.
func (v *survey) dropCopies() {
	if len(v.unclaimed) == 0 {
		return
	}
	slices.SortStableFunc(v.unclaimed, func(a, b *probe) int {
		return cmp.Or(
			compareBool(v.isBacklog(a), v.isBacklog(b)),
			compareBool(a.encoded, b.encoded),
			cmp.Compare(b.stamp.Size, a.stamp.Size),
			compareBool(parseName(a.path).rolled, parseName(b.path).rolled),
		)
	})
	var originals []*probe
	for _, p := range v.homes {
		originals = append(originals, p)
	}
	v.unclaimed = slices.DeleteFunc(v.unclaimed, func(p *probe) bool {
		if len(p.sample) > 0 && slices.ContainsFunc(originals, p.begins) {
			v.copies[p.stamp] = true
			return true
		}
		originals = append(originals, p)
		return false
	})
}

// isBacklog is true for a rolled file that was not asked for and is older than the collector.
func (v *survey) isBacklog(p *probe) bool { return v.backlog && !v.follower.included(p.path) }

// matchByContent finds the segments that were copied or compressed.
func (v *survey) matchByContent() {
	for _, exact := range []bool{true, false} {
		for _, seg := range v.homeless() {
			// Oldest first: what follows a rotation may begin with the same banner.
			slices.SortStableFunc(v.unclaimed, func(a, b *probe) int { return cmp.Compare(a.stamp.ModTime, b.stamp.ModTime) })
			i := slices.IndexFunc(v.unclaimed, func(p *probe) bool {
				if exact {
					return p.ask(seg.Fingerprint.matches)
				}
				return p.path != v.path && p.isShortCopyOf(seg)
			})
			if i >= 0 {
				v.homes[seg], v.unclaimed[i].short = v.unclaimed[i], !exact
				v.unclaimed = slices.Delete(v.unclaimed, i, i+1)
			}
		}
	}
}

// matchStrangers looks for a segment that has just gone among the files beside it that nobody
// follows, in case it was rolled to a name of no known form.
func (v *survey) matchStrangers() {
	f := v.follower
	for _, seg := range v.homeless() {
		if !seg.lost.IsZero() || seg.Ignored {
			continue
		}
		folder := filepath.Dir(seg.Path)
		stem, _, _ := strings.Cut(filepath.Base(v.path), ".")
		for _, entry := range f.folders.list(folder).entries.unpack(folder) {
			path := filepath.Join(folder, entry.Name())
			if f.owners.of(path) != nil || f.included(path) {
				continue
			}
			now, err := stat(path)
			related := now.sameInode(seg.Stamp) || strings.HasPrefix(entry.Name(), stem) || path != withoutGzip(path)
			if err != nil || !related || seg.Stamp.modified().Sub(now.modified()) > time.Second {
				continue
			}
			p := &probe{file: file{path, now}}
			if p.ask(seg.Fingerprint.matches) && f.owners.claim(v.source, path, resolve(path)) {
				v.homes[seg], v.files = p, append(v.files, p.file)
				break
			}
		}
	}
}

// awaitArchives waits for an archive that is too short yet to tell what it holds.
func (v *survey) awaitArchives() error {
	for _, p := range v.unclaimed {
		mayBeKnown := len(p.sample) == 0 || len(v.homeless()) > 0
		unclear := errors.Is(p.end, io.ErrUnexpectedEOF) && mayBeKnown
		if written := p.stamp.modified(); unclear && written.Before(time.Now()) && !v.quiet(written, v.follower.timing.settle) {
			v.source.files = v.files
			return errUnsettled
		}
	}
	return nil
}

// newSegments returns a segment for each file that is left, oldest first.
func (v *survey) newSegments() []*segment {
	sortByAge(v.unclaimed, v.follower.config.Began)
	var added []*segment
	for _, p := range v.unclaimed {
		if len(p.sample) == 0 {
			if !errors.Is(p.end, io.EOF) {
				v.problem(Damaged, p.path, damagedError(p.path, p.end))
			}
			continue
		}
		seg := &segment{changed: time.Now(), savedSegment: savedSegment{
			ID: p.contentID, Fingerprint: p.fingerprint, Path: p.path, Stamp: p.stamp,
			Ignored: v.isBacklog(p) || !v.follower.config.IsLog(p.path, p.sample),
		}}
		taken := func(other *segment) bool { return other.ID == seg.ID }
		if !p.wholeHead || slices.ContainsFunc(v.segments, taken) || slices.ContainsFunc(added, taken) {
			// So little may be no more than a banner, which the next file has too.
			seg.ID = hashID(fmt.Append(nil, seg.ID, p.stamp.Inode, p.stamp.ModTime))
		}
		if v.found != nil && v.found.stamp == p.stamp {
			seg.changed = v.found.at
		}
		seg.atEnd = seg.Ignored
		added = append(added, seg)
	}
	return added
}

// heldStill reports whether no file was rolled, replaced or truncated during the survey.
func (v *survey) heldStill() bool {
	unmoved := len(v.homes) == len(v.segments) && len(v.homes) == len(v.files)
	if unmoved || v.follower.once {
		return true
	}
	now := map[string]stamp{}
	for _, f := range v.list() {
		now[f.path] = f.stamp
	}
	if len(now) != len(v.files) {
		return false
	}
	for _, p := range v.all {
		if s, there := now[p.path]; !there || !p.onlyGrewTo(s) {
			return false
		}
	}
	for seg, p := range v.homes {
		if now[p.path] != p.stamp && !p.short && !p.ask(seg.Fingerprint.matches) {
			return false
		}
	}
	return true
}

func (v *survey) apply(added []*segment) {
	s := v.source
	s.files, s.copies, s.backlog, s.found = v.files, nil, false, nil
	if len(v.copies) > 0 {
		s.copies = v.copies
	}
	for _, seg := range s.segments {
		if p := v.homes[seg]; p != nil {
			s.move(seg, p)
		} else {
			s.lose(seg)
		}
	}
	s.segments = append(s.segments, added...)
	if len(added) > 0 && len(s.segments) > 1 {
		s.sortLiveLast()
	}
}
