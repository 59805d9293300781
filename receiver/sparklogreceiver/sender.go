package sparklogreceiver

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumererror"
	"go.uber.org/zap"

	"github.com/otelcol-hudi/otelcol-hudi/internal/noise"
)

const (
	firstRetry          = 20 * time.Millisecond
	defaultSlowestRetry = 2 * time.Second
	// shutdownGrace lets a call that is under way finish, so that a clean stop repeats nothing.
	shutdownGrace = 3 * time.Second
)

// sender hands batches to the pipeline, and learns from it what need not be sent.
type sender struct {
	next        consumer.Logs
	logger      *zap.Logger
	telemetry   *telemetry
	offerToSkip bool
	// operators is nil without any.
	operators *operators
	// slowestRetry is the longest wait between two offers of one batch.
	slowestRetry time.Duration

	// accepted is set once the pipeline has taken a batch, and answered once a processor in it has
	// answered the offer.
	accepted atomic.Bool
	answered atomic.Pointer[noise.Offer]
	// refusing is set from a refusal until a batch is taken, so that an outage is logged once.
	refusing atomic.Bool
	// skippers are lent to sinks for one batch, since each has some 20 KiB of caches.
	skippers sync.Pool
}

// send returns when the batch has been accepted or refused for good, and fails if the context ends first.
func (s *sender) send(ctx context.Context, b *batch) error {
	call, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() {
		select {
		case <-call.Done():
		case <-time.After(shutdownGrace):
			cancel()
		}
	})()

	wait := backoff.NewExponentialBackOff()
	wait.InitialInterval, wait.MaxInterval = firstRetry, s.slowestRetry
	_, err := backoff.Retry(ctx, func() (struct{}, error) { return struct{}{}, s.attempt(call, b) },
		backoff.WithBackOff(wait), backoff.WithMaxElapsedTime(0))
	return err
}

// attempt fails only if the batch should be sent again.
func (s *sender) attempt(ctx context.Context, b *batch) error {
	var offer *noise.Offer
	if s.offerToSkip && s.answered.Load() == nil {
		offer = &noise.Offer{}
		ctx = noise.WithOffer(ctx, offer)
	}
	logs := b.logs()
	if s.operators != nil {
		if logs = s.operators.apply(ctx, logs, b.path); logs.LogRecordCount() == 0 {
			return nil
		}
	}
	ctx = s.telemetry.operations.StartLogsOp(ctx)
	err := s.next.ConsumeLogs(ctx, logs)
	s.telemetry.operations.EndLogsOp(ctx, "spark", len(b.records), err)

	if err == nil {
		// A refused call may not have reached every processor, so its answers do not count.
		if offer != nil && len(offer.Answers) > 0 {
			s.answered.Store(offer)
		}
		s.accepted.Store(true)
		s.refusing.Store(false)
		return nil
	}
	permanent := consumererror.IsPermanent(err)
	s.telemetry.refused(ctx, len(b.records), permanent)
	if permanent {
		s.logger.Error("The pipeline refused records for good, and they are lost", zap.String("path", b.path),
			zap.Int64("offset", b.records[0].Offset), zap.Int("records", len(b.records)), zap.Error(err))
		return nil
	}
	if !s.refusing.Swap(true) {
		s.logger.Warn("The pipeline refuses records. Reading waits until it takes them", zap.Error(err))
	}
	return err
}

// takeSkipper returns nil while no processor has answered.
func (s *sender) takeSkipper() noise.Skipper {
	if idle, found := s.skippers.Get().(noise.Skipper); found {
		return idle
	}
	offer := s.answered.Load()
	if offer == nil {
		return nil
	}
	if len(offer.Answers) == 1 {
		return offer.Answers[0]()
	}
	var all unanimous
	for _, answer := range offer.Answers {
		all = append(all, answer())
	}
	return all
}
