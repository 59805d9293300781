package hudiprocessor

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/processor"
	"go.uber.org/zap"

	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/noise"
	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot"
	"github.com/otelcol-hudi/otelcol-hudi/internal/origin"
	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/classify"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/delivery"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/logwriter"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/tracker"
)

// hudiProcessor does not use processorhelper, because it must hear the pipeline's answer to each
// batch, and also sends batches of its own.
type hudiProcessor struct {
	id     component.ID
	config *Config
	format *layout.Format
	rules  *noise.Rules
	logger *zap.Logger
	mask   func(string) string

	sender      delivery.Sender
	retries     delivery.Retries
	telemetry   *telemetry
	sources     *sources
	tracking    tracker.Settings
	classifiers classifierPool
	lineWriter  logwriter.LineWriter
	h2oCopies   *origin.Copies
	store       statestore.Store
	stored      *statestore.Map
	// once is nil in a collector.
	once oneshot.Run

	adviseFilePath, adviseOrder sync.Once

	stopTimer func()
	stopOnce  sync.Once
}

func newProcessor(set processor.Settings, config *Config, next consumer.Logs, once oneshot.Run) (*hudiProcessor, error) {
	rules, format, err := config.compile()
	if err != nil {
		return nil, err
	}
	p := &hudiProcessor{
		id: set.ID, config: config, format: format, rules: rules, logger: set.Logger,
		sources: newSources(), once: once, h2oCopies: origin.NewCopies(),
		stopTimer: func() {},
	}
	p.sender.Next, p.sender.Ready = next, p.checkDisk
	p.classifiers = classifierPool{make(chan *classify.Classifier, maxIdleClassifiers), p.newClassifier}
	if p.mask, err = config.masker(); err != nil {
		return nil, err
	}
	if p.telemetry, err = newTelemetry(set.TelemetrySettings, p); err != nil {
		return nil, err
	}
	p.lineWriter.Mask = p.mask
	p.tracking = tracker.Settings{Logger: p.logger, Mask: p.mask, Live: once == nil, Timeline: timeline.Settings{
		Timeout: config.InstantTimeout, MaxOpen: min(config.MaxOpenInstants, maxOpenPerSource), MaxSteps: maxSteps,
		LimitReached: p.telemetry.limitReached,
	}}
	return p, nil
}

func (p *hudiProcessor) checkDisk(ctx context.Context) error {
	err := p.config.MinFreeDisk.Check(ctx)
	if err != nil {
		p.telemetry.limitReached(limitFreeDisk)
	}
	return err
}

// Capabilities promises to leave the input as it is, so that a receiver can offer it again.
func (*hudiProcessor) Capabilities() consumer.Capabilities { return consumer.Capabilities{} }

func (p *hudiProcessor) Start(ctx context.Context, host component.Host) error {
	if err := running.join(p, host); err != nil {
		return err
	}
	if err := p.openStorage(ctx, host); err != nil {
		running.leave(p)
		return err
	}
	if p.once == nil {
		p.stopTimer = p.startTimer()
	}
	return nil
}

func (p *hudiProcessor) ConsumeLogs(ctx context.Context, logs plog.Logs) error {
	if offer := noise.OfferIn(ctx); offer != nil {
		offer.Answers = append(offer.Answers, p.newSkipper)
	}
	if logs.ResourceLogs().Len() == 0 {
		return nil
	}
	if p.sources.unsent.Load() >= maxUnsentRecords {
		// The receiver keeps this batch until the pipeline has taken what waits.
		p.telemetry.limitReached(limitUnsentRecords)
		b := p.newBatch()
		b.takeUnsent()
		_ = b.send(ctx)
		if p.sources.unsent.Load() >= maxUnsentRecords {
			return errors.New("the rest of the pipeline has not accepted earlier records")
		}
	}

	b := p.newBatch()
	in := input{batch: b, retried: p.retries.Take(logs)}
	if in.retried {
		b.takeUnsent()
	}
	in.read(logs)
	p.enforceLimits(b)
	err := b.send(ctx)
	if delivery.IsRetryable(err) && in.hasNoOffsets {
		p.retries.Expect(logs)
	}
	return err
}

// Shutdown leaves open instants in the storage or, if there is none, closes them.
func (p *hudiProcessor) Shutdown(ctx context.Context) (err error) {
	p.stopOnce.Do(func() {
		running.leave(p)
		p.stopTimer()
		defer p.telemetry.Shutdown()
		sending, cancel := p.store.WhileStopping(ctx)
		defer cancel()
		for _, src := range p.sources.sorted() {
			b := p.newBatch()
			b.withSource(src, func(t *sourceTxn) {
				if !p.store.Persistent() {
					t.close(summary.EndOfInput)
				}
			})
			if refusal := b.send(sending); refusal != nil && !p.store.Persistent() && err == nil {
				err = fmt.Errorf("the last summaries of %s were not accepted: %w", src.id, refusal)
			}
		}
		err = errors.Join(err, p.store.Close(ctx))
	})
	return err
}
