package timeline

import (
	"slices"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/tables"
)

// Idle tells the source that it has been silent for this long since its last event.
func (s *Source) Idle(silence time.Duration) {
	s.expire(s.state.Now + summary.Millis(silence.Milliseconds()))
}

// expire ends what has fallen due.
func (s *Source) expire(now summary.Millis) {
	st := &s.state
	// A thread may still commit just after Spark has stopped.
	if s.Stopped() && now-st.StoppedAt >= logtime.GraceWait && !s.Settled() {
		s.Close(summary.ApplicationStopped)
		return
	}
	isDue := func(a *attempt.Attempt) bool {
		timedOut := s.settings.Timeout > 0 && now.Sub(a.Last) >= s.settings.Timeout
		return timedOut || a.Failure.IsDue(now) || st.Stream.IsOverdue(a, st.Now)
	}
	for i := slices.IndexFunc(st.Open, isDue); i >= 0; i = slices.IndexFunc(st.Open, isDue) {
		s.ender.Close(st.Open[i], summary.TimedOut)
	}
	s.ender.FlushChildren(now)
	s.flush(now)
}

// Close ends everything that is open, because no more lines will be read.
func (s *Source) Close(why summary.Closure) {
	if s.state.Application.Close() || s.Stopped() {
		why = summary.ApplicationStopped
	}
	s.ender.CloseAll(why)
	s.flush(logtime.Never)
}

func (s *Source) flush(now summary.Millis) {
	s.ender.FlushUnsent(now)
	s.orphans.FlushFailure(now)
	s.afterCommit.Flush(now)
	s.files.Flush(now)
	s.query.Flush(now)
	s.logReads.Flush(now)
	s.rollbacks.Flush(now)
	s.flushDeath(now)
	s.state.Unowned.Flush(now, &s.out)
	s.state.Wording.Flush(now, &s.out)
}

func (s *Source) flushDeath(now summary.Millis) {
	st := &s.state
	end := st.Application.TakeDue(now)
	if end == nil {
		return
	}
	st.Unowned.Claim(end.Cause)
	if !st.History.Repeats(summary.KindApplicationEnded, end.Cause, &st.Clock) {
		end.Tables = st.Tables.Written()
		made := s.out.NewInferred(summary.KindApplicationEnded, summary.Ref{}, end.Cause.Time, tables.Hint{})
		made.Application = end
		s.out.AddNumbered(made)
	}
}

// Settled reports whether nothing waits for a line or a timeout, so that Idle has no work.
func (s *Source) Settled() bool {
	st := &s.state
	pending := len(st.Open) > 0 || len(st.Unsent) > 0 || st.Application.End != nil || st.Wording.Pending() ||
		s.orphans.Pending() || s.afterCommit.Pending() || s.files.Pending() || s.query.Pending() ||
		s.logReads.Pending() || s.rollbacks.Pending()
	return !pending
}
