package layout

import "time"

const (
	// A stamp in a message dates its line if it is at most this much older or newer in time of day.
	stampAge  = 30 * time.Second
	stampLead = 2 * time.Second
	// A time of day that steps back by more than this is tomorrow's. Daylight saving takes an hour.
	longestStepBack = 65 * time.Minute
	// A date without a year that steps back by more than this is next year's.
	longestDateStepBack = 31 * oneDay
	// Clocks that should agree, such as a file's and its lines', may differ by this much.
	clockSkew = 5 * time.Minute
	// Threads write their lines out of order by less than this.
	threadSkew = time.Minute
	// A line is an outlier if it is this far from the last one, and the next is at most zoneStep from that.
	outlierDistance = 25 * time.Minute
	// Every zone's offset is a multiple of zoneStep, and at most widestZone.
	zoneStep   = 15 * time.Minute
	widestZone = 14 * time.Hour
)

// clock completes each timestamp of a stream from those before it and from stamps in the messages.
type clock struct {
	// Wall is the last record's time, or zero.
	Wall wall `json:"wall,omitempty"`
	// Offset is that time's zone in seconds, if Zoned. Otherwise the zone is the configured one.
	Offset int  `json:"offset,omitempty"`
	Zoned  bool `json:"zoned,omitempty"`
	// Dated is set once the log itself, and not a modification time, has given the date.
	Dated bool      `json:"dated,omitempty"`
	Order dateOrder `json:"order,omitempty"`
	// Start is when the uptime was zero.
	Start wall `json:"start,omitempty"`
	// SteppedBackFrom is the time at which the clock was last put back.
	SteppedBackFrom wall `json:"stepped_back_from,omitempty"`
	// First, until the first timestamp, is about what that will be.
	First wall `json:"first,omitempty"`

	// corrected is the sum of the corrections that stamps have made to guesses.
	corrected time.Duration
}

// advance moves to a record's time. No line is later than latest, which is in the configured zone.
func (c *clock) advance(t *timestamp, message string, latest wall) {
	var now wall
	switch t.form {
	case noTime:
		return
	case fullDate, unorderedDate:
		if now, c.Dated = t.day+t.sinceMidnight, true; t.form == unorderedDate && (c.Order != yearFirst || t.day == 0) {
			now = midnight(c.order(t, message, latest)) + t.sinceMidnight
		}
	case noYear:
		now = c.confirm(c.guessYear(t, latest), t, message)
	case noDate:
		now = c.confirm(c.guessDay(t, latest), t, message)
	case uptime:
		now = c.started(t, message, latest) + t.sinceMidnight
	}
	if c.Wall-now > threadSkew {
		c.SteppedBackFrom = c.Wall
	}
	c.Wall, c.Offset, c.Zoned, c.First = now, t.offset, t.zoned, 0
}

// isOutlier reports whether a time is far from those before and after it, which agree. Such a line
// comes from a program with another zone, or quotes an old log.
func (c *clock) isOutlier(t, next *timestamp, zone *time.Location) bool {
	if (t.sinceMidnight-next.sinceMidnight).Abs() < clockSkew && t.day == next.day && t.offset == next.offset {
		return false
	}
	return c.Wall != 0 && t.hasTimeOfDay() && next.hasTimeOfDay() &&
		c.distance(t, zone) >= outlierDistance && c.distance(next, zone) <= zoneStep
}

func (t *timestamp) hasTimeOfDay() bool { return t.form != noTime && t.form != uptime }

// distance is how far a time is from the last record's.
func (c *clock) distance(t *timestamp, zone *time.Location) time.Duration {
	shown := t.day + t.sinceMidnight
	if t.day == 0 {
		shown = nearest(c.Wall, t.sinceMidnight)
	}
	other := clock{Wall: shown, Offset: t.offset, Zoned: t.zoned, SteppedBackFrom: c.SteppedBackFrom}
	return other.moment(zone).Sub(c.moment(zone)).Abs()
}

// advanceWrapped is advance for a line on which a wrapper put the time at which it was written.
func (c *clock) advanceWrapped(t, written *timestamp, message string) {
	outer := written.day + written.sinceMidnight
	switch t.form {
	case noTime, uptime:
		// The zone stays that of the log's own timestamps.
		if !written.zoned || !c.Zoned {
			c.Offset, c.Zoned = written.offset, written.zoned
		}
		c.Wall = outer + time.Duration(c.Offset-written.offset)*time.Second
		return
	case noDate:
		c.Wall, c.Dated = nearest(outer, t.sinceMidnight), true
		c.Offset, c.Zoned = t.offset, t.zoned
	default:
		c.advance(t, message, outer+oneDay)
	}
	lead, apart := c.Wall-outer, time.Duration(0)
	if lead.Abs() > clockSkew {
		apart = lead.Round(zoneStep)
	}
	if !written.zoned || t.zoned || (lead-apart).Abs() > clockSkew || apart.Abs() > widestZone {
		return
	}
	c.Offset, c.Zoned = written.offset+int(apart/time.Second), true
	if !t.fraction {
		c.Wall += min(max(apart-lead, 0), time.Second-time.Millisecond)
	}
}

// nearest is the time with this time of day that is closest to another.
func nearest(to wall, sinceMidnight time.Duration) wall {
	return (to - sinceMidnight).Round(oneDay) + sinceMidnight
}

func (c *clock) guessDay(t *timestamp, latest wall) wall {
	switch {
	case c.First != 0:
		return nearest(c.First, t.sinceMidnight)
	case c.Wall != 0:
		return nearest(c.Wall+oneDay/2-longestStepBack, t.sinceMidnight)
	default:
		return nearest(latest+clockSkew-oneDay/2, t.sinceMidnight)
	}
}

func (c *clock) guessYear(t *timestamp, latest wall) wall {
	if known := max(c.First, c.Wall); known != 0 {
		latest = known - longestDateStepBack + 365*oneDay
	}
	date := t.date
	for date[0] = dateOf(latest + oneDay)[0]; date[0] >= 1970; date[0]-- {
		if validDate(date) && midnight(date) <= latest+oneDay {
			return midnight(date) + t.sinceMidnight
		}
	}
	return t.sinceMidnight
}

// confirm corrects a guess by a stamp in the message. Once dated, it corrects only forwards, because
// a daily job mentions yesterday's stamps at the same time of day.
func (c *clock) confirm(guess wall, t *timestamp, message string) wall {
	stamped, found := stampedAt(t.sinceMidnight, message)
	if !found || c.Dated && stamped < guess {
		return guess
	}
	if date := dateOf(stamped); t.form == noYear && (date[1] != t.date[1] || date[2] != t.date[2]) {
		return guess
	}
	c.Dated = true
	c.corrected += stamped - guess
	return stamped
}

// stampedAt returns the time of day on the latest date for which the message has a matching stamp.
func stampedAt(sinceMidnight time.Duration, message string) (stamped wall, found bool) {
	for stamp, rest, ok := nextStamp(message); ok; stamp, rest, ok = nextStamp(rest) {
		if line := nearest(stamp, sinceMidnight); line-stamp <= stampAge && stamp-line <= stampLead {
			stamped, found = max(stamped, line), true
		}
	}
	return stamped, found
}

// order reads a date of three numbers: as a stamp has shown, else as Spark writes it, else as the
// latest date that is not in the future.
func (c *clock) order(t *timestamp, message string, latest wall) [3]int {
	if date := c.Order.read(t.date); c.Order != unknownOrder && validDate(date) {
		return date
	}
	stamped, _ := stampedAt(t.sinceMidnight, message)
	var best [3]int
	bestDistance := time.Duration(-1)
	for order := yearFirst; order <= monthFirst; order++ {
		date := order.read(t.date)
		if !validDate(date) {
			continue
		}
		moment := midnight(date) + t.sinceMidnight
		if moment == stamped {
			c.Order = order
			return date
		}
		distance := (latest - moment).Abs()
		switch {
		case order == yearFirst && stamped == 0:
			return date
		case order == yearFirst:
			distance = 0
		case c.Wall != 0:
			distance = (moment - c.Wall).Abs()
		case moment > latest+oneDay:
			distance += 366 * oneDay
		}
		if bestDistance < 0 || distance < bestDistance {
			best, bestDistance = date, distance
		}
	}
	return best
}

// started returns when the process started: as late as the stamps demand, since none is from the future.
func (c *clock) started(t *timestamp, message string, latest wall) wall {
	switch {
	case c.Start == 0 && c.First != 0:
		c.Start = c.First - t.sinceMidnight
	case c.Start == 0:
		c.Start = latest - t.sinceMidnight
	case c.Start+t.sinceMidnight < c.Wall-stampLead && t.sinceMidnight < (c.Wall-c.Start)/2:
		c.Start = c.Wall // Another process has begun.
	}
	for stamp, rest, ok := nextStamp(message); ok; stamp, rest, ok = nextStamp(rest) {
		if start := stamp - t.sinceMidnight; stamp < latest+oneDay && (!c.Dated || start > c.Start) {
			c.corrected += start - c.Start
			c.Start, c.Dated = start, true
		}
	}
	return c.Start
}

// moment is the last record's time, or the zero time if there is none.
func (c *clock) moment(zone *time.Location) time.Time {
	if c.Wall == 0 {
		return time.Time{}
	}
	shown := time.Unix(0, int64(c.Wall)).UTC()
	if c.Zoned && c.Offset != 0 {
		return shown.Add(-time.Duration(c.Offset) * time.Second).In(time.FixedZone("", c.Offset))
	}
	if c.Zoned || zone == time.UTC {
		return shown
	}
	year, month, day := shown.Date()
	moment := time.Date(year, month, day, shown.Hour(), shown.Minute(), shown.Second(), shown.Nanosecond(), zone)
	// When daylight saving ends, an hour is shown twice.
	other := moment.Add(-time.Hour)
	if (c.Wall - c.SteppedBackFrom).Abs() <= time.Hour {
		other = moment.Add(time.Hour)
	}
	if wallOf(other) == c.Wall {
		return other
	}
	return moment
}
