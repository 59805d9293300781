package sparklogreceiver

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.opentelemetry.io/collector/component"

	"github.com/open-telemetry/opentelemetry-collector-contrib/pkg/stanza/fileconsumer/attrs"
	"github.com/open-telemetry/opentelemetry-collector-contrib/pkg/stanza/operator"
	"github.com/open-telemetry/opentelemetry-collector-contrib/pkg/stanza/operator/helper"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"

	"github.com/otelcol-hudi/otelcol-hudi/internal/follow"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
)

// The bounds of the limits. Each is far from what real logs need.
const (
	mostSources       = 1_000_000
	smallestMaxRecord = 1 << 10
	largestMaxRecord  = 1 << 30
)

// Config is the receiver's configuration.
type Config struct {
	// Include are the globs of the files to read. `**` crosses folders.
	Include []string `mapstructure:"include"`
	// Exclude are the globs of files to leave alone.
	Exclude []string `mapstructure:"exclude"`
	// Storage names the extension that keeps the offsets. Without it, a restart reads every file again.
	Storage *component.ID `mapstructure:"storage"`
	// Timezone is the IANA zone of timestamps that carry none.
	Timezone string `mapstructure:"timezone"`
	// Pattern is the Log4j conversion pattern of files whose layout is not recognised.
	Pattern string `mapstructure:"pattern"`
	// SkipNoise lets the receiver leave out what the hudi processor would drop unread.
	SkipNoise bool `mapstructure:"skip_noise"`
	// MaxSources is the most logs that are followed at once. A file and those rolled from it are one.
	MaxSources int `mapstructure:"max_sources"`
	// MaxRecordSize is the most bytes that are kept of one record.
	MaxRecordSize int `mapstructure:"max_record_size"`

	// The rest have the meaning that they have in the file_log receiver.

	// StartAt is `beginning`, or `end` to pass over what files hold at the first start.
	StartAt          string        `mapstructure:"start_at"`
	ExcludeOlderThan time.Duration `mapstructure:"exclude_older_than"`
	PollInterval     time.Duration `mapstructure:"poll_interval"`
	// Encoding is an IANA name. UTF-16 is known by its byte order mark.
	Encoding string `mapstructure:"encoding"`
	// Operators run on each parsed record.
	Operators  []operator.Config                  `mapstructure:"operators"`
	Attributes map[string]helper.ExprStringConfig `mapstructure:"attributes"`
	Resource   map[string]helper.ExprStringConfig `mapstructure:"resource"`

	IncludeFileName           bool `mapstructure:"include_file_name"`
	IncludeFilePath           bool `mapstructure:"include_file_path"`
	IncludeFileNameResolved   bool `mapstructure:"include_file_name_resolved"`
	IncludeFilePathResolved   bool `mapstructure:"include_file_path_resolved"`
	IncludeFileOwnerName      bool `mapstructure:"include_file_owner_name"`
	IncludeFileOwnerGroupName bool `mapstructure:"include_file_owner_group_name"`
	IncludeFilePermissions    bool `mapstructure:"include_file_permissions"`
	// IncludeFileRecordOffset changes nothing: every record has its offset.
	IncludeFileRecordOffset bool `mapstructure:"include_file_record_offset"`
	// IncludeFileRecordNumber is refused.
	IncludeFileRecordNumber bool `mapstructure:"include_file_record_number"`

	_ struct{}
}

const (
	startAtBeginning = "beginning"
	startAtEnd       = "end"
)

func (c *Config) fileAttributes() attrs.Resolver {
	return attrs.Resolver{
		IncludeFileName: c.IncludeFileName, IncludeFilePath: c.IncludeFilePath,
		IncludeFileNameResolved: c.IncludeFileNameResolved, IncludeFilePathResolved: c.IncludeFilePathResolved,
		IncludeFileOwnerName: c.IncludeFileOwnerName, IncludeFileOwnerGroupName: c.IncludeFileOwnerGroupName,
		IncludeFilePermissions: c.IncludeFilePermissions,
	}
}

// encoding is nil for those that need no setting.
func (c *Config) encoding() (encoding.Encoding, error) {
	name := strings.ToLower(c.Encoding)
	if strings.HasPrefix(name, "utf-16") || slices.Contains([]string{"", "nop", "utf-8", "utf8", "utf-8-raw", "ascii", "us-ascii"}, name) {
		return nil, nil
	}
	found, err := ianaindex.IANA.Encoding(name)
	if err != nil || found == nil {
		return nil, fmt.Errorf("encoding: %q is not supported", c.Encoding)
	}
	return found, nil
}

func (c *Config) validateFileLogKeys() error {
	_, err := c.encoding()
	errs := []error{err}
	if c.StartAt != "" && c.StartAt != startAtBeginning && c.StartAt != startAtEnd {
		errs = append(errs, errors.New("start_at: must be beginning or end"))
	}
	if c.PollInterval < 0 || c.ExcludeOlderThan < 0 {
		errs = append(errs, errors.New("poll_interval and exclude_older_than: must not be negative"))
	}
	if c.IncludeFileRecordNumber {
		errs = append(errs, errors.New("include_file_record_number: records are not numbered; each has log.file.record_offset"))
	}
	for _, each := range c.Operators {
		if holdingOperators[each.Type()] {
			errs = append(errs, fmt.Errorf("operators: %q holds records back, which a restart would lose; "+
				"this receiver joins stack traces and reads container logs itself", each.Type()))
		}
	}
	return errors.Join(errs...)
}

// Validate reports every error, each under its key.
func (c *Config) Validate() error {
	var errs []error
	if len(c.Include) == 0 {
		errs = append(errs, errors.New(`include: name at least one file or glob, such as "logs/**/*"`))
	}
	errs = append(errs, validateGlobs("include", c.Include), validateGlobs("exclude", c.Exclude))
	if c.MaxSources < 1 || c.MaxSources > mostSources {
		errs = append(errs, fmt.Errorf("max_sources: %d is not between 1 and %d", c.MaxSources, mostSources))
	}
	if c.MaxRecordSize < smallestMaxRecord || c.MaxRecordSize > largestMaxRecord {
		errs = append(errs, fmt.Errorf("max_record_size: %d is not between %d and %d bytes", c.MaxRecordSize, smallestMaxRecord, largestMaxRecord))
	}
	_, err := layout.Compile(layout.Settings{Timezone: c.Timezone, Pattern: c.Pattern})
	return errors.Join(append(errs, err, c.validateFileLogKeys())...)
}

func validateGlobs(key string, patterns []string) error {
	var errs []error
	for _, pattern := range patterns {
		if !follow.ValidGlob(pattern) {
			errs = append(errs, fmt.Errorf("%s: %q is not a valid glob", key, pattern))
		}
	}
	return errors.Join(errs...)
}
