package hudiprocessor

import (
	"cmp"
	"context"
	"time"

	"go.opentelemetry.io/collector/consumer/consumererror"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/classify"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/delivery"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/logwriter"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/outbox"
)

// batch is one call of the next consumer in the making. It locks one source at a time, and none
// while it is sent.
type batch struct {
	p          *hudiProcessor
	classifier *classify.Classifier
	now        time.Time
	out        plog.Logs
	// replayable writes to out the records that their sender will offer again if they are refused.
	replayable logwriter.Builder
	acks       map[*source]*pendingAck
}

// pendingAck is what a source waits to hear from the pipeline.
type pendingAck struct {
	parcels []*outbox.Parcel
	// gotInput is set if a refusal holds up the source's receiver.
	gotInput bool
}

func (p *hudiProcessor) newBatch() *batch {
	b := &batch{p: p, classifier: p.classifiers.get(), now: time.Now(), out: plog.NewLogs(), acks: map[*source]*pendingAck{}}
	b.replayable.Logs = b.out
	return b
}

// withSource does work on a source under its lock, and adds what the source has to send.
// It reports false if the source has been forgotten meanwhile.
func (b *batch) withSource(src *source, work func(*sourceTxn)) bool {
	src.mu.Lock()
	defer src.mu.Unlock()
	if src.forgotten {
		return false
	}
	t := &sourceTxn{p: b.p, src: src, classifier: b.classifier, now: b.now, replayable: &b.replayable}
	t.do(work)
	t.commit()
	b.p.sources.recount(src)
	var parcels []*outbox.Parcel
	if !t.skipOutbox {
		parcels = src.outbox.Take(b.out)
	}
	if parcels != nil || t.gotInput || src.changed || src.retired.Load() {
		// A source has one entry however often it is worked on, so that it is saved once.
		ack := cmp.Or(b.acks[src], new(pendingAck))
		ack.parcels, ack.gotInput, b.acks[src] = append(ack.parcels, parcels...), ack.gotInput || t.gotInput, ack
	}
	return true
}

// withInput is withSource for the source that input is for.
func (b *batch) withInput(id string, work func(*sourceTxn)) {
	for done := false; !done; {
		done = b.withSource(b.p.sources.get(id, b.p.newSource), func(t *sourceTxn) {
			t.gotInput = true
			t.src.lastSeen.Store(b.now.UnixNano())
			b.p.sources.setRetired(t.src, false)
			work(t)
		})
	}
}

// takeUnsent adds what all sources have waiting.
func (b *batch) takeUnsent() {
	for _, src := range b.p.sources.where(every, func(src *source) bool { return src.awake.Load() }) {
		b.withSource(src, func(*sourceTxn) {})
	}
}

// send gives the batch to the pipeline, and then saves each source that has changed. A kill
// between the two makes the receiver replay the input, which gives the same summaries again.
func (b *batch) send(ctx context.Context) error {
	b.classifier.Flush(ctx)
	b.p.classifiers.put(b.classifier)

	var answer error
	records := b.out.LogRecordCount()
	if records > 0 {
		answer = b.p.sender.Send(ctx, b.out)
	}
	// The state must be saved although the sender has given up.
	ctx = context.WithoutCancel(ctx)
	staying := 0
	for src, ack := range b.acks {
		staying += b.acknowledge(src, ack, answer)
	}
	b.p.save(ctx)
	if consumererror.IsPermanent(answer) {
		b.p.telemetry.refused(ctx, records-staying, true)
		b.p.telemetry.refused(ctx, staying, false)
	} else if answer != nil {
		b.p.telemetry.refused(ctx, records, false)
	}
	return answer
}

// acknowledge gives a source the pipeline's answer, and returns how many of its records are still to be sent.
func (b *batch) acknowledge(src *source, ack *pendingAck, answer error) (staying int) {
	src.mu.Lock()
	defer src.mu.Unlock()
	if src.forgotten {
		return 0
	}
	if staying = src.outbox.Acknowledge(ack.parcels, answer); staying > 0 {
		src.resendAt = time.Now().Add(resendInterval)
	}
	retryable := delivery.IsRetryable(answer)
	if ack.parcels != nil && !retryable {
		src.changed = true
	}
	if ack.gotInput {
		if src.retryExpectedUntil = (time.Time{}); retryable {
			src.retryExpectedUntil = time.Now().Add(delivery.RetryWait)
		}
	}
	switch {
	case src.retired.Load() && src.outbox.IsZero():
		b.p.stored.Delete(src.id)
		b.p.sources.forget(src)
	case !ack.gotInput && src.outbox.Sending():
		// The batch that is under way saves the source, by then with an empty outbox.
	default:
		b.p.put(src)
		src.tracker.Compact()
	}
	b.p.sources.recount(src)
	return staying
}
