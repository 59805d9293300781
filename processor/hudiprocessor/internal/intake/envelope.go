// Package intake turns what any receiver delivers into the records of a log.
package intake

import (
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
)

// Envelope is a record as it was delivered.
type Envelope struct {
	Resource plog.ResourceLogs
	Scope    plog.ScopeLogs
	Record   plog.LogRecord
}

// Enclose appends an empty copy of the envelope's resource and scope to logs. The result has no Record.
func (e Envelope) Enclose(logs plog.Logs) Envelope {
	resource := logs.ResourceLogs().AppendEmpty()
	e.Resource.Resource().CopyTo(resource.Resource())
	resource.SetSchemaUrl(e.Resource.SchemaUrl())
	scope := resource.ScopeLogs().AppendEmpty()
	e.Scope.Scope().CopyTo(scope.Scope())
	scope.SetSchemaUrl(e.Scope.SchemaUrl())
	return Envelope{Resource: resource, Scope: scope}
}

// NoOffset is the offset of a parsed record that does not say where it was read.
const NoOffset = -1

// Parsed returns the record that a spark_log receiver has already parsed.
func Parsed(delivered plog.LogRecord) layout.Record {
	record := layout.Record{
		Time:    timeOf(delivered.Timestamp()),
		Level:   layout.LevelOfSeverity(delivered.SeverityNumber()),
		Message: delivered.Body().AsString(),
		Offset:  NoOffset,
	}
	for name, value := range delivered.Attributes().All() {
		switch name {
		case attribute.Logger:
			record.Logger = value.Str()
		case attribute.Thread:
			record.Thread = value.Str()
		case attribute.ExceptionType:
			record.Exception.Type = value.Str()
		case attribute.ExceptionMessage:
			record.Exception.Message = value.Str()
		case attribute.ExceptionStacktrace:
			record.Exception.Stacktrace = value.Str()
		case attribute.SeaTunnelJobID:
			record.JobID = value.Str()
		case attribute.PassThrough:
			record.PassThrough = value.Bool()
		case layout.CutAttribute:
			record.Cut = value.Bool()
		case attribute.Offset:
			if value.Type() == pcommon.ValueTypeInt {
				record.Offset = value.Int()
			}
		}
	}
	return record
}

func timeOf(stamp pcommon.Timestamp) time.Time {
	if stamp == 0 {
		return time.Time{}
	}
	return stamp.AsTime()
}

// Text returns an attribute as text, and the empty string if there is none.
func Text(attrs pcommon.Map, name string) string {
	if value, found := attrs.Get(name); found {
		return value.AsString()
	}
	return ""
}
