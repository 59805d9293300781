package pipeline

import (
	"path/filepath"
	"strings"
)

var globEscaper = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, `]`, `\]`, `{`, `\{`, `}`, `\}`)

// globsOf turns files into the receiver's globs.
func globsOf(files []string) (include []string) {
	for _, file := range files {
		include = append(include, globEscaper.Replace(filepath.Clean(file)))
	}
	return include
}
