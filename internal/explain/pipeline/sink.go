package pipeline

import (
	"context"
	"sync"

	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumererror"
	"go.opentelemetry.io/collector/pdata/plog"

	"go.opentelemetry.io/collector/connector"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summarylog"
)

// sink stands where a logs pipeline has its exporters.
type sink struct {
	mutex  sync.Mutex
	output Output
	// connector is nil when no one wants spans.
	connector connector.Logs
	// shown gives a downloaded file's URL.
	shown func(path string) string
}

func (*sink) Capabilities() consumer.Capabilities { return consumer.Capabilities{MutatesData: true} }

func (s *sink) ConsumeLogs(ctx context.Context, logs plog.Logs) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err := s.consume(ctx, logs); err != nil {
		return consumererror.NewPermanent(err) // a retry would add the batch to the report twice
	}
	return nil
}

func (s *sink) consume(ctx context.Context, logs plog.Logs) error {
	forward := plog.NewLogs()
	for _, resource := range logs.ResourceLogs().All() {
		wanted, err := s.consumeResource(resource)
		if err != nil {
			return err
		}
		if wanted.Len() > 0 {
			into := forward.ResourceLogs().AppendEmpty()
			resource.Resource().CopyTo(into.Resource())
			wanted.MoveAndAppendTo(into.ScopeLogs().AppendEmpty().LogRecords())
		}
	}
	if forward.ResourceLogs().Len() == 0 {
		return nil
	}
	return s.connector.ConsumeLogs(ctx, forward)
}

// consumeResource returns copies of the summaries that should become spans.
func (s *sink) consumeResource(resource plog.ResourceLogs) (plog.LogRecordSlice, error) {
	wanted := plog.NewLogRecordSlice()
	for _, scope := range resource.ScopeLogs().All() {
		for _, record := range scope.LogRecords().All() {
			if !summarylog.Is(record) {
				s.output.Line(resource.Resource(), record)
				continue
			}
			if file, found := record.Attributes().Get(attribute.LogFile); found {
				file.SetStr(s.shown(file.Str()))
			}
			parsed, err := summarylog.Parse(record)
			if err != nil {
				return wanted, err
			}
			if s.output.Summary(parsed, resource.Resource(), record) && s.connector != nil {
				record.CopyTo(wanted.AppendEmpty())
			}
		}
	}
	return wanted, nil
}

func (s *sink) addTables(ctx context.Context, tables [][]summary.Summary) error {
	for _, table := range tables {
		if s.output.Table != nil {
			s.output.Table(table)
		}
		logs, err := summarylog.FromTable(table)
		if err == nil {
			err = s.consume(ctx, logs)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
