package harness

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"
)

// Span is an exported span with its resource.
type Span struct {
	ptrace.Span
	Resource pcommon.Resource
}

// Attribute is the span's attribute as text, or empty.
func (s Span) Attribute(name string) string { return Text(s.Attributes(), name) }

// Record is an exported log record with its resource.
type Record struct {
	plog.LogRecord
	Resource pcommon.Resource
}

// Attribute is the record's attribute as text, or empty.
func (r Record) Attribute(name string) string { return Text(r.Attributes(), name) }

// Text is an attribute's value as text, or empty.
func Text(attributes pcommon.Map, name string) string {
	if value, ok := attributes.Get(name); ok {
		return value.AsString()
	}
	return ""
}

// ReadSpans reads what a file exporter has written so far.
func ReadSpans(t testing.TB, path string) []Span {
	t.Helper()
	var spans []Span
	for _, batch := range readBatches(t, path, new(ptrace.JSONUnmarshaler).UnmarshalTraces) {
		for _, resource := range batch.ResourceSpans().All() {
			for _, scope := range resource.ScopeSpans().All() {
				for _, span := range scope.Spans().All() {
					spans = append(spans, Span{span, resource.Resource()})
				}
			}
		}
	}
	return spans
}

// ReadRecords reads what a file exporter has written so far.
func ReadRecords(t testing.TB, path string) []Record {
	t.Helper()
	var records []Record
	for _, batch := range readBatches(t, path, new(plog.JSONUnmarshaler).UnmarshalLogs) {
		for _, resource := range batch.ResourceLogs().All() {
			for _, scope := range resource.ScopeLogs().All() {
				for _, record := range scope.LogRecords().All() {
					records = append(records, Record{record, resource.Resource()})
				}
			}
		}
	}
	return records
}

// readBatches leaves out a last line that is still being written.
func readBatches[T any](t testing.TB, path string, unmarshal func([]byte) (T, error)) []T {
	t.Helper()
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	require.NoError(t, err)
	var batches []T
	for line := range bytes.Lines(text[:bytes.LastIndexByte(text, '\n')+1]) {
		batch, err := unmarshal(line)
		require.NoError(t, err, path)
		batches = append(batches, batch)
	}
	return batches
}
