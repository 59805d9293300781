package sparklogreceiver

import (
	"path/filepath"
	"strings"
	"sync"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/receiver/sparklogreceiver/internal/metadata"
)

const (
	filePathAttribute = "log.file.path"
	fileNameAttribute = "log.file.name"
	streamAttribute   = "log.iostream"
)

// recordBuffers are shared, so that a silent source holds none.
var recordBuffers = sync.Pool{New: func() any { return new([]layout.Record) }}

// batch is records of one segment that have not been accepted yet. It keeps them in their own form,
// because a pipeline may change what it then refuses.
type batch struct {
	source, segment, path string
	records               []layout.Record
	bytes                 int
	buffer                *[]layout.Record
}

func (b *batch) add(record *layout.Record) {
	if b.buffer == nil {
		b.buffer = recordBuffers.Get().(*[]layout.Record)
		b.records = *b.buffer
	}
	b.records = append(b.records, *record)
	b.bytes += len(record.Message) + len(record.Exception.Stacktrace)
}

func (b *batch) reset() {
	clear(b.records)
	*b.buffer = b.records[:0]
	recordBuffers.Put(b.buffer)
	b.records, b.bytes, b.buffer = nil, 0, nil
}

// logs has one scope, because grouping by logger would reorder the records.
func (b *batch) logs() plog.Logs {
	logs := plog.NewLogs()
	observed := pcommon.NewTimestampFromTime(time.Now())
	var records plog.LogRecordSlice
	for i := range b.records {
		record := &b.records[i]
		if i == 0 || record.Origin != b.records[i-1].Origin || record.Section != b.records[i-1].Section {
			resource := logs.ResourceLogs().AppendEmpty()
			b.putResource(resource.Resource().Attributes(), record)
			scope := resource.ScopeLogs().AppendEmpty()
			scope.Scope().SetName(metadata.ScopeName)
			records = scope.LogRecords()
			records.EnsureCapacity(min(len(b.records)-i, 256))
		}
		out := records.AppendEmpty()
		out.SetObservedTimestamp(observed)
		putRecord(out, record)
	}
	return logs
}

func (b *batch) putResource(attributes pcommon.Map, record *layout.Record) {
	source := b.source
	if record.Section != "" {
		source += "/" + record.Section
	}
	attributes.PutStr(attribute.SourceID, source)
	attributes.PutStr(attribute.SegmentID, b.segment)
	if b.path != "" {
		path := strings.ToValidUTF8(b.path, "\ufffd") // A backend may refuse a whole batch for one bad string.
		attributes.PutStr(filePathAttribute, path)
		attributes.PutStr(fileNameAttribute, filepath.Base(path))
	}
	record.Origin.Put(attributes)
}

func putRecord(out plog.LogRecord, record *layout.Record) {
	if !record.Time.IsZero() {
		out.SetTimestamp(pcommon.NewTimestampFromTime(record.Time))
	}
	out.SetSeverityNumber(record.Level.Severity())
	out.SetSeverityText(record.Level.String())
	out.Body().SetStr(record.Message)

	attributes := out.Attributes()
	attributes.EnsureCapacity(2)
	attributes.PutInt(attribute.Offset, record.Offset)
	attribute.PutText(attributes, attribute.Logger, record.Logger)
	attribute.PutText(attributes, attribute.Thread, record.Thread)
	attribute.PutText(attributes, attribute.ExceptionType, record.Exception.Type)
	attribute.PutText(attributes, attribute.ExceptionMessage, record.Exception.Message)
	attribute.PutText(attributes, attribute.ExceptionStacktrace, record.Exception.Stacktrace)
	attribute.PutText(attributes, streamAttribute, record.Stream)
	attribute.PutText(attributes, attribute.SeaTunnelJobID, record.JobID)
	if record.Cut {
		attributes.PutBool(layout.CutAttribute, true)
	}
	if record.PassThrough {
		attributes.PutBool(attribute.PassThrough, true)
	}
}
