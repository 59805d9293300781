package sparklogreceiver

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"sync"

	"github.com/open-telemetry/opentelemetry-collector-contrib/pkg/stanza/adapter"
	"github.com/open-telemetry/opentelemetry-collector-contrib/pkg/stanza/entry"
	"github.com/open-telemetry/opentelemetry-collector-contrib/pkg/stanza/fileconsumer/attrs"
	"github.com/open-telemetry/opentelemetry-collector-contrib/pkg/stanza/operator"
	"github.com/open-telemetry/opentelemetry-collector-contrib/pkg/stanza/operator/helper"
	"github.com/open-telemetry/opentelemetry-collector-contrib/pkg/stanza/operator/transformer/noop"
	"github.com/open-telemetry/opentelemetry-collector-contrib/pkg/stanza/pipeline"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/extension/xextension/storage"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/receiver/sparklogreceiver/internal/metadata"
)

// holdingOperators keep records for later, which a saved offset would then have passed.
var holdingOperators = map[string]bool{"recombine": true, "container": true}

// operators runs stanza's attributes, resource and operators on parsed records.
type operators struct {
	files      attrs.Resolver
	attributer helper.Attributer
	identifier helper.Identifier
	pipeline   *pipeline.DirectedPipeline
	first      operator.Operator

	// mu lets one batch through at a time, so that out is that batch's.
	mu  sync.Mutex
	out []*entry.Entry
}

// newOperators returns nil if the config has no use for them.
func newOperators(set component.TelemetrySettings, config *Config) (*operators, error) {
	o := &operators{files: config.fileAttributes()}
	if len(config.Operators)+len(config.Attributes)+len(config.Resource) == 0 && o.files == (attrs.Resolver{}) {
		return nil, nil
	}
	var errs [3]error
	o.attributer, errs[0] = helper.AttributerConfig{Attributes: config.Attributes}.Build()
	o.identifier, errs[1] = helper.IdentifierConfig{Resource: config.Resource}.Build()
	const firstID = "spark_log_input"
	o.pipeline, errs[2] = pipeline.Config{
		Operators: append([]operator.Config{operator.NewConfig(noop.NewConfigWithID(firstID))}, config.Operators...),
		DefaultOutput: helper.NewSynchronousLogEmitter(set, func(_ context.Context, entries []*entry.Entry) {
			o.out = append(o.out, entries...)
		}),
	}.Build(set)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, fmt.Errorf("operators: %w", err)
	}
	for _, each := range o.pipeline.Operators() {
		if each.ID() == firstID {
			o.first = each
		}
	}
	return o, nil
}

func (o *operators) start() error { return o.pipeline.Start(storage.NewNopClient()) }

// apply takes the logs of one file, and keeps their order.
func (o *operators) apply(ctx context.Context, logs plog.Logs, path string) plog.Logs {
	fileAttributes := o.resolve(path)
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, resource := range logs.ResourceLogs().All() {
		for _, record := range resource.ScopeLogs().At(0).LogRecords().All() {
			e := entryOf(record)
			e.Resource = resource.Resource().Attributes().AsRaw()
			maps.Copy(e.Attributes, fileAttributes)
			// An operator logs its own errors, and its on_error says whether the record goes on.
			_ = errors.Join(o.attributer.Attribute(e), o.identifier.Identify(e), o.first.Process(ctx, e))
		}
	}
	// ConvertEntries groups by resource and scope, so it is given one run of them at a time.
	converted := plog.NewLogs()
	for rest := o.out; len(rest) > 0; {
		end, resource := 1, adapter.HashResource(rest[0].Resource)
		for end < len(rest) && rest[end].ScopeName == rest[0].ScopeName && adapter.HashResource(rest[end].Resource) == resource {
			end++
		}
		adapter.ConvertEntries(rest[:end], metadata.ScopeName, "").ResourceLogs().MoveAndAppendTo(converted.ResourceLogs())
		rest = rest[end:]
	}
	o.out = nil
	return converted
}

func entryOf(record plog.LogRecord) *entry.Entry {
	e := entry.New()
	e.Body, e.Attributes, e.ScopeName = record.Body().Str(), record.Attributes().AsRaw(), metadata.ScopeName
	e.Severity, e.SeverityText = entry.Severity(record.SeverityNumber()), record.SeverityText()
	if record.Timestamp() != 0 {
		e.Timestamp = record.Timestamp().AsTime()
	}
	return e
}

// resolve gives nothing for a file that is gone.
func (o *operators) resolve(path string) map[string]any {
	if o.files == (attrs.Resolver{}) {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	attributes, _ := o.files.Resolve(file)
	return attributes
}
