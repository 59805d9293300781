package sparklogreceiver

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/consumer/consumererror"

	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
)

var errDown = errors.New("the backend is down")

func TestRefusalMakesTheReaderWait(t *testing.T) {
	t.Parallel()
	text, b := warnings(0, 20_000), &backend{}
	b.refuse(errDown)
	r := start(t, newFolder(t).append("a.log", text).config(), componenttest.NewNopHost(), b)
	r.waitFor("several offers", func() bool { return r.metric("records_refused", "false") >= 3*firstBatchRecords })
	r.waitForMetric("unread_bytes", int64(len(text)))

	b.refuse(nil)
	r.waitForMetric("unread_bytes", 0)
	assert.Equal(t, numbered(0, 20_000), b.bodies())
	assert.EqualValues(t, 20_000, r.metric("records_read"))
	assert.Zero(t, r.metric("records_refused", "true"))
	assert.Equal(t, 1, strings.Count(r.logged(), errDown.Error()), "an outage is logged once")
}

func TestPermanentRefusalIsCountedAndDoesNotWedgeTheFile(t *testing.T) {
	t.Parallel()
	f, b := newFolder(t).append("a.log", warnings(0, 10)), &backend{}
	b.refuse(consumererror.NewPermanent(errors.New("too large")))
	r := start(t, f.config(), componenttest.NewNopHost(), b)
	r.waitForMetric("records_refused", 10, "true")
	b.refuse(nil)
	f.append("a.log", warnings(10, 20))
	r.waitForRecords(b, 10)
	assert.Equal(t, numbered(10, 20), b.bodies())
	assert.Contains(t, r.logged(), f.path("a.log"))
}

func TestOffsetsAdvanceOnlyAfterAcceptance(t *testing.T) {
	for name, answer := range map[string]func(context.Context) error{
		"refusing": func(context.Context) error { return errDown },
		"blocking": func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f, d, b := newFolder(t).append("a.log", warnings(0, 100)), newDisk(), &backend{}
			r := start(t, f.config(), d, b)
			r.waitForRecords(b, 100)
			var offered atomic.Bool
			b.answerWith(func(ctx context.Context) error {
				offered.Store(true)
				return answer(ctx)
			})
			f.append("a.log", warnings(100, 200))
			r.waitFor("an offer", offered.Load)
			r.stop()

			b.refuse(nil)
			start(t, f.config(), d, b).waitForRecords(b, 200)
			assert.Equal(t, numbered(0, 200), b.bodies())
		})
	}
}

func TestRecordThatWaitsForItsStackTraceSurvivesAStop(t *testing.T) {
	t.Parallel()
	f, d, b := newFolder(t), newDisk(), &backend{}
	f.append("a.log", warnings(0, 2)+"26/12/25 09:11:00 ERROR Job: failed\njava.io.IOException: disk full\n")
	// Only the lines before the one that waits are accepted, however slow the test is.
	var calls atomic.Int32
	b.answerWith(func(context.Context) error {
		if calls.Add(1) > 1 {
			return errDown
		}
		return nil
	})
	r := start(t, f.config(), d, b)
	r.waitForRecords(b, 2)
	r.stop()

	b.refuse(nil)
	f.append("a.log", "\tat com.example.Job.run(Job.java:7)\n")
	start(t, f.config(), d, b).waitForRecords(b, 3)
	assert.Equal(t, []string{"line 0", "line 1", "failed"}, b.bodies())
	assert.Equal(t, "java.io.IOException: disk full\n\tat com.example.Job.run(Job.java:7)", b.all()[2].attrs["exception.stacktrace"])
}

func TestRestartRemembersWhoseLogItIs(t *testing.T) {
	t.Parallel()
	f, d, b := newFolder(t).append("a.log", "26/12/25 09:10:47 INFO SparkContext: Submitted application: two-commits\n"), newDisk(), &backend{}
	r := start(t, f.config(), d, b)
	r.waitForRecords(b, 1)
	r.stop()
	f.append("a.log", warnings(0, 1))
	start(t, f.config(), d, b).waitForRecords(b, 2)
	assert.Equal(t, []any{"two-commits"}, b.distinct("spark.application.name"))
}

func TestBacklogShowsAsUnreadFromTheFirstMomentAfterARestart(t *testing.T) {
	t.Parallel()
	f, d, b := newFolder(t).append("a.log", warnings(0, 100)), newDisk(), &backend{}
	r := start(t, f.config(), d, b)
	r.waitForRecords(b, 100)
	r.stop()

	backlog := warnings(100, 110)
	f.append("a.log", backlog)
	b.refuse(errDown)
	r = start(t, f.config(), d, b)
	r.waitFor("the gauge", func() bool { return r.metric("sources") == 1 })
	assert.EqualValues(t, len(backlog), r.metric("unread_bytes"))
}

func TestDamagedStateIsNamedAndSetAside(t *testing.T) {
	t.Parallel()
	f, d, b := newFolder(t).append("a.log", warnings(0, 5)), newDisk(), &backend{}
	r := start(t, f.config(), d, b)
	r.waitForRecords(b, 5)
	r.stop()
	var key string
	for name, value := range d.entries {
		if strings.Contains(string(value), "a.log") {
			key, d.entries[name] = name, value[:len(value)/2]
		}
	}
	damaged := d.entries[key]

	r = start(t, f.config(), d, b)
	r.waitForRecords(b, 10)
	r.stop()
	assert.Equal(t, slices.Repeat(numbered(0, 5), 2), b.bodies())
	assert.Contains(t, r.logged(), key+".damaged")
	assert.Equal(t, damaged, d.entries[key+".damaged"])
	assert.EqualValues(t, 1, r.metric("problems", "damaged_state"))
	assert.Len(t, b.distinct("log.source.segment"), 1, "the processor must know the lines for a replay")
}

func TestRotationKeepsOneSourceInOrder(t *testing.T) {
	const container = "etl_load-driver_0b6e5c1e-0000-4000-8000-000000000001/driver/"
	rotations := map[string]struct {
		live, next string
		rotate     func(f folder, text string) error
	}{
		"rename": {"a.log", "a.log", func(f folder, _ string) error { return os.Rename(f.path("a.log"), f.path("a.log.1")) }},
		"copy and truncate": {"a.log", "a.log", func(f folder, text string) error {
			return os.Truncate(f.append("a.log.1", text).path("a.log"), 0)
		}},
		"roll to gzip": {"a.log", "a.log", func(f folder, text string) error {
			return os.Remove(f.append("a-2026-12-25-1.log.gz", zipped(text)).path("a.log"))
		}},
		"container restart": {container + "0.log", container + "1.log", func(folder, string) error { return nil }},
	}
	for name, rotation := range rotations {
		for _, down := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", while down: ", down), func(t *testing.T) {
				t.Parallel()
				f, d, b := newFolder(t).append(rotation.live, warnings(0, 50)), newDisk(), &backend{}
				r := start(t, f.config("**/*.log"), d, b)
				r.waitForRecords(b, 49)
				if down {
					r.stop()
				}
				require.NoError(t, rotation.rotate(f.append(rotation.live, warnings(50, 100)), warnings(0, 100)))
				f.append(rotation.next, warnings(100, 150))
				if down {
					r = start(t, f.config("**/*.log"), d, b)
				}
				r.waitForRecords(b, 150)
				assert.Equal(t, numbered(0, 150), b.bodies())
				assert.Len(t, b.distinct("log.source.id"), 1)
				assert.Len(t, b.distinct("log.source.segment"), 2)
			})
		}
	}
}

// A JSON record waits for nothing, so no held line marks the end of its file.
func TestContainerLogInJSONLosesNothingAtTheTopOfTheNextFile(t *testing.T) {
	const container = "etl_load-driver_0b6e5c1e-0000-4000-8000-000000000001/driver/"
	f := newFolder(t)
	for i, body := range numbered(0, 30) {
		f.append(fmt.Sprint(container, i/10, ".log"),
			`2026-12-25T09:17:48.954000000Z stderr F {"ts":"2026-12-25T09:17:48.954Z","level":"WARN","msg":"`+body+`","logger":"Job"}`+"\n")
	}
	assert.Equal(t, numbered(0, 30), readOnce(t, f.config()).bodies())
}

// The next three are what the stock file_log receiver gets wrong.

func TestTwentyKillsLoseNoLine(t *testing.T) {
	t.Parallel()
	const kills, linesEach = 20, 500
	f, d := newFolder(t), newDisk()
	// known holds each line under its place, which a replay must not change.
	known := map[[3]any]string{}
	for kill := range kills + 1 {
		f.append("a.log", warnings(kill*linesEach, (kill+1)*linesEach))
		b, killed := &backend{}, make(chan *disk, 1)
		accepts, running := kill%3, d
		if kill < kills {
			b.answerWith(func(context.Context) error {
				if accepts--; accepts >= 0 {
					return nil
				} else if accepts == -1 {
					killed <- running.afterKill()
				}
				return errDown
			})
		}
		r := start(t, f.config(), d, b)
		if kill < kills {
			d = <-killed
		} else {
			last := fmt.Sprint("line ", (kills+1)*linesEach-1)
			r.waitFor(last, func() bool { return slices.Contains(b.bodies(), last) })
		}
		r.stop()
		for _, record := range b.all() {
			known[[3]any{record.resource["log.source.id"], record.resource["log.source.segment"], record.attrs["log.file.record_offset"]}] = record.Body().Str()
		}
	}
	assert.Equal(t, slices.Sorted(slices.Values(numbered(0, (kills+1)*linesEach))), slices.Sorted(maps.Values(known)))
}

func TestArchiveThatIsStillBeingWrittenIsReadWhole(t *testing.T) {
	t.Parallel()
	archive, b := zipped(warnings(0, 20_000)), &backend{}
	f := newFolder(t).append("a.log.gz", archive[:len(archive)/2])
	r := start(t, f.config(), componenttest.NewNopHost(), b)
	r.waitForRecords(b, 1000)
	f.append("a.log.gz", archive[len(archive)/2:])
	r.waitForMetric("records_read", 20_000)
	assert.Equal(t, numbered(0, 20_000), b.bodies())
}

func TestFilesWithOneLongBannerAreBothRead(t *testing.T) {
	t.Parallel()
	banner, _, _ := strings.Cut(recording.Text(t, standalone, "default/work/app-20261225091719-0000/0/stderr.gz"), "\n")
	require.Greater(t, len(banner), 1000, "file_log knows a file by this much")
	f, b := newFolder(t).append("0/stderr", banner+"\n").append("1/stderr", banner+"\n"), &backend{}
	r := start(t, f.config(), componenttest.NewNopHost(), b)
	r.waitForRecords(b, 2)
	f.append("0/stderr", warnings(0, 5)).append("1/stderr", warnings(5, 10))
	r.waitForRecords(b, 12)
	assert.ElementsMatch(t, append(numbered(0, 10), banner, banner), b.bodies())
	assert.Len(t, b.distinct("log.source.id"), 2)
}

func TestBusySourcesDoNotHoldUpAQuietOne(t *testing.T) {
	t.Parallel()
	// There are more of them than readers, and each has more than one turn's worth.
	const busy, lines = 9, 300
	f, b := newFolder(t), &backend{}
	for i := range busy {
		f.append(fmt.Sprint("busy-", i, ".log"), strings.Repeat("26/12/25 09:11:00 WARN Job: "+strings.Repeat("x", 20<<10)+"\n", lines))
	}
	gate := make(chan struct{})
	b.answerWith(func(context.Context) error { <-gate; return nil })
	r := start(t, f.config(), componenttest.NewNopHost(), b)
	r.waitForMetric("sources", busy)
	f.append("quiet.log", warnings(0, 2))
	r.waitForMetric("sources", busy+1)
	close(gate)
	r.waitForRecords(b, busy*lines+2)
	assert.Less(t, slices.Index(b.bodies(), "line 0"), busy*lines-1)
}
