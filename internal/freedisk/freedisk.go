// Package freedisk holds data back while the disk of an exporter's queue is nearly full, since that
// queue drops a batch which it cannot mark as sent.
package freedisk

import (
	"context"
	"fmt"

	disks "github.com/shirou/gopsutil/v4/disk"
)

// Config is the setting min_free_disk.
type Config struct {
	// Path is a folder on that disk. If it is empty, nothing is held back.
	Path string `mapstructure:"path"`
	MiB  uint64 `mapstructure:"mib"`

	_ struct{}
}

// Check fails while the disk has too little room. A disk that cannot be measured holds nothing back.
func (c Config) Check(ctx context.Context) error {
	if c.Path == "" {
		return nil
	}
	if usage, err := disks.UsageWithContext(ctx, c.Path); err == nil && usage.Free>>20 < c.MiB {
		return fmt.Errorf("%s has %d MiB free, and min_free_disk asks for %d", c.Path, usage.Free>>20, c.MiB)
	}
	return nil
}
