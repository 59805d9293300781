package sparklogreceiver

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/receiver"
	"go.uber.org/zap"

	"golang.org/x/text/encoding"

	"github.com/otelcol-hudi/otelcol-hudi/internal/follow"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot"
	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore"
)

type logReceiver struct {
	id        component.ID
	config    *Config
	format    *layout.Format
	logger    *zap.Logger
	telemetry *telemetry
	sender    *sender
	// encoding is nil if lines need no decoding.
	encoding encoding.Encoding
	// records counts what was read, for a one-shot host.
	records atomic.Int64

	// once is nil in a collector.
	once oneshot.Run

	// The rest is set by Start.
	store   statestore.Store
	stop    context.CancelFunc
	stopped chan struct{}
	closing sync.Once
}

func newReceiver(set receiver.Settings, config *Config, next consumer.Logs, once oneshot.Run) (*logReceiver, error) {
	r := &logReceiver{id: set.ID, config: config, logger: set.Logger, once: once}
	var err error
	r.format, err = layout.Compile(layout.Settings{Timezone: config.Timezone, Pattern: config.Pattern, MaxRecordSize: config.MaxRecordSize})
	if err != nil {
		return nil, err
	}
	if r.telemetry, err = newTelemetry(set, once); err != nil {
		return nil, err
	}
	r.sender = &sender{next: next, logger: set.Logger, telemetry: r.telemetry, offerToSkip: config.SkipNoise, slowestRetry: defaultSlowestRetry}
	if r.encoding, err = config.encoding(); err != nil {
		return nil, err
	}
	r.sender.operators, err = newOperators(set.TelemetrySettings, config)
	return r, err
}

func (r *logReceiver) Start(ctx context.Context, host component.Host) error {
	follower, err := follow.New(follow.Config{
		Include: r.config.Include, Exclude: r.config.Exclude, MaxSources: r.config.MaxSources, Store: &r.store,
		StartAtEnd: r.config.StartAt == startAtEnd, MaxAge: r.config.ExcludeOlderThan, PollInterval: r.config.PollInterval,
		// A wrapper and its escapes make a line longer than its record.
		MaxLine: 2 * r.config.MaxRecordSize,
		IsLog:   r.isLog, Began: r.began, NewSink: r.newSink, Report: r.report,
	})
	if err != nil {
		return err
	}
	err = r.store.Open(ctx, host, statestore.Settings{
		Storage: r.config.Storage, Kind: component.KindReceiver, ID: r.id, Logger: r.logger,
		Damaged: func(error) { r.telemetry.problem(follow.DamagedState) },
	})
	if err != nil {
		return err
	}
	if err := r.telemetry.observe(follower); err != nil {
		return err
	}

	if o := r.sender.operators; o != nil {
		if err := o.start(); err != nil {
			return err
		}
	}

	running, stop := context.WithCancel(context.Background())
	r.stop, r.stopped = stop, make(chan struct{})
	go func() {
		defer close(r.stopped)
		if r.once == nil {
			follower.Run(running)
			return
		}
		follower.ReadOnce(running, r.once.Streams(), r.once.Progress)
		r.once.Done(r.records.Load())
	}()
	return nil
}

// Shutdown leaves a record that waits for its stack trace in the file, for the next start.
func (r *logReceiver) Shutdown(ctx context.Context) (err error) {
	if r.stop != nil {
		r.stop()
		select {
		case <-r.stopped:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	r.closing.Do(func() {
		r.telemetry.shutdown()
		err = r.store.Close(ctx)
		if o := r.sender.operators; o != nil && r.stop != nil {
			err = errors.Join(err, o.pipeline.Stop())
		}
	})
	return err
}

func (r *logReceiver) report(problem follow.Problem, err error) {
	r.telemetry.problem(problem)
	switch {
	case r.once != nil:
		r.once.Problem(err)
	case problem == follow.UnsavedState: // The store has logged it.
	case problem == follow.NoMatch:
		r.logger.Warn("An include matches no file yet", zap.Error(err))
	default:
		r.logger.Warn("Could not follow every log", zap.String("problem", string(problem)), zap.Error(err))
	}
}

func nameOf(path string) string { return cmp.Or(path, "standard input") }

func (r *logReceiver) reportUnrecognised(path string) {
	if r.once != nil {
		r.once.Problem(fmt.Errorf("%s: %w", nameOf(path), oneshot.ErrNotRecognized))
		return
	}
	r.logger.Warn("Most lines of a file are in no known layout, and are passed on as they are. "+
		"Set `pattern` to the file's Log4j conversion pattern, or `exclude` the file", zap.String("path", path))
}

// began is the time of the first record in text that has one.
func (r *logReceiver) began(text []byte, modTime time.Time) (first time.Time) {
	defer func() { _ = recover() }() // The sink meets the same lines, and reports it.
	decoder := layout.NewDecoder(r.format, layout.Stream{Emit: func(record *layout.Record) {
		if first.IsZero() && record.Level != layout.NoLevel {
			first = record.Time
		}
	}})
	decoder.SetModTime(modTime)
	decoder.Preview(text)
	offset := 0
	for line := range bytes.Lines(text) {
		if offset += decoder.Feed(line, int64(offset), math.MaxInt); !first.IsZero() {
			return first
		}
	}
	decoder.Flush()
	return first
}
