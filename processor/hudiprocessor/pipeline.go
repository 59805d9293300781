package hudiprocessor

import (
	"context"
	"hash/maphash"
	"slices"
	"sync"
	"time"

	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumererror"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/split"
)

const (
	// retryPatience is how long a receiver may wait before it offers refused lines again.
	retryPatience = time.Minute
	// A refused batch is recognised for this long, if fewer than maxRefused came after it.
	refusedLifetime = 15 * time.Minute
	maxRefused      = 4096
)

// pipeline is the next consumer, and what is known of how it fares.
type pipeline struct {
	next consumer.Logs
	// ready fails while nothing should be sent.
	ready func(context.Context) error
	seed  maphash.Seed

	mu      sync.Mutex
	sending int
	// movedAt is when a call last returned, or began with none under way.
	movedAt       time.Time
	refusingUntil time.Time
	// refused holds fingerprints of input, oldest first.
	refused []refusal
}

type refusal struct {
	fingerprint uint64
	at          time.Time
}

func newPipeline(next consumer.Logs, ready func(context.Context) error) *pipeline {
	return &pipeline{next: next, ready: ready, seed: maphash.MakeSeed()}
}

func (p *pipeline) send(ctx context.Context, logs plog.Logs) error {
	p.mu.Lock()
	if p.sending++; p.sending == 1 {
		p.movedAt = time.Now()
	}
	p.mu.Unlock()

	err := p.sendParts(ctx, logs)

	p.mu.Lock()
	defer p.mu.Unlock()
	p.sending--
	p.movedAt, p.refusingUntil = time.Now(), time.Time{}
	if isRetryable(err) {
		p.refusingUntil = p.movedAt.Add(retryPatience)
	}
	return err
}

// sendParts stops at a refusal that asks for a retry, which repeats the parts before it.
func (p *pipeline) sendParts(ctx context.Context, logs plog.Logs) (refusal error) {
	if err := p.ready(ctx); err != nil {
		return err
	}
	for _, part := range split.Logs(logs) {
		if err := p.next.ConsumeLogs(ctx, part); isRetryable(err) {
			return err
		} else if err != nil {
			refusal = err
		}
	}
	return refusal
}

func isRetryable(err error) bool { return err != nil && !consumererror.IsPermanent(err) }

// heldUp reports whether the pipeline refuses or blocks, so that lines may be waiting in any source.
func (p *pipeline) heldUp(now time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return now.Before(p.refusingUntil) || p.sending > 0 && now.Sub(p.movedAt) >= tickInterval
}

// rememberRefused notes input that was read, and whose sender was told to offer it again.
func (p *pipeline) rememberRefused(input plog.Logs) {
	refused := refusal{fingerprint: p.fingerprint(input), at: time.Now()}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.refused = append(p.refused[max(0, len(p.refused)+1-maxRefused):], refused)
}

// wasRefused reports whether input has been read before, and forgets it.
func (p *pipeline) wasRefused(input plog.Logs) bool {
	p.mu.Lock()
	for len(p.refused) > 0 && time.Since(p.refused[0].at) > refusedLifetime {
		p.refused = p.refused[1:]
	}
	none := len(p.refused) == 0
	p.mu.Unlock()
	if none {
		return false
	}
	fingerprint := p.fingerprint(input)
	p.mu.Lock()
	defer p.mu.Unlock()
	at := slices.IndexFunc(p.refused, func(r refusal) bool { return r.fingerprint == fingerprint })
	if at >= 0 {
		p.refused = slices.Delete(p.refused, at, at+1)
	}
	return at >= 0
}

// fingerprint leaves out the observed time, which a receiver may set again when it retries.
func (p *pipeline) fingerprint(input plog.Logs) uint64 {
	var hash maphash.Hash
	hash.SetSeed(p.seed)
	addAll := func(attrs pcommon.Map) {
		for name, value := range attrs.All() {
			maphash.WriteComparable(&hash, [2]string{name, value.AsString()})
		}
	}
	for _, resource := range input.ResourceLogs().All() {
		addAll(resource.Resource().Attributes())
		for _, scope := range resource.ScopeLogs().All() {
			for _, record := range scope.LogRecords().All() {
				addAll(record.Attributes())
				maphash.WriteComparable(&hash, record.Timestamp())
				maphash.WriteComparable(&hash, record.Body().AsString())
			}
		}
	}
	return hash.Sum64()
}
