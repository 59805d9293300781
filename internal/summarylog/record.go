// Package summarylog writes summaries as log records, and reads them back.
package summarylog

import (
	"errors"
	"fmt"
	"strings"

	jsoniter "github.com/json-iterator/go"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Version is the version of the summaries that this release writes, and the newest that it reads.
const Version = 1

// codec, which pdata also uses, is several times as fast as encoding/json.
var codec = jsoniter.Config{CaseSensitive: true, ObjectFieldMustBeSimpleString: true, SortMapKeys: true, EscapeHTML: true}.Froze()

// Is reports whether a log record is a summary.
func Is(record plog.LogRecord) bool {
	if !strings.HasPrefix(record.EventName(), "hudi.") {
		return false
	}
	_, found := record.Attributes().Get(attribute.SummaryVersion)
	return found
}

// Write fills a log record with the summary.
func Write(s *summary.Summary, record plog.LogRecord) error {
	data, err := codec.MarshalToString(s)
	if err != nil {
		return fmt.Errorf("encode summary: %w", err)
	}
	record.SetEventName(string(s.Kind))
	record.SetTimestamp(pcommon.NewTimestampFromTime(s.Time.Time()))
	record.SetSeverityNumber(plog.SeverityNumberInfo)
	record.SetSeverityText("INFO")
	record.Body().SetStr(s.String())
	attrs := record.Attributes()
	attrs.EnsureCapacity(11)
	PutAttributes(s, attrs)
	if s.Ref.Time != "" && s.Kind != summary.KindFiles {
		record.SetTraceID(s.TraceID())
	}
	attrs.PutInt(attribute.SummaryVersion, Version)
	attrs.PutStr(attribute.SummaryKey, s.Key())
	attrs.PutStr(attribute.SummaryData, data)
	return nil
}

// Parse reads the summary in a record for which Is holds. The field that its kind names is not nil.
func Parse(record plog.LogRecord) (*summary.Summary, error) {
	version, _ := record.Attributes().Get(attribute.SummaryVersion)
	if version.Int() != Version {
		return nil, fmt.Errorf("summary version %q is not supported; upgrade gateways before agents", version.AsString())
	}
	data, found := record.Attributes().Get(attribute.SummaryData)
	if !found {
		return nil, errors.New("summary lacks " + attribute.SummaryData)
	}
	s := new(summary.Summary)
	if err := codec.UnmarshalFromString(data.Str(), s); err != nil {
		return nil, fmt.Errorf("decode summary: %w", err)
	}
	if !s.HasContent() {
		return nil, fmt.Errorf("summary of kind %q has no content that this release knows", s.Kind)
	}
	return s, nil
}

// PutAttributes sets the table and instant attributes that the summary knows.
func PutAttributes(s *summary.Summary, attrs pcommon.Map) {
	attribute.PutText(attrs, attribute.TablePath, s.Ref.Table)
	attribute.PutText(attrs, attribute.TableName, s.TableName)
	if s.Ref.Table != "" {
		attrs.PutBool(attribute.TableMetadata, s.Ref.Metadata)
	}
	if s.TableInferred {
		attrs.PutBool(attribute.TableInferred, true)
	}
	attribute.PutText(attrs, attribute.Witness, string(s.Witness))
	attribute.PutText(attrs, attribute.InstantTime, s.Ref.Time)
	attribute.PutText(attrs, attribute.InstantAction, string(s.Ref.Action))
	if s.Instant != nil {
		attribute.PutText(attrs, attribute.InstantState, string(s.Instant.State))
	}
	attribute.PutText(attrs, attribute.InstantOutcome, string(s.Outcome()))
}

// FromTable makes a batch of a table's summaries.
func FromTable(summaries []summary.Summary) (plog.Logs, error) {
	logs := plog.NewLogs()
	resource := logs.ResourceLogs().AppendEmpty()
	resource.Resource().Attributes().PutStr(attribute.ServiceName, "hudi-timeline")
	records := resource.ScopeLogs().AppendEmpty().LogRecords()
	for i := range summaries {
		if err := Write(&summaries[i], records.AppendEmpty()); err != nil {
			return logs, err
		}
	}
	return logs, nil
}
