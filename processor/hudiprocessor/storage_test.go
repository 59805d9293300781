package hudiprocessor

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// finish lets every timeout pass, and returns all that the processor has sent.
func (r *rig) finish() output {
	pass(2 * time.Minute)
	return r.take().withoutAnnouncements()
}

var minuteTimeout = timeoutOf(time.Minute)

func TestAKillAfterAnyBatchChangesNothing(t *testing.T) {
	for _, name := range []string{
		failures,
		"recordings/hudi0.15.0-spark3.5-conflict/threads/driver-1.log.gz",
		"recordings/hudi1.2.1-spark4.0-streaming/tuned/driver-1.log.gz",
		"layouts/hudi1.2.1-killed-late/yarn-logs/application.log.gz",
	} {
		for receiver, batches := range bothReceivers(t, name) {
			t.Run(name+" "+receiver, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					d := newDisk()
					r := start(t, d, minuteTimeout)
					var got output
					for _, logs := range batches {
						got = got.then(r.feed(logs).take())
						r, d = r.kill(d, minuteTimeout)
					}
					got = got.then(r.finish())
					wantLines, wantSummaries := content(start(t, nil, minuteTimeout).feed(batches...).finish())
					gotLines, gotSummaries := content(got)
					assert.Equal(t, wantLines, gotLines)
					slices.Sort(wantSummaries)
					slices.Sort(gotSummaries)
					assert.Equal(t, wantSummaries, gotSummaries)
				})
			})
		}
	}
}

func TestAKillBetweenSendingAndSavingRepeatsSummariesExactly(t *testing.T) {
	batches := parsedBatches(t, failures)
	synctest.Test(t, func(t *testing.T) {
		d := newDisk()
		r := start(t, d)
		for _, logs := range batches {
			before := d.afterKill()
			_, sent := content(r.feed(logs).take())
			r, d = r.kill(before)
			_, again := content(r.feed(logs).take())
			require.Equal(t, sent, again)
		}
	})
}

func TestAReplayIsForwardedButNotApplied(t *testing.T) {
	batches := parsedBatches(t, failures)
	synctest.Test(t, func(t *testing.T) {
		d := newDisk()
		r := start(t, d).feed(batches...)
		first := r.finish()
		r, _ = r.kill(d)
		again := r.feed(batches...).finish()
		assert.NotEmpty(t, first.verdicts())
		assert.Empty(t, again.summaries)
		assert.Equal(t, first.bodies(), again.bodies())
		assert.Positive(t, r.metric("records_replayed"))
	})
}

func TestRawLinesThatComeAgainAfterAKillFailNoWriteThatLanded(t *testing.T) {
	lines := linesOf(t, "recordings/hudi1.2.1-spark4.0-false-alarms/default/driver-1.log.gz")
	// A job of the first write fails, as if the job's code were to try it again.
	inflight := slices.IndexFunc(lines, regexp.MustCompile(`toInstant \?/data/lake/\w+/\.hoodie/timeline/.*inflight`).MatchString)
	require.Positive(t, inflight)
	at := lines[inflight][:len(sparkTime)]
	lines = slices.Insert(lines, inflight+1, at+" INFO DAGScheduler: Job 18 failed: collect at HoodieJavaRDD.java:205, took 84.675384 ms")
	synctest.Test(t, func(t *testing.T) {
		want := start(t, nil).feed(rawBatches("driver.log", lines)...).finish().verdicts()
		require.Len(t, want, 2)
		for _, read := range []int{inflight + 3, len(lines) / 2, len(lines) * 3 / 4, len(lines)} {
			for _, from := range []int{0, read - 300} {
				d := newDisk()
				r := start(t, d).feed(rawBatches("driver.log", lines[:read])...)
				out := r.take()
				r, _ = r.kill(d)
				got := out.then(r.feed(rawBatches("driver.log", lines[from:])...).finish()).verdicts()
				assert.Subset(t, got, want)
				assert.NotContains(t, fmt.Sprint(got), "failed", "lines %d to %d came again", from, read)
			}
		}
	})
}

func TestASourceIsSavedOnceForABatch(t *testing.T) {
	whole := plog.NewLogs()
	for _, logs := range parsedBatches(t, failures) {
		logs.ResourceLogs().MoveAndAppendTo(whole.ResourceLogs())
	}
	synctest.Test(t, func(t *testing.T) {
		d := newDisk()
		start(t, d).feed(whole)
		assert.Equal(t, 1, d.writes["sources/0"])
	})
}

func TestUnsentSummariesSurviveAKill(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, d := nthWrite("trips", 0), newDisk()
		r := start(t, d)
		r.refuse(errFull)
		require.Error(t, r.offer(raw("driver.log", w.whole()...)))
		pass(10 * time.Second)
		r, d = r.kill(d)
		assert.Equal(t, []string{w.instant() + " completed"}, r.finish().verdicts())
		r, _ = r.kill(d)
		assert.Empty(t, r.finish().summaries, "they are sent once")
	})
}

func TestAShutdownLeavesInstantsOpenInTheStorage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, d := nthWrite("trips", 0), newDisk()
		assert.Empty(t, start(t, d, minuteTimeout).feed(raw("driver.log", w.begun()...)).stop().verdicts())
		pass(24 * time.Hour)
		r := start(t, d, minuteTimeout)
		pass(10 * time.Second)
		assert.Equal(t, []string{w.instant() + " completed"}, r.feed(raw("driver.log", w.landed()...)).finish().verdicts(),
			"the time that the collector was down is no silence")
	})
}

func TestADamagedEntryIsNamedAndSetAside(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"checksum":          func(entry []byte) []byte { return bytes.Replace(entry, []byte(`"id"`), []byte(`"ID"`), 1) },
		"invalid character": func([]byte) []byte { return []byte("\x00\x01") },
		"version 3": func(entry []byte) []byte {
			return bytes.Replace(entry, []byte(`"version":2`), []byte(`"version":3`), 1)
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				lost, intact, d := nthWrite("trips", 0), nthWrite("fares", 1), newDisk()
				start(t, d).feed(raw("lost.log", lost.begun()...), raw("intact.log", intact.begun()...)).stop()
				damaged := damage(d.entries["sources/0"])
				d.entries["sources/0"] = damaged

				r := start(t, d, minuteTimeout)
				require.Equal(t, 1, r.log.Len())
				assert.Subset(t, r.log.All()[0].ContextMap(), map[string]any{"key": "sources/0.damaged", "storage": "disk"})
				assert.Contains(t, r.log.All()[0].ContextMap()["error"], name)
				assert.EqualValues(t, 1, r.metric("state_errors", "load"))
				assert.Equal(t, []string{intact.instant() + " timeout"}, r.finish().verdicts())

				r, d = r.kill(d)
				assert.Equal(t, damaged, d.afterKill().entries["sources/0.damaged"])
				assert.Zero(t, r.log.Len(), "it is reported once")
			})
		})
	}
}

func TestAFailingStorageIsReportedOnceAndCatchesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, d := nthWrite("trips", 1), newDisk()
		r := start(t, d)
		d.fail(errors.New("no space left on device"))
		r.feed(raw("driver.log", nthWrite("trips", 0).whole()...), raw("driver.log", w.begun()...))
		pass(5 * time.Second)
		assert.Len(t, r.take().verdicts(), 1)
		assert.Equal(t, 1, r.log.FilterMessageSnippet("cannot be saved").Len())
		assert.Positive(t, r.metric("state_errors", "save"))

		d.fail(nil)
		pass(2 * time.Second)
		r, _ = r.kill(d)
		assert.EqualValues(t, 1, r.metric("held", "open_instants"))
		assert.Equal(t, []string{w.instant() + " completed"}, r.feed(raw("driver.log", w.landed()...)).finish().verdicts())
	})
}

// The fixtures hold a parsed source with an open write, and a raw one with an open write, a stack
// trace cut short, and a commit whose summary was refused.
const fixture, currentFixture = "testdata/state-v1.json", "testdata/state-v2.json"

var update = flag.Bool("update", false, "write "+currentFixture+" again; only for a version that is not released")

func readFixture(t *testing.T, path string) (entries map[string]string) {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &entries))
	return entries
}

func diskOf(entries map[string]string) *disk {
	d := newDisk()
	for key, entry := range entries {
		d.entries[key] = []byte(entry)
	}
	return d
}

func migrateFixture(t *testing.T) {
	d, entries := diskOf(readFixture(t, fixture)), map[string]string{}
	r := start(t, d)
	r.refuse(errFull)
	r.processor.(*hudiProcessor).save(t.Context())
	for key, entry := range d.afterKill().entries {
		entries[key] = string(entry)
	}
	text, err := json.MarshalIndent(entries, "", "  ")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(currentFixture, append(text, '\n'), 0o600))
}

func TestStateOfEachVersionOpensWhole(t *testing.T) {
	if *update {
		synctest.Test(t, migrateFixture)
	}
	require.Equal(t, []string{"source/1", "source/2", "table/1"}, slices.Sorted(maps.Keys(readFixture(t, fixture))))
	testStateOpensWhole(t, fixture)
	testStateOpensWhole(t, currentFixture)
}

func testStateOpensWhole(t *testing.T, path string) {
	entries := readFixture(t, fixture)
	synctest.Test(t, func(t *testing.T) {
		d := diskOf(readFixture(t, path))
		r := start(t, d, minuteTimeout)
		require.Zero(t, r.log.Len())
		assertNothingIsForgotten(t, r, entries)
		assert.Positive(t, r.metric("held", "unsent_records"))

		unsent, open := nthWrite("fares", 0), nthWrite("fares", 1)
		out := r.feed(raw("driver.log", append([]string{"\tat com.example.Load.main(Load.java:9)"}, open.landed()...)...)).finish()
		assert.Equal(t, []string{unsent.instant() + " completed", open.instant() + " completed", "20261225091341581 timeout"}, out.verdicts())
		assert.Equal(t, []int{1, 2}, slices.Compact(backlogs(out)))
		lines, _ := content(out)
		assert.Contains(t, lines[len(lines)-3], "Load.java:41) at com.example.Load.main")
		timedOut := out.ofKind(summary.KindEnded)[2]
		assert.Equal(t, summary.Ref{Table: "/data/lake/trips", Time: "20261225091341581", Action: summary.DeltaCommit}, timedOut.Ref)
		assert.NotEmpty(t, timedOut.Instant.Steps)
		assert.Equal(t, "driver", timedOut.resource["spark.role"])
	})
}

// assertNothingIsForgotten encodes each restored source again, since JSON ignores a field that was renamed.
func assertNothingIsForgotten(t *testing.T, r *rig, entries map[string]string) {
	for _, key := range []string{"source/1", "source/2"} {
		stored := strings.Split(entries[key], "\n")
		var want, got []any
		require.NoError(t, json.Unmarshal([]byte("["+stored[1]+","+stored[2]+"]"), &want))
		src := r.processor.(*hudiProcessor).sources.get(want[0].(map[string]any)["id"].(string), nil)
		src.mu.Lock()
		encoded, err := src.encode(func(plog.LogRecord) {})
		src.mu.Unlock()
		require.NoError(t, errors.Join(err, json.Unmarshal(encoded, &got)))
		assertHolds(t, want, got, src.id)
	}
}

// assertHolds allows got the fields that a later release has added.
func assertHolds(t *testing.T, want, got any, path string) {
	switch want := want.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for name, value := range want {
			assertHolds(t, value, fields[name], path+"."+name)
		}
	case []any:
		require.Len(t, got, len(want), path)
		for i, item := range want {
			assertHolds(t, item, got.([]any)[i], fmt.Sprint(path, ".", i))
		}
	default:
		assert.Equal(t, want, got, path)
	}
}
