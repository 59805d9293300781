package event

import (
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
)

const (
	metaFolder     = "/.hoodie/"
	metadataSuffix = "/.hoodie/metadata"
	markerFolder   = "/.hoodie/.temp/"
)

func cutLast(text, separator string) (before, after string, found bool) {
	i := strings.LastIndex(text, separator)
	if i < 0 {
		return "", text, false
	}
	return text[:i], text[i+len(separator):], true
}

// fillTable reads a table's base path, and drops what differs between Hudi's spellings of it.
func fillTable(e *Event, path string) bool {
	e.Table, e.Metadata = instant.TablePath(path)
	return e.Table != ""
}

// fillTableOfFile tells only whether a file is the metadata table's: a data file's path does not
// show where the table ends and the partition begins.
func fillTableOfFile(e *Event, path string) bool {
	e.Metadata = strings.Contains(path, metadataSuffix+"/")
	return true
}

// metadataFilePrefixes start the file ids of the metadata table. A data file's id is a UUID.
var metadataFilePrefixes = [...]string{
	"files-", "col-stats-", "partition-stats-", "bloom-filters-", "record-index-", "secondary-index-", "expr-index-",
}

func isMetadataFile(id string) bool {
	for _, prefix := range metadataFilePrefixes {
		if strings.HasPrefix(id, prefix) {
			return true
		}
	}
	return false
}

// fillFileName reads "[<partition>/]<id>_<token>_<time>.parquet" or "[<partition>/].<id>_<time>.log.<n>_<token>".
func fillFileName(e *Event, path string) bool {
	var name string
	e.File.Partition, name, _ = cutLast(path, "/")
	stem, _, _ := strings.Cut(strings.TrimPrefix(name, "."), ".")
	e.File.ID, _, _ = strings.Cut(stem, "_")
	_, e.Instant.Time, _ = cutLast(stem, "_")
	e.Metadata = isMetadataFile(e.File.ID)
	return instant.IsTime(e.Instant.Time)
}

// fillMarker reads a data file's marker. A direct marker has the table and the instant in its
// path. Otherwise the file's name gives the instant, except for an append before Hudi 1.0.
func fillMarker(e *Event, path string) bool {
	path, kind, _ := cutLast(path, ".marker.")
	table, inFolder, direct := cutLast(path, markerFolder)
	var folder string
	if direct {
		folder, path, _ = strings.Cut(inFolder, "/")
	}
	if !fillFileName(e, path) || e.Metadata {
		return false
	}
	switch {
	case kind == "MERGE":
		e.File.Handle = "merge"
	case kind == "APPEND" || strings.Contains(path, ".log."):
		e.File.Handle = "append"
	default:
		e.File.Handle = "create"
	}
	if direct {
		return fillInstantTime(e, folder) && fillTable(e, table) && !e.Metadata
	}
	if kind == "APPEND" {
		e.Instant.Time = ""
	}
	return true
}
