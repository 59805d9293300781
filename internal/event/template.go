package event

import (
	"slices"
	"strconv"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// A template is a message with <field> in place of each part that varies. It matches the start of
// a message's first line, whatever its spaces and punctuation. A field runs to the text that follows
// it, or to the end of the line.
type template struct {
	prefix literal
	holes  []hole
}

type hole struct {
	fill  filler
	until literal
}

// A filler stores a field's text in the event, and reports whether it has the field's shape.
type filler func(e *Event, text string) bool

var fillers = map[string]filler{
	"_":       func(*Event, string) bool { return true },
	"text":    func(e *Event, text string) bool { e.Text = text; return true },
	"job":     func(e *Event, text string) bool { e.JobID = text; return true },
	"stage":   func(e *Event, text string) bool { e.Stage = text; return true },
	"tool":    func(e *Event, text string) bool { e.Tool = text; return true },
	"number":  func(e *Event, text string) bool { e.Text = text; return allDigits(text) },
	"count":   func(e *Event, text string) bool { return parseInt(&e.Count, text) },
	"add":     fillSum,
	"kept":    func(e *Event, text string) bool { return parseInt(&e.Kept, leadingDigits(text)) },
	"took":    fillTook,
	"instant": fillInstantTime,
	"winner":  func(e *Event, text string) bool { e.Winner = leadingDigits(text); return instant.IsTime(e.Winner) },
	"newest":  fillNewestInstant,
	"action":  fillAction,
	"token":   fillToken,
	"plan":    fillPlanToken,
	"table":   fillTable,
	"inTable": fillTableOfFile,
	"path":    fillTimelineFile,
	"marker":  fillMarker,
	"file":    fillFileName,
	"fileID":  func(e *Event, text string) bool { e.File.ID = text; return !isMetadataFile(text) },
}

func compile(text string) template {
	parts := strings.Split(text, "<")
	t, figures := template{prefix: newLiteral(parts[0])}, 0
	for _, part := range parts[1:] {
		name, until, _ := strings.Cut(part, ">")
		fill := fillers[name]
		if slices.ContainsFunc(summary.AllNumbers, func(n summary.Number) bool { return n.Name == name }) {
			fill = fillFigure(name, figures)
			figures++
		}
		if fill == nil {
			panic("event: no field named " + name + " for " + text)
		}
		t.holes = append(t.holes, hole{fill, newLiteral(until)})
	}
	return t
}

// fill reads the fields from what follows the prefix.
func (t *template) fill(rest string, e *Event) bool {
	rest = firstLine(rest)
	for i := range t.holes {
		h, text, found := &t.holes[i], rest, true
		if h.until.text != "" {
			text, rest, found = h.until.cut(rest)
		}
		if !found || !h.fill(e, strings.TrimSpace(text)) {
			return false
		}
	}
	return true
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

func leadingDigits(text string) string {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return text[:i]
		}
	}
	return text
}

func allDigits(text string) bool { return text != "" && leadingDigits(text) == text }

// maxDigits keeps a count within an int.
const maxDigits = 18

func parseInt(into *int, text string) bool {
	if !allDigits(text) || len(text) > maxDigits {
		return false
	}
	*into, _ = strconv.Atoi(text)
	return true
}

// fillFigure serves a field that has the name of one of summary.AllNumbers.
func fillFigure(name string, position int) filler {
	return func(e *Event, text string) bool {
		e.Figures[position].Name = name
		return parseInt(&e.Figures[position].Value, leadingDigits(text))
	}
}

func fillSum(e *Event, text string) bool {
	var more int
	ok := parseInt(&more, text)
	e.Count += more
	return ok
}

// fillTook reads "687", "103 ms." or "0.735154 s". Spark may write a decimal comma, or "Unknown".
func fillTook(e *Event, text string) bool {
	const longest = 1e12
	number, unit, _ := strings.Cut(text, " ")
	value, err := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64)
	if strings.HasPrefix(unit, "s") {
		value *= 1000
	}
	if err == nil && value > 0 && value < longest {
		e.Took = int64(value + 0.5)
	}
	return true
}

func fillAction(e *Event, text string) bool {
	if end := strings.IndexAny(text, ", "); end >= 0 {
		text = text[:end]
	}
	e.Instant.Action = instant.ActionNamed(text)
	return e.Instant.Action != ""
}
