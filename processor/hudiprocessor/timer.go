package hudiprocessor

import (
	"context"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

const (
	tickInterval = 250 * time.Millisecond
	// A source that has been silent for restAfter is visited only every restTicks, so that
	// thousands of instants that never end cost little.
	restAfter = 10 * time.Second
	restTicks = 20
	// flushAfter is how long a raw record waits for the rest of its stack trace.
	flushAfter     = 500 * time.Millisecond
	resendInterval = time.Second
	// resumeWithin is the time that a receiver has after a restart to bring the lines that follow.
	resumeWithin = 3 * time.Second
	// An instant is announced when it is open at two looks in a row, and then as a sign of life.
	lookInterval     = time.Second
	announceInterval = 30 * time.Second

	sweepInterval = 30 * time.Second
	// A source that waits for nothing is forgotten after this much silence.
	forgetStoppedAfter = 5 * time.Minute
	forgetSilentAfter  = 25 * time.Hour
)

// watch is what the timer notes about a source. None of it is stored.
type watch struct {
	// heldUpUntil is set while the source's receiver may be waiting to offer refused lines again.
	heldUpUntil time.Time
	resendAt    time.Time
	lookAt      time.Time
	sightings   map[summary.Ref]sighting
}

// sighting is an open instant as it was last announced.
type sighting struct {
	state   summary.State
	waiting bool
	at      time.Time
}

// startTimer returns the function that stops it.
func (p *hudiProcessor) startTimer() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		ticks, sweeps := time.NewTicker(tickInterval), time.NewTicker(sweepInterval)
		defer ticks.Stop()
		defer sweeps.Stop()
		for count := 0; ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks.C:
				count++
				p.tick(ctx, count%restTicks == 0)
			case <-sweeps.C:
				p.sweep(ctx)
			}
		}
	}()
	return func() {
		cancel()
		<-done
	}
}

// tick lets time pass for the sources that wait for something. Ticks that were missed while the
// pipeline blocked do not count.
func (p *hudiProcessor) tick(ctx context.Context, withResting bool) {
	now := time.Now()
	awake := p.sources.where(every, func(src *source) bool {
		return src.awake.Load() && (withResting || src.silentFor(now) < restAfter)
	})
	if len(awake) == 0 {
		p.save(ctx)
		return
	}
	b := p.newBatch()
	heldUp := p.pipeline.heldUp(b.now)
	for _, src := range awake {
		b.visit(src, func(v *visit) {
			v.withhold = b.now.Before(src.resendAt)
			if !heldUp && !b.now.Before(src.heldUpUntil) {
				passed := tickInterval
				if withResting && src.silentFor(now) >= restAfter {
					passed *= restTicks
				}
				v.idle(passed)
			}
			v.announce()
			// No replay brings back what time has closed, so it is saved before it is sent.
			if v.lines.used() || v.summaries.used() {
				v.finish()
				p.put(src)
			}
		})
	}
	p.save(ctx)
	_ = b.send(ctx) // What is refused stays in the outboxes.
}

func (v *visit) idle(passed time.Duration) {
	src := v.src
	lastSeen := time.Unix(0, src.lastSeen.Load())
	if src.stream != nil && src.stream.Pending() {
		if v.now.Sub(lastSeen) < flushAfter {
			return
		}
		src.stream.Flush(v)
		src.changed(v.p)
		if src.AppliedAt == summary.MillisOf(v.now) {
			src.AppliedAt, src.Silence = summary.MillisOf(lastSeen), flushAfter
		}
	}
	if src.timeline.Settled() {
		return
	}
	src.Silence = max(0, min(src.Silence+passed, v.now.Sub(src.AppliedAt.Time())))
	src.timeline.Idle(src.Silence)
	src.encodedTimeline = nil
	if v.drain() {
		src.changed(v.p)
	}
}

// announce sends a summary for each open instant that is due. One that is refused is not sent
// again before its time.
func (v *visit) announce() {
	src := v.src
	if v.now.Before(src.lookAt) {
		return
	}
	src.lookAt = v.now.Add(lookInterval - tickInterval/2)
	open := src.timeline.Open()
	previous := src.sightings
	src.sightings = make(map[summary.Ref]sighting, len(open))
	announcements := sheet{logs: v.out}
	for i := range open {
		s := &open[i]
		last, seen := previous[s.Ref]
		current := sighting{state: s.Instant.State, waiting: s.Instant.Waiting, at: last.at}
		if seen && (current != last || v.now.Sub(last.at) >= announceInterval) {
			last, last.at = current, v.now
			s.Time += max(0, summary.MillisOf(v.now)-src.AppliedAt)
			v.emit(&announcements, s)
		}
		src.sightings[s.Ref] = last
	}
}

// sweep forgets the sources that have finished.
func (p *hudiProcessor) sweep(ctx context.Context) {
	b := p.newBatch()
	heldUp := p.pipeline.heldUp(b.now)
	for _, src := range p.sources.where(every, func(*source) bool { return true }) {
		b.visit(src, func(v *visit) {
			v.withhold = true
			v.checkVerbosity()
			silence := src.silentFor(b.now)
			finished := silence >= forgetSilentAfter || src.timeline.Stopped() && silence >= forgetStoppedAfter
			if finished && !heldUp && !src.awake.Load() {
				v.retire(summary.TimedOut)
			}
		})
	}
	_ = b.send(ctx) // What is refused stays in the outboxes.
}
