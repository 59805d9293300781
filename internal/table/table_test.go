package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

var (
	now     = time.Date(2026, 12, 25, 18, 0, 0, 0, time.UTC)
	history = Settings{Zone: time.UTC, History: true, HeartbeatTimeout: DefaultHeartbeatTimeout, MaxFileSize: DefaultMaxFileSize}
)

// folder is a .hoodie folder in memory, which counts what is asked of it.
type folder struct {
	fstest.MapFS
	listings int
	opened   map[string]int
	failure  error
}

func hoodieOf(t testing.TB, name string) *folder {
	tables, err := filepath.Glob(filepath.Join(recording.Tables(t, "recordings/hudi"+name), "*", ".hoodie"))
	require.NoError(t, err)
	f, disk := &folder{MapFS: fstest.MapFS{}, opened: map[string]int{}}, os.DirFS(tables[0])
	require.NoError(t, fs.WalkDir(disk, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, _ := entry.Info()
		data, err := fs.ReadFile(disk, name)
		f.MapFS[name] = &fstest.MapFile{Data: data, ModTime: info.ModTime()}
		return err
	}))
	return f
}

func (f *folder) ReadDir(name string) ([]fs.DirEntry, error) {
	if f.listings++; f.failure != nil {
		return nil, f.failure
	}
	return f.MapFS.ReadDir(name)
}

func (f *folder) Open(name string) (fs.File, error) {
	f.opened[name]++
	return f.MapFS.Open(name)
}

// counted hides MapFS's Sub, which would go around the counting.
type counted struct{ fs.ReadDirFS }

// take removes the data table's files whose names pass, and returns them.
func (f *folder) take(match func(name string) bool) fstest.MapFS {
	taken := fstest.MapFS{}
	for name, file := range f.MapFS {
		if !strings.HasPrefix(name, "metadata/") && match(path.Base(name)) {
			taken[name] = file
			delete(f.MapFS, name)
		}
	}
	return taken
}

func (f *folder) put(files fstest.MapFS) {
	maps.Copy(f.MapFS, files)
}

// poll returns the data table's summaries of one kind, and accepts the poll.
func poll(t testing.TB, table *Table, f *folder, kind summary.Kind) []summary.Summary {
	polled, err := table.Poll(counted{f}, now)
	require.NoError(t, err)
	require.Empty(t, polled.Problems)
	table.Accept(polled)
	return slices.DeleteFunc(polled.Summaries, func(s summary.Summary) bool { return s.Kind != kind || s.Ref.Metadata })
}

func TestAQuietTableCostsOneListingForEachTimelineAndNoFileIsReadTwice(t *testing.T) {
	f, table := hoodieOf(t, "1.2.1-spark4.0-procedures"), New("/lake/trips", history, State{})
	require.Len(t, poll(t, table, f, summary.KindEnded), 7)
	f.listings = 0
	assert.Empty(t, poll(t, table, f, summary.KindEnded))
	assert.Equal(t, 2, f.listings)
	for name, times := range f.opened {
		assert.Equal(t, 1, times, name)
	}
}

func TestAFirstStartReportsThePresentAlone(t *testing.T) {
	settings := history
	settings.History = false
	f, table := hoodieOf(t, "1.2.1-spark4.0-abandoned"), New("/lake/trips", settings, State{})
	assert.Empty(t, poll(t, table, f, summary.KindEnded))
	listing := poll(t, table, f, summary.KindListing)[0].Listing
	assert.Equal(t, map[summary.Action]int{summary.Compaction: 1, summary.DeltaCommit: 1}, listing.PendingCount)
	assert.Equal(t, []bool{false, true}, []bool{listing.Pending[0].Abandoned, listing.Pending[1].Abandoned})
	assert.Equal(t, 3, *listing.DeltaCommits)
}

func TestARollbackFailsItsTargetOnlyIfThatWasSeenPending(t *testing.T) {
	const target = "20261225165206406"
	for before, want := range map[string]summary.Outcome{"": summary.Unknown, ".commit.requested": summary.Failed, ".commit": summary.Completed} {
		f, table := hoodieOf(t, "1.2.1-spark4.0-old-format"), New("/lake/orders", history, State{})
		rollback := f.take(func(name string) bool { return strings.Contains(name, ".rollback") })
		f.MapFS[target+before] = &fstest.MapFile{Data: []byte("{}")}
		poll(t, table, f, summary.KindEnded)
		delete(f.MapFS, target+before)
		assert.Empty(t, poll(t, table, f, summary.KindRolledBack), "a file that vanished did not fail")
		f.put(rollback)
		assert.Equal(t, want, poll(t, table, f, summary.KindRolledBack)[0].Outcome(), before)
	}
}

func TestAFailedListingOrDeliveryLosesNothing(t *testing.T) {
	f, table := hoodieOf(t, "1.2.1-spark4.0-procedures"), New("/lake/trips", history, State{})
	_, err := table.Poll(counted{f}, now)
	require.NoError(t, err)
	assert.Len(t, poll(t, table, f, summary.KindEnded), 7, "the first poll was not accepted")
	f.failure = errors.New("slow down")
	_, err = table.Poll(counted{f}, now)
	require.ErrorContains(t, err, "slow down")
	f.failure = nil
	assert.Empty(t, poll(t, table, f, summary.KindEnded))
}

func TestAFileThatIsHalfWrittenIsWaitedForAndThenGivesItsVerdictAlone(t *testing.T) {
	const name = "timeline/20261225165701351_20261225165732091.deltacommit"
	for _, mended := range []bool{true, false} {
		f, table := hoodieOf(t, "1.2.1-spark4.0-procedures"), New("/lake/trips", history, State{})
		whole := f.MapFS[name].Data
		f.MapFS[name].Data = whole[:len(whole)-40]
		assert.Len(t, poll(t, table, f, summary.KindEnded), 6)
		assert.Empty(t, poll(t, table, f, summary.KindEnded))
		if mended {
			f.MapFS[name].Data = whole
		}
		last, err := table.Poll(counted{f}, now)
		require.NoError(t, err)
		assert.Equal(t, summary.Completed, last.Summaries[0].Outcome())
		assert.Equal(t, mended, last.Summaries[0].Instant.Table != nil)
		assert.Equal(t, !mended, errors.Is(errors.Join(last.Problems...), ErrDamaged))
	}
}

func TestAFilePastTheLimitGivesItsVerdictAlone(t *testing.T) {
	settings := history
	settings.MaxFileSize = 100
	polled, err := New("/lake/trips", settings, State{}).Poll(counted{hoodieOf(t, "0.15.0-spark3.5-volumes")}, now)
	require.NoError(t, err)
	require.ErrorIs(t, polled.Problems[0], ErrTooLarge)
	assert.Equal(t, summary.Completed, polled.Summaries[0].Outcome())
	assert.Nil(t, polled.Summaries[0].Instant.Table)
}

func TestAnUnknownVersionIsRefusedByName(t *testing.T) {
	f := hoodieOf(t, "1.2.1-spark4.0-procedures")
	f.MapFS[propertiesFile].Data = bytes.Replace(f.MapFS[propertiesFile].Data, []byte("table.version=9"), []byte("table.version=10"), 1)
	_, err := New("/lake/trips", history, State{}).Poll(counted{f}, now)
	assert.ErrorContains(t, err, `table version "10" is not read`)
}

func TestAnUpgradeMakesNoInstantNew(t *testing.T) {
	f, table := hoodieOf(t, "0.15.0-spark3.5-volumes"), New("/lake/trips", history, State{})
	listed := len(poll(t, table, f, summary.KindEnded))
	for name, file := range f.take(func(name string) bool { return name[0] == '2' }) {
		if time, action, _ := strings.Cut(name, "."); !strings.Contains(action, ".") && action != "inflight" {
			name = time + "_" + time + "." + action
		}
		f.MapFS["timeline/"+name] = file
	}
	f.MapFS[propertiesFile].Data = bytes.Replace(f.MapFS[propertiesFile].Data, []byte("table.version=6"), []byte("table.version=8"), 1)
	assert.Empty(t, poll(t, table, f, summary.KindEnded))
	assert.Equal(t, listed, poll(t, table, f, summary.KindListing)[0].Listing.Instants)
}

func TestFileTimesGiveADurationInAnyZoneButNotInACopy(t *testing.T) {
	for shift, known := range map[time.Duration]bool{0: true, -330 * time.Minute: true, 50*time.Hour + 7*time.Minute: false} {
		f := hoodieOf(t, "0.15.0-spark3.5-abandoned")
		for _, file := range f.MapFS {
			file.ModTime = file.ModTime.Add(shift)
		}
		elapsed := poll(t, New("/lake/trips", history, State{}), f, summary.KindEnded)[0].Instant.Elapsed
		assert.Equal(t, known, elapsed > 10_000 && elapsed < 12_000, "%v: %d", shift, elapsed)
	}
}

func TestStateOfVersion1OpensWhole(t *testing.T) {
	const stored = `{"data":{"started":true,"instants":{"20261225165206406.commit":{"gone":1798221600000},"20261225165155864.commit":{"completed":true,"tries":1}}},"metadata":{"started":true}}`
	var state State
	require.NoError(t, json.Unmarshal([]byte(stored), &state))
	again, err := json.Marshal(state)
	require.NoError(t, err)
	assert.JSONEq(t, stored, string(again))
}

func TestAListingIsReadAsEachToolPrintsIt(t *testing.T) {
	for _, form := range []string{"-rw-r--r-- 1 etl etl 3201 Dec 25 16:54 %s\r\n", "2026-12-25 16:54:34       3201 %s\n", "%s\n"} {
		text := "$ ls\n" + fmt.Sprintf(form, "20261225165423542.commit") + fmt.Sprintf(form, "20261225165447989.commit.requested")
		require.True(t, IsListing(text))
		made := ReadListing(text, "pasted", time.UTC)
		assert.Equal(t, []summary.Kind{summary.KindEnded, summary.KindOpen, summary.KindListing}, []summary.Kind{made[0].Kind, made[1].Kind, made[2].Kind})
	}
	assert.False(t, IsListing(recording.Read(t, recording.Files(t, "recordings/hudi0.15.0-spark3.5-abandoned/tuned")[0])))
}
