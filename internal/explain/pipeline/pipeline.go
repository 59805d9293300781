// Package pipeline runs the collector's three components once over finished logs.
package pipeline

import (
	"context"
	"errors"
	"io"
	"slices"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/connector"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/processor"
	"go.opentelemetry.io/collector/receiver"
	metricnoop "go.opentelemetry.io/otel/metric/noop"
	tracenoop "go.opentelemetry.io/otel/trace/noop"
	"go.uber.org/zap"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector"
	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor"
	"github.com/otelcol-hudi/otelcol-hudi/receiver/sparklogreceiver"
)

// maxInstants is how many instants the connector remembers. Finished files are read in any order,
// so an executor's may come long after its driver's.
const maxInstants = 1_000_000

// Input says what to read, and how.
type Input struct {
	// Paths are files and folders.
	Paths []string
	// Stdin is a stream to read as well, or nil.
	Stdin io.Reader
	// Timezone and Pattern are the receiver's settings of those names.
	Timezone string
	Pattern  string
	// Progress, if not nil, is told how many bytes have been read. The total is -1 with Stdin.
	Progress func(read, total int64)
}

// Output takes what the components produce. No two calls of Summary and Line overlap.
type Output struct {
	// Summary takes each summary with its record, and reports whether it should become spans.
	Summary func(*summary.Summary, pcommon.Resource, plog.LogRecord) bool
	// Line takes each kept record, which is valid only during the call.
	Line func(pcommon.Resource, plog.LogRecord)
	// Spans takes the connector's spans. If it is nil, the connector does not run.
	Spans consumer.Traces
}

// Result says how the reading went.
type Result struct {
	// Records counts all records, noise included.
	Records int64
	// Problems each name a file that was not read whole, or not recognised.
	Problems []error
	// Limits counts how often each of the components' limits was reached.
	Limits map[string]int
}

// Run reads the input to its end.
func Run(ctx context.Context, input Input, output Output) (Result, error) {
	host := newHost(input)
	include := host.resolve(input.Paths)
	components, err := build(ctx, input, include, output, host)
	if err != nil {
		return Result{}, err
	}
	if len(include) == 0 && input.Stdin == nil {
		return host.result(), nil
	}
	for _, part := range slices.Backward(components) {
		if err = part.Start(ctx, host); err != nil {
			break
		}
	}
	if err == nil {
		err = host.wait(ctx)
	}
	// Each component hands on what it still holds as it stops, so they stop in the order of flow.
	for _, part := range components {
		err = errors.Join(err, part.Shutdown(ctx))
	}
	return host.result(), err
}

// build returns the components in the order of flow.
func build(ctx context.Context, input Input, include []string, output Output, once oneshot.Run) ([]component.Component, error) {
	telemetry := component.TelemetrySettings{
		Logger:         zap.NewNop(),
		MeterProvider:  metricnoop.NewMeterProvider(),
		TracerProvider: tracenoop.NewTracerProvider(),
		Resource:       pcommon.NewResource(),
	}
	var last []component.Component
	end := &sink{output: output}
	if output.Spans != nil {
		factory := hudiconnector.NewOneShotFactory(once)
		config := factory.CreateDefaultConfig().(*hudiconnector.Config)
		config.MaxInstants = maxInstants
		settings := connector.Settings{ID: component.NewID(factory.Type()), TelemetrySettings: telemetry}
		spans, err := factory.CreateLogsToTraces(ctx, settings, config, output.Spans)
		if err != nil {
			return nil, err
		}
		end.connector, last = spans, []component.Component{spans}
	}

	receivers := sparklogreceiver.NewOneShotFactory(once)
	reading := receivers.CreateDefaultConfig().(*sparklogreceiver.Config)
	reading.Include, reading.Timezone, reading.Pattern = include, input.Timezone, input.Pattern
	reading.Exclude = append(reading.Exclude, "/**/*.html") // an earlier report may lie among the logs

	processors := hudiprocessor.NewOneShotFactory(once)
	tracking := processors.CreateDefaultConfig().(*hudiprocessor.Config)
	tracking.Timezone, tracking.MaxSources = input.Timezone, reading.MaxSources

	tracker, err := processors.CreateLogs(ctx,
		processor.Settings{ID: component.NewID(processors.Type()), TelemetrySettings: telemetry}, tracking, end)
	if err != nil {
		return nil, err
	}
	reader, err := receivers.CreateLogs(ctx,
		receiver.Settings{ID: component.NewID(receivers.Type()), TelemetrySettings: telemetry}, reading, tracker)
	if err != nil {
		return nil, err
	}
	return append([]component.Component{reader, tracker}, last...), nil
}
