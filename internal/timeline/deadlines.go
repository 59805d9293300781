package timeline

import (
	"math"
	"slices"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// How long something waits for a line that may follow. Each runs on log time plus silence, so that
// old files and live ones give the same result.
const (
	second summary.Millis = 1000

	hour = 3600 * second

	holdWait   = second + second/2
	graceWait  = 3 * second
	settleWait = 5 * second
	queryWait  = 20 * second
	quietWait  = 60 * second

	never summary.Millis = math.MaxInt64
)

// advance moves the log's time to the event's, and ends what fell due in between.
func (s *Source) advance(e *event.Event) {
	s.setClock(e)
	if s.Now != s.expiredAt && e.Kind != event.AppStarted {
		s.expiredAt = s.Now
		s.expire(s.Now)
	}
}

// Idle tells the source that it has been silent for this long since its last event.
func (s *Source) Idle(silence time.Duration) {
	s.expire(s.Now + summary.Millis(silence.Milliseconds()))
}

func (s *Source) expire(now summary.Millis) {
	// A thread may still commit just after Spark has stopped.
	if s.Stopped() && now-s.StoppedAt >= graceWait && !s.Settled() {
		s.Close(summary.ApplicationStopped)
		return
	}
	for in := s.firstDue(now); in != nil; in = s.firstDue(now) {
		s.abandon(in, summary.TimedOut)
	}
	for _, in := range s.Instants {
		if len(in.Children) > 0 && now-in.Children[0].Time >= settleWait {
			s.sendChildren(in)
		}
	}
	s.flush(now)
}

func (s *Source) firstDue(now summary.Millis) *instant {
	for _, in := range s.Instants {
		if in.Suspect.isDue(now) || s.Stream.isOverdue(in, s.Now) || s.settings.Timeout > 0 && now.Sub(in.Last) >= s.settings.Timeout {
			return in
		}
	}
	return nil
}

func (s *Source) flush(now summary.Millis) {
	for len(s.Held) > 0 && now-s.Held[0].Last >= holdWait {
		s.release(s.Held[0])
	}
	s.flushFailure(now)
	s.flushAfterCommit(now)
	s.flushFiles(now)
	s.flushQuery(now)
	s.flushMerges(now)
	s.flushAsked(now)
	s.flushAsides(now)
}

// Close ends everything that is open, because no more lines will be read.
func (s *Source) Close(why summary.Closure) {
	if s.Application.confirmTraceback() || s.Stopped() {
		why = summary.ApplicationStopped
	}
	if why == summary.ApplicationStopped {
		s.confirmSuspects()
	}
	for len(s.Instants) > 0 {
		s.abandon(s.Instants[0], why)
	}
	s.flush(never)
}

// Settled reports whether nothing waits for a line or a timeout, so that Idle has no work.
func (s *Source) Settled() bool {
	return len(s.Instants) == 0 && len(s.Held) == 0 && !s.Failures.Stray.is(certain) &&
		!slices.ContainsFunc(s.After.Commits, (*afterCommit).hasNews) &&
		len(s.Files.Unowned) == 0 && s.Query.Read == nil && len(s.LogReads.Merges) == 0 &&
		len(s.Asked) == 0 && s.Application.End == nil && !s.Unowned.waiting() && !s.Wording.waiting()
}
