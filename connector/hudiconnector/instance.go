package hudiconnector

import (
	"context"
	"crypto/sha256"
	"errors"
	"sync"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/connector"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pipeline"
	"go.uber.org/zap"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/join"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/spans"
	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// idsPerInstant scales the memory of replays with max_instants. An instant comes with several
// summaries, and an id takes a tenth of an instant's room.
const idsPerInstant = 10

// output makes one signal from summaries.
type output interface {
	// resume is called once the stored state is loaded.
	resume(now time.Time)
	// awaitRoom holds input back while too much waits to be sent. It is called without the lock.
	awaitRoom(ctx context.Context) error
	// apply takes a summary that is no replay. amends marks a failure that follows an unknown, and
	// a death that another log has told of.
	apply(m message, amends bool, now time.Time)
	// send passes on what must be accepted before the state is saved. On an error, it is kept.
	send(ctx context.Context) error
	// tick is called on the timer, and a last time at shutdown. It is called without the lock.
	tick(ctx context.Context, last bool) error
}

// instance is the connector for one signal. It drops replays, and saves the state only after the
// output has been accepted, so that a kill repeats work but loses none.
type instance struct {
	id     component.ID
	config *Config
	signal pipeline.Signal
	// period is that of the timer, and zero for none.
	period    time.Duration
	inbox     *inbox
	telemetry *telemetry

	// lock is held while sending, so that no save can record as sent what another call still sends.
	// It is a channel so that a caller can give up while the backend is down.
	lock    chan struct{}
	output  output
	store   statestore.Store
	seen    *statestore.Set
	running bool

	wiring wiring

	stopTimer context.CancelFunc
	timer     sync.WaitGroup
}

func newInstance(settings connector.Settings, config *Config, signal pipeline.Signal, period time.Duration, in *inbox) (*instance, error) {
	own, err := newTelemetry(settings.TelemetrySettings, signal)
	if err != nil {
		return nil, err
	}
	s := &instance{id: settings.ID, config: config, signal: signal, period: period, inbox: in, telemetry: own, stopTimer: func() {}}
	s.lock = make(chan struct{}, 1)
	s.seen = statestore.NewSet(&s.store, "seen", config.MaxInstants*idsPerInstant)
	return s, nil
}

func (s *instance) joinSettings(slowest int) join.Settings {
	return join.Settings{
		MaxInstants: s.config.MaxInstants, Slowest: slowest, Wait: s.config.Files.Wait,
		Reached: s.telemetry.reached, Unjoined: s.telemetry.unjoined,
	}
}

func (*instance) Capabilities() consumer.Capabilities { return consumer.Capabilities{} }

func (s *instance) Start(ctx context.Context, host component.Host) error {
	err := s.store.Open(ctx, host, statestore.Settings{
		Storage: s.config.Storage, Kind: component.KindConnector, ID: s.id, Name: s.signal.String(),
		Logger: s.telemetry.logger, Damaged: s.telemetry.damaged,
	})
	if err != nil {
		return err
	}
	s.output.resume(time.Now())
	s.running = true
	if s.period > 0 {
		ctx, s.stopTimer = context.WithCancel(context.WithoutCancel(ctx))
		s.timer.Go(func() {
			if s.signal == pipeline.SignalMetrics {
				s.tick(ctx) // Without the saved series at the first scrape, alerts would clear and fire again.
			}
			s.runTimer(ctx)
		})
	}
	return nil
}

func (s *instance) runTimer(ctx context.Context) {
	ticker := time.NewTicker(s.period)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			s.tick(ctx)
		}
	}
}

func (s *instance) tick(ctx context.Context) {
	if err := s.output.tick(ctx, false); err != nil && ctx.Err() == nil {
		s.telemetry.sampled.Warn("Could not send or save; will try again", zap.Error(err))
	}
}

func (s *instance) ConsumeLogs(ctx context.Context, logs plog.Logs) error {
	messages := s.inbox.read(logs, s.telemetry.invalid)
	if len(messages) == 0 {
		s.wiring.check(logs, s.telemetry.logger)
		return nil
	}
	s.wiring.settled.Store(true)
	if err := s.output.awaitRoom(ctx); err != nil {
		return err
	}
	return s.run(ctx, func(now time.Time) {
		applied := 0
		for _, m := range messages {
			if news, amends := s.admit(m.Summary, m.application()); news {
				s.output.apply(m, amends, now)
				applied++
			}
		}
		s.telemetry.summaries("applied", applied)
		s.telemetry.summaries("replayed", len(messages)-applied)
	})
}

func (s *instance) checkDisk(ctx context.Context) error {
	err := s.config.MinFreeDisk.Check(ctx)
	if err != nil {
		s.telemetry.reached(limit.FreeDisk)
	}
	return err
}

// admit reports whether a summary is news. An attempt's unknown end and its failure share an id,
// so a failure is remembered under a second one too.
func (s *instance) admit(m *summary.Summary, application string) (news, amends bool) {
	if m.Kind == summary.KindOpen || m.Kind == summary.KindListing {
		return true, false
	}
	first := s.seen.Add(m.ID())
	isNew := func(incident string) bool {
		sum := sha256.Sum256([]byte(incident))
		return s.seen.Add([8]byte(sum[:8]))
	}
	if m.Kind == summary.KindFailure {
		return isNew(reconcile.Incident(m)) && first, false
	}
	if m.Kind == summary.KindApplicationEnded {
		return first, !isNew(reconcile.Death(m, application))
	}
	if m.Kind == summary.KindEnded && m.Instant.Outcome == summary.Failed && s.seen.Add(spans.OverruledID(m)) {
		return true, !first
	}
	return first, false
}

// run does some work, sends the result and saves the state. While an earlier result is refused,
// it takes no more work.
func (s *instance) run(ctx context.Context, work func(now time.Time)) error {
	select {
	case s.lock <- struct{}{}:
		defer func() { <-s.lock }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := s.output.send(ctx); err != nil {
		return err
	}
	work(time.Now())
	if err := s.output.send(ctx); err != nil {
		return err
	}
	return s.store.Save(ctx)
}

func (s *instance) Shutdown(ctx context.Context) error {
	if !s.running {
		return nil
	}
	s.running = false
	s.stopTimer()
	s.timer.Wait()
	defer s.telemetry.builder.Shutdown()
	sending, cancel := s.store.WhileStopping(ctx)
	defer cancel()
	err := s.output.tick(sending, true)
	if s.store.Persistent() && errors.Is(err, context.DeadlineExceeded) {
		err = nil // What was not sent is not saved as sent, so the next start makes it again.
	}
	return errors.Join(err, s.store.Close(ctx))
}
