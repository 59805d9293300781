package statestore

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componentstatus"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.uber.org/zap"

	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore/statestoretest"
)

// counts is a store with one table of at most three entries.
type counts struct {
	Store
	table   *Table[int]
	damaged []error
}

func newCounts() *counts {
	c := new(counts)
	c.table = NewTable(&c.Store, "counts", 3, func(string, *int) {})
	return c
}

func (c *counts) settings() Settings {
	return Settings{Storage: &statestoretest.ID, Logger: zap.NewNop(), Damaged: func(err error) { c.damaged = append(c.damaged, err) }}
}

func openCounts(t *testing.T, disk *statestoretest.Storage) *counts {
	c := newCounts()
	require.NoError(t, c.Open(t.Context(), disk, c.settings()))
	return c
}

func (c *counts) add(t *testing.T, keys ...string) {
	for _, key := range keys {
		*c.table.Edit(key)++
	}
	require.NoError(t, c.Save(t.Context()))
}

func (c *counts) String() (text string) {
	for key, count := range c.table.All() {
		text += key + strconv.Itoa(*count)
	}
	return text
}

func TestARestartKeepsEntriesAndTheirOrder(t *testing.T) {
	disk := statestoretest.New(nil)
	openCounts(t, disk).add(t, "a", "b", "c", "a")
	openCounts(t, disk).add(t, "d", "c")
	assert.Equal(t, "a2d1c2", openCounts(t, disk).String())
	assert.Len(t, disk.Values(), 3, "the evicted entry's slot is used again")
}

func TestOnlyWhatChangedIsWritten(t *testing.T) {
	disk := statestoretest.New(nil)
	c := openCounts(t, disk)
	c.add(t, "a", "b", "c")
	c.add(t)
	c.add(t, "b", "b")
	written, _ := disk.Written()
	assert.Equal(t, 4, written)
}

func TestEachVersionOpens(t *testing.T) {
	for v := 1; v <= version; v++ {
		data, err := os.ReadFile("testdata/state-v" + strconv.Itoa(v) + ".json")
		require.NoError(t, err)
		var fixture map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(data, &fixture))
		disk := statestoretest.New(nil)
		for key, value := range fixture {
			require.NoError(t, disk.Set(t.Context(), key, value))
		}
		c := openCounts(t, disk)
		assert.Equal(t, "b1a2", c.String())
		assert.Empty(t, c.damaged)
	}
}

func TestADamagedEntryIsNeverOverwritten(t *testing.T) {
	disk := statestoretest.New(nil)
	openCounts(t, disk).add(t, "a", "b")
	good, aside := disk.Values()["counts/0"], "counts/0"
	for _, bad := range [][]byte{
		good[:20],
		bytes.Replace(good, []byte(`"value":1`), []byte(`"value":7`), 1),
		bytes.Replace(good, []byte(`"version":2`), []byte(`"version":3`), 1),
		encodeRecord("a", 1, []byte(`"text"`)),
	} {
		require.NoError(t, disk.Set(t.Context(), "counts/0", bad))
		c := openCounts(t, disk)
		assert.Equal(t, "b1", c.String())
		assert.Len(t, c.damaged, 1)
		c.add(t, "c")
		aside += ".damaged"
		assert.Equal(t, bad, disk.Values()[aside])
		assert.Empty(t, openCounts(t, disk).damaged)
	}
}

func TestAReadErrorFailsOpenAndChangesNothing(t *testing.T) {
	disk := statestoretest.New(nil)
	openCounts(t, disk).add(t, "a")
	before := disk.Values()
	disk.Fail(errors.New("input/output error"), nil)
	c := newCounts()
	require.ErrorContains(t, c.Open(t.Context(), disk, c.settings()), `read "counts/0": input/output error`)
	c.add(t, "b")
	assert.Equal(t, before, disk.Values())
	assert.Empty(t, c.damaged)
}

func TestAFailedSaveSetsTheStatusAndIsMadeUpFor(t *testing.T) {
	disk := statestoretest.New(nil)
	c := openCounts(t, disk)
	disk.Fail(nil, errors.New("no space left on device"))
	*c.table.Edit("a"), *c.table.Edit("b") = 1, 1
	require.ErrorContains(t, c.Save(t.Context()), "no space")
	assert.Equal(t, componentstatus.StatusRecoverableError, disk.Status())

	disk.Fail(nil, nil)
	c.add(t, "b")
	assert.Equal(t, componentstatus.StatusOK, disk.Status())
	assert.Equal(t, "a1b2", openCounts(t, disk).String())
}

func TestImportMovesAnOlderFormatInOneTransaction(t *testing.T) {
	disk := statestoretest.New(map[string][]byte{"old.0": []byte("a"), "old.2": []byte("b"), "old.3": []byte("?")})
	open := func() (c *counts, restored []string) {
		c = new(counts)
		names := NewMap(&c.Store, "names", func(key string, _ []byte) error {
			restored = append(restored, key)
			return nil
		})
		c.Import(4, func(i int) string { return "old." + strconv.Itoa(i) }, func(value []byte) error {
			if value[0] == '?' {
				return errors.New("not a name")
			}
			names.Put(string(value), []byte("{}"))
			return nil
		})
		require.NoError(t, c.Open(t.Context(), disk, c.settings()))
		return c, restored
	}
	open() // Killed before its first save.
	c, _ := open()
	require.NoError(t, c.Save(t.Context()))
	c, restored := open()
	assert.Equal(t, []string{"a", "b"}, restored)
	assert.Empty(t, c.damaged)
	assert.Equal(t, []byte("?"), disk.Values()["old.3.damaged"])
	assert.NotContains(t, disk.Values(), "old.0")
}

func TestAMissingExtensionIsNamed(t *testing.T) {
	c := newCounts()
	assert.ErrorContains(t, c.Open(t.Context(), componenttest.NewNopHost(), c.settings()), `"memory_storage" is not a storage extension`)
}

func TestASetRemembersTheNewestIDsAcrossARestart(t *testing.T) {
	disk := statestoretest.New(nil)
	open := func() (*counts, *Set) {
		c := new(counts)
		set := NewSet(&c.Store, "seen", chunkSize)
		require.NoError(t, c.Open(t.Context(), disk, c.settings()))
		return c, set
	}
	id := func(i int) [8]byte { return [8]byte{byte(i), byte(i >> 8)} }
	c, set := open()
	for i := range 1000 {
		require.True(t, set.Add(id(i)))
	}
	require.NoError(t, c.Save(t.Context()))
	_, set = open()
	assert.False(t, set.Add(id(1000-chunkSize)))
	assert.True(t, set.Add(id(0)))
}
