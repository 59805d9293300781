package terminal

import (
	"io"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/detail"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
)

const (
	defaultWidth  = 120
	durationWidth = 7
	narrowestBar  = 10
	// mostLineBytes is enough for the path of a timeline file, whose end says the state.
	mostLineBytes = 300
)

// Instants writes each instant of a narrowed result in full: its verdict, waterfall and log lines.
func Instants(w io.Writer, style Style, result *explain.Result) error {
	r := result.Report
	s := newScreen(w, style, r)
	hasData := len(r.Instants) > 0 && !r.Instants[0].Metadata
	for _, instant := range r.Instants {
		if instant.Metadata && hasData && instant.Parent != "" {
			continue // it is in its data commit's waterfall
		}
		s.instant(instant)
		s.waterfall(result.Spans.Of(instant))
		s.logLines(result.Lines.Of(instant))
	}
	for i := range r.Failures {
		s.title(s.nameOf(r.Failures[i].Table), r.Failures[i].Instant)
		s.remarks(2, phrase.FailureRemarks(&r.Failures[i], s.Zone), fullCause)
		s.line()
	}
	s.findings(r.Findings, true)
	return s.out.Flush()
}

func (s *screen) instant(i *report.Instant) {
	s.title(s.nameOf(i.Table)+" "+phrase.Action(i)+" "+i.Time, i.Path)
	outcome, tone := phrase.Outcome(i)
	if i.DurationMS > 0 {
		outcome += " after " + phrase.Duration(i.DurationMS)
	}
	s.paragraph(2, tone, outcome)
	s.remarks(2, phrase.Remarks(i), fullCause)
	if files := phrase.Files(i); files != "" {
		s.paragraph(2, phrase.Plain, files)
	}
	if volume := phrase.Volume(i); volume != "" {
		s.paragraph(2, phrase.Plain, volume)
	}
	if where := phrase.Where(i.Origin); where != "" {
		s.paragraph(2, phrase.Quiet, "From "+where)
	}
	if why := i.Evidence; why != nil {
		s.paragraph(2, phrase.Quiet, "It is "+string(i.Outcome)+" because "+why.Reason+".")
		if why.Line != "" {
			s.paragraph(4, phrase.Quiet, strings.TrimPrefix(why.File+": "+why.Line, ": "))
		}
	}
	s.paragraph(2, phrase.Quiet, "Trace "+i.TraceID)
	s.line()
}

func (s *screen) waterfall(spans []detail.Span) {
	if len(spans) == 0 {
		return
	}
	total := defaultWidth
	if s.Width > 0 {
		total = s.Width
	}
	labels, labelWidth := make([]string, len(spans)), 0
	for i, span := range spans {
		labels[i] = strings.Repeat("  ", span.Depth+1) + span.Name
		if span.Count > 1 {
			labels[i] += " ×" + phrase.Number(span.Count)
		}
		if span.Failed {
			labels[i] += " FAILED"
		}
		if span.Detail != "" {
			labels[i] += ": " + span.Detail
		}
		labelWidth = max(labelWidth, width(labels[i]))
	}
	labelWidth = min(labelWidth, total*3/5)
	barWidth := total - labelWidth - durationWidth - 2*len(gap)
	if barWidth < narrowestBar {
		labelWidth, barWidth = max(total-durationWidth-len(gap), fewestColumns), 0
	}
	start, end := detail.Extent(spans)
	column := func(ms int64) int { return int(ms * int64(barWidth) / max(int64(end-start), 1)) }
	for i, span := range spans {
		tone, bar := phrase.Plain, ""
		if span.Failed {
			tone = phrase.Bad
		}
		if barWidth > 0 && span.OffScale {
			bar = alignRight("→", barWidth)
		} else if barWidth > 0 {
			left := min(column(int64(span.Start-start)), barWidth-1)
			bar = strings.Repeat(" ", left) + "▏"
			if length := column(int64(span.End-start)) - left; length > 0 {
				bar = strings.Repeat(" ", left) + strings.Repeat("█", length)
			}
		}
		took := alignRight(phrase.Duration(int64(span.End-span.Start)), durationWidth)
		s.line(cell{tone, fit(labels[i], labelWidth)}, cell{text: gap + took + gap}, cell{tone, bar})
	}
	s.line()
}

func (s *screen) logLines(lines []detail.Line) {
	if len(lines) == 0 {
		return
	}
	s.line(cell{heading, "  Log lines"})
	for _, line := range lines {
		if line.LeftOut > 0 {
			s.paragraph(2, phrase.Quiet, "… "+phrase.Count(line.LeftOut, "line")+" left out")
		}
		first, _, _ := strings.Cut(line.Text, "\n")
		s.hanging(cell{text: "  "}, line.Tone(), line.Header(s.Zone)+" "+phrase.Shorten(first, mostLineBytes))
	}
	s.line()
}
