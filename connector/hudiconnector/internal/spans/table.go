package spans

import (
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summarylog"
)

// Failure draws a failure that no line ties to an instant, in a trace of its own.
func Failure(out ptrace.SpanSlice, s *summary.Summary) {
	t, failure := traceOf(out, s), s.Failure
	what := "failed write"
	if failure.AfterCommit {
		what = "failed after commit"
	} else if failure.MayHaveLanded {
		what = "interrupted commit"
	}
	span := t.add(s.ID(), pcommon.SpanID{}, title(what, s), s.Time, s.Time)
	summarylog.PutAttributes(s, span.Attributes())
	attribute.PutText(span.Attributes(), attribute.Operation, failure.Operation)
	attribute.PutText(span.Attributes(), attribute.BatchID, failure.BatchID)
	putFlag(span.Attributes(), attribute.InstantConflict, failure.Conflict)
	t.link(span, failure.Links...)
	fail(span, &failure.Cause)
}

// ApplicationEnded draws the death of a driver or a Flink job, in a trace of its own.
func ApplicationEnded(out ptrace.SpanSlice, s *summary.Summary) {
	end := s.Application
	span := traceOf(out, s).add(s.ID(), pcommon.SpanID{}, "application died", s.Time, s.Time)
	summarylog.PutAttributes(s, span.Attributes())
	attribute.PutText(span.Attributes(), attribute.EndReason, string(end.Reason))
	span.Attributes().PutBool(attribute.AfterCommit, end.AfterCommit)
	putFlag(span.Attributes(), attribute.EndInferred, end.Inferred)
	fail(span, &end.Cause)
}

// Read draws a query's planning, in a trace of its own.
func Read(out ptrace.SpanSlice, s *summary.Summary) {
	read := s.Read
	attrs := traceOf(out, s).add(s.ID(), pcommon.SpanID{}, title("read", s), read.Start, read.End).Attributes()
	summarylog.PutAttributes(s, attrs)
	attribute.PutText(attrs, attribute.QueryType, read.QueryType)
	putFlag(attrs, attribute.QueryInferred, read.Inferred)
	attribute.PutText(attrs, attribute.QueryInstant, read.QueryInstant)
	if read.Slices != nil {
		attrs.PutInt(attribute.SlicesTotal, int64(read.Slices.Total))
		attrs.PutInt(attribute.SlicesCandidates, int64(read.Slices.Candidates))
	}
}
