package spans

import (
	"cmp"
	"math"
	"strconv"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summarylog"
)

// Ended draws an instant and its steps, and returns the span that its files go under. If the other witness
// came first, it draws them below that one's span. disputed is a log's outcome that the table overrules.
func Ended(out ptrace.SpanSlice, s *summary.Summary, first *reconcile.Name, disputed summary.Outcome) FilesParent {
	t := traceOf(out, s)
	var parent pcommon.SpanID
	if s.Instant.Parent != nil {
		parent = s.Instant.Parent.SpanID(s.Source)
	}
	id := t.spanID()
	if first != nil {
		id, parent = t.spanID("second witness", string(s.Witness)), first.Ref.SpanID(first.Source)
	}
	attribute.PutText(t.instant(id, parent, s).Attributes(), attribute.Disputed, string(disputed))
	under := FilesParent{TableName: s.TableName, Parent: id, Start: cmp.Or(s.Instant.Start, s.Instant.End), End: s.Instant.End}
	for i := range s.Instant.Steps {
		step := &s.Instant.Steps[i]
		span := t.step(t.stepID(id, step, i), id, step)
		if step.Name == summary.StepWrite {
			under.Parent, under.Start, under.End = span.SpanID(), step.Start, step.End
		}
	}
	return under
}

// Overruled draws the failure of an attempt whose span has already been sent as unknown.
func Overruled(out ptrace.SpanSlice, s *summary.Summary) {
	t := traceOf(out, s)
	t.instant(OverruledID(s), t.spanID(), s)
}

// Known is what is kept of a claim, to draw the failure that it comes to together with another.
type Known struct {
	TableName string         `json:"table_name,omitempty"`
	State     summary.State  `json:"state,omitempty"`
	End       summary.Millis `json:"end,omitempty"`
	Cause     *summary.Cause `json:"cause,omitempty"`
}

// KnownOf keeps nothing of an attempt that has its verdict.
func KnownOf(s *summary.Summary) Known {
	switch {
	case s.Failure != nil:
		return Known{Cause: &s.Failure.Cause}
	case s.Instant != nil && s.Instant.Outcome == summary.Unknown:
		return Known{TableName: s.TableName, State: s.Instant.State, End: s.Instant.End}
	default:
		return Known{}
	}
}

// Failed is the summary that the attempt's own log would have given, had it held the cause.
func (k Known) Failed(name reconcile.Name, cause *summary.Cause) *summary.Summary {
	return &summary.Summary{
		Kind: summary.KindEnded, Source: name.Source, Ref: name.Ref, TableName: k.TableName,
		Instant: &summary.Instant{State: k.State, Outcome: summary.Failed, Start: k.End, End: k.End, Cause: cause},
	}
}

// StillPending draws the table's word against a log that says completed.
func StillPending(out ptrace.SpanSlice, s *summary.Summary, log reconcile.Name) {
	t := traceOf(out, s)
	span := t.add(t.spanID("still pending"), log.Ref.SpanID(log.Source), "still pending", s.Time, s.Time)
	summarylog.PutAttributes(s, span.Attributes())
	span.Attributes().PutStr(attribute.Disputed, string(summary.Completed))
	span.Status().SetCode(ptrace.StatusCodeError)
	span.Status().SetMessage("The log says completed, but the table has the instant as pending.")
}

// Named draws a mention of an instant in its trace.
func Named(out ptrace.SpanSlice, s *summary.Summary) {
	t := traceOf(out, s)
	span := t.add(s.ID(), t.spanID(), title("named by "+s.Named.By, s), s.Time, s.Time)
	summarylog.PutAttributes(s, span.Attributes())
	if s.Named.Cause != nil {
		addEvent(span, eventException, s.Named.Cause)
	}
}

// OverruledID is the id of the span that Overruled draws.
func OverruledID(s *summary.Summary) [8]byte { return s.Ref.SpanID(s.Source, string(summary.Failed)) }

func (t trace) instant(id, parent pcommon.SpanID, s *summary.Summary) ptrace.Span {
	in := s.Instant
	span := t.add(id, parent, title(cmp.Or(string(s.Ref.Action), "instant"), s), in.Start, in.End)
	span.Attributes().EnsureCapacity(12)
	summarylog.PutAttributes(s, span.Attributes())
	describe(span.Attributes(), in)
	t.link(span, in.Links...)
	for i := range in.Errors {
		addEvent(span, eventError, &in.Errors[i])
	}
	span.SetDroppedEventsCount(uint32(min(max(0, in.ErrorsDropped), math.MaxInt32)))
	if in.Outcome == summary.Failed {
		fail(span, in.Cause)
	} else if in.Cause != nil {
		addEvent(span, eventException, in.Cause)
	}
	return span
}

func describe(attrs pcommon.Map, in *summary.Instant) {
	attribute.PutText(attrs, attribute.Operation, in.Operation)
	attribute.PutText(attrs, attribute.InstantClosure, string(in.Closure))
	attribute.PutText(attrs, attribute.InstantDiedIn, in.DiedIn)
	putCount(attrs, attribute.InstantAttempt, in.AttemptNumber)
	putFlag(attrs, attribute.InstantWaiting, in.Waiting)
	putFlag(attrs, attribute.InstantConflict, in.Conflict)
	attribute.PutText(attrs, attribute.BatchID, in.BatchID)
	putFlag(attrs, attribute.BatchRecovered, in.Recovered)
	attribute.PutText(attrs, attribute.Checkpoint, in.Checkpoint)
	putCount(attrs, attribute.StepsDropped, in.StepsDropped)
	putCount(attrs, attribute.FilesCount, in.FilesWritten)
	putPartitions(attrs, in.FilesByPartition)
	if in.Table != nil && in.Table.Volume != nil {
		volume := in.Table.Volume
		attrs.PutInt("hudi.rows.inserted", volume.Inserted)
		attrs.PutInt("hudi.rows.updated", volume.Updated)
		attrs.PutInt("hudi.rows.deleted", volume.Deleted)
		attrs.PutInt("hudi.rows.written", volume.Written)
		attrs.PutInt("hudi.rows.failed", volume.Errors)
		attrs.PutInt("hudi.bytes.written", volume.Bytes)
	}
	if in.NoFiles {
		attrs.PutInt(attribute.FilesCount, 0)
	}
	for _, number := range summary.AllNumbers {
		if value, found := in.Numbers[number.Name]; found {
			attrs.PutInt(number.Attribute, value)
		}
	}
	if in.Elapsed > 0 && in.Elapsed != int64(in.End-in.Start) {
		attrs.PutDouble(attribute.InstantElapsed, float64(in.Elapsed)/1000)
	}
	if in.Records != nil {
		attrs.PutInt(attribute.RecordsCount, *in.Records)
	}
	if len(in.RollsBack) > 0 {
		undone := attrs.PutEmptySlice(attribute.InstantRollsBack)
		for _, instant := range in.RollsBack {
			undone.AppendEmpty().SetStr(instant)
		}
	}
}

// AfterCommit draws the work that the job waited for after a commit.
func AfterCommit(out ptrace.SpanSlice, s *summary.Summary) {
	t := traceOf(out, s)
	summarylog.PutAttributes(s, t.step(s.ID(), t.spanID(), s.After).Attributes())
}

// logReadMetadata marks a read of the metadata table's log files within a data table's instant.
const logReadMetadata = "hudi.log_read.metadata"

// detailNames gives the attribute that holds each step's detail.
var detailNames = map[string]string{
	summary.StepIndexLookup: attribute.IndexType,
	summary.StepSparkJob:    attribute.JobCallSite,
	summary.StepService:     attribute.Service,
	summary.StepSync:        attribute.SyncTool,
}

func (t trace) step(id, parent pcommon.SpanID, step *summary.Step) ptrace.Span {
	span := t.add(id, parent, step.Name, step.Start, step.End)
	if name, found := detailNames[step.Name]; found {
		attribute.PutText(span.Attributes(), name, step.Detail)
	}
	attribute.PutText(span.Attributes(), attribute.JobID, step.JobID)
	putCount(span.Attributes(), attribute.MergedInstants, step.Merged)
	putFlag(span.Attributes(), logReadMetadata, step.Name == summary.StepLogRead && step.Detail != "")
	if step.Cause != nil {
		fail(span, step.Cause)
	}
	for i := range step.Steps {
		t.step(t.stepID(id, &step.Steps[i], i), id, &step.Steps[i])
	}
	return span
}

func (t trace) stepID(parent pcommon.SpanID, step *summary.Step, position int) pcommon.SpanID {
	return t.spanID(parent.String(), step.Name, strconv.Itoa(position))
}

// RolledBack draws a rollback's notice in its target's trace. Unless failed is set, other summaries
// have shown that the target did not fail.
func RolledBack(out ptrace.SpanSlice, s *summary.Summary, failed bool) {
	t, by := traceOf(out, s), s.Rollback.By
	span := t.add(s.ID(), t.spanID(), "rolled back", s.Rollback.Start, s.Rollback.End)
	summarylog.PutAttributes(s, span.Attributes())
	attribute.PutText(span.Attributes(), attribute.RollbackTime, by.Time)
	attribute.PutText(span.Attributes(), attribute.RollbackAction, string(by.Action))
	putFlag(span.Attributes(), attribute.RollbackPendingAgain, s.Rollback.PendingAgain)
	if by.Time != "" {
		t.link(span, summary.Link{Relation: "rolled_back_by", To: by})
	}
	if s.Outcome() == summary.Failed && !failed {
		span.Attributes().PutStr(attribute.InstantOutcome, string(summary.Unknown))
	} else if s.Outcome() == summary.Failed {
		span.Attributes().PutStr(attribute.ErrorType, "rolled_back")
		span.Status().SetCode(ptrace.StatusCodeError)
		span.Status().SetMessage("The instant was rolled back before it completed.")
	}
}
