package hudiprocessor

import (
	"strings"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/origin"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summarylog"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/intake"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/metadata"
)

// readMark is on the scope of kept lines, so that a later processor does not follow them a second time.
const readMark = "hudi.read"

// heading is what the resource and scope of a record that goes out are made from.
type heading struct {
	from intake.Envelope
	// origin is nil unless the record was raw.
	origin *origin.Origin
	source string
}

// complete adds what a spark_log receiver would have put on the resource.
func (h heading) complete(resource pcommon.Map) {
	if h.origin != nil {
		h.origin.Put(resource)
		resource.PutStr(attribute.SourceID, h.source)
	}
}

// summaryResource leaves out what names a file, so that a rotation does not change a span.
func (h heading) summaryResource() pcommon.Map {
	resource := pcommon.NewMap()
	h.from.Resource.Resource().Attributes().CopyTo(resource)
	resource.RemoveIf(func(name string, _ pcommon.Value) bool {
		return name == attribute.SegmentID || strings.HasPrefix(name, "log.file.")
	})
	h.complete(resource)
	return resource
}

// sheet writes records in order, and begins a resource whenever the heading changes.
// Its zero value is ready, and allocates nothing until it is used.
type sheet struct {
	logs    plog.Logs
	heading heading
	records plog.LogRecordSlice
}

func (s *sheet) used() bool { return s.logs != plog.Logs{} }

// turn makes the next record begin a resource.
func (s *sheet) turn() { s.records = plog.LogRecordSlice{} }

// begins reports whether the next record must begin a resource.
func (s *sheet) begins() bool {
	if !s.used() {
		s.logs = plog.NewLogs()
	}
	return s.records == plog.LogRecordSlice{}
}

func (s *sheet) add(h heading) plog.LogRecord {
	if s.begins() || h != s.heading {
		to := h.from.Enclose(s.logs)
		h.complete(to.Resource.Resource().Attributes())
		to.Scope.Scope().Attributes().PutBool(readMark, true)
		s.heading, s.records = h, to.Scope.LogRecords()
	}
	return s.records.AppendEmpty()
}

// addSummary uses the resource only if the record begins one.
func (s *sheet) addSummary(resource pcommon.Map, made *summary.Summary, file string) error {
	record := plog.NewLogRecord()
	if err := summarylog.Write(made, record); err != nil {
		return err
	}
	put(record.Attributes(), attribute.LogFile, file)
	if s.begins() {
		to := s.logs.ResourceLogs().AppendEmpty()
		resource.CopyTo(to.Resource().Attributes())
		scope := to.ScopeLogs().AppendEmpty()
		scope.Scope().SetName(metadata.ScopeName)
		s.records = scope.LogRecords()
	}
	record.MoveTo(s.records.AppendEmpty())
	return nil
}
