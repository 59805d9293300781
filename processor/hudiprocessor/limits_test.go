package hudiprocessor

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPastMaxSourcesOneThatWaitsForNothingGoesFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := nthWrite("trips", 0)
		r := start(t, newDisk(), func(c *Config) { c.MaxSources = 2 }).feed(raw("writer.log", w.begun()...))
		for n := range 5 {
			pass(time.Second)
			r.feed(raw(fmt.Sprint(n, ".log"), w.noise()))
		}
		assert.EqualValues(t, 2, r.metric("held", "sources"))
		assert.EqualValues(t, 2, r.metric("capacity", "sources"))
		assert.EqualValues(t, 4, r.metric("limit_reached", "sources"))
		assert.Equal(t, []string{w.instant() + " completed"}, r.feed(raw("writer.log", w.landed()...)).finish().verdicts())
	})
}

func TestALimitClosesAnInstantAsUnknownAndItCanStillComplete(t *testing.T) {
	for limit, configure := range map[string]func(*Config){
		"sources":       func(c *Config) { c.MaxSources = 2 },
		"open_instants": func(c *Config) { c.MaxOpenInstants = 2 },
	} {
		t.Run(limit, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				r := start(t, nil, configure)
				for n := range 3 {
					r.feed(raw(fmt.Sprint(n, ".log"), nthWrite("trips", n).begun()...))
					pass(time.Second)
				}
				oldest := nthWrite("trips", 0)
				assert.Equal(t, []string{oldest.instant() + " limit"}, r.take().verdicts())
				assert.EqualValues(t, 2, r.metric("held", limit))
				assert.EqualValues(t, 1, r.metric("limit_reached", limit))
				assert.Contains(t, r.feed(raw("0.log", oldest.landed()...)).stop().verdicts(), oldest.instant()+" completed")
			})
		})
	}
}

func TestPastTheLimitOfUnsentRecordsInputIsRefusedUnread(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, r := nthWrite("trips", 0), start(t, nil)
		warnings := make([]string, maxUnsentRecords+1)
		for i := range warnings {
			warnings[i] = w.line("WARN TripsJob: late")
		}
		r.refuse(errFull)
		require.Error(t, r.offer(raw("driver.log", warnings...)))
		commit := raw("driver.log", w.whole()...)
		require.Error(t, r.offer(commit))
		assert.EqualValues(t, maxUnsentRecords, r.metric("held", "unsent_records"))
		assert.EqualValues(t, 1, r.metric("limit_reached", "unsent_records"))

		r.refuse(nil)
		out := r.feed(commit).stop()
		assert.Greater(t, len(out.lines), len(warnings))
		assert.Equal(t, []string{w.instant() + " completed"}, out.verdicts())
	})
}
