package hudiconnector

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/connector/connectortest"
	"go.opentelemetry.io/collector/consumer/consumererror"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/extension/xextension/storage"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/metadata"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/spool"
	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summarylog"
)

func (r *rig) writer() any {
	return r.metrics.AllMetrics()[0].ResourceMetrics().At(0).Resource().Attributes().AsRaw()[writerInstance]
}

func TestRefusedSpansAreSentOnceWhenTheBackendIsBack(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		outage := errors.New("outage")
		r.refuse(outage)
		require.ErrorIs(t, r.offer(batchOf(t, failed(trips))), outage)
		require.ErrorIs(t, r.offer(batchOf(t, failed(fares))), outage)
		r.wait(time.Minute)
		r.refusal.Store(nil)
		r.send(failed(trips), failed(fares))

		assert.Len(t, r.named("deltacommit trips"), 1)
		assert.Len(t, r.named("deltacommit fares"), 1)
		assert.Equal(t, 2, r.collect().total("hudi.write.failures"))
	})
}

func TestPermanentRefusalDoesNotHoldUpLaterSpans(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.refuse(consumererror.NewPermanent(errors.New("too large")))
		r.send(failed(trips))
		r.refusal.Store(nil)
		r.send(failed(fares))
		assert.Empty(t, r.named("deltacommit trips"))
		assert.Len(t, r.named("deltacommit fares"), 1)
		assert.Equal(t, 1, r.log.FilterMessageSnippet("refused for good").Len())
	})
}

func TestKillAfterAnySummaryLosesAndRepeatsNothing(t *testing.T) {
	story := []sent{opened(trips), written(0, 700), written(1, 300), failed(trips), rolledBack(trips), completed(fares).at("2"), query()}
	for killed := range story {
		withRig(t, func(t *testing.T, r *rig) {
			r.send(story[:killed+1]...)
			r.collect()
			writer := r.writer()
			r.killAndRestart()
			r.send(story...)
			all := r.collect()

			assert.Len(t, r.spans(), 16)
			assert.Len(t, r.named("file"), 2)
			assert.Equal(t, 1, all.total("hudi.write.failures"))
			assert.Equal(t, 2, all.total("hudi.instant.duration"))
			assert.Equal(t, 1, all.total("hudi.read.queries"))
			assert.Zero(t, all.total("hudi.instant.open"))
			assert.Equal(t, writer, r.writer())
		}, withStorage(map[string][]byte{}))
	}
}

func TestAnOutageOfTracesHoldsUpNoMetricAndLosesNoSpanInAKill(t *testing.T) {
	for _, outage := range []error{errors.New("outage"), errBlocks} {
		withRig(t, func(t *testing.T, r *rig) {
			r.refuse(outage)
			r.send(failed(trips))
			r.wait(time.Minute)
			r.send(failed(fares))
			assert.Equal(t, 2, r.collect().total("hudi.write.failures"))
			assert.Empty(t, r.spans())

			r.killAndRestart()
			r.wait(time.Minute)
			r.killAndRestart()
			r.wait(time.Minute)
			assert.Len(t, r.named("deltacommit trips"), 1)
			assert.Len(t, r.named("deltacommit fares"), 1)
		}, withStorage(map[string][]byte{}))
	}
}

func TestInputWaitsOnceTooManySpansDo(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		large := func(i int) sent {
			s := failed(trips).at(fmt.Sprint(i))
			s.Instant.Checkpoint = strings.Repeat("x", spool.MaxBytes/4)
			return s
		}
		r.refuse(errors.New("outage"))
		r.send(large(0), large(1), large(2), large(3))
		time.AfterFunc(time.Minute, func() {
			assert.Empty(t, r.spans())
			r.refusal.Store(nil)
		})
		began := time.Now()
		r.send(failed(fares))
		assert.GreaterOrEqual(t, time.Since(began), time.Minute)
		r.wait(time.Minute)
		assert.Len(t, r.named("deltacommit trips"), 4)
		assert.Len(t, r.named("deltacommit fares"), 1)
		assert.Equal(t, 1, r.own("limit_reached", "limit=unsent_span_bytes"))
	}, withStorage(map[string][]byte{}))
}

func TestFullStorageRefusesTheBatchUntilItIsSaved(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		r.disk.full.Store(true)
		require.ErrorIs(t, r.offer(batchOf(t, written(0, 700))), storage.ErrStorageFull)
		r.disk.full.Store(false)
		r.send(written(0, 700))
		r.killAndRestart()
		r.send(completed(trips))
		assert.Equal(t, 1, r.collect().total("hudi.write.files"))
		assert.Len(t, r.named("file"), 1)
	}, withStorage(map[string][]byte{}))
}

// storedV1 is what the first release saved after: a failure, a completed commit,
// an open instant, an executor's file for that instant, and a backlog of one deltacommit.
func storedV1(t *testing.T) map[string][]byte {
	text, err := os.ReadFile("testdata/state-v1.json")
	require.NoError(t, err)
	var stored map[string]json.RawMessage
	require.NoError(t, json.Unmarshal(text, &stored))
	records := map[string][]byte{}
	for key, value := range stored {
		records[key] = value
	}
	return records
}

func TestStateOfVersion1Opens(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		all := r.collect()
		assert.Equal(t, 1, all.total("hudi.instant.open"))
		assert.Equal(t, 2, all.total("hudi.instant.duration"))

		r.send(failed(fares).at("1"), rolledBack(fares).at("1"), completed(trips))
		r.send(backlogAt("a", completed(trips).at("4"))...)
		all = r.collect()
		assert.Equal(t, 2, all.total("hudi.table.deltacommits"))
		assert.Equal(t, 1, all.total("hudi.write.failures"))
		assert.Equal(t, 3, all.total("hudi.instant.duration"))
		assert.Empty(t, r.named("deltacommit fares"))
		assert.Equal(t, "0", r.only("file").resource[attribute.ExecutorID])
		assert.Zero(t, r.log.Len())
	}, withStorage(storedV1(t)))
}

func TestDamagedStateIsNamedAndSetAside(t *testing.T) {
	for key := range storedV1(t) {
		for _, damage := range []string{`{"version":1,"val`, `{"version":3,"value":{}}`, "\x00\x00"} {
			records := storedV1(t)
			records[key] = []byte(damage)
			withRig(t, func(t *testing.T, r *rig) {
				require.Equal(t, 1, r.log.Len())
				assert.Contains(t, key+".damaged", r.log.All()[0].ContextMap()["key"])
				assert.Equal(t, "disk", r.log.All()[0].ContextMap()["storage"])
				assert.Equal(t, 1, r.own("state_damaged"))

				r.send(completed(trips))
				assert.Len(t, r.named("deltacommit trips"), 1)
				assert.Equal(t, damage, string(records[key+".damaged"]))
				r.killAndRestart()
				assert.Zero(t, r.log.Len(), "it is reported once")
			}, withStorage(records))
		}
	}
}

func TestStorageStaysBounded(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		sizeAfter := func(from, to int) int {
			for i := from; i < to; i++ {
				r.send(opened(trips).at(fmt.Sprint("open", i)), failed(trips).at(fmt.Sprint(i)))
			}
			return len(r.disk.snapshot())
		}
		assert.Equal(t, sizeAfter(0, 300), sizeAfter(300, 600))
		assert.Equal(t, 590, r.own("limit_reached", "limit=open_instants"))
		assert.Equal(t, 2*590, r.own("limit_reached", "limit=failed_instants"), "for spans and for metrics")

		r.config.MaxInstants = 4
		r.killAndRestart()
		assert.Equal(t, 4, r.collect().total("hudi.instant.open"))
	}, withStorage(map[string][]byte{}), withConfig(func(c *Config) { c.MaxInstants = 10 }))
}

func TestMissingStorageIsNamed(t *testing.T) {
	config := createDefaultConfig().(*Config)
	config.Storage = &diskID
	instance, err := NewFactory().CreateLogsToTraces(t.Context(), connectortest.NewNopSettings(metadata.Type), config, consumertest.NewNop())
	require.NoError(t, err)
	require.ErrorContains(t, instance.Start(t.Context(), componenttest.NewNopHost()), `storage: "disk"`)
	require.NoError(t, instance.Shutdown(t.Context()))
}

func TestBadSummariesAreCountedAndTheRestIsRead(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		logs := batchOf(t, query(), query(), query(), about(summary.KindRead, trips), completed(trips))
		record := func(i int) pcommon.Map {
			return logs.ResourceLogs().At(i).ScopeLogs().At(0).LogRecords().At(0).Attributes()
		}
		record(0).Remove(attribute.SummaryData)
		record(1).PutStr(attribute.SummaryData, "{")
		record(2).PutInt(attribute.SummaryVersion, summarylog.Version+1)
		logs.ResourceLogs().At(4).ScopeLogs().At(0).LogRecords().AppendEmpty().Body().SetStr("a kept line")
		require.NoError(t, r.offer(logs))

		assert.Len(t, r.spans(), 6)
		assert.Equal(t, 4, r.own("summaries", "signal=traces", "result=invalid"))
		assert.Equal(t, 1, r.own("summaries", "signal=metrics", "result=applied"))
		assert.Equal(t, 2, r.log.Len(), "one warning a minute from each instance")
	})
}

func TestConcurrentReplaysCountOnce(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		var senders sync.WaitGroup
		for range 4 {
			senders.Go(func() {
				for i := range 50 {
					assert.NoError(t, r.offer(batchOf(t, failed(trips).at(fmt.Sprint(i)))))
				}
			})
		}
		senders.Wait()
		assert.Len(t, r.named("deltacommit trips"), 50)
		assert.Equal(t, 50, r.collect().total("hudi.write.failures"))
		assert.Equal(t, 150, r.own("summaries", "signal=metrics", "result=replayed"))
	})
}
