package huditimelinereceiver

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"time"

	"go.opentelemetry.io/collector/component"

	"github.com/otelcol-hudi/otelcol-hudi/internal/location"
)

const (
	startAtEnd       = "end"
	startAtBeginning = "beginning"
)

// Config is the receiver's configuration.
type Config struct {
	// Tables are the tables' paths or URLs, spelled as their jobs spell them. `*` matches within a name.
	Tables       []string      `mapstructure:"tables"`
	PollInterval time.Duration `mapstructure:"poll_interval"`
	// StartAt is `end`, or `beginning` to also report what a table's active timeline already holds.
	StartAt string `mapstructure:"start_at"`
	// Storage names the extension that keeps what has been reported.
	Storage *component.ID `mapstructure:"storage"`
	// Timezone is the writers' IANA zone, for tables whose instant times are not in UTC.
	Timezone string `mapstructure:"timezone"`
	// S3Endpoint is the URL of an S3 service other than Amazon's.
	S3Endpoint string `mapstructure:"s3_endpoint"`
	// HeartbeatTimeout is the age of a pending write's heartbeat at which it is abandoned.
	HeartbeatTimeout time.Duration `mapstructure:"heartbeat_timeout"`
	// MaxFileSize is the size in bytes past which a completed file gives its verdict alone.
	MaxFileSize int64 `mapstructure:"max_file_size"`
	MaxTables   int   `mapstructure:"max_tables"`

	_ struct{}
}

// Validate reports every error, each under its key.
func (c *Config) Validate() error {
	var errs []error
	require := func(holds bool, text string) {
		if !holds {
			errs = append(errs, errors.New(text))
		}
	}
	require(len(c.Tables) > 0, `tables: name at least one, such as "/data/lake/*" or "s3://lake/orders"`)
	for _, table := range c.Tables {
		place, err := location.Parse(table)
		if err == nil {
			_, err = path.Match(place.Path, "")
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("tables: %w", err))
		}
	}
	require(c.PollInterval >= 10*time.Millisecond, "poll_interval: must be at least 10ms; write it with a unit, as in 30s")
	require(c.HeartbeatTimeout >= time.Second, "heartbeat_timeout: must be at least 1s; write it with a unit, as in 10m")
	require(c.StartAt == startAtEnd || c.StartAt == startAtBeginning, "start_at: must be end or beginning")
	require(c.MaxFileSize > 0, "max_file_size: must be at least 1")
	require(c.MaxTables > 0, "max_tables: must be at least 1")
	endpoint, err := url.Parse(c.S3Endpoint)
	require(c.S3Endpoint == "" || err == nil && endpoint.Host != "", "s3_endpoint: must be a URL, such as http://127.0.0.1:9000")
	if _, err := time.LoadLocation(c.Timezone); err != nil {
		errs = append(errs, fmt.Errorf("timezone: %w", err))
	}
	return errors.Join(errs...)
}
