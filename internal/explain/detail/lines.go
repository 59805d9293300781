// Package detail keeps what only a close look at an instant needs: its spans and its log lines.
package detail

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// An instant time keeps its first and last lines, since those say how it began and why it ended.
const (
	firstLines   = 40
	lastLines    = 80
	maxLineBytes = 2000
	// mostUnowned is how many of the last warnings that name no instant are kept.
	mostUnowned = 5000
)

// Line is a kept log record.
type Line struct {
	Text string
	// LeftOut is the number of lines before this one that were not kept.
	LeftOut int

	time     summary.Millis
	level    string
	severity plog.SeverityNumber
	logger   string
	table    string
	metadata bool
	action   summary.Action
	file     string
	offset   int64
}

// Header is the line's time of day, level and class. It marks the metadata table's lines, whose
// words are the same as the data table's.
func (l *Line) Header(zone *time.Location) string {
	class := l.logger[strings.LastIndexByte(l.logger, '.')+1:]
	if l.metadata {
		class += " [metadata]"
	}
	return strings.Join(strings.Fields(l.time.Time().In(zone).Format("15:04:05.000")+" "+l.level+" "+class), " ")
}

// Tone follows the line's level.
func (l *Line) Tone() phrase.Tone {
	switch {
	case l.severity >= plog.SeverityNumberError:
		return phrase.Bad
	case l.severity >= plog.SeverityNumberWarn:
		return phrase.Caution
	default:
		return phrase.Plain
	}
}

// Lines holds a bounded number of lines for each instant time. Its zero value is ready.
type Lines struct {
	byInstant map[string]*excerpt
	unowned   []Line
}

type excerpt struct {
	instant          string
	lines            []Line
	leftOut          int
	landed, hasError bool
}

// Add keeps a record if it belongs to a selected instant.
func (l *Lines) Add(selection report.Selection, resource pcommon.Resource, record plog.LogRecord) {
	attributes := record.Attributes()
	instant := text(attributes, attribute.InstantTime)
	wanted := record.SeverityNumber() >= plog.SeverityNumberWarn
	if instant != "" {
		wanted = selection.HasInstant(instant)
	}
	if !wanted {
		return
	}
	message := record.Body().AsString()
	if stack := text(attributes, attribute.ExceptionStacktrace); stack != "" {
		message += "\n" + stack
	}
	line := Line{
		Text: phrase.Shorten(message, maxLineBytes), time: summary.MillisOf(record.Timestamp().AsTime()),
		level: record.SeverityText(), severity: record.SeverityNumber(), logger: text(attributes, attribute.Logger),
		table: text(attributes, attribute.TablePath), file: text(resource.Attributes(), attribute.SourceID),
		metadata: text(attributes, attribute.TableMetadata) == "true", action: summary.Action(text(attributes, attribute.InstantAction)),
	}
	if offset, found := attributes.Get(attribute.Offset); found {
		line.offset = offset.Int()
	}
	if instant == "" {
		l.unowned = append(l.unowned[max(0, len(l.unowned)+1-mostUnowned):], line)
		return
	}
	if l.byInstant == nil {
		l.byInstant = map[string]*excerpt{}
	}
	if l.byInstant[instant] == nil {
		for _, old := range surplus(l.byInstant, func(e *excerpt) (string, bool) { return e.instant, e.hasError || !e.landed }) {
			delete(l.byInstant, old)
		}
		l.byInstant[instant] = &excerpt{instant: instant}
	}
	held := l.byInstant[instant]
	held.hasError = held.hasError || line.severity >= plog.SeverityNumberError
	completes := !line.metadata && text(attributes, attribute.InstantState) == string(summary.StateCompleted)
	held.landed = held.landed || completes
	if held.lines = append(held.lines, line); len(held.lines) >= 2*(firstLines+lastLines) {
		held.trim()
	}
}

func (e *excerpt) trim() {
	slices.SortStableFunc(e.lines, func(x, y Line) int {
		return cmp.Or(cmp.Compare(x.time, y.time), cmp.Compare(x.file, y.file), cmp.Compare(x.offset, y.offset))
	})
	if extra := len(e.lines) - firstLines - lastLines; extra > 0 {
		e.lines = slices.Delete(e.lines, firstLines, firstLines+extra)
		e.leftOut += extra
	}
}

// Of returns an instant's lines in order of time, with those of its metadata commit.
func (l *Lines) Of(instant *report.Instant) []Line {
	held := l.byInstant[instant.Time]
	if held == nil {
		return nil
	}
	if instant.Outcome != summary.Completed {
		held = l.withUnowned(held, instant)
	}
	held.trim()
	var lines []Line
	leftOut := 0
	for i, line := range held.lines {
		if i == firstLines {
			leftOut = held.leftOut
		}
		// A savepoint borrows its commit's time.
		if cmp.Or(line.table, instant.Path) == instant.Path && (line.action == summary.Savepoint) == (instant.Action == summary.Savepoint) {
			line.LeftOut, leftOut = leftOut, 0
			lines = append(lines, line)
		}
	}
	return lines
}

// withUnowned adds the warnings that the same logs gave meanwhile, since a task's error names no instant.
func (l *Lines) withUnowned(own *excerpt, instant *report.Instant) *excerpt {
	all := &excerpt{lines: slices.Clone(own.lines), leftOut: own.leftOut}
	for _, line := range l.unowned {
		meanwhile := line.time/1000 >= instant.Start/1000 && line.time <= instant.End
		if meanwhile && slices.ContainsFunc(own.lines, func(o Line) bool { return o.file == line.file }) {
			all.lines = append(all.lines, line)
		}
	}
	return all
}

func text(attributes pcommon.Map, name string) string {
	if value, found := attributes.Get(name); found {
		return value.AsString()
	}
	return ""
}
