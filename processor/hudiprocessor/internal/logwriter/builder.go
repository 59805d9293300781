// Package logwriter writes kept lines and summaries as log records.
package logwriter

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

// ReadMark is on the scope of kept lines, so that a later processor does not follow them a second time.
const ReadMark = "hudi.read"

// ResourceKey is what the resource and scope of a record that goes out are made from.
type ResourceKey struct {
	From intake.Envelope
	// Origin is nil unless the record was raw.
	Origin *origin.Origin
	Source string
}

// complete adds what a spark_log receiver would have put on the resource.
func (k ResourceKey) complete(resource pcommon.Map) {
	if k.Origin != nil {
		k.Origin.Put(resource)
		resource.PutStr(attribute.SourceID, k.Source)
	}
}

// SummaryResource leaves out what names a file, so that a rotation does not change a span.
func (k ResourceKey) SummaryResource() pcommon.Map {
	resource := pcommon.NewMap()
	k.From.Resource.Resource().Attributes().CopyTo(resource)
	resource.RemoveIf(func(name string, _ pcommon.Value) bool {
		return name == attribute.SegmentID || strings.HasPrefix(name, "log.file.")
	})
	k.complete(resource)
	return resource
}

// Builder appends records in order, and begins a resource whenever the key changes.
// Its zero value is ready, and allocates nothing until it is used.
type Builder struct {
	Logs    plog.Logs
	key     ResourceKey
	records plog.LogRecordSlice
}

// Used reports whether Logs is set.
func (b *Builder) Used() bool { return b.Logs != plog.Logs{} }

// EndResource makes the next record begin a resource.
func (b *Builder) EndResource() { b.records = plog.LogRecordSlice{} }

func (b *Builder) needsResource() bool {
	if !b.Used() {
		b.Logs = plog.NewLogs()
	}
	return b.records == plog.LogRecordSlice{}
}

// Add appends an empty record.
func (b *Builder) Add(key ResourceKey) plog.LogRecord {
	if b.needsResource() || key != b.key {
		to := key.From.Enclose(b.Logs)
		key.complete(to.Resource.Resource().Attributes())
		to.Scope.Scope().Attributes().PutBool(ReadMark, true)
		b.key, b.records = key, to.Scope.LogRecords()
	}
	return b.records.AppendEmpty()
}

// AddSummary uses the resource only if the record begins one.
func (b *Builder) AddSummary(resource pcommon.Map, made *summary.Summary, file string) error {
	if b.needsResource() {
		to := b.Logs.ResourceLogs().AppendEmpty()
		resource.CopyTo(to.Resource().Attributes())
		scope := to.ScopeLogs().AppendEmpty()
		scope.Scope().SetName(metadata.ScopeName)
		b.records = scope.LogRecords()
	}
	record := b.records.AppendEmpty()
	if err := summarylog.Write(made, record); err != nil {
		b.records.RemoveIf(func(r plog.LogRecord) bool { return r == record })
		return err
	}
	attribute.PutText(record.Attributes(), attribute.LogFile, file)
	return nil
}
