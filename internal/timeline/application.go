package timeline

import (
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// application follows the death of the process or Flink job whose log this is.
type application struct {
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

// observe takes any event, and reports whether it shows that the process is exiting.
func (a *application) observe(e *event.Event, now summary.Millis, stopped bool) (exits bool) {
	switch e.Kind {
	case event.AppStarted, event.Requested, event.Transitioned, event.Committing, event.JobFinished:
		a.IsDriver, a.Traceback, a.Last = true, nil, nil
	case event.StageAborted:
		a.IsDriver = true
	case event.CheckpointOpened:
		a.Sent = false
	case event.ShuttingDown, event.AppStopped:
		if e.Kind == event.ShuttingDown || e.Text == event.ByHook {
			return a.confirmTraceback()
		}
		a.Traceback = nil
	}
	if e.Error == nil || e.Error.Killed {
		return false
	}
	end := &summary.ApplicationEnd{Reason: e.Fatal, Cause: e.Error.Cause, AfterCommit: e.Error.Place.Step != ""}
	end.Cause.Time = now
	if a.isFatal(e, stopped) {
		a.die(end)
		return e.Fatal != summary.JobFailed
	}
	if end.Cause.Stack != "" {
		a.Last = end
	}
	if e.Error.FromScript {
		end.Reason, a.Traceback = summary.UncaughtException, end
	}
	return false
}

func (a *application) isFatal(e *event.Event, stopped bool) bool {
	switch logger := e.Error.Logger; {
	case e.Fatal == summary.Signal:
		// YARN also ends a finished application's containers with a signal.
		return !stopped && (a.IsDriver || strings.HasSuffix(logger, "ApplicationMaster"))
	case strings.HasSuffix(logger, "UncaughtExceptionHandler"):
		return e.Fatal != "" && a.IsDriver
	default:
		return e.Fatal != ""
	}
}

func (a *application) die(end *summary.ApplicationEnd) {
	if a.Sent || a.End != nil && (a.End.Cause.Stack != "" || end.Cause.Stack == "") {
		return
	}
	if end.Cause.Stack == "" && end.Reason != summary.Signal && a.Last != nil && end.Cause.Time-a.Last.Cause.Time <= quietWait {
		at := end.Cause.Time
		end.Cause, end.AfterCommit = a.Last.Cause, a.Last.AfterCommit
		end.Cause.Time = at
	}
	if strings.HasSuffix(end.Cause.Type, "OutOfMemoryError") && end.Reason != summary.JobFailed {
		end.Reason = summary.OutOfMemory
	}
	a.End, a.Traceback = end, nil
}

// confirmTraceback is for a log whose last news is a script's traceback.
func (a *application) confirmTraceback() bool {
	if a.Traceback == nil {
		return false
	}
	a.die(a.Traceback)
	return true
}

// takeDue returns the end once it has waited long enough.
func (a *application) takeDue(now summary.Millis) *summary.ApplicationEnd {
	end := a.End
	if end == nil || now-end.Cause.Time < graceWait {
		return nil
	}
	a.End, a.Last, a.Sent = nil, nil, true
	return end
}

// landedDespite marks an error as one that came after a commit, which its stack trace may not show.
func (a *application) landedDespite(cause summary.Cause) {
	for _, end := range []*summary.ApplicationEnd{a.End, a.Traceback, a.Last} {
		if end != nil && sameError(end.Cause, cause) {
			end.AfterCommit = true
		}
	}
}
