package huditimelinereceiver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/receiver"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.uber.org/zap"

	"github.com/otelcol-hudi/otelcol-hudi/internal/location"
	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore"
	"github.com/otelcol-hudi/otelcol-hudi/internal/table"
	"github.com/otelcol-hudi/otelcol-hudi/receiver/huditimelinereceiver/internal/metadata"
)

// The values of the attribute "problem".
const (
	unreadable    = "unreadable"
	damaged       = "damaged"
	tooLarge      = "too_large"
	tooManyTables = "too_many_tables"
	refused       = "refused"
	damagedState  = "damaged_state"
	unsavedState  = "unsaved_state"
)

// searchEvery is how many polls pass between two searches for the tables that a glob matches.
const searchEvery = 10

// timelineReceiver finds the tables, and gives each a poller.
type timelineReceiver struct {
	id       component.ID
	config   *Config
	settings table.Settings
	logger   *zap.Logger
	metrics  *metadata.TelemetryBuilder
	next     consumer.Logs

	stores location.Stores
	store  statestore.Store
	states *statestore.Map
	// turns has a semaphore for each store, so that one that hangs does not hold up the tables in others.
	turns sync.Map

	mu sync.Mutex
	// stored holds what was loaded of the tables that have no poller yet.
	stored  map[string]table.State
	polling map[string]bool

	stop    context.CancelFunc
	running sync.WaitGroup
}

func newReceiver(set receiver.Settings, config *Config, next consumer.Logs) (*timelineReceiver, error) {
	zone, err := time.LoadLocation(config.Timezone)
	if err != nil {
		return nil, err
	}
	r := &timelineReceiver{
		id: set.ID, config: config, logger: set.Logger, next: next, stop: func() {},
		stored: map[string]table.State{}, polling: map[string]bool{},
		settings: table.Settings{
			Zone: zone, History: config.StartAt == startAtBeginning, HeartbeatTimeout: config.HeartbeatTimeout, MaxFileSize: config.MaxFileSize,
		},
	}
	r.stores.Settings.S3Endpoint = config.S3Endpoint
	r.states = statestore.NewMap(&r.store, "tables", func(path string, value []byte) error {
		var state table.State
		err := json.Unmarshal(value, &state)
		if err == nil {
			r.stored[path] = state
		}
		return err
	})
	if r.metrics, err = metadata.NewTelemetryBuilder(set.TelemetrySettings); err != nil {
		return nil, err
	}
	// An alert on an increase misses the first event of a series that did not start at zero.
	for _, problem := range []string{unreadable, damaged, tooLarge, tooManyTables, refused, damagedState, unsavedState} {
		r.count(problem, 0)
	}
	return r, nil
}

func (r *timelineReceiver) count(problem string, times int64) {
	r.metrics.ReceiverHudiTimelineProblems.Add(context.Background(), times,
		metric.WithAttributes(attribute.String("receiver", r.id.String()), attribute.String("problem", problem)))
}

func (r *timelineReceiver) Start(ctx context.Context, host component.Host) error {
	err := r.store.Open(ctx, host, statestore.Settings{
		Storage: r.config.Storage, Kind: component.KindReceiver, ID: r.id, Logger: r.logger,
		Damaged: func(error) { r.count(damagedState, 1) },
	})
	if err != nil {
		return err
	}
	ctx, r.stop = context.WithCancel(context.WithoutCancel(ctx))
	for _, entry := range r.config.Tables {
		pattern, err := location.Parse(entry)
		if err != nil {
			return err
		}
		if location.IsGlob(pattern.Path) {
			r.running.Go(func() { r.search(ctx, pattern) })
		} else {
			r.follow(ctx, pattern, r.settings, false)
		}
	}
	return nil
}

// search follows the tables that a glob matches, now and later.
func (r *timelineReceiver) search(ctx context.Context, pattern location.Place) {
	settings, trouble := r.settings, trouble{receiver: r, path: pattern.String()}
	for {
		found, err := r.tablesMatching(ctx, pattern)
		for _, place := range found {
			r.follow(ctx, place, settings, true)
		}
		if err == nil && len(found) == 0 {
			err = errors.New("no table matches yet")
		}
		wait := searchEvery * r.config.PollInterval
		if trouble.note(ctx, unreadable, err); err != nil {
			wait = r.config.PollInterval
		}
		// All of a table that appears later is news.
		settings.History = settings.History || err == nil
		if !sleep(ctx, wait) {
			return
		}
	}
}

func (r *timelineReceiver) tablesMatching(ctx context.Context, pattern location.Place) (tables []location.Place, _ error) {
	ctx, cancel := context.WithTimeout(ctx, pollTimeout)
	defer cancel()
	files, err := r.stores.FS(ctx, pattern)
	if err != nil {
		return nil, err
	}
	folders, err := location.Folders(files, pattern.Path)
	for _, folder := range folders {
		place := location.Place{Root: pattern.Root, Path: folder}
		r.mu.Lock()
		isTable := r.polling[place.String()]
		r.mu.Unlock()
		if !isTable {
			var failure error
			isTable, failure = table.IsAt(files, folder)
			err = errors.Join(err, failure)
		}
		if isTable {
			tables = append(tables, place)
		}
	}
	return tables, err
}

// follow starts a table's poller. That of a table which a glob matched ends if the table is dropped.
func (r *timelineReceiver) follow(ctx context.Context, place location.Place, settings table.Settings, matched bool) {
	path := place.String()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.polling[path] {
		return
	}
	if len(r.polling) >= r.config.MaxTables {
		r.count(tooManyTables, 1)
		r.logger.Warn(fmt.Sprintf("A table is not polled, because max_tables is %d.", r.config.MaxTables), zap.String("table", path))
		return
	}
	p := &poller{receiver: r, place: place, matched: matched, table: table.New(path, settings, r.stored[path]), trouble: trouble{receiver: r, path: path}}
	delete(r.stored, path)
	r.setPolling(ctx, path, true)
	r.running.Go(func() {
		p.run(ctx)
		r.mu.Lock()
		defer r.mu.Unlock()
		r.setPolling(ctx, path, false)
	})
}

func (r *timelineReceiver) setPolling(ctx context.Context, path string, polled bool) {
	if r.polling[path] = polled; !polled {
		delete(r.polling, path)
	}
	r.metrics.ReceiverHudiTimelineTables.Record(ctx, int64(len(r.polling)), metric.WithAttributes(attribute.String("receiver", r.id.String())))
}

func sleep(ctx context.Context, wait time.Duration) (slept bool) {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(wait):
		return true
	}
}

func (r *timelineReceiver) Shutdown(ctx context.Context) error {
	r.stop()
	// Closing ends the calls that take no context.
	err := r.stores.Close()
	r.running.Wait()
	r.metrics.Shutdown()
	return errors.Join(err, r.stores.Close(), r.store.Close(ctx))
}
