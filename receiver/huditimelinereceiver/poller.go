package huditimelinereceiver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"time"

	"github.com/cenkalti/backoff/v5"
	"go.opentelemetry.io/collector/consumer/consumererror"
	"go.uber.org/zap"

	"github.com/otelcol-hudi/otelcol-hudi/internal/location"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summarylog"
	"github.com/otelcol-hudi/otelcol-hudi/internal/table"
)

const (
	pollTimeout = 5 * time.Minute
	// pollsAtOnce is for each bucket, name node or disk.
	pollsAtOnce = 8
	// slowestRetry is in poll intervals.
	slowestRetry = 10
	// batchSize keeps a batch of the largest summaries under gRPC's 4 MiB.
	batchSize = 100
)

// poller follows one table.
type poller struct {
	receiver *timelineReceiver
	place    location.Place
	matched  bool
	table    *table.Table
	trouble  trouble
}

func (p *poller) run(ctx context.Context) {
	interval := p.receiver.config.PollInterval
	retry := backoff.NewExponentialBackOff()
	retry.InitialInterval, retry.MaxInterval = interval, slowestRetry*interval
	for missing := 0; ; {
		wait := interval
		poll, err := p.look(ctx)
		if p.trouble.note(ctx, unreadable, err); err != nil {
			wait = retry.NextBackOff()
		} else {
			retry.Reset()
			p.deliver(ctx, poll)
		}
		// Overwriting a table removes its properties for a moment.
		if missing++; !errors.Is(err, fs.ErrNotExist) {
			missing = 0
		} else if p.matched && missing >= 3 {
			p.receiver.states.Delete(p.place.String())
			return
		}
		if !sleep(ctx, wait) {
			return
		}
	}
}

func (p *poller) look(ctx context.Context) (poll *table.Poll, err error) {
	turns, _ := p.receiver.turns.LoadOrStore(p.place.Root, make(chan struct{}, pollsAtOnce))
	select {
	case turns.(chan struct{}) <- struct{}{}:
		defer func() { <-turns.(chan struct{}) }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("reading it failed, which is a bug: %v", cause)
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, pollTimeout)
	defer cancel()
	files, err := p.receiver.stores.FS(ctx, p.place)
	if err == nil {
		files, err = fs.Sub(files, path.Join(p.place.Path, ".hoodie"))
	}
	if err != nil {
		return nil, err
	}
	return p.table.Poll(files, time.Now())
}

// deliver leaves the table as it was if the pipeline refuses, so that the next poll reports it all again.
func (p *poller) deliver(ctx context.Context, poll *table.Poll) {
	r := p.receiver
	for batch := range slices.Chunk(poll.Summaries, batchSize) {
		logs, err := summarylog.FromTable(batch)
		if err == nil {
			err = r.next.ConsumeLogs(ctx, logs)
		}
		if p.trouble.note(ctx, refused, err); err != nil && !consumererror.IsPermanent(err) {
			return
		}
	}
	for _, problem := range poll.Problems {
		switch {
		case errors.Is(problem, table.ErrTooLarge):
			p.trouble.note(ctx, tooLarge, problem)
		case errors.Is(problem, table.ErrDamaged):
			p.trouble.note(ctx, damaged, problem)
		default:
			r.count(unreadable, 1)
			r.logger.Warn("A metadata table cannot be read.", zap.Stringer("table", p.place), zap.Error(problem))
		}
	}
	if p.table.Accept(poll); poll.Changed {
		state, _ := json.Marshal(poll.State) // It holds only strings, numbers and flags.
		r.states.Put(p.place.String(), state)
	}
	if r.store.Save(ctx) != nil {
		r.count(unsavedState, 1)
	}
}

// trouble counts every problem of a table or a glob, and logs one that lasts only once.
type trouble struct {
	receiver *timelineReceiver
	path     string
	lasting  map[string]bool
}

func (t *trouble) note(ctx context.Context, problem string, err error) {
	if err == nil || ctx.Err() != nil {
		delete(t.lasting, problem)
		return
	}
	t.receiver.count(problem, 1)
	if !t.lasting[problem] {
		t.receiver.logger.Warn("A table's timeline was not reported whole.", zap.String("table", t.path), zap.String("problem", problem), zap.Error(err))
	}
	if t.lasting == nil {
		t.lasting = map[string]bool{}
	}
	t.lasting[problem] = problem == unreadable || problem == refused
}
