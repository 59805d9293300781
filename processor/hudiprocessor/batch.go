package hudiprocessor

import (
	"context"
	"time"

	"go.opentelemetry.io/collector/consumer/consumererror"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/outbox"
)

// batch is one call of the next consumer in the making. It locks one source at a time, and none
// while it is sent.
type batch struct {
	p     *hudiProcessor
	sieve *sieve
	now   time.Time
	out   plog.Logs
	// passing writes to out the records that their sender will offer again if they are refused.
	passing sheet
	stops   map[*source]*stop
	// unmarked is set if the input has records that no mark can tell from their replay.
	unmarked bool
}

// stop is what a batch must settle with a source once the pipeline has answered.
type stop struct {
	parcels []*outbox.Parcel
	// fed is set if the source got input, which a refusal holds up.
	fed bool
}

func (p *hudiProcessor) newBatch() *batch {
	b := &batch{p: p, sieve: p.borrowSieve(), now: time.Now(), out: plog.NewLogs(), stops: map[*source]*stop{}}
	b.passing.logs = b.out
	return b
}

// visit does work on a source under its lock, and adds what the source has to send.
// It reports false if the source has been forgotten meanwhile.
func (b *batch) visit(src *source, work func(*visit)) bool {
	src.mu.Lock()
	defer src.mu.Unlock()
	if src.forgotten {
		return false
	}
	v := &visit{batch: b, src: src}
	v.do(work)
	v.finish()
	b.p.sources.recount(src)
	var parcels []*outbox.Parcel
	if !v.withhold {
		parcels = src.outbox.Take(b.out)
	}
	if parcels != nil || v.fed || src.unsaved || src.retired.Load() {
		s := b.stopAt(src)
		s.parcels, s.fed = append(s.parcels, parcels...), s.fed || v.fed
	}
	return true
}

// stopAt gives a source one stop however often it is visited, so that it is saved once.
func (b *batch) stopAt(src *source) *stop {
	if b.stops[src] == nil {
		b.stops[src] = new(stop)
	}
	return b.stops[src]
}

// feed visits the source that input is for.
func (b *batch) feed(id string, work func(*visit)) {
	for fed := false; !fed; {
		fed = b.visit(b.p.sources.get(id, b.p.newSource), func(v *visit) {
			v.fed = true
			v.src.lastSeen.Store(b.now.UnixNano())
			b.p.sources.setRetired(v.src, false)
			work(v)
		})
	}
}

// takeUnsent adds what all sources have waiting.
func (b *batch) takeUnsent() {
	for _, src := range b.p.sources.where(every, func(src *source) bool { return src.awake.Load() }) {
		b.visit(src, func(*visit) {})
	}
}

// send gives the batch to the pipeline, and then saves each source that has changed. A kill
// between the two makes the receiver replay the input, which gives the same summaries again.
func (b *batch) send(ctx context.Context) error {
	b.sieve.Flush(ctx)
	b.p.returnSieve(b.sieve)

	var answer error
	records := b.out.LogRecordCount()
	if records > 0 {
		answer = b.p.pipeline.send(ctx, b.out)
	}
	permanent := consumererror.IsPermanent(answer)
	// The state must be saved although the sender has given up.
	ctx = context.WithoutCancel(ctx)
	staying := 0
	for src, s := range b.stops {
		staying += b.settle(src, s, answer)
	}
	b.p.save(ctx)
	if permanent {
		b.p.telemetry.refused(ctx, records-staying, true)
		b.p.telemetry.refused(ctx, staying, false)
	} else if answer != nil {
		b.p.telemetry.refused(ctx, records, false)
	}
	return answer
}

func (b *batch) settle(src *source, s *stop, answer error) (staying int) {
	src.mu.Lock()
	defer src.mu.Unlock()
	if src.forgotten {
		return 0
	}
	staying = src.outbox.Settle(s.parcels, answer)
	if staying > 0 {
		src.resendAt = time.Now().Add(resendInterval)
	}
	if s.parcels != nil && !isRetryable(answer) {
		src.changed(b.p)
	}
	if s.fed {
		src.heldUpUntil = time.Time{}
		if isRetryable(answer) {
			src.heldUpUntil = time.Now().Add(retryPatience)
		}
	}
	if src.retired.Load() && src.outbox.IsZero() {
		b.p.stored.Delete(src.id)
		b.p.sources.forget(src)
	} else {
		b.p.put(src)
	}
	b.p.sources.recount(src)
	return staying
}
