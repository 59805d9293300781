package tracker

import "time"

// zoneCheck notices live lines whose times are whole hours off the clock. Old lines that are read
// late do not stay at one distance from it.
type zoneCheck struct {
	offset time.Duration
	since  time.Time
	warned bool
}

const (
	zoneTolerance = 20 * time.Second
	// zonePatience is above twice the tolerance, so that a clock that stands still cannot pass.
	zonePatience = 3 * zoneTolerance
	largestZone  = 14 * time.Hour
)

// observe returns, once, how far the log's clock is behind this host's.
func (z *zoneCheck) observe(logged, now time.Time) (behind time.Duration, found bool) {
	lag := now.Sub(logged)
	offset := lag.Round(30 * time.Minute)
	if z.warned || offset.Abs() < time.Hour || offset.Abs() > largestZone || (lag-offset).Abs() > zoneTolerance {
		return 0, false
	}
	if offset != z.offset {
		z.offset, z.since = offset, now
	}
	z.warned = now.Sub(z.since) >= zonePatience
	return offset, z.warned
}
