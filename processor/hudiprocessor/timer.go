package hudiprocessor

import (
	"context"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/logwriter"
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

	sweepInterval = 30 * time.Second
	// A source that waits for nothing is forgotten after this much silence.
	forgetStoppedAfter = 5 * time.Minute
	forgetSilentAfter  = 25 * time.Hour
)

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
		due := withResting || src.silentFor(now) < restAfter
		return due && src.awake.Load()
	})
	if len(awake) == 0 {
		p.save(ctx)
		return
	}
	b := p.newBatch()
	stalled := p.sender.Stalled(b.now)
	for _, src := range awake {
		b.withSource(src, func(t *sourceTxn) {
			t.skipOutbox = b.now.Before(src.resendAt)
			if !stalled && !b.now.Before(src.retryExpectedUntil) {
				passed := tickInterval
				if withResting && src.silentFor(now) >= restAfter {
					passed *= restTicks
				}
				t.idle(passed)
			}
			t.write(&logwriter.Builder{Logs: b.out}, src.tracker.Announce(b.now))
			// No replay brings back what time has closed, so it is saved before it is sent.
			if t.commit() {
				p.put(src)
			}
		})
	}
	p.save(ctx)
	_ = b.send(ctx) // What is refused stays in the outboxes.
}

// sweep forgets the sources that have finished.
func (p *hudiProcessor) sweep(ctx context.Context) {
	b := p.newBatch()
	stalled := p.sender.Stalled(b.now)
	for _, src := range p.sources.where(every, func(*source) bool { return true }) {
		b.withSource(src, func(t *sourceTxn) {
			t.skipOutbox = true
			src.tracker.CheckLevel()
			t.writeSummaries()
			wait := forgetSilentAfter
			if src.tracker.Stopped() {
				wait = forgetStoppedAfter
			}
			if src.silentFor(b.now) >= wait && !stalled && !src.awake.Load() {
				t.retire(summary.TimedOut)
			}
		})
	}
	_ = b.send(ctx) // What is refused stays in the outboxes.
}
