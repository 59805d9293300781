package timeline

import (
	"path"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// tables are the data tables that a source has shown.
type tables struct {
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

// tableHint holds the tables that were named around an instant whose own lines name none.
type tableHint struct {
	Path  string `json:"path,omitempty"`
	Mixed bool   `json:"mixed,omitempty"`
}

func (h *tableHint) add(tablePath string) {
	h.Mixed = h.Mixed || h.Path != "" && h.Path != tablePath
	h.Path = tablePath
}

func (t *tables) find(tablePath string) *table {
	if i := slices.IndexFunc(t.Seen, func(seen table) bool { return seen.Path == tablePath }); i >= 0 {
		return &t.Seen[i]
	}
	return nil
}

func (s *Source) noteTable(tablePath, thread string) {
	t := &s.Tables
	if t.find(tablePath) == nil {
		t.Seen = appendLimited(s, t.Seen, table{Path: tablePath}, tableLimit)
	}
	for i := range t.Seen {
		if seen := &t.Seen[i]; seen.Path == tablePath {
			seen.Thread = thread
		} else if seen.Thread == thread {
			seen.Thread = ""
		}
	}
	t.Last = tablePath
	for _, in := range s.Instants {
		if in.Ref.Table == "" && in.Thread == thread && !in.Suspect.is(likely) {
			in.Hint.add(tablePath)
		}
	}
}

// hintFor returns the table that a thread named last.
func (t *tables) hintFor(thread string) tableHint {
	if thread == "" {
		return tableHint{Path: t.Last}
	}
	for _, seen := range t.Seen {
		if seen.Thread == thread {
			return tableHint{Path: seen.Path}
		}
	}
	return tableHint{}
}

// infer returns the source's only table, or the only one that was named around a line.
func (t *tables) infer(hint tableHint) string {
	switch {
	case len(t.Seen) == 1:
		return t.Seen[0].Path
	case hint.Mixed:
		return ""
	default:
		return hint.Path
	}
}

func (t *tables) nameOf(tablePath string) string {
	if tablePath == "" {
		return ""
	}
	if seen := t.find(tablePath); seen != nil && seen.Name != "" {
		return seen.Name
	}
	return path.Base(tablePath)
}

func (t *tables) landed(ref summary.Ref) {
	if seen := t.find(ref.Table); seen != nil {
		seen.Newest = max(seen.Newest, ref.Time)
	}
}

func (t *tables) undone(ref summary.Ref) {
	if seen := t.find(ref.Table); seen != nil && !ref.Metadata && seen.Newest <= ref.Time {
		seen.Newest = ""
	}
}

func (t *tables) wrote(tablePath string) {
	if seen := t.find(tablePath); seen != nil {
		seen.Written = true
	}
}

func (t *tables) written() (paths []string) {
	for _, seen := range t.Seen {
		if seen.Written {
			paths = append(paths, seen.Path)
		}
	}
	return paths
}
