package timeline

import (
	"slices"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// failures is what a source remembers of errors apart from its instants.
type failures struct {
	// Tasks holds the last error of each recent stage.
	Tasks []taskError `json:"tasks,omitempty"`
	// Stray is the suspect of a write that has no instant, and Details what else is known of it.
	Stray   *suspect        `json:"stray,omitempty"`
	Details summary.Failure `json:"details,omitzero"`
	// Doubtful is set while the stray error may yet turn out to be an open instant's.
	Doubtful bool `json:"doubtful,omitempty"`
	// Told is the last failure that was reported, to know it when it is logged again.
	Told        *summary.Cause `json:"told,omitempty"`
	ToldInstant string         `json:"told_instant,omitempty"`
}

type taskError struct {
	Stage    string        `json:"stage"`
	Cause    summary.Cause `json:"cause"`
	InWriter bool          `json:"in_writer,omitempty"`
}

func (s *Source) causeOf(e *event.Event) summary.Cause {
	cause := e.Error.Cause
	cause.Time = s.Now
	return cause
}

// noteError applies the lines of Spark and Hudi that tell of a failure.
func (s *Source) noteError(e *event.Event) *instant {
	switch e.Kind {
	case event.TaskFailed:
		s.noteTaskError(e)
	case event.StageAborted:
		s.noteAbort(e)
	case event.Trouble:
		s.noteTrouble(e)
	case event.Objection:
		s.endStray()
		s.noteTrouble(e)
	case event.Rejected:
		return s.reject(e, e.Instant.Action)
	case event.Conflict:
		return s.noteConflict(e)
	case event.ConflictResolved:
		if in := s.owner(e.Thread, func(in *instant) bool { return in.Facts.Conflict && !in.Suspect.is(certain) }); in != nil &&
			(e.Thread == "" || e.Thread == in.Thread) {
			in.moved(s.Now)
		}
	}
	return nil
}

func (s *Source) noteTaskError(e *event.Event) {
	if e.Error.Killed {
		return
	}
	failed := taskError{Stage: e.Other, Cause: s.causeOf(e), InWriter: e.Error.Place.Writer}
	tasks := &s.Failures.Tasks
	switch i := slices.IndexFunc(*tasks, func(t taskError) bool { return t.Stage == e.Other }); {
	case i < 0:
		*tasks = appendLatest(*tasks, failed, recentStages)
	case failed.Cause.Stack != "" || failed.Cause.Type == "ExecutorLostFailure":
		(*tasks)[i] = failed
	default:
		// Spark's line for a repeated error has only its outermost exception.
		failed.Cause = (*tasks)[i].Cause
	}
	in := s.owner("", (*instant).isWorking)
	switch {
	case in == nil:
		if !s.Unowned.add(summary.LoggedError{Cause: failed.Cause, Logger: strings.Clone(e.Error.Logger), Warning: e.Error.Warning}) {
			s.reached(unownedLimit.name)
		}
	case e.Text == event.ByScheduler:
		in.count(summary.TasksRetried, 1)
		s.addError(in, failed.Cause, 1)
	default:
		s.addError(in, failed.Cause, 0)
	}
}

// noteAbort applies a failed stage, whose job may be any open instant's or none's.
func (s *Source) noteAbort(e *event.Event) {
	failed := taskError{Cause: s.causeOf(e)}
	if i := slices.IndexFunc(s.Failures.Tasks, func(t taskError) bool { return t.Stage == e.Other }); i >= 0 {
		failed = s.Failures.Tasks[i]
		failed.Cause.Time = s.Now
	}
	if !s.accuseAll((*instant).isWorking, failed.Cause) && failed.InWriter {
		s.endStray()
		s.accuseStray(failed.Cause, certain)
	}
}

// accuseAll makes an error the likely cause for each instant that matches, and reports whether any did.
func (s *Source) accuseAll(match func(*instant) bool, cause summary.Cause) (found bool) {
	for _, in := range s.Instants {
		if !match(in) {
			continue
		}
		found = true
		// An instant that an earlier error has likely ended keeps that cause.
		if !in.Suspect.is(likely) || in.Suspect.isFresh(s.Now) {
			in.accuse(cause, likely)
		}
	}
	return found
}

// acquit clears every instant but one of an error that has just been shown not to be theirs.
func (s *Source) acquit(except *instant) {
	for _, in := range s.Instants {
		if in != except && in.Suspect.isFresh(s.Now) && !in.Suspect.is(certain) && !in.Facts.Conflict {
			cause := in.Suspect.Cause
			in.Facts.Errors = slices.DeleteFunc(in.Facts.Errors, func(e summary.Cause) bool { return sameError(e, cause) })
			in.Suspect = nil
		}
	}
}

// acquitAllOf clears every instant of an incident whose exception names an instant that is not open.
func (s *Source) acquitAllOf(cause summary.Cause) {
	for _, in := range s.Instants {
		if in.Suspect.isFresh(cause.Time) && !in.Facts.Conflict {
			in.Suspect, in.Facts.Errors, in.MayHaveLanded = nil, nil, true
		}
	}
}

// noteLaterWrite is for a line about a file of a write that is not open. The lines between it and the
// open writes before it are then missing, and with them perhaps their ends.
func (s *Source) noteLaterWrite(instantTime string) {
	if !isOwnTime(instantTime) || s.isKnown(instantTime) {
		return
	}
	for _, in := range s.Instants {
		if in.isDataWrite() && in.Ref.Time < instantTime && !in.Suspect.is(likely) {
			in.MayHaveLanded = true
		}
	}
}

func (s *Source) noteTrouble(e *event.Event) {
	cause := s.causeOf(e)
	in := s.sole(func(in *instant) bool { return in.isData() && slices.Contains(e.Mentions, in.Ref.Time) })
	if in == nil {
		in = s.owner(e.Thread, (*instant).isWorking)
	}
	switch {
	case e.Error.Killed:
	case in != nil:
		in.accuse(cause, possible)
		s.addError(in, cause, 1)
		if e.Text == event.ExecutorLost {
			in.count(summary.ExecutorsLost, 1)
		}
	case len(s.Instants) == 0:
		s.accuseStray(cause, possible)
		fallthrough
	default:
		s.noteUnowned(e)
	}
}

// reject applies an error that has ended a write, or a service if one is given, but may not name it.
func (s *Source) reject(e *event.Event, service summary.Action) *instant {
	match := func(in *instant) bool {
		if service != "" {
			return in.Ref.Metadata == e.Metadata && sameAction(in.Ref.Action, service) && in.State == summary.StateInflight &&
				(in.Ref.Action == service || in.Ref.Action == summary.ReplaceCommit && in.Facts.Operation == "")
		}
		return in.isDataWrite() && (e.Instant.Time == "" || in.Ref.Time == e.Instant.Time)
	}
	cause := s.causeOf(e)
	in := s.onThread(e.Thread, match)
	if in == nil {
		in = s.sole(match)
	}
	switch {
	case in != nil && e.Instant.Time != "":
		in.accuseByName(cause, certain)
	case in != nil && service == "" && in.isCommitting() && e.Error.Place.Writing:
		// This write was past that, so the error is a later one's whose first lines are missing.
		s.accuseStray(cause, certain)
		return nil
	case in != nil:
		in.Completing = in.Completing || e.Error.Place.Completing || e.Error.Place.Unlocking
		in.accuse(cause, certain)
		s.addLinks(in, e.Error)
	case !s.accuseAll(match, cause) && !e.Metadata:
		s.accuseStray(cause, certain)
		s.describeStray(e.Error)
	}
	return in
}

// addError keeps an error that has not ended the instant, once however often it comes.
func (s *Source) addError(in *instant, cause summary.Cause, times int) {
	switch i := slices.IndexFunc(in.Facts.Errors, func(e summary.Cause) bool { return alike(e, cause) }); {
	case i >= 0:
		in.Facts.Errors[i].Count += times
	case s.hasRoom(len(in.Facts.Errors), errorLimit):
		cause.Count = times
		in.Facts.Errors = append(in.Facts.Errors, cause)
	default:
		in.Facts.ErrorsDropped++
	}
}
