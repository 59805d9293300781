// Package pipeline runs the collector's three components once over finished logs.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"time"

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
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/input"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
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
	// Paths are files, folders and URLs.
	Paths []string
	// Stdin is a stream to read as well, or nil.
	Stdin io.Reader
	// Timezone and Pattern are the receiver's settings of those names.
	Timezone string
	Pattern  string
	// MaskPatterns are the processor's setting of that name.
	MaskPatterns []string
	S3Endpoint   string
	// Progress, if not nil, is told how many bytes have been read. The total is -1 with Stdin.
	Progress func(read, total int64)
}

// Output takes what the components produce. No two calls of Summary and Line overlap.
type Output struct {
	// Summary takes each summary with its record, and reports whether it should become spans.
	Summary func(*summary.Summary, pcommon.Resource, plog.LogRecord) bool
	// Table, if not nil, may change a table's summaries before Summary takes them. The logs come first.
	Table func([]summary.Summary)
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
func Run(ctx context.Context, given Input, output Output) (_ Result, err error) {
	format, err := layout.Compile(layout.Settings{Timezone: given.Timezone, Pattern: given.Pattern})
	zone, zoneErr := time.LoadLocation(given.Timezone)
	if err = cmp.Or(err, zoneErr); err != nil {
		return Result{}, err
	}
	found := &input.Inputs{Format: format, Progress: given.Progress}
	found.Stores.Settings.S3Endpoint = given.S3Endpoint
	defer func() { err = errors.Join(err, found.Close()) }()
	for _, path := range given.Paths {
		found.Add(ctx, path)
	}

	host, end := newHost(given), &sink{output: output, shown: found.Shown}
	host.streams = found.Streams(ctx, nil)
	if given.Stdin != nil {
		host.streams = found.Streams(ctx, host)
	}
	components, err := build(ctx, given, globsOf(found.Logs), end, host)
	if err != nil {
		return Result{}, err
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
		if part == end.connector {
			continue
		}
		err = errors.Join(err, part.Shutdown(ctx))
	}
	if err == nil {
		err = end.addTables(ctx, readTables(ctx, found, zone))
	}
	if end.connector != nil {
		err = errors.Join(err, end.connector.Shutdown(ctx))
	}
	return host.result(found), err
}

// build returns the components in the order of flow.
func build(ctx context.Context, given Input, include []string, end *sink, once oneshot.Run) ([]component.Component, error) {
	telemetry := component.TelemetrySettings{
		Logger:         zap.NewNop(),
		MeterProvider:  metricnoop.NewMeterProvider(),
		TracerProvider: tracenoop.NewTracerProvider(),
		Resource:       pcommon.NewResource(),
	}
	var last []component.Component
	if output := end.output; output.Spans != nil {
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
	reading.Include, reading.Timezone, reading.Pattern = include, given.Timezone, given.Pattern
	reading.SkipNoise = true

	processors := hudiprocessor.NewOneShotFactory(once)
	tracking := processors.CreateDefaultConfig().(*hudiprocessor.Config)
	tracking.Timezone, tracking.MaxSources, tracking.MaskPatterns = given.Timezone, reading.MaxSources, given.MaskPatterns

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
