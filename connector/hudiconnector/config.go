package hudiconnector

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"go.opentelemetry.io/collector/component"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/freedisk"
)

// Config is the connector's configuration.
type Config struct {
	// Storage names the storage extension that keeps the connector's state across restarts.
	Storage *component.ID `mapstructure:"storage"`
	// MaxInstants is the most instants that the connector remembers.
	MaxInstants int           `mapstructure:"max_instants"`
	Files       FilesConfig   `mapstructure:"files"`
	Metrics     MetricsConfig `mapstructure:"metrics"`
	// MinFreeDisk holds spans back while the disk of an exporter's queue is nearly full.
	MinFreeDisk freedisk.Config `mapstructure:"min_free_disk"`
}

// FilesConfig says how file writes become spans.
type FilesConfig struct {
	// Slowest is how many of an instant's file writes get a span each. The rest are counted.
	Slowest int `mapstructure:"slowest"`
	// Wait is how long an ended instant waits for more of its executors' reports.
	Wait time.Duration `mapstructure:"wait"`
}

// MetricsConfig says when metrics are sent, and with which labels.
type MetricsConfig struct {
	// Interval is how often every series is sent.
	Interval time.Duration `mapstructure:"interval"`
	// Expiration is how long a table's series outlive the last news of it.
	Expiration time.Duration `mapstructure:"expiration"`
	// OpenExpiration is how long an instant counts as open after its agent last said so.
	OpenExpiration time.Duration `mapstructure:"open_expiration"`
	// MaxSeries is the most series. Past it, each metric has one overflow series.
	MaxSeries int `mapstructure:"max_series"`
	// ResourceAttributes are copied from a summary's resource to labels of the same name.
	ResourceAttributes []string `mapstructure:"resource_attributes"`
	// Tables add labels by table path. For each label, the first entry that matches wins.
	Tables []TableConfig `mapstructure:"tables"`
}

// TableConfig gives labels to the tables whose path matches a glob.
type TableConfig struct {
	Path   string            `mapstructure:"path"`
	Labels map[string]string `mapstructure:"labels"`
}

func createDefaultConfig() component.Config {
	return &Config{
		MaxInstants: 2000,
		Files:       FilesConfig{Slowest: 10, Wait: 5 * time.Second},
		Metrics: MetricsConfig{
			Interval:       10 * time.Second,
			Expiration:     7 * 24 * time.Hour,
			OpenExpiration: 2 * time.Minute,
			MaxSeries:      20_000,
		},
	}
}

// Validate reports every setting that is wrong.
func (c *Config) Validate() error {
	var errs []error
	check := func(ok bool, format string, args ...any) {
		if !ok {
			errs = append(errs, fmt.Errorf(format, args...))
		}
	}
	check(c.MaxInstants > 0, "max_instants must be positive")
	check(c.Files.Slowest >= 0, "files::slowest must not be negative")
	check(c.Files.Wait >= 0, "files::wait must not be negative")
	check(c.Metrics.Interval > 0, "metrics::interval must be positive")
	check(c.Metrics.Expiration > 0, "metrics::expiration must be positive")
	check(c.Metrics.OpenExpiration > 0, "metrics::open_expiration must be positive")
	check(c.Metrics.MaxSeries > 0, "metrics::max_series must be positive")
	for _, name := range c.Metrics.ResourceAttributes {
		check(isTeamLabel(name), "metrics::resource_attributes: the label name %q is empty or reserved", name)
	}
	for i, table := range c.Metrics.Tables {
		check(table.Path != "" && doublestar.ValidatePattern(table.Path),
			"metrics::tables::%d::path: %q is not a glob", i, table.Path)
		check(len(table.Labels) > 0, "metrics::tables::%d::labels must not be empty", i)
		for _, name := range slices.Sorted(maps.Keys(table.Labels)) {
			check(isTeamLabel(name), "metrics::tables::%d::labels: the label name %q is empty or reserved", i, name)
		}
	}
	return errors.Join(errs...)
}

// isTeamLabel reports whether a name is free of the connector's own labels and of those that
// Prometheus adds, in either spelling.
func isTeamLabel(name string) bool {
	dotted := strings.ReplaceAll(name, "_", ".")
	return !strings.HasPrefix(dotted, "hudi.") && !strings.HasPrefix(dotted, "otel.") &&
		!slices.Contains([]string{"", attribute.ErrorType, "le", "job", "instance"}, dotted)
}
