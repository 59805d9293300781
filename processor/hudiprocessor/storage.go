package hudiprocessor

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.uber.org/zap"

	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/intake"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/logwriter"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/outbox"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/tracker"
)

// storedSource is a source's entry, less its timeline.
type storedSource struct {
	ID string `json:"id"`
	*tracker.State
	// Resource is an OTLP protobuf message with one resource and nothing else.
	Resource []byte         `json:"resource"`
	Stream   *intake.State  `json:"stream,omitempty"`
	Outbox   *outbox.Outbox `json:"outbox,omitzero"`
}

func (p *hudiProcessor) openStorage(ctx context.Context, host component.Host) error {
	p.stored = statestore.NewMap(&p.store, "sources", func(_ string, value []byte) error {
		var entry [2]json.RawMessage
		if err := json.Unmarshal(value, &entry); err != nil {
			return err
		}
		_, err := p.restoreSource(entry[0], entry[1])
		return err
	})
	p.importVersion1()
	return p.store.Open(ctx, host, statestore.Settings{
		Storage: p.config.Storage, Kind: component.KindProcessor, ID: p.id, Logger: p.logger,
		Damaged: func(error) { p.telemetry.stateError(ctx, "load") },
	})
}

// put hands a locked source to the next save, if it has changed.
func (p *hudiProcessor) put(src *source) {
	changed := src.changed
	if src.changed = false; !changed || !p.store.Persistent() {
		return
	}
	content, err := src.encode(p.hiderFor(src))
	if err != nil {
		p.telemetry.stateError(context.Background(), "save")
		p.logger.Error("A log's state cannot be encoded, so a restart loses its open instants.", zap.String("source", src.id), zap.Error(err))
		return
	}
	p.stored.Put(src.id, content)
}

// hiderFor returns what masks a source's unfinished raw record, line after line, before it is stored.
func (p *hudiProcessor) hiderFor(src *source) func(plog.LogRecord) {
	if !p.config.MaskSecrets {
		return func(plog.LogRecord) {}
	}
	return (&logwriter.PendingMasker{Writer: p.lineWriter, Key: src.tracker.Key}).Mask
}

// save writes what was put. A failure does not stop the pipeline: the timer tries again.
func (p *hudiProcessor) save(ctx context.Context) {
	if p.store.Save(ctx) != nil {
		p.telemetry.stateError(ctx, "save")
	}
}

// encode gives a JSON array of the storedSource and the timeline.
func (s *source) encode(hide func(plog.LogRecord)) (content []byte, err error) {
	stored := storedSource{ID: s.id, State: &s.tracker.State, Outbox: &s.outbox}
	logs := plog.NewLogs()
	s.resource.CopyTo(logs.ResourceLogs().AppendEmpty().Resource().Attributes())
	if stored.Resource, err = new(plog.ProtoMarshaler).MarshalLogs(logs); err != nil {
		return nil, err
	}
	if s.stream != nil {
		if stored.Stream, err = s.stream.State(hide); err != nil {
			return nil, err
		}
	}
	encodedTimeline, err := s.tracker.EncodeTimeline()
	if err != nil {
		return nil, err
	}
	content, err = json.Marshal(stored)
	return fmt.Appendf(nil, "[%s,%s]", content, encodedTimeline), err
}

func (p *hudiProcessor) restoreSource(encodedSource, encodedTimeline []byte) (*source, error) {
	src := p.newSource("")
	stored := storedSource{State: new(tracker.State), Outbox: &src.outbox}
	if err := json.Unmarshal(encodedSource, &stored); err != nil {
		return nil, err
	}
	src.id, src.retryExpectedUntil = stored.ID, time.Now().Add(resumeWithin)
	var err error
	if src.tracker, err = tracker.Restore(src.id, &p.tracking, *stored.State, encodedTimeline); err != nil {
		return nil, fmt.Errorf("timeline of %s: %w", src.id, err)
	}
	logs, err := new(plog.ProtoUnmarshaler).UnmarshalLogs(stored.Resource)
	if err != nil {
		return nil, fmt.Errorf("resource of %s: %w", src.id, err)
	}
	for _, resource := range logs.ResourceLogs().All() {
		src.setResource(resource.Resource().Attributes())
	}
	if stored.Stream != nil {
		if src.stream, err = intake.RestoreStream(p.format, stored.Stream); err != nil {
			return nil, fmt.Errorf("stream of %s: %w", src.id, err)
		}
	}
	if p.sources.get(src.id, func(string) *source { return src }) != src {
		return nil, fmt.Errorf("another entry holds %s", src.id)
	}
	src.tracker.Compact()
	p.sources.recount(src)
	return src, nil
}
