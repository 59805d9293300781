package terminal

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// mostRecalled is how many troubles of one kind the summary lists.
const mostRecalled = 5

func (s *screen) summary(r *report.Report) {
	if r.Notice != "" {
		s.paragraph(0, phrase.Caution, r.Notice)
		s.line()
	}
	if verdict := phrase.Verdict(r.Tally()); len(verdict) > 0 {
		s.verdict(verdict)
		s.troubles(r)
	} else if r.Notice == "" {
		s.verdict([]phrase.Remark{{Tone: phrase.Plain, Text: "no write in these logs"}})
	}
	s.paragraph(0, phrase.Quiet, phrase.Records(r))
}

func (s *screen) verdict(parts []phrase.Remark) {
	line, used := []cell{{heading, "Summary:"}}, len("Summary:")
	for i, part := range parts {
		text := " " + part.Text
		if i < len(parts)-1 {
			text += ","
		}
		if !s.fits(used + len(text)) {
			s.line(line...)
			line, used = []cell{{text: " "}}, 1
		}
		line, used = append(line, cell{part.Tone, text}), used+len(text)
	}
	s.line(line...)
}

// trouble is one line of the summary.
type trouble struct{ what, why string }

// troubles recalls the latest instants in trouble, whose rows may have scrolled away.
func (s *screen) troubles(r *report.Report) {
	var failed, unresolved, afterCommit []trouble
	for _, i := range r.Instants {
		what := s.nameOf(i.Table) + " " + phrase.Action(i) + " " + i.Time
		switch {
		case i.Metadata:
			continue
		case i.Unresolved():
			unresolved = append(unresolved, trouble{what, phrase.LastSeen(i)})
		case i.Outcome == summary.Failed:
			failed = append(failed, trouble{what, why(i.Cause, i.Links)})
		}
		for _, failure := range i.AfterCommit {
			afterCommit = append(afterCommit, trouble{what, why(failure.Cause, nil)})
		}
	}
	for _, f := range r.Failures {
		what := "write " + cmp.Or(f.Instant, "without an instant")
		if f.Table != (report.Table{}) {
			what = s.nameOf(f.Table) + " " + what
		}
		switch {
		case f.AfterCommit:
			afterCommit = append(afterCommit, trouble{what, why(f.Cause, nil)})
		case f.MayHaveLanded:
			unresolved = append(unresolved, trouble{what, why(f.Cause, nil)})
		default:
			failed = append(failed, trouble{what, why(f.Cause, f.Links)})
		}
	}
	var died []trouble
	for _, end := range r.Applications {
		what := path.Base(phrase.Application(end.Origin))
		if end.Inferred {
			what += " (inferred)"
		}
		died = append(died, trouble{what, why(end.Cause, nil)})
	}
	s.recall(cell{phrase.Bad, "died:"}, died)
	s.recall(cell{phrase.Bad, "failed:"}, failed)
	s.recall(cell{phrase.Caution, "unknown:"}, unresolved)
	s.recall(cell{phrase.Caution, "error after:"}, afterCommit)
}

func (s *screen) recall(kind cell, troubles []trouble) {
	earlier := max(0, len(troubles)-mostRecalled)
	for _, t := range troubles[earlier:] {
		head, room := gap+kind.text+" "+t.what+gap, defaultWidth
		if s.Width > 0 {
			room = s.Width
		}
		if room -= width(head); room < fewestColumns {
			s.hanging(cell{text: gap}, kind.tone, kind.text+" "+t.what)
			continue
		}
		s.line(cell{text: gap}, kind, cell{text: " " + t.what + gap}, cell{phrase.Quiet, strings.TrimSpace(fit(t.why, room))})
	}
	if earlier > 0 {
		s.paragraph(2, phrase.Quiet, "… and "+phrase.Number(earlier)+" before these")
	}
}

func why(cause *report.Cause, links []summary.Link) string {
	if lost := slices.IndexFunc(links, func(link summary.Link) bool { return link.Relation == summary.LostTo }); lost >= 0 {
		return "lost a conflict to " + links[lost].To.Time
	}
	if cause == nil {
		return "the log has no cause"
	}
	first, _, _ := strings.Cut(strings.TrimSpace(cause.Brief()), "\n")
	return first
}
