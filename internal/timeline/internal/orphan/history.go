package orphan

import (
	"hash/crc32"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
)

// History remembers the latest failures, because raw lines have no offset by which a second delivery
// could be told. It is stored between runs.
type History []reported

type reported struct {
	Hash    uint32         `json:"hash"`
	Time    summary.Millis `json:"time"`
	Rewinds int            `json:"rewinds,omitempty"`
}

// Repeats notes a failure, and reports whether the log had it before it went back in time.
func (h *History) Repeats(kind summary.Kind, cause summary.Cause, clock *logtime.Clock) bool {
	hash := crc32.ChecksumIEEE([]byte(string(kind) + cause.Type + cause.Message))
	rewinds := clock.RewindsAt(cause.Time)
	for i := range *h {
		earlier := &(*h)[i]
		sameIncident := earlier.Hash == hash && max(earlier.Time-cause.Time, cause.Time-earlier.Time) <= logtime.GraceWait
		if sameIncident && earlier.Rewinds != rewinds {
			earlier.Rewinds = rewinds
			return true
		}
	}
	*h = limit.AppendLatest(*h, reported{hash, cause.Time, rewinds}, limit.RecentFailures)
	return false
}
