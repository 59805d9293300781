package table

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// unknownSize marks a file of which only the name is known.
const unknownSize = -1

// pastedFile is a line of ls, hdfs dfs -ls or aws s3 ls. Its time is left out: each tool rounds it, in its own zone.
type pastedFile string

func (f pastedFile) Name() string     { return string(f) }
func (pastedFile) Size() int64        { return unknownSize }
func (pastedFile) Mode() fs.FileMode  { return 0 }
func (pastedFile) ModTime() time.Time { return time.Time{} }
func (pastedFile) IsDir() bool        { return false }
func (pastedFile) Sys() any           { return nil }

// pastedLine reads a line whose last word is a timeline file, and which is not a log's sentence.
func pastedLine(line string) (folder, name string, found bool) {
	const mostColumns = 10
	words := strings.Fields(line)
	if len(words) == 0 || len(words) > mostColumns || strings.Contains(line, "toInstant") || strings.Contains(line, " INFO ") {
		return "", "", false
	}
	folder, name = path.Split(words[len(words)-1])
	_, found = instant.ParseFile(name)
	return folder, name, found
}

// IsListing reports whether text is a listing of a timeline: a third of its lines are timeline files.
func IsListing(text string) bool {
	files, lines := 0, 0
	for line := range strings.Lines(text) {
		if _, _, found := pastedLine(line); found {
			files++
		}
		if strings.TrimSpace(line) != "" && !strings.HasSuffix(strings.TrimSpace(line), ".crc") {
			lines++
		}
	}
	return files > 0 && 3*files >= lines-usualOtherLines
}

// usualOtherLines are the command, the total, and the folders and properties in .hoodie.
const usualOtherLines = 12

// ReadListing returns what a pasted listing shows. A table is unnamed unless the lines have paths.
func ReadListing(text, source string, zone *time.Location) (made []summary.Summary) {
	byFolder := map[string][]fs.DirEntry{}
	for line := range strings.Lines(text) {
		if folder, name, found := pastedLine(line); found && !strings.Contains(folder, "/.temp/") && !strings.Contains(folder, "/.aux/") {
			byFolder[folder] = append(byFolder[folder], fs.FileInfoToDirEntry(pastedFile(name)))
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		t := timeline{settings: Settings{Zone: zone}, properties: &tableProperties{}}
		if i := strings.LastIndex(folder, "/.hoodie/"); i > 0 {
			t.ref.Table, t.ref.Metadata = instant.TablePath(folder[:i])
		}
		instants, _ := instantsIn(byFolder[folder]) // A pasted file has no look that could fail.
		var newest summary.Millis
		first := len(made)
		for _, l := range instants {
			_, end := l.bounds(zone)
			if newest = max(newest, end); l.action == summary.DeltaCommit {
				t.properties.tableType = mergeOnRead
			}
			if l.isCompleted() {
				made = append(made, t.completed(l, nil, instants)...)
			}
		}
		made = append(made, t.present(noFiles{}, instants, newest.Time())...)
		for i := range made[first:] {
			made[first+i].Source = source
		}
	}
	return made
}

type noFiles struct{}

func (noFiles) Open(string) (fs.File, error) { return nil, fs.ErrNotExist }
