package follow

import (
	"os"
	"path/filepath"
	"sync"
	"time"
)

// relistAfter catches up with file systems that do not keep the times of folders.
const relistAfter = time.Minute

// folders lists each folder once per change, however many sources live in it.
type folders struct {
	mu       sync.Mutex
	listings map[string]*listing
}

type listing struct {
	stamp   stamp
	taken   time.Time
	entries packedEntries
	err     error
	// families is nil for a small folder.
	families func() map[string][]string
}

// smallFolder is the most entries that are grouped anew at each look. Keeping the groups of 30,000
// container folders took 10 MiB.
const smallFolder = 16

// family returns the paths whose names could belong to a family.
func (l *listing) family(key string) []string {
	if l.families == nil {
		return groupByFamily(filepath.Dir(key), l.entries)[key]
	}
	return l.families()[key]
}

func (f *folders) list(folder string) *listing {
	f.mu.Lock()
	defer f.mu.Unlock()
	now := folderStamp(folder)
	if l := f.listings[folder]; l != nil && l.current(now) {
		return l
	}
	l := &listing{stamp: now, taken: time.Now()}
	entries, err := os.ReadDir(folder)
	l.entries, l.err = pack(entries), err
	if len(entries) > smallFolder {
		l.families = sync.OnceValue(func() map[string][]string { return groupByFamily(folder, l.entries) })
	}
	if f.listings == nil {
		f.listings = map[string]*listing{}
	}
	f.listings[folder] = l
	return l
}

// prune forgets the listings that are too old to be used.
func (f *folders) prune() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for folder, l := range f.listings {
		if time.Since(l.taken) > relistAfter {
			delete(f.listings, folder)
		}
	}
}

func folderStamp(folder string) stamp {
	info, err := os.Stat(folder)
	if err != nil {
		return stamp{}
	}
	return stampOf(info)
}

// current distrusts a listing taken so soon after a change that another could have the same time.
func (l *listing) current(now stamp) bool {
	resolution := 20 * time.Millisecond
	if now.ModTime%int64(time.Second) == 0 {
		resolution = 2 * time.Second
	}
	return now == l.stamp && l.taken.Sub(now.modified()).Abs() > resolution && time.Since(l.taken) < relistAfter
}

func groupByFamily(folder string, entries packedEntries) map[string][]string {
	families := map[string][]string{}
	for _, entry := range entries.unpack(folder) {
		if entry.IsDir() {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		key := family(parseName(path).live)
		families[key] = append(families[key], path)
		if own := withoutGzip(path); own != key {
			families[own] = append(families[own], path)
		}
	}
	return families
}
