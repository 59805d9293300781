package terminal

import (
	"slices"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
)

const gap = "  "

// column is a column of the table of instants.
type column struct {
	title  string
	figure bool
	// need ranks the columns: a narrow window loses those of the lowest need first, and together.
	need int
}

const essential = 9

var columns = []column{
	{title: "INSTANT", need: essential},
	{title: "ACTION", need: 5},
	{title: "OPERATION", need: 3},
	{title: "OUTCOME", need: essential},
	{title: "TOOK", figure: true, need: 4},
	{title: "PREPARE", figure: true, need: 1},
	{title: "WRITE", figure: true, need: 1},
	{title: "COMMIT", figure: true, need: 1},
	{title: "FILES", figure: true, need: 2},
	{title: "ROWS", figure: true, need: 3},
	{title: "BYTES", figure: true, need: 2},
}

// row has a cell for each column, or none if it is only remarks.
type row struct {
	cells   []cell
	remarks []phrase.Remark
}

// grid writes rows under their titles, leaving out the columns that are empty or do not fit.
func (s *screen) grid(rows []row) {
	widths := make([]int, len(columns))
	titles := make([]cell, len(columns))
	for c, column := range columns {
		titles[c] = cell{phrase.Quiet, column.title}
		for _, r := range rows {
			if r.cells != nil && r.cells[c].text != "" {
				widths[c] = max(widths[c], len(column.title), width(r.cells[c].text))
			}
		}
	}
	for need := 1; need < essential && !s.fits(totalWidth(widths)); need++ {
		for c, column := range columns {
			if column.need == need {
				widths[c] = 0
			}
		}
	}
	if slices.Max(widths) > 0 {
		s.gridLine(titles, widths)
	}
	for _, r := range rows {
		if r.cells != nil {
			s.gridLine(r.cells, widths)
		}
		s.remarks(4, r.remarks, shortCause)
	}
}

func totalWidth(widths []int) int {
	total := 0
	for _, w := range widths {
		if w > 0 {
			total += len(gap) + w
		}
	}
	return total
}

func (s *screen) gridLine(cells []cell, widths []int) {
	var line []cell
	for c, content := range cells {
		if widths[c] == 0 {
			continue
		}
		padding := cell{text: strings.Repeat(" ", widths[c]-width(content.text))}
		if columns[c].figure {
			line = append(line, cell{text: gap}, padding, content)
		} else {
			line = append(line, cell{text: gap}, content, padding)
		}
	}
	s.line(line...)
}
