package hudiprocessor

import (
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// The limits that are not settings. docs/guarantees.md says what happens at each.
const (
	maxOpenPerSource = 1000
	maxSteps         = 128
	maxUnsentRecords = 50_000
	// maxFinished is how many stopped applications wait for late lines. Past it, the oldest quarter is forgotten early.
	maxFinished = 1000
)

// The values of the attribute "limit". The timeline names its own.
const (
	limitSources       = "sources"
	limitOpenInstants  = "open_instants"
	limitUnsentRecords = "unsent_records"
	limitFreeDisk      = "min_free_disk"
	limitRecordSize    = "record_size"
)

// evictionCandidates is how many of the longest silent sources are searched for one that waits for nothing.
const evictionCandidates = 256

// enforceLimits closes the sources that have been silent for longest, until the rest fit.
func (p *hudiProcessor) enforceLimits(b *batch) {
	all := p.sources
	for all.followed.Load() > int64(p.config.MaxSources) {
		oldest := all.where(evictionCandidates, func(src *source) bool { return !src.retired.Load() })
		if oldest == nil {
			break
		}
		losesLeast := max(0, slices.IndexFunc(oldest, func(src *source) bool { return !src.awake.Load() }))
		p.telemetry.limitReached(limitSources)
		b.withSource(oldest[losesLeast], func(t *sourceTxn) { t.retire(summary.LimitReached) })
	}
	if all.finished.Load() > maxFinished && p.once == nil {
		for _, src := range all.where(maxFinished/4, func(src *source) bool { return src.finished.Load() }) {
			b.withSource(src, func(t *sourceTxn) {
				if src.finished.Load() {
					t.retire(summary.TimedOut)
				}
			})
		}
	}
	for all.open.Load() > int64(p.config.MaxOpenInstants) {
		oldest := all.where(1, func(src *source) bool { return src.open.Load() > 0 })
		if oldest == nil {
			break
		}
		p.telemetry.limitReached(limitOpenInstants)
		b.withSource(oldest[0], func(t *sourceTxn) { t.close(summary.LimitReached) })
	}
}
