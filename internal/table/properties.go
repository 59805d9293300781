package table

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"syscall"

	"github.com/magiconair/properties"
)

// propertiesFile is within .hoodie, and marks a folder as a table.
const propertiesFile = "hoodie.properties"

const (
	oldestVersion, newestVersion = 5, 9
	// ownFolderVersion is the first whose timeline has a folder of its own.
	ownFolderVersion  = 8
	maxPropertiesSize = 16 << 20
	mergeOnRead       = "MERGE_ON_READ"
)

// tableProperties is what hoodie.properties says.
type tableProperties struct {
	name, tableType string
	version         int
	// folder holds the timeline, within .hoodie.
	folder      string
	inUTC       bool
	hasMetadata bool
}

// IsAt reports whether a folder is a table.
func IsAt(files fs.FS, folder string) (bool, error) {
	_, err := fs.Stat(files, path.Join(folder, ".hoodie", propertiesFile))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return false, nil
	}
	return err == nil, err
}

func readProperties(hoodie fs.FS) (*tableProperties, error) {
	file, err := hoodie.Open(propertiesFile)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(file, maxPropertiesSize))
	if err != nil {
		return nil, err
	}
	values, err := (&properties.Loader{Encoding: properties.ISO_8859_1, DisableExpansion: true}).LoadBytes(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", propertiesFile, err)
	}
	p := &tableProperties{
		name: values.GetString("hoodie.table.name", ""), tableType: values.GetString("hoodie.table.type", ""),
		version: values.GetInt("hoodie.table.version", 0), folder: ".",
		inUTC:       values.GetString("hoodie.table.timeline.timezone", "") == "UTC",
		hasMetadata: values.GetString("hoodie.table.metadata.partitions", "") != "",
	}
	if p.version < oldestVersion || p.version > newestVersion {
		return nil, fmt.Errorf("table version %q is not read, only %d to %d", values.GetString("hoodie.table.version", ""), oldestVersion, newestVersion)
	}
	if p.version >= ownFolderVersion {
		p.folder = path.Clean(cmp.Or(values.GetString("hoodie.timeline.path", ""), "timeline"))
	}
	return p, nil
}
