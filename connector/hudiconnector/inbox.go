package hudiconnector

import (
	lru "github.com/hashicorp/golang-lru/v2"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summarylog"
)

// message is a summary, which must not be changed, and the resource that it came with.
type message struct {
	*summary.Summary
	resource pcommon.Resource
}

func (m message) application() string { return textOf(m.resource, attribute.ApplicationID) }

func textOf(resource pcommon.Resource, name string) string {
	if value, found := resource.Attributes().Get(name); found {
		return value.AsString()
	}
	return ""
}

// inboxSize is above the number of summaries in a usual batch.
const inboxSize = 1024

// inbox decodes summaries. The service hands each batch to one connector per signal, so the first
// leaves what it has decoded for the second. Without that, BenchmarkCommit takes 10% longer.
type inbox struct {
	decoded *lru.Cache[string, *summary.Summary]
}

func newInbox() *inbox {
	// The only error is for a size that is not positive.
	decoded, _ := lru.New[string, *summary.Summary](inboxSize)
	return &inbox{decoded: decoded}
}

// read returns a batch's summaries, and calls invalid for each that it cannot decode.
func (in *inbox) read(logs plog.Logs, invalid func(error)) []message {
	var messages []message
	for _, resourceLogs := range logs.ResourceLogs().All() {
		for _, scopeLogs := range resourceLogs.ScopeLogs().All() {
			for _, record := range scopeLogs.LogRecords().All() {
				if !summarylog.Is(record) {
					continue
				}
				if s, err := in.decode(record); err != nil {
					invalid(err)
				} else {
					messages = append(messages, message{Summary: s, resource: resourceLogs.Resource()})
				}
			}
		}
	}
	return messages
}

func (in *inbox) decode(record plog.LogRecord) (*summary.Summary, error) {
	data, found := record.Attributes().Get(attribute.SummaryData)
	if !found {
		return summarylog.Parse(record)
	}
	if s, found := in.decoded.Peek(data.Str()); found {
		in.decoded.Remove(data.Str())
		return s, nil
	}
	s, err := summarylog.Parse(record)
	if err == nil {
		in.decoded.Add(data.Str(), s)
	}
	return s, err
}
