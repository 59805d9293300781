package hudiconnector

import (
	"context"
	"slices"
	"time"

	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumererror"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.uber.org/zap"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/spool"
	"github.com/otelcol-hudi/otelcol-hudi/internal/split"
)

const (
	// firstTry is how long input waits for the traces pipeline before its spans go to the spool.
	firstTry = 5 * time.Second
	// roomCheck is how often input that waits looks at the spool.
	roomCheck = 100 * time.Millisecond
)

// spanDelivery gets spans to the traces pipeline. With storage, what that does not take waits in
// the spool. Without, the input is refused.
type spanDelivery struct {
	instance *instance
	next     consumer.Traces
	spool    *spool.Spool
	// parts have been neither accepted nor spooled.
	parts []ptrace.Traces
}

// awaitRoom is called without the lock.
func (d *spanDelivery) awaitRoom(ctx context.Context) error {
	if d.spool.Bytes() >= spool.MaxBytes {
		d.instance.telemetry.reached(limit.UnsentSpans)
	}
	for d.spool.Bytes() >= spool.MaxBytes {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(roomCheck):
		}
	}
	return nil
}

func (d *spanDelivery) send(ctx context.Context, batch ptrace.Traces) error {
	if batch.ResourceSpans().Len() > 0 {
		d.parts = append(d.parts, split.Traces(batch)...)
	}
	for ; len(d.parts) > 0; d.parts = slices.Delete(d.parts, 0, 1) {
		part := d.parts[0]
		if !d.instance.store.Persistent() {
			if err := d.consume(ctx, part); err != nil {
				return err
			}
		} else if d.spool.Bytes() > 0 || !d.tryBriefly(ctx, part) {
			d.spool.Add(part)
		}
	}
	return nil
}

func (d *spanDelivery) tryBriefly(ctx context.Context, part ptrace.Traces) (taken bool) {
	ctx, cancel := context.WithTimeout(ctx, firstTry)
	defer cancel()
	return d.consume(ctx, part) == nil
}

// consume fails only if the part should be sent again, and leaves it as it is.
func (d *spanDelivery) consume(ctx context.Context, part ptrace.Traces) error {
	if err := d.instance.checkDisk(ctx); err != nil {
		return err
	}
	if original := part; d.next.Capabilities().MutatesData {
		part = ptrace.NewTraces()
		original.CopyTo(part)
	}
	err := d.next.ConsumeTraces(ctx, part)
	if consumererror.IsPermanent(err) {
		d.instance.telemetry.sampled.Error("Dropping spans that were refused for good", zap.Error(err))
		return nil
	}
	return err
}

// drain is called without the lock, and does not hold it while the pipeline blocks.
func (d *spanDelivery) drain(ctx context.Context) error {
	for d.spool.Bytes() > 0 {
		var key string
		var part ptrace.Traces
		var damage error
		if err := d.instance.run(ctx, func(time.Time) { key, part, damage = d.spool.Oldest() }); err != nil {
			return err
		}
		if damage != nil {
			d.instance.telemetry.damaged(damage)
		} else if err := d.consume(ctx, part); err != nil {
			return err
		}
		if err := d.instance.run(context.WithoutCancel(ctx), func(time.Time) { d.spool.Remove(key) }); err != nil {
			return err
		}
	}
	return nil
}
