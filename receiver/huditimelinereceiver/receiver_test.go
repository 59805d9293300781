package huditimelinereceiver

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/receiver/receivertest"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore/statestoretest"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summarylog"
)

const (
	procedures = "recordings/hudi1.2.1-spark4.0-procedures"
	// completedInstants is the number on that recording's data table.
	completedInstants = 7
)

type rig struct {
	consumertest.LogsSink
	log     *observer.ObservedLogs
	refuses atomic.Bool
	stop    func()
}

func start(t *testing.T, storage *statestoretest.Storage, startAt string, tables ...string) *rig {
	factory, r := NewFactory(), new(rig)
	config := factory.CreateDefaultConfig().(*Config)
	config.Tables, config.StartAt, config.Storage = tables, startAt, &statestoretest.ID
	require.NoError(t, config.Validate())
	settings := receivertest.NewNopSettings(factory.Type())
	core, log := observer.New(zap.WarnLevel)
	settings.Logger, r.log = zap.New(core), log
	next, err := consumer.NewLogs(func(ctx context.Context, logs plog.Logs) error {
		if r.refuses.Load() {
			return errors.New("the queue is full")
		}
		return r.ConsumeLogs(ctx, logs)
	})
	require.NoError(t, err)
	receiver, err := factory.CreateLogs(t.Context(), settings, config, next)
	require.NoError(t, err)
	require.NoError(t, receiver.Start(t.Context(), storage))
	r.stop = func() { require.NoError(t, receiver.Shutdown(context.Background())) }
	t.Cleanup(r.stop)
	synctest.Wait()
	return r
}

// ended counts the data tables' completed instants.
func (r *rig) ended(t *testing.T) (count int) {
	for _, logs := range r.AllLogs() {
		for _, record := range logs.ResourceLogs().At(0).ScopeLogs().At(0).LogRecords().All() {
			s, err := summarylog.Parse(record)
			require.NoError(t, err)
			if s.Kind == summary.KindEnded && !s.Ref.Metadata {
				count++
			}
		}
	}
	return count
}

func TestARestartRepeatsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		storage, glob := statestoretest.New(nil), filepath.Join(recording.Tables(t, procedures), "*")
		r := start(t, storage, startAtBeginning, glob)
		assert.Equal(t, completedInstants, r.ended(t))
		r.stop()
		assert.Zero(t, start(t, storage, startAtBeginning, glob).ended(t))
	})
}

func TestATableThatAppearsLaterIsAllNewsThoughTheFirstOnesWereNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lake := recording.Tables(t, procedures)
		r := start(t, statestoretest.New(nil), startAtEnd, filepath.Join(lake, "*"))
		assert.Zero(t, r.ended(t))
		r.refuses.Store(true)
		require.NoError(t, os.Rename(filepath.Join(recording.Tables(t, procedures), "trips"), filepath.Join(lake, "later")))
		time.Sleep(10 * time.Minute)
		r.refuses.Store(false)
		time.Sleep(time.Minute)
		assert.Equal(t, completedInstants, r.ended(t), "what was refused comes again")
	})
}

func TestAMissingTableIsNamedOnceAndHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lake := recording.Tables(t, procedures)
		missing := filepath.Join(lake, "missing")
		r := start(t, statestoretest.New(nil), startAtBeginning, missing, filepath.Join(lake, "trips"))
		time.Sleep(time.Hour)
		assert.Equal(t, completedInstants, r.ended(t))
		require.Equal(t, 1, r.log.Len())
		assert.Equal(t, missing, r.log.All()[0].ContextMap()["table"])

		require.NoError(t, os.Rename(filepath.Join(recording.Tables(t, procedures), "trips"), missing))
		time.Sleep(10 * time.Minute)
		assert.Equal(t, 2*completedInstants, r.ended(t))
	})
}

func TestEachWrongSettingIsNamed(t *testing.T) {
	err := (&Config{Tables: []string{"ftp://lake", "s3://key:secret@lake", "abfss://lake/x", "/lake/["}, Timezone: "Mars", S3Endpoint: "minio"}).Validate()
	for _, says := range slices.Concat([]string{"ftp:// is not read", "must not hold credentials", "container@account", "syntax error"},
		[]string{"poll_interval", "start_at", "timezone", "s3_endpoint", "max_tables", "max_file_size", "heartbeat_timeout"}) {
		require.ErrorContains(t, err, says)
	}
	assert.NotContains(t, err.Error(), "secret")
}
