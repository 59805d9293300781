// Package application follows the death of the process or Flink job whose log this is.
package application

import (
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
)

// Watcher is stored between runs.
type Watcher struct {
	// IsDriver is set once the log has shown that it is no executor's, whose death Spark survives.
	IsDriver bool `json:"is_driver,omitempty"`
	// End waits a moment for a fuller account. Sent is set once it has been reported.
	End  *summary.ApplicationEnd `json:"end,omitempty"`
	Sent bool                    `json:"sent,omitempty"`
	// Traceback is a printed one that ended the script if the JVM exits next.
	Traceback *summary.ApplicationEnd `json:"traceback,omitempty"`
	// Last is the latest exception, for a line that tells of the end but not of its cause.
	Last *summary.ApplicationEnd `json:"last,omitempty"`
}

// Observe takes any event, and reports whether it shows that the process is exiting.
func (w *Watcher) Observe(e *event.Event, now summary.Millis, stopped bool) (exits bool) {
	switch e.Kind {
	case event.AppStarted, event.Requested, event.Transitioned, event.Committing, event.JobFinished:
		w.IsDriver, w.Traceback, w.Last = true, nil, nil
	case event.StageAborted:
		w.IsDriver = true
	case event.CheckpointOpened:
		w.Sent = false
	case event.ShuttingDown, event.AppStopped:
		if e.Kind == event.ShuttingDown || e.Text == event.ByHook {
			return w.confirmTraceback()
		}
		w.Traceback = nil
	}
	if e.Error == nil || e.Error.Killed {
		return false
	}
	end := &summary.ApplicationEnd{Reason: e.Fatal, Cause: e.Error.Cause, AfterCommit: e.Error.Within.Step != ""}
	end.Cause.Time = now
	if w.isFatal(e, stopped) {
		w.die(end)
		return e.Fatal != summary.JobFailed
	}
	if end.Cause.Stack != "" {
		w.Last = end
	}
	if e.Error.FromScript {
		end.Reason, w.Traceback = summary.UncaughtException, end
	}
	return false
}

func (w *Watcher) isFatal(e *event.Event, stopped bool) bool {
	switch logger := e.Error.Logger; {
	case e.Fatal == summary.Signal:
		runsDriver := w.IsDriver || strings.HasSuffix(logger, "ApplicationMaster")
		// YARN also ends a finished application's containers with a signal.
		return runsDriver && !stopped
	case strings.HasSuffix(logger, "UncaughtExceptionHandler"):
		return e.Fatal != "" && w.IsDriver
	default:
		return e.Fatal != ""
	}
}

func (w *Watcher) die(end *summary.ApplicationEnd) {
	hasStack := end.Cause.Stack != ""
	saysMore := w.End == nil
	if !saysMore {
		saysMore = hasStack && w.End.Cause.Stack == ""
	}
	if w.Sent || !saysMore {
		return
	}
	if !hasStack && end.Reason != summary.Signal && w.Last != nil && end.Cause.Time-w.Last.Cause.Time <= logtime.QuietWait {
		at := end.Cause.Time
		end.Cause, end.AfterCommit = w.Last.Cause, w.Last.AfterCommit
		end.Cause.Time = at
	}
	if strings.HasSuffix(end.Cause.Type, "OutOfMemoryError") && end.Reason != summary.JobFailed {
		end.Reason = summary.OutOfMemory
	}
	w.End, w.Traceback = end, nil
}

// Close reports whether the log ends with a script's traceback, from which it infers the death.
func (w *Watcher) Close() bool {
	if w.Traceback != nil {
		w.Traceback.Inferred = w.End == nil
	}
	return w.confirmTraceback()
}

// confirmTraceback takes a script's traceback for the death, if that is the log's last news.
func (w *Watcher) confirmTraceback() bool {
	if w.Traceback == nil {
		return false
	}
	w.die(w.Traceback)
	return true
}

// TakeDue returns the end once it has waited long enough.
func (w *Watcher) TakeDue(now summary.Millis) *summary.ApplicationEnd {
	end := w.End
	if end == nil || now-end.Cause.Time < logtime.GraceWait {
		return nil
	}
	w.End, w.Last, w.Sent = nil, nil, true
	return end
}

// MarkAfterCommit marks an error as one that came after a commit, which its stack trace may not show.
func (w *Watcher) MarkAfterCommit(cause summary.Cause) {
	for _, end := range []*summary.ApplicationEnd{w.End, w.Traceback, w.Last} {
		if end != nil && attempt.SameError(end.Cause, cause) {
			end.AfterCommit = true
		}
	}
}
