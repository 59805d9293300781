// Package explain tells what a set of finished logs shows. It is the whole of hudi-explain but for
// flags and output, so tests call it to get the same report.
package explain

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/detail"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/finding"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/pipeline"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Options say what to read, and what to keep of it.
type Options struct {
	Input     pipeline.Input
	Selection report.Selection
	// Detail keeps the selected instants' spans and log lines.
	Detail bool
	// Export, if not nil, is lent the spans of what is selected. No two calls overlap.
	Export func(context.Context, ptrace.Traces)
}

// Result is what the logs show.
type Result struct {
	Report *report.Report
	// Spans and Lines are empty without Options.Detail.
	Spans detail.Spans
	Lines detail.Lines
	// Problems are the errors behind Report.Problems.
	Problems []error
	// Blind is set when the logs would not have shown a write that landed, had there been one.
	Blind bool
	// Unmatched, if not nil, says that the selection names nothing in the logs.
	Unmatched error
}

// Paths returns the report that hudi-explain --json prints for files and folders.
func Paths(ctx context.Context, paths ...string) (*report.Report, error) {
	result, err := Run(ctx, Options{Input: pipeline.Input{Paths: paths}})
	if err != nil {
		return nil, err
	}
	return result.Report, nil
}

// Run reads the logs. A file that cannot be read is a problem in the result, and not an error.
func Run(ctx context.Context, options Options) (*Result, error) {
	result := &Result{}
	builder := report.NewBuilder()
	builder.KeepStacks, builder.DropEvidence = options.Detail, options.Selection.Instant == ""
	var kept keptLines
	output := pipeline.Output{
		Summary: func(s *summary.Summary, resource pcommon.Resource, record plog.LogRecord) bool {
			builder.AddFrom(s, report.OriginOf(resource, record))
			return options.Selection.Has(s)
		},
		Table: builder.Adopt,
		Line: func(resource pcommon.Resource, record plog.LogRecord) {
			kept.add(record)
			if options.Detail {
				result.Lines.Add(options.Selection, resource, record)
			}
		},
	}
	var err error
	if options.Detail || options.Export != nil {
		if output.Spans, err = result.spanConsumer(options); err != nil {
			return nil, err
		}
	}
	read, err := pipeline.Run(ctx, options.Input, output)
	if err != nil {
		return nil, err
	}

	built := builder.Report()
	built.Records = report.Records{Read: read.Records, Kept: kept.count}
	built.Limits = read.Limits
	built.Findings = finding.Of(built)
	built.Notice, result.Blind = notice(built, kept)
	for _, problem := range read.Problems {
		built.Problems = append(built.Problems, problem.Error())
	}
	result.Report, result.Problems, result.Unmatched = built, read.Problems, narrow(built, options.Selection)
	return result, nil
}

func (r *Result) spanConsumer(options Options) (consumer.Traces, error) {
	var mutex sync.Mutex
	return consumer.NewTraces(func(ctx context.Context, traces ptrace.Traces) error {
		mutex.Lock()
		defer mutex.Unlock()
		if options.Detail {
			r.Spans.Add(traces)
		}
		if options.Export != nil {
			options.Export(ctx, traces)
		}
		return nil
	})
}

// narrow applies the selection, and says so if it names nothing: an empty report would pass for a healthy one.
func narrow(built *report.Report, to report.Selection) error {
	var tables []string
	found := false
	for _, section := range built.Sections() {
		if section.Path != "" {
			tables = append(tables, section.Path)
			found = found || to.HasTable(section.Table)
		}
	}
	had := len(built.Instants)
	built.Narrow(to)
	switch {
	case to.Table != "" && !found && len(tables) > 0:
		return fmt.Errorf("these logs show no table %q, only %s", to.Table, phrase.List(tables))
	case to.Instant != "" && len(built.Instants)+len(built.Failures) == 0:
		return fmt.Errorf("these logs show no instant %q", to.Instant)
	case to.Since+to.Until > 0 && had > 0 && len(built.Instants)+len(built.Failures)+len(built.Applications) == 0:
		return errors.New("these logs show no instant between --since and --until")
	default:
		return nil
	}
}
