package logwriter

import (
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/mask"
)

// PendingMasker masks the raw lines of an unfinished record, one after the other, before they are stored.
type PendingMasker struct {
	Writer LineWriter
	// Key is the log's as it was before the first of these lines.
	Key mask.KeyBlock
	// previous is kept because a secret's name may be on the line before it.
	previous string
}

// Mask changes a record in place. Text keeps its length, because offsets into it are stored too.
func (m *PendingMasker) Mask(record plog.LogRecord) {
	m.Writer.maskAttributes(record.Attributes())
	body := record.Body()
	if body.Type() == pcommon.ValueTypeBytes {
		body.SetStr(string(body.Bytes().AsRaw()))
	}
	if body.Type() != pcommon.ValueTypeStr {
		m.Writer.maskValue(body)
		return
	}
	masked := m.Writer.Mask(m.Key.Hide(body.Str()))
	if rest, found := strings.CutPrefix(m.Writer.Mask(m.previous+masked), m.previous); found {
		masked = rest
	}
	m.previous = masked + "\n"
	stars := max(1, len(mask.Hidden)+len(body.Str())-len(masked))
	body.SetStr(strings.Replace(masked, mask.Hidden, strings.Repeat("*", stars), 1))
}
