//go:build integration

// Package report opens the pages of hudi-explain --html in Chromium.
package report

import (
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/command"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

var update = flag.Bool("update", false, "write docs/report.png")

const (
	recordings = "recordings/hudi1.2.1-spark4.0-"
	killed     = "20261225091504571"
	nullKey    = "20261225091225994"
)

// show opens the page of some logs. When the test ends, the page must have asked for nothing but
// itself, and raised no error.
func show(t *testing.T, paths ...string) *browser {
	page := filepath.Join(t.TempDir(), "incident.html")
	var said strings.Builder
	code := command.Main(t.Context(), command.Process{
		Args: append([]string{"--html", page}, paths...), Stdout: io.Discard, Stderr: &said, Getenv: os.Getenv,
	})
	require.Zero(t, code, said.String())
	b := startBrowser(t)
	b.open("file://" + page)
	t.Cleanup(func() {
		assert.Equal(t, []string{"file://" + page}, b.requests)
		assert.Empty(t, b.complaints)
	})
	return b
}

func (b *browser) waitForInstant(instant string) {
	b.t.Helper()
	b.waitFor(`document.querySelector("#detail .title code").textContent === %s`, instant)
}

func bar(instant string) string { return `.lane .bar[title*="` + instant + `"]` }

func TestIncident(t *testing.T) {
	b := show(t, recording.Path(t, recordings+"failures/threads"), recording.Path(t, recordings+"killed-late/threads"),
		recording.Path(t, recordings+"services/threads"))
	assert.Regexp(t, `^3 failed\s+1 error after a commit\s+\d+ completed`, b.text("#verdict"))
	assert.Contains(t, b.text("#troubled"), `HoodieKeyException: recordKey value: "null"`)
	assert.Equal(t, "orders\ntrips", b.text("#names"))
	b.waitForInstant(killed) // the latest failure is shown first

	b.click("#troubled a")
	b.waitForInstant(nullKey)
	assert.Contains(t, b.text("#detail .cause"), "HoodieKeyException")
	assert.NotContains(t, b.text("#detail"), "KeyGenUtils.getRecordKey")
	b.click("#detail summary")
	assert.Contains(t, b.text("#detail"), "KeyGenUtils.getRecordKey")

	b.click(bar(killed))
	b.waitForInstant(killed)
	assert.Regexp(t, `(?s)^failed.*The log has no cause.*WATERFALL.*prepare.*index lookup.*write.*commit.*rolled back.*LOG LINES.*\[metadata\] Committed`,
		b.text("#detail"))
	b.click("#detail .remark a")
	b.waitForInstant("20261225091521573")
	assert.Contains(t, b.text("#detail"), "Rolls back "+killed)

	all := b.count("#list a")
	b.click("#with-metadata")
	assert.Greater(t, b.count("#list a"), all)
	assert.Contains(t, b.text("#names"), "trips (metadata)")
	b.click("#with-metadata")
	b.click("#only-troubled")
	assert.Equal(t, 4, b.count("#list a"))
	b.search("orders validation")
	assert.Equal(t, 1, b.count("#list a"))

	b.resize(400, 800)
	assert.LessOrEqual(t, value[int](b, `document.documentElement.scrollWidth`), 400, "a phone needs no sideways scrolling")
}

func TestFindingsAndOtherErrorsAreOnThePage(t *testing.T) {
	b := incident(t, "lock-timeout", "hive-sync")
	assert.Contains(t, b.text("#findings"), "when the application stopped")
	assert.Contains(t, b.text("#logs"), "Table/View 'DBS' does not exist")
}

func TestLogTextStaysText(t *testing.T) {
	const markup = `</script><img/src=x/onerror=document.title=1><b>&amp;`
	log := recording.Text(t, recordings+"failures/tuned/driver-1.log.gz")
	log = strings.NewReplacer("cannot be null", markup, "commit time "+nullKey, "commit time "+nullKey+" "+markup, "/lake/orders", "/lake/<i>orders").Replace(log)
	b := show(t, harness.WriteFile(t, "driver.log", log))
	b.click("#troubled a")
	b.waitForInstant(nullKey)
	assert.Contains(t, b.text("#troubled"), markup)
	assert.Contains(t, b.text("#detail .cause"), markup)
	assert.Contains(t, value[string](b, `document.querySelector("#detail .lines").textContent`), markup)
	assert.Equal(t, "<i>orders", b.text("#names"))
	assert.Zero(t, b.count("img, main i:not(.legend i), code b, pre b"))
	assert.Equal(t, 2, b.count("script"))
}

func TestThousandInstants(t *testing.T) {
	const runs, perRun = 150, 7
	log := recording.Text(t, recordings+"failures/hudi/driver-1.log.gz")
	folder := t.TempDir()
	for i := range runs {
		hour := time.Date(2026, time.March, 1, i, 0, 0, 0, time.UTC)
		text := strings.NewReplacer("2026122509", hour.Format("2006010215"), "2026-12-25T09", hour.Format("2006-01-02T15")).Replace(log)
		require.NoError(t, os.WriteFile(filepath.Join(folder, hour.Format("driver-02-15.log")), []byte(text), 0o600))
	}
	b := show(t, folder)
	assert.Equal(t, runs*perRun, b.count("#list a"))
	assert.Equal(t, runs*perRun, b.count(".lane .bar"))
	assert.Contains(t, b.text("#troubled"), "And 444 before these")

	const wanted, next = "20260304091213731", "20260304091232176"
	b.search(wanted)
	require.Equal(t, 1, b.count("#list a"))
	b.click("#list a")
	b.waitForInstant(wanted)

	// The two are twenty seconds apart in a week, so they overlap until the timeline is zoomed.
	b.click("#search")
	value[any](b, `void (search.value = "", search.dispatchEvent(new Event("input")))`)
	for !value[bool](b, `document.querySelector("#zoom-in").disabled`) {
		b.click("#zoom-in")
	}
	assert.Less(t, b.count(".tick"), 20)
	assert.Contains(t, b.text("#ticks"), "03-04 09:12")
	b.click(bar(next))
	b.waitForInstant(next)
}

func TestLogsWithoutCommitsSayWhy(t *testing.T) {
	b := show(t, recording.Path(t, "systems/h2o3.46.0.12-standalone"))
	assert.Contains(t, b.text("main"), "no Hudi lifecycle lines")
	assert.NotContains(t, b.text("main"), "TIMELINE")
}

func TestPictureForTheManual(t *testing.T) {
	if !*update {
		t.Skip("run with -update to take it")
	}
	b := show(t, recording.Path(t, recordings+"services/threads"), recording.Path(t, recordings+"broken-file/threads"),
		recording.Path(t, recordings+"streaming/threads"))
	b.resize(1280, 960)
	b.click("#troubled a")
	b.waitForInstant("20261225091931506")
	value[any](b, `void scrollTo(0, 0)`)
	picture := b.screenshot()
	assert.Less(t, len(picture), 250_000)
	require.NoError(t, os.WriteFile(filepath.Join(harness.Path(t, "docs"), "report.png"), picture, 0o600))
}
