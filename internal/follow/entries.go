package follow

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// packedEntries is a folder's content in a third of the room that os.ReadDir takes. Each entry is
// a letter for its type, its name and a slash.
type packedEntries string

const (
	packedFolder = 'd'
	packedLink   = 'l'
	packedFile   = '-'
)

func pack(entries []fs.DirEntry) packedEntries {
	var packed []byte
	for _, e := range entries {
		kind := byte(packedFile)
		if e.IsDir() {
			kind = packedFolder
		} else if e.Type()&fs.ModeSymlink != 0 {
			kind = packedLink
		}
		packed = append(append(append(packed, kind), e.Name()...), '/')
	}
	return packedEntries(packed)
}

func (p packedEntries) unpack(folder string) (entries []fs.DirEntry) {
	for packed := range strings.SplitSeq(string(p), "/") {
		if packed != "" {
			entries = append(entries, entry{folder, packed})
		}
	}
	return entries
}

type entry struct{ folder, packed string }

func (e entry) Name() string { return e.packed[1:] }

func (e entry) IsDir() bool { return e.Type().IsDir() }

func (e entry) Type() fs.FileMode {
	switch e.packed[0] {
	case packedFolder:
		return fs.ModeDir
	case packedLink:
		return fs.ModeSymlink
	default:
		return 0
	}
}

func (e entry) Info() (fs.FileInfo, error) { return os.Lstat(filepath.Join(e.folder, e.Name())) }
