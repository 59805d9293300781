package event

import (
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

func fillInstantTime(e *Event, text string) bool {
	e.Instant.Time = leadingDigits(strings.TrimLeft(text, separators))
	return instant.IsTime(e.Instant.Time)
}

// fillNewestInstant reads the last of a list of instant times, which may be empty.
func fillNewestInstant(e *Event, list string) bool {
	return list == "" || fillInstantTime(e, list[strings.LastIndexByte(list, ' ')+1:])
}

// fillToken reads "[==>time__action__STATE]". A completed instant has its completion time after the
// state up to Hudi 0.15, and before the action from 1.0. A token that was cut has no state.
func fillToken(e *Event, text string) bool {
	if _, inside, found := strings.Cut(text, "["); found {
		text = inside
	}
	text, _, _ = strings.Cut(strings.TrimLeft(text, separators), "]")
	e.Instant = Instant{}
	for part := range strings.SplitSeq(text, "__") {
		switch {
		case e.Instant.Time == "":
			e.Instant.Time = part
		case part == "REQUESTED":
			e.Instant.State = summary.StateRequested
		case part == "INFLIGHT":
			e.Instant.State = summary.StateInflight
		case part == "COMPLETED":
			e.Instant.State = summary.StateCompleted
		case e.Instant.Action == "":
			e.Instant.Action = instant.ActionNamed(part)
		}
	}
	return instant.IsTime(e.Instant.Time) && e.Instant.Action != "" && e.Instant.State != ""
}

// fillPlanToken reads the token of a service that is requested.
func fillPlanToken(e *Event, text string) bool {
	return strings.Contains(text, "__REQUESTED") && fillToken(e, text) && e.Instant.Action.IsService()
}

// fillTimelineFile reads "[<table>/].hoodie/[timeline/]<file>", and what may follow it after a comma.
func fillTimelineFile(e *Event, path string) bool {
	table, name, found := cutLast(path, metaFolder)
	if !found {
		// A user who hides the table's path leaves this much.
		if _, name, found = strings.Cut(path, metaFolder[1:]); !found {
			return false
		}
	}
	name, _, _ = strings.Cut(name, ",")
	if folder, rest, nested := strings.Cut(name, "/"); nested {
		if folder == ".schema" || folder == ".temp" {
			return false
		}
		name = rest
	}
	file, ok := instant.ParseFile(name)
	e.Instant = Instant(file)
	if table != "" {
		fillTable(e, table)
	}
	return ok
}

// maxMentions bounds the work on a line that lists a whole timeline.
const maxMentions = 8

// appendMentions appends the runs of digits that are shaped like an instant time.
func appendMentions(mentions []string, text string) []string {
	for i := 0; i < len(text) && len(mentions) < maxMentions; i++ {
		digits := leadingDigits(text[i:])
		if instant.IsTime(digits) {
			mentions = append(mentions, digits)
		}
		i += len(digits)
	}
	return mentions
}

// pendingIn lists the instants that text shows as pending, which Hudi marks with an arrow.
func pendingIn(text string) (pending []Instant) {
	_, text, _ = strings.Cut(firstLine(text), "==>")
	for token := range strings.SplitSeq(text, "==>") {
		token, _, _ = strings.Cut(token, "]")
		var e Event
		if fillToken(&e, token) && len(pending) < maxMentions {
			pending = append(pending, e.Instant)
		}
	}
	return pending
}
