package hudiprocessor

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"go.opentelemetry.io/collector/component"

	"github.com/otelcol-hudi/otelcol-hudi/internal/freedisk"
	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/mask"
	"github.com/otelcol-hudi/otelcol-hudi/internal/noise"
)

// Config is the hudi processor's configuration.
type Config struct {
	// Storage names the extension that keeps open instants and unsent summaries across restarts.
	Storage *component.ID `mapstructure:"storage"`
	// Keep selects records to keep although they are noise.
	Keep Selection `mapstructure:"keep"`
	// Drop selects records to drop, whatever their level. It wins over Keep.
	Drop Selection `mapstructure:"drop"`
	// MaskSecrets hides passwords, keys and tokens in kept lines and in causes.
	MaskSecrets bool `mapstructure:"mask_secrets"`
	// MaskPatterns are regular expressions for further secrets. One with groups hides those alone.
	MaskPatterns []string `mapstructure:"mask_patterns"`
	// RewritePaths replaces the start of table paths. The first entry that matches is used.
	RewritePaths []PathRewrite `mapstructure:"rewrite_paths"`
	// InstantTimeout closes an instant as unknown when no line has moved it for this long.
	InstantTimeout time.Duration `mapstructure:"instant_timeout"`
	// MaxSources is the most logs that are followed at once.
	MaxSources int `mapstructure:"max_sources"`
	// MaxOpenInstants is the most instants that are open at once, over all sources.
	MaxOpenInstants int `mapstructure:"max_open_instants"`
	// MinFreeDisk holds records back while the disk of an exporter's queue is nearly full.
	MinFreeDisk freedisk.Config `mapstructure:"min_free_disk"`

	// Timezone is the IANA zone of raw lines whose times name none.
	Timezone string `mapstructure:"timezone"`
	// Pattern is the Log4j conversion pattern of raw lines whose layout is not recognised.
	Pattern string `mapstructure:"pattern"`
	// SourceAttributes names the record or resource attributes that tell one log from another.
	SourceAttributes []string `mapstructure:"source_attributes"`

	_ struct{}
}

// Selection picks the records that match any of its entries.
type Selection struct {
	// Loggers holds packages and classes.
	Loggers []string `mapstructure:"loggers"`
	// Messages holds regular expressions, which are searched for anywhere in the message.
	Messages []string `mapstructure:"messages"`

	_ struct{}
}

// PathRewrite replaces a prefix of a table's path.
type PathRewrite struct {
	From string `mapstructure:"from"`
	To   string `mapstructure:"to"`

	_ struct{}
}

func (c *Config) rewrites() (rewrites instant.Rewrites) {
	for _, rewrite := range c.RewritePaths {
		rewrites = append(rewrites, instant.Rewrite{From: rewrite.From, To: rewrite.To})
	}
	return rewrites
}

// masker returns the function that hides secrets, which does nothing if masking is off.
func (c *Config) masker() (func(string) string, error) {
	masker, err := mask.New(c.MaskPatterns)
	switch {
	case err != nil:
		return nil, fmt.Errorf("mask_patterns: %w", err)
	case c.MaskSecrets:
		return masker.Text, nil
	case len(c.MaskPatterns) > 0:
		return nil, errors.New("mask_patterns: has no effect while mask_secrets is false")
	default:
		return func(text string) string { return text }, nil
	}
}

// Validate reports every setting that is wrong, by its key.
func (c *Config) Validate() error {
	_, _, err := c.compile()
	return err
}

func (c *Config) compile() (*noise.Rules, *layout.Format, error) {
	keep, keepErr := noise.NewSelector("keep", c.Keep.Loggers, c.Keep.Messages)
	drop, dropErr := noise.NewSelector("drop", c.Drop.Loggers, c.Drop.Messages)
	format, formatErr := layout.Compile(layout.Settings{Timezone: c.Timezone, Pattern: c.Pattern})
	_, maskErr := c.masker()
	errs := []error{keepErr, dropErr, formatErr, maskErr}
	if slices.ContainsFunc(c.RewritePaths, func(r PathRewrite) bool { return r.From == "" || r.To == "" }) {
		errs = append(errs, errors.New("rewrite_paths: each entry needs from and to"))
	}
	if c.InstantTimeout < time.Second {
		errs = append(errs, errors.New("instant_timeout: must be at least 1s; write it with a unit, as in 2h"))
	}
	if c.MaxSources < 1 {
		errs = append(errs, errors.New("max_sources: must be at least 1"))
	}
	if c.MaxOpenInstants < 1 {
		errs = append(errs, errors.New("max_open_instants: must be at least 1"))
	}
	if slices.Contains(c.SourceAttributes, "") {
		errs = append(errs, errors.New("source_attributes: a name is empty"))
	}
	return noise.NewRules(keep, drop), format, errors.Join(errs...)
}
