package attempt

import (
	"cmp"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
)

// Files counts an attempt's files and keeps the slowest.
type Files struct {
	Files summary.Files `json:"files"`
	// WithRecords is the number of files whose records were logged.
	WithRecords int `json:"with_records,omitempty"`
}

// Begin counts a file that was opened.
func (f *Files) Begin(partition string, limits *limit.Settings) {
	f.Files.Count++
	if _, known := f.Files.ByPartition[partition]; known || limits.HasRoom(len(f.Files.ByPartition), limit.Partitions) {
		if f.Files.ByPartition == nil {
			f.Files.ByPartition = map[string]int{}
		}
		f.Files.ByPartition[partition]++
	}
}

// Finish takes a file that was closed. records is nil if they were not logged.
func (f *Files) Finish(file summary.File, records *int) {
	if records != nil {
		f.WithRecords++
		f.Files.Records += int64(*records)
	}
	f.Files.Slowest = append(f.Files.Slowest, file)
	slices.SortStableFunc(f.Files.Slowest, func(a, b summary.File) int { return cmp.Compare(b.End-b.Start, a.End-a.Start) })
	f.Files.Slowest = f.Files.Slowest[:min(len(f.Files.Slowest), limit.SlowestFiles)]
}

// Total returns the files, with records only if every file's were logged.
func (f *Files) Total() *summary.Files {
	files := f.Files
	if f.WithRecords != files.Count {
		files.Records = 0
	}
	return &files
}

// addTo gives the files to their instant. Hudi's own count, where it is logged, has the last word.
func (f *Files) addTo(facts *summary.Instant) {
	if f.Files.Count == 0 {
		return
	}
	facts.Files = f.Total()
	if facts.FilesWritten == 0 && facts.Operation == "" {
		facts.FilesWritten = f.Files.Count
	}
	counted := 0
	for _, files := range f.Files.ByPartition {
		counted += files
	}
	hudiAgrees := facts.FilesWritten == 0 || facts.FilesWritten == counted
	if counted == f.Files.Count && hudiAgrees {
		facts.FilesWritten, facts.FilesByPartition = counted, f.Files.ByPartition
		if facts.Records == nil && facts.Files.Records != 0 {
			facts.Records = new(facts.Files.Records)
		}
	}
}
