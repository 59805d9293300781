package follow

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestLineThatTheSinkHoldsIsReadAgainAfterAStop(t *testing.T) {
	r := newRig(t, "*")
	r.timing.flush = time.Hour
	r.append("app.log", numbered(0, 5))
	r.poll()
	r.stop()
	r.requireOneSource(numbered(0, 4))
	r.settle()
	r.requireOneSource(numbered(0, 5))
}

func TestKillBeforeAnyCheckpointKeepsTheSegmentID(t *testing.T) {
	r := newRig(t, "*")
	r.append("app.log", numbered(0, 5))
	r.poll()
	r.kill()
	r.append("app.log", numbered(5, 10))
	r.compress("app.log", "app.log.1.gz")
	r.append("app.log", numbered(10, 15))
	r.poll()
	r.requireText(numbered(0, 5)+numbered(0, 15), r.text())
	r.requireText(numbered(0, 15), r.applied())
}

func TestWithoutAStoreALongFileKeepsItsSegmentID(t *testing.T) {
	r := newRig(t, "*")
	r.store = nil
	r.append("app.log", numbered(0, 5000))
	r.poll()
	r.stop()
	r.append("app.log", numbered(5000, 5005))
	r.compress("app.log", "app.log.1.gz")
	r.poll()
	r.requireText(numbered(0, 5005), r.applied())
}

func TestDamagedStateIsSetAside(t *testing.T) {
	for name, damage := range map[string]func(string) string{
		"cut":           func(state string) string { return state[:len(state)/2] },
		"newer version": func(state string) string { return strings.Replace(state, `"version":2`, `"version":3`, 1) },
		"impossible":    func(state string) string { return strings.Replace(state, `"tail_length":`, `"tail_length":99999`, 1) },
		"no source":     func(string) string { return `{"version":1,"key":"a","value":{}}` },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "*")
			r.append("app.log", numbered(0, 5))
			r.poll()
			r.stop()
			const key = "sources/1"
			damaged := []byte(damage(string(r.store.Values()[key])))
			r.edit(key, damaged)

			r.poll()
			r.stop()
			r.poll()
			r.requireText(numbered(0, 5)+numbered(0, 5), r.text())
			r.requireText(numbered(0, 5), r.applied())
			require.Len(t, r.problems, 1)
			require.Contains(t, r.problems[0], `damaged_state: state "`+key+`"`)
			require.Equal(t, damaged, r.store.Values()[key+".damaged"])
		})
	}
}

func TestReadingGoesOnWhileTheStoreFails(t *testing.T) {
	r := newRig(t, "*")
	r.store.Fail(nil, errors.New("disk full"))
	r.append("app.log", numbered(0, 5))
	r.poll()
	require.Equal(t, []string{`unsaved_state: save state in "memory_storage": disk full`}, r.problems)
	r.store.Fail(nil, nil)
	r.stop()
	r.poll()
	r.requireOneSource(numbered(0, 5))
}

func TestVersion1StateIsRead(t *testing.T) {
	fixture, err := os.ReadFile("testdata/state-v1.json")
	require.NoError(t, err)
	r := newRig(t, "*")
	r.edit("sources.73", []byte(strings.ReplaceAll(string(fixture), "/var/log/spark", r.folder)))
	r.append("app.log.1", numbered(0, 5))
	r.append("app.log", numbered(5, 10))
	var state string
	newSink := r.config.NewSink
	r.config.NewSink = func(source Source) Sink {
		state = string(source.State)
		return newSink(source)
	}
	r.poll()
	require.Empty(t, r.problems)
	require.Equal(t, []line{{"source", "second", strings.TrimSpace(numbered(9, 10)), 128}}, r.lines)
	require.JSONEq(t, `{"learned": true}`, state)
}

func TestSourcesThatAreGoneOrNoLongerIncludedAreForgotten(t *testing.T) {
	r := newRig(t, "*")
	r.timing.forget, r.timing.settle = 0, 0
	r.append("a.log", "one\n")
	r.append("b.log", "two\n")
	r.poll()
	r.stop()
	r.config.Exclude = []string{r.path("b.log")}
	r.append("b.log", "three\n")
	r.poll()
	r.remove("a.log")
	r.poll()
	require.Empty(t, r.follower.sources)
	require.Empty(t, r.follower.owners.byPath)
	require.Empty(t, r.follower.owners.members)
	r.stop()
	r.requireSources("one\n", "two\n")
	for _, value := range r.store.Values() {
		require.NotContains(t, string(value), ".log")
	}
}
