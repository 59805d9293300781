package logwriter

import (
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/intake"
)

// LineWriter writes kept lines.
type LineWriter struct {
	// Mask hides secrets.
	Mask func(string) string
}

// Write fills a kept record from the one that was delivered, from what was read in it, and from its tag.
func (w LineWriter) Write(to plog.LogRecord, record *layout.Record, delivered plog.LogRecord, tag timeline.Tag) {
	attrs, message := to.Attributes(), w.Mask(record.Message)
	if record.Origin == nil {
		attrs.EnsureCapacity(delivered.Attributes().Len() + annotations(tag))
		delivered.CopyTo(to)
		attrs.Remove(attribute.PassThrough)
		for name, value := range attrs.All() {
			// The receiver's operators may have copied parts of the line.
			if !strings.HasPrefix(name, "exception.") && !strings.HasPrefix(name, "log.") {
				w.maskValue(value)
			}
		}
	} else {
		intake.CopyRaw(delivered, to)
		w.maskAttributes(attrs) // An operator may have left a copy of the line there.
		writeHeader(to, record)
	}
	if to.Body().Type() != pcommon.ValueTypeStr || to.Body().Str() != message {
		to.Body().SetStr(message)
	}
	attribute.PutText(attrs, attribute.ExceptionType, record.Exception.Type)
	attribute.PutText(attrs, attribute.ExceptionMessage, w.Mask(record.Exception.Message))
	attribute.PutText(attrs, attribute.ExceptionStacktrace, w.Mask(record.Exception.Stacktrace))
	annotate(to, tag)
}

func writeHeader(to plog.LogRecord, record *layout.Record) {
	if !record.Time.IsZero() {
		to.SetTimestamp(pcommon.NewTimestampFromTime(record.Time))
	}
	if record.Level != layout.NoLevel {
		to.SetSeverityNumber(record.Level.Severity())
		to.SetSeverityText(record.Level.String())
	}
	attrs := to.Attributes()
	attribute.PutText(attrs, attribute.Logger, record.Logger)
	attribute.PutText(attrs, attribute.Thread, record.Thread)
	attribute.PutText(attrs, attribute.SeaTunnelJobID, record.JobID)
	attribute.PutText(attrs, "log.iostream", record.Stream)
}

// annotations is about the number of attributes that annotate adds.
func annotations(tag timeline.Tag) int {
	if tag.Ref == (summary.Ref{}) {
		return 0
	}
	return 6
}

func annotate(to plog.LogRecord, tag timeline.Tag) {
	attrs, ref := to.Attributes(), tag.Ref
	if ref.Table != "" {
		attrs.PutStr(attribute.TablePath, ref.Table)
		attrs.PutBool(attribute.TableMetadata, ref.Metadata)
	}
	attribute.PutText(attrs, attribute.TableName, tag.TableName)
	attribute.PutText(attrs, attribute.InstantTime, ref.Time)
	attribute.PutText(attrs, attribute.InstantAction, string(ref.Action))
	attribute.PutText(attrs, attribute.InstantState, string(tag.State))
	if ref.Table != "" && ref.Time != "" {
		to.SetTraceID(ref.TraceID(""))
		to.SetSpanID(pcommon.NewSpanIDEmpty())
	}
}

func (w LineWriter) maskAttributes(attrs pcommon.Map) {
	for _, value := range attrs.All() {
		w.maskValue(value)
	}
}

func (w LineWriter) maskValue(value pcommon.Value) {
	switch value.Type() {
	case pcommon.ValueTypeStr:
		if masked := w.Mask(value.Str()); masked != value.Str() {
			value.SetStr(masked)
		}
	case pcommon.ValueTypeMap:
		w.maskAttributes(value.Map())
	case pcommon.ValueTypeSlice:
		for _, item := range value.Slice().All() {
			w.maskValue(item)
		}
	}
}
