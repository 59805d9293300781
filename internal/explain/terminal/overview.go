package terminal

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
)

// Overview writes each table's instants, then the findings, then the summary, which thus stays on
// the screen. With all, nothing is folded away.
func Overview(w io.Writer, style Style, r *report.Report, all bool) error {
	s := newScreen(w, style, r)
	for _, section := range r.Sections() {
		s.section(section, all)
	}
	s.logNews(r, all)
	s.findings(r.Findings, all)
	s.summary(r)
	return s.out.Flush()
}

// mostErrors is how many of the errors that nothing owns are listed without --all.
const mostErrors = 8

func (s *screen) logNews(r *report.Report, all bool) {
	if len(r.Errors) > 0 {
		most := mostErrors
		if all {
			most = 0
		}
		s.paragraph(0, heading, "Other errors, which decide no instant's outcome")
		s.remarks(2, phrase.OtherErrors(r.Errors, most), shortCause)
		s.line()
	}
	if len(r.Applications) > 0 {
		s.line(cell{heading, "Applications that died"})
		for i := range r.Applications {
			s.remarks(2, phrase.Death(&r.Applications[i], s.Zone), shortCause)
		}
		s.line()
	}
}

func (s *screen) section(section *report.Section, all bool) {
	rows, facts := s.rowsOf(section, all), phrase.Facts(section)
	if fact := metadataFact(section); fact != "" && !all {
		facts = append(facts, fact)
	}
	if len(rows)+len(facts) == 0 {
		return
	}
	s.title(s.nameOf(section.Table), cmp.Or(section.Path, "(no line gives its path)"))
	s.grid(rows)
	for _, fact := range facts {
		s.paragraph(2, phrase.Quiet, fact)
	}
	s.line()
}

func (s *screen) title(name, more string) {
	if strings.HasPrefix(name, more) {
		more = ""
	}
	if s.fits(width(name + gap + more)) {
		s.line(cell{heading, name}, cell{text: gap}, cell{phrase.Quiet, more})
		return
	}
	s.paragraph(0, heading, name)
	s.paragraph(0, phrase.Quiet, more)
}

func (s *screen) remarks(indent int, remarks []phrase.Remark, show func(*report.Cause) string) {
	for _, remark := range remarks {
		s.paragraph(indent, remark.Tone, remark.Text)
		if remark.Cause != nil {
			s.paragraph(indent+2, phrase.Plain, show(remark.Cause))
			if context := remark.Cause.Context; context != "" {
				s.paragraph(indent+2, phrase.Quiet, "within "+phrase.Shorten(context, shortCauseBytes))
			}
		}
	}
}

func (s *screen) findings(findings []report.Finding, all bool) {
	if len(findings) == 0 {
		return
	}
	s.line(cell{heading, "Findings"})
	hidden, lastRemedy := 0, ""
	if !all {
		findings, hidden = phrase.FewAlike(findings)
	}
	for _, finding := range findings {
		mark := cell{phrase.Quiet, "  - "}
		if finding.Severity == report.Warning {
			mark = cell{phrase.Caution, "  ! "}
		}
		s.hanging(mark, phrase.Plain, s.nameOf(finding.Table)+": "+finding.Message)
		if finding.Remedy != "" && finding.Remedy != lastRemedy {
			s.paragraph(4, phrase.Quiet, finding.Remedy)
		}
		lastRemedy = finding.Remedy
	}
	if hidden > 0 {
		s.paragraph(2, phrase.Quiet, fmt.Sprintf("… %s more like these (--all lists them)", phrase.Number(hidden)))
	}
	s.line()
}
