package instant

import "strings"

const metadataFolder = "/.hoodie/metadata"

// TablePath returns a data table's path as ids and labels have it: without "file:" or a trailing slash.
// It also reports whether the path was that of its metadata table.
func TablePath(logged string) (path string, metadata bool) {
	if local, found := strings.CutPrefix(logged, "file:"); found {
		for strings.HasPrefix(local, "//") {
			local = local[1:]
		}
		logged = local
	}
	return strings.CutSuffix(strings.TrimRight(logged, "/"), metadataFolder)
}

// schemeAliases are Hadoop's other names for one storage.
var schemeAliases = map[string]string{"s3a": "s3", "s3n": "s3", "abfss": "abfs", "wasbs": "wasb"}

// TableKey is equal for the spellings of one table's path. It is for comparing, and never shown.
func TableKey(path string) string {
	scheme, _, _ := strings.Cut(path, "://")
	if usual, found := schemeAliases[scheme]; found {
		return usual + path[len(scheme):]
	}
	return path
}

// SameTable reports whether two paths name one table.
func SameTable(a, b string) bool { return a == b || TableKey(a) == TableKey(b) }

// Rewrite replaces the start of table paths.
type Rewrite struct{ From, To string }

// Rewrites are tried in order, and the first that matches is applied.
type Rewrites []Rewrite

// Apply rewrites a path. A prefix matches whole folders only, so "/lake" leaves "/lakehouse" alone.
func (r Rewrites) Apply(path string) string {
	for _, rewrite := range r {
		rest, found := strings.CutPrefix(path, rewrite.From)
		endsAtFolder := rest == "" || rest[0] == '/' || strings.HasSuffix(rewrite.From, "/")
		if found && endsAtFolder {
			return rewrite.To + rest
		}
	}
	return path
}
