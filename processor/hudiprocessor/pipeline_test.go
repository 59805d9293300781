package hudiprocessor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/consumer/consumererror"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

var errFull = errors.New("the queue is full")

func bothReceivers(t testing.TB, name string) map[string][]plog.Logs {
	return map[string][]plog.Logs{"spark_log": parsedBatches(t, name), "file_log": rawBatches("driver.log", linesOf(t, name))}
}

func TestABatchThatIsRefusedAndOfferedAgainIsReadOnce(t *testing.T) {
	for name, batches := range bothReceivers(t, failures) {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				r, refusals := start(t, nil), 0
				for _, logs := range batches {
					r.refuse(errFull)
					if err := r.offer(logs); err != nil {
						require.ErrorIs(t, r.offer(logs), errFull)
						r.refuse(nil)
						r.feed(logs)
						refusals++
					}
				}
				r.refuse(nil)
				assert.Greater(t, refusals, 10)
				assert.Positive(t, r.metric("records_refused", "false"))
				assert.Positive(t, r.metric("records_replayed"))
				want, got := start(t, nil).feed(batches...).stop(), r.stop()
				_, wantSummaries := content(want)
				_, gotSummaries := content(got)
				assert.Equal(t, wantSummaries, gotSummaries)
				assert.Equal(t, want.bodies(), got.bodies())
			})
		})
	}
}

func TestWhatAReceiverDoesNotOfferAgainIsSentLater(t *testing.T) {
	batches := rawBatches("driver.log", linesOf(t, failures))
	synctest.Test(t, func(t *testing.T) {
		r := start(t, nil)
		r.refuse(errFull)
		for _, logs := range batches {
			_ = r.offer(logs)
		}
		assert.Positive(t, r.metric("held", "unsent_records"))
		r.refuse(nil)
		pass(2 * time.Minute)
		assert.Zero(t, r.metric("held", "unsent_records"))
		assertSameContent(t, start(t, nil).feed(batches...).stop(), r.take().withoutAnnouncements())
	})
}

func TestAPermanentRefusalIsCountedAndSparesTheSummaries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, next := nthWrite("trips", 0), nthWrite("trips", 1)
		r := start(t, nil)
		r.refuse(consumererror.NewPermanent(errors.New("a line is too long")))
		err := r.offer(raw("driver.log", append(w.whole(), next.begun()...)...))
		assert.True(t, consumererror.IsPermanent(err))
		assert.Positive(t, r.metric("records_refused", "true"))
		r.refuse(nil)
		out := r.feed(raw("driver.log", next.landed()...)).stop()
		assert.Equal(t, []string{w.instant() + " completed", next.instant() + " completed"}, out.verdicts())
	})
}

func TestSummariesThatAreAlwaysRefusedForGoodDoNotWedgeTheSource(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, nil)
		r.refuse(consumererror.NewPermanent(errors.New("unauthorised")))
		require.Error(t, r.offer(raw("driver.log", nthWrite("trips", 0).whole()...)))
		pass(time.Minute)
		assert.Zero(t, r.metric("held", "unsent_records"))
		r.refuse(nil)
		assert.Empty(t, r.stop().ofKind(summary.KindEnded))
	})
}

func TestTheSendersContextReachesThePipeline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var reached context.Context
		r := startBefore(t, nil, func(ctx context.Context, _ plog.Logs) error {
			reached = ctx
			return nil
		})
		type tenantKey struct{}
		ctx := context.WithValue(t.Context(), tenantKey{}, "etl")
		require.NoError(t, r.processor.ConsumeLogs(ctx, raw("driver.log", nthWrite("trips", 0).whole()...)))
		assert.Equal(t, "etl", reached.Value(tenantKey{}))
	})
}

func TestShutdownWithoutStorageReportsSummariesThatAreLost(t *testing.T) {
	r := start(t, nil).feed(raw("driver.log", nthWrite("trips", 0).begun()...))
	r.refuse(errFull)
	require.ErrorContains(t, r.processor.Shutdown(t.Context()), "the last summaries of driver.log were not accepted")
	assert.NoError(t, r.processor.Shutdown(t.Context()))
}

func TestRawLinesThatComeTwiceCountNoFailureTwice(t *testing.T) {
	failuresIn := func(t *testing.T, batches []plog.Logs) (incidents []string) {
		for _, s := range start(t, nil).feed(batches...).stop().summaries {
			if s.Kind == summary.KindFailure || s.Kind == summary.KindApplicationEnded || s.Outcome() == summary.Failed {
				incidents = append(incidents, fmt.Sprintf("%s %x", s.Kind, s.ID()))
			}
		}
		slices.Sort(incidents)
		return slices.Compact(incidents) // The connector knows a replay by its id.
	}
	for _, view := range recording.Views(t, "recordings/*/default") {
		for _, file := range recording.Files(t, view) {
			lines := strings.Split(recording.Read(t, file), "\n")
			once := failuresIn(t, rawBatches("driver.log", lines))
			assert.Equal(t, once, failuresIn(t, rawBatches("driver.log", slices.Concat(lines, lines))), "all of %s", file)
			assert.Equal(t, once, failuresIn(t, rawBatches("driver.log", slices.Concat(lines, lines[len(lines)/2:]))), "the end of %s", file)
		}
	}
}
