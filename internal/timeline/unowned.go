package timeline

import (
	"slices"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// unownedErrors are the exceptions and ERROR lines that belong to no instant, each kept once.
type unownedErrors []*unownedError

type unownedError struct {
	summary.LoggedError
	// Sent is the count that was last reported, and Since the time of the first that was not.
	Sent  int            `json:"sent,omitempty"`
	Since summary.Millis `json:"since"`
}

// add counts an error, and reports false if there is no room for a new one.
func (u *unownedErrors) add(logged summary.LoggedError) bool {
	i := slices.IndexFunc(*u, func(known *unownedError) bool { return alike(known.Cause, logged.Cause) })
	if i < 0 {
		logged.Cause.Count = 1
		added := &unownedError{LoggedError: logged, Since: logged.Cause.Time}
		if len(*u) < unownedLimit.size {
			*u = append(*u, added)
			return true
		}
		// An error is worth more than a warning.
		if i = slices.IndexFunc(*u, func(known *unownedError) bool { return known.Warning || known.isSent() }); i >= 0 && !logged.Warning {
			(*u)[i] = added
		}
		return false
	}
	known := (*u)[i]
	if known.isSent() {
		known.Since = logged.Cause.Time
	}
	known.Cause.Count++
	known.Warning = known.Warning && logged.Warning
	return true
}

func (e *unownedError) isSent() bool { return e.Sent == e.Cause.Count }

// claim forgets an error that has turned out to be a write's, unless it has been reported.
func (u *unownedErrors) claim(cause summary.Cause) {
	*u = slices.DeleteFunc(*u, func(e *unownedError) bool { return e.Sent == 0 && sameError(e.Cause, cause) })
}

func (u unownedErrors) waiting() bool {
	return slices.ContainsFunc(u, func(e *unownedError) bool { return !e.isSent() })
}

// takeDue returns the errors that are new, and at a slower pace those whose count has grown.
func (u unownedErrors) takeDue(now summary.Millis) (due []summary.LoggedError) {
	for _, e := range u {
		if !e.isSent() && (now-e.Since >= quietWait || e.Sent == 0 && now-e.Since >= settleWait) {
			due = append(due, e.LoggedError)
			e.Sent = e.Cause.Count
			e.Cause.Stack = ""
		}
	}
	return due
}

// alike is sameError, but for the numbers of tasks, ports and the like.
func alike(a, b summary.Cause) bool {
	noDigits := func(r rune) rune {
		if r >= '0' && r <= '9' {
			return -1
		}
		return r
	}
	return a.Type == b.Type && strings.Map(noDigits, a.Message) == strings.Map(noDigits, b.Message)
}
