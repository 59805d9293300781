// Package tables lists the data tables that a log has named, and infers the table of a line that names none.
package tables

import (
	"path"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
)

// List is stored between runs.
type List struct {
	Seen []table `json:"seen,omitempty"`
	// Last is the table that was named last.
	Last string `json:"last,omitempty"`
}

type table struct {
	Path string `json:"path"`
	// Name is set where the log gives one.
	Name string `json:"name,omitempty"`
	// Thread is the last that named it.
	Thread string `json:"thread,omitempty"`
	// Newest is the time of the newest write that is known to stand.
	Newest string `json:"newest,omitempty"`
	// Written is set once a file of its timeline has been named.
	Written bool `json:"written,omitempty"`
}

// Hint holds the tables that were named around an instant whose own lines name none.
type Hint struct {
	Path  string `json:"path,omitempty"`
	Mixed bool   `json:"mixed,omitempty"`
}

// Add notes one more.
func (h *Hint) Add(tablePath string) {
	if h.Path != "" && h.Path != tablePath {
		h.Mixed = true
	}
	h.Path = tablePath
}

func (l *List) find(tablePath string) *table {
	for i := range l.Seen {
		if l.Seen[i].Path == tablePath {
			return &l.Seen[i]
		}
	}
	return nil
}

// Note takes a table that a thread has named. It returns a copy of the path that holds no line in memory.
func (l *List) Note(tablePath, thread string, limits *limit.Settings) string {
	if l.find(tablePath) == nil {
		l.Seen = limit.Append(limits, l.Seen, table{Path: strings.Clone(tablePath)}, limit.Tables)
	}
	for i := range l.Seen {
		if seen := &l.Seen[i]; seen.Path == tablePath {
			seen.Thread, l.Last = thread, seen.Path
		} else if seen.Thread == thread {
			seen.Thread = ""
		}
	}
	return l.Last
}

// HintFor returns the table that a thread named last.
func (l *List) HintFor(thread string) Hint {
	if thread == "" {
		return Hint{Path: l.Last}
	}
	for _, seen := range l.Seen {
		if seen.Thread == thread {
			return Hint{Path: seen.Path}
		}
	}
	return Hint{}
}

// Infer returns the log's only table, or the only one that was named around a line.
func (l *List) Infer(hint Hint) string {
	switch {
	case len(l.Seen) == 1:
		return l.Seen[0].Path
	case hint.Mixed:
		return ""
	default:
		return hint.Path
	}
}

// SetName takes the name that the log gives a table.
func (l *List) SetName(tablePath, name string) {
	if seen := l.find(tablePath); seen != nil {
		seen.Name = name
	}
}

// Name is a table's name as logged, or else its folder's.
func (l *List) Name(tablePath string) string {
	if tablePath == "" {
		return ""
	}
	if seen := l.find(tablePath); seen != nil && seen.Name != "" {
		return seen.Name
	}
	return path.Base(tablePath)
}

// Newest is the time of the table's newest write that is known to stand, or empty.
func (l *List) Newest(tablePath string) string {
	if seen := l.find(tablePath); seen != nil {
		return seen.Newest
	}
	return ""
}

// Landed notes a write that completed.
func (l *List) Landed(ref summary.Ref) {
	if seen := l.find(ref.Table); seen != nil {
		seen.Newest = max(seen.Newest, ref.Time)
	}
}

// Undone notes an instant that was rolled back.
func (l *List) Undone(ref summary.Ref) {
	if seen := l.find(ref.Table); seen != nil && !ref.Metadata && seen.Newest <= ref.Time {
		seen.Newest = ""
	}
}

// MarkWritten tells a table that the application writes from one that it only reads.
func (l *List) MarkWritten(tablePath string) {
	if seen := l.find(tablePath); seen != nil {
		seen.Written = true
	}
}

// Written lists the tables that were marked.
func (l *List) Written() (paths []string) {
	for _, seen := range l.Seen {
		if seen.Written {
			paths = append(paths, seen.Path)
		}
	}
	return paths
}
