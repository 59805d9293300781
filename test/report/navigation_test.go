//go:build integration

package report

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
)

func incident(t *testing.T, names ...string) *browser {
	var paths []string
	for _, name := range names {
		paths = append(paths, recording.Path(t, recordings+name+"/default"))
	}
	return show(t, paths...)
}

func (b *browser) choose(id, option string) {
	value[any](b, `void (node => {
		node.selectedIndex = [...node.options].findIndex(o => o.text === %s);
		node.dispatchEvent(new Event("input"));
	})(document.getElementById(%s))`, option, id)
}

func (b *browser) goTo(hash string) { value[any](b, `void (location.hash = %s)`, hash) }

func TestAnAddressOutlastsMoreLogs(t *testing.T) {
	few := incident(t, "killed-late")
	few.click(bar(killed))
	few.waitFor(`location.hash !== ""`)
	address := value[string](few, `location.hash`)

	b := incident(t, "failures", "killed-late", "services")
	for _, size := range [][2]int{{1280, 900}, {400, 800}} {
		b.resize(size[0], size[1])
		b.goTo(strings.Replace(address, killed, "20200101000000000", 1))
		b.waitFor(`detail.innerText.includes("no instant with that address")`)
		b.goTo("#0")
		b.waitFor(`document.querySelector("#list a").hasAttribute("aria-current")`)
		value[any](b, `void scrollTo(0, 0)`)
		b.goTo(address)
		b.waitFor(`document.querySelector("#detail .title code").textContent === %s && document.activeElement === detail`, killed)
		assert.True(t, value[bool](b, `(top => top >= 0 && top < innerHeight - 100)(detail.getBoundingClientRect().top)`), "in view at %v", size)
		assert.True(t, value[bool](b, `[...document.querySelectorAll(".cause")].every(node => node.scrollWidth <= node.clientWidth)`), "no cause is cut at %v", size)
	}
	assert.Equal(t, "bar failed", value[string](b, `document.querySelector("#detail .track .bar").className`))
	assert.Regexp(t, `^\d+ writes, \d+ rollbacks, \d+ table services$`, b.text("#kinds"))
}

func TestFiltersNarrowTheTimelineAndTheDetail(t *testing.T) {
	b := incident(t, "failures", "killed-late", "services")
	assert.Zero(t, value[int](b, `[...document.querySelectorAll(".lane .bar")].filter(bar => {
		bar.scrollIntoView({block: "center"});
		const box = bar.getBoundingClientRect();
		return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)?.closest(".bar") !== bar;
	}).length`), "bars that another covers")

	b.choose("table", "/data/lake/orders")
	assert.Equal(t, "orders", b.text("#names"))
	b.choose("outcome", "completed")
	assert.Equal(t, b.count("#list a"), b.count(".lane .bar"))
	assert.Regexp(t, `^completed\s+orders`, b.text("#detail .title"))
	assert.Equal(t, 1, b.count(".lane .bar.caution"), "the commit whose sync failed")
	b.choose("order", "longest first")
	assert.Regexp(t, `\d\d:\d\d:\d\d`, b.text("#list a"))
	assert.True(t, value[bool](b, `[...list.children].map(row => (e => e.end - e.start)(data.entries[row.dataset.entry])).every((took, i, all) => i === 0 || took <= all[i - 1])`))

	_, trace, _ := strings.Cut(b.text("#detail .about"), "trace ")
	b.search(trace)
	assert.Equal(t, 1, b.count(".lane .bar"))
	b.click("#troubled li:last-child a")
	b.waitForInstant(killed)
	assert.Empty(t, value[string](b, `search.value + table.value + outcome.value`), "the controls say what is shown")
}

func TestAFailedWriteShowsItsTasksErrors(t *testing.T) {
	assert.Contains(t, incident(t, "lost-executor").text("#detail .lines"), "exited with code 137")
}

// lowContrast paints each text's backgrounds on a canvas, which resolves every form of colour.
const lowContrast = `(() => {
	const pen = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
	const luminance = colours => {
		for (const colour of colours) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1); }
		const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(v => (v /= 255) <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
		return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
	};
	const behind = node => node ? [...behind(node.parentElement), getComputedStyle(node).backgroundColor] : [];
	return [...document.querySelectorAll("header *, main *:not(:disabled)")].filter(node => {
		if (!node.offsetWidth || ![...node.childNodes].some(child => child.nodeType === 3 && child.data.trim())) return false;
		const ratio = luminance(behind(node)) / luminance([getComputedStyle(node).color]);
		return Math.max(ratio, 1 / ratio) < 4.5;
	}).map(node => node.tagName + "." + node.className);
})()`

func TestTextHasEnoughContrast(t *testing.T) {
	b := incident(t, "failures", "killed-late")
	for _, scheme := range []string{"light", "dark"} {
		b.call("Emulation.setEmulatedMedia", object{"features": []object{{"name": "prefers-color-scheme", "value": scheme}}}, nil)
		assert.Empty(t, value[[]string](b, lowContrast), scheme)
	}
}

// manyTables shows one recording as that many tables, whose names differ only at the end.
func manyTables(t *testing.T, count int) *browser {
	log, folder := recording.Text(t, recordings+"failures/hudi/driver-1.log.gz"), t.TempDir()
	for i := range count {
		text := strings.ReplaceAll(log, "/data/lake/orders", fmt.Sprint("/data/lake/orders_by_customer_and_region_daily_", i))
		require.NoError(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".log")), []byte(text), 0o600))
	}
	return show(t, folder)
}

func TestTheAxisAndTheNamesCanBeReadAmongManyTables(t *testing.T) {
	b := manyTables(t, 24)
	for _, size := range [][2]int{{1280, 900}, {400, 800}} {
		b.resize(size[0], size[1])
		value[any](b, `void (chart => chart.scrollTop = chart.scrollHeight)(document.querySelector(".chart"))`)
		require.Positive(t, value[float64](b, `document.querySelector(".chart").scrollTop`))
		b.waitFor(`((chart, tick) => tick.top >= chart.top - 1 && tick.bottom <= chart.bottom)(
			document.querySelector(".chart").getBoundingClientRect(), document.querySelector(".tick span").getBoundingClientRect())`)
		assert.True(t, value[bool](b, `[...document.querySelectorAll("#names div")].every(name =>
			name.scrollWidth <= name.clientWidth && name.scrollHeight <= name.clientHeight + 1)`), "no name is cut at %v", size)
	}
}

func TestFiltersAgreeWithTheirControlsAfterBack(t *testing.T) {
	b := incident(t, "failures", "killed-late")
	all, address := b.count("#list a"), value[string](b, `location.href`)
	b.search(killed)
	narrowed := b.count("#list a")
	require.Less(t, narrowed, all)

	b.open("about:blank")
	value[any](b, `void history.back()`)
	b.waitFor(`location.href.startsWith(%s) && document.readyState === "complete"`, address)
	b.waitFor(`document.querySelectorAll("#list a").length === (document.querySelector("#search").value ? %s : %s)`, narrowed, all)
}
