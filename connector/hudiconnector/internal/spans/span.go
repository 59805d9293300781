// Package spans draws summaries as spans. Every id and value comes from the summary alone, so a
// replay draws the same spans on any host.
package spans

import (
	"cmp"
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-hudi/otelcol-hudi/internal/advice"
	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

const (
	eventException = "exception"
	// eventError is an error that did not end the instant, such as a task that was retried.
	eventError = "error"

	noCause = "The log has no cause for this failure."
)

// trace adds spans to the trace of one instant.
type trace struct {
	out    ptrace.SpanSlice
	id     pcommon.TraceID
	ref    summary.Ref
	source string
}

func traceOf(out ptrace.SpanSlice, s *summary.Summary) trace {
	return trace{out: out, id: s.TraceID(), ref: s.Ref, source: s.Source}
}

func (t trace) add(id, parent pcommon.SpanID, name string, start, end summary.Millis) ptrace.Span {
	span := t.out.AppendEmpty()
	span.SetTraceID(t.id)
	span.SetSpanID(id)
	span.SetParentSpanID(parent)
	span.SetName(name)
	span.SetKind(ptrace.SpanKindInternal)
	span.SetStartTimestamp(timestamp(cmp.Or(start, end)))
	span.SetEndTimestamp(timestamp(max(start, end)))
	return span
}

func (t trace) spanID(parts ...string) pcommon.SpanID { return t.ref.SpanID(t.source, parts...) }

func (t trace) link(span ptrace.Span, links ...summary.Link) {
	for _, to := range links {
		link := span.Links().AppendEmpty()
		link.SetTraceID(to.To.TraceID(t.source))
		link.SetSpanID(to.To.SpanID(t.source))
		link.Attributes().PutStr(attribute.LinkRelation, string(to.Relation))
		attribute.PutText(link.Attributes(), attribute.InstantTime, to.To.Time)
		attribute.PutText(link.Attributes(), attribute.InstantAction, string(to.To.Action))
	}
}

// fail marks a span as failed. The cause may be nil.
func fail(span ptrace.Span, cause *summary.Cause) {
	span.Status().SetCode(ptrace.StatusCodeError)
	span.Attributes().PutStr(attribute.ErrorType, ErrorType(cause))
	attribute.PutText(span.Attributes(), attribute.ErrorKind, advice.Kind(cause))
	if cause.IsEmpty() {
		span.Status().SetMessage(noCause)
		return
	}
	span.Status().SetMessage(cmp.Or(cause.Message, cause.Type))
	addEvent(span, eventException, cause)
}

// ErrorType is the value of error.type for a failure, whose cause may be nil.
func ErrorType(cause *summary.Cause) string {
	if cause == nil || cause.Type == "" {
		return "_OTHER"
	}
	return cause.Type
}

func addEvent(span ptrace.Span, name string, cause *summary.Cause) {
	event := span.Events().AppendEmpty()
	event.SetName(name)
	event.SetTimestamp(cmp.Or(timestamp(cause.Time), span.EndTimestamp()))
	attribute.PutText(event.Attributes(), attribute.ExceptionType, cause.Type)
	attribute.PutText(event.Attributes(), attribute.ExceptionMessage, cause.Message)
	attribute.PutText(event.Attributes(), attribute.ErrorContext, cause.Context)
	putCount(event.Attributes(), attribute.ErrorCount, cause.Count)
	attribute.PutText(event.Attributes(), attribute.ExceptionStacktrace, cause.Stack)
}

// title is a span's name: what happened, and to which table.
func title(what string, s *summary.Summary) string {
	name := strings.TrimSpace(what + " " + s.TableName)
	if s.Ref.Metadata {
		name += " (metadata)"
	}
	return name
}

func timestamp(m summary.Millis) pcommon.Timestamp {
	return pcommon.NewTimestampFromTime(max(0, m).Time())
}

func putCount(attrs pcommon.Map, name string, value int) {
	if value > 0 {
		attrs.PutInt(name, int64(value))
	}
}

func putFlag(attrs pcommon.Map, name string, value bool) {
	if value {
		attrs.PutBool(name, true)
	}
}
