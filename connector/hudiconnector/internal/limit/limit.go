// Package limit names the bounds on what the connector holds.
package limit

// Name is a limit as the connector's own telemetry shows it.
type Name string

// The limits.
const (
	Instants       Name = "instants"
	OpenInstants   Name = "open_instants"
	FailedInstants Name = "failed_instants"
	Attempts       Name = "attempts"
	Partitions     Name = "partitions"
	OldLogs        Name = "old_logs"
	Series         Name = "series"
	UnsentSpans    Name = "unsent_span_bytes"
	FreeDisk       Name = "min_free_disk"
)

// MaxAttempts is the most attempts, of all tables, that are held for one instant time. Hudi gives
// every metadata table's first commit the same time, so this is far above one table's needs.
const MaxAttempts = 256

// Reached is called each time that a limit makes the connector forget or merge what it needs.
type Reached func(Name)
