// Package delivery sends batches to the next consumer, and knows how that fares.
package delivery

import (
	"context"
	"sync"
	"time"

	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumererror"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/split"
)

const (
	// RetryWait is how long a receiver may wait before it offers refused lines again.
	RetryWait = time.Minute
	// blockedAfter is how long a call may take before the pipeline counts as blocked.
	blockedAfter = 250 * time.Millisecond
)

// Sender is safe for concurrent use.
type Sender struct {
	Next consumer.Logs
	// Ready fails while nothing should be sent.
	Ready func(context.Context) error

	mu      sync.Mutex
	sending int
	// movedAt is when a call last returned, or began with none under way.
	movedAt       time.Time
	refusingUntil time.Time
}

// Send returns the pipeline's answer.
func (s *Sender) Send(ctx context.Context, logs plog.Logs) error {
	s.mu.Lock()
	if s.sending++; s.sending == 1 {
		s.movedAt = time.Now()
	}
	s.mu.Unlock()

	err := s.sendParts(ctx, logs)

	s.mu.Lock()
	defer s.mu.Unlock()
	s.sending--
	s.movedAt, s.refusingUntil = time.Now(), time.Time{}
	if IsRetryable(err) {
		s.refusingUntil = s.movedAt.Add(RetryWait)
	}
	return err
}

// sendParts stops at a refusal that asks for a retry, which repeats the parts before it.
func (s *Sender) sendParts(ctx context.Context, logs plog.Logs) (refusal error) {
	if err := s.Ready(ctx); err != nil {
		return err
	}
	for _, part := range split.Logs(logs) {
		if err := s.Next.ConsumeLogs(ctx, part); IsRetryable(err) {
			return err
		} else if err != nil {
			refusal = err
		}
	}
	return refusal
}

// IsRetryable reports whether an answer asks for the batch again.
func IsRetryable(err error) bool { return err != nil && !consumererror.IsPermanent(err) }

// Stalled reports whether the pipeline refuses or blocks, so that lines may be waiting in any source.
func (s *Sender) Stalled(now time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	blocked := s.sending > 0 && now.Sub(s.movedAt) >= blockedAfter
	return blocked || now.Before(s.refusingUntil)
}
