package statestore

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
)

// version is the format of the records that this release writes. Version 1 has no checksum.
const version = 2

// record is the content of a slot. A free slot's record has no value.
type record struct {
	Version int    `json:"version"`
	Key     string `json:"key"`
	// Order counts the writes to the map, so that a load can repeat their order.
	Order    uint64          `json:"order"`
	Checksum uint32          `json:"crc32"`
	Value    json.RawMessage `json:"value"`
}

var freeRecord = fmt.Appendf(nil, `{"version":%d}`, version)

// encodeRecord does not use json.Marshal, which would scan the value again.
func encodeRecord(key string, order uint64, value []byte) []byte {
	quoted, _ := json.Marshal(key) // A string always has a JSON form.
	data := fmt.Appendf(make([]byte, 0, len(quoted)+len(value)+80), `{"version":%d,"key":%s,"order":%d,"crc32":%d,"value":`,
		version, quoted, order, crc32.ChecksumIEEE(value))
	return append(append(data, value...), '}')
}

func (r *record) decode(data []byte) error {
	if err := json.Unmarshal(data, r); err != nil {
		return err
	}
	if r.Version < 1 || r.Version > version {
		return fmt.Errorf("it has version %d, and this release reads up to version %d", r.Version, version)
	}
	if r.Version > 1 && r.Checksum != crc32.ChecksumIEEE(r.Value) {
		return errors.New("its checksum is wrong")
	}
	return nil
}
