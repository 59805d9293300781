//go:build integration

// Package fault kills the built collector, rotates its files and fails its backend at random, and
// holds the result against that of a run without faults.
//
//	go test -tags integration -v ./test/fault -faults 200 -seeds 1,2,3,4
package fault

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

var (
	faults = flag.Int("faults", 40, "how many faults to make with each seed")
	seeds  = flag.String("seeds", "1,2", "the seeds, between commas; each picks the recordings, the faults and the setup")
)

var (
	allFiles = []string{"**/*"}
	setups   = []setup{
		{include: allFiles}, {include: liveFiles},
		{include: allFiles, noQueue: true}, {include: liveFiles, noQueue: true},
	}
)

func TestFaultsChangeNothing(t *testing.T) {
	for name := range strings.SplitSeq(*seeds, ",") {
		seed, err := strconv.ParseUint(name, 10, 64)
		require.NoError(t, err)
		t.Run("seed "+name, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			got, logs := disturbed(t, folder, seed)
			want := undisturbed(t, folder, logs)
			compare(t, logs, want, got)
		})
	}
}

func disturbed(t *testing.T, folder string, seed uint64) (*backend, []*script) {
	random := rand.New(rand.NewPCG(seed, 0))
	jobs, chosen := scripts(t, random), setups[seed%uint64(len(setups))]
	chosen.withTable = true
	s := &saboteur{run: startRun(t, folder, chosen), random: random, made: map[string]int{}}
	s.writer = startWriter(t, folder, jobs)
	for s.total < *faults {
		s.strike()
	}
	t.Logf("%+v\n%d faults: %v", chosen, s.total, s.made)
	logs := s.writer.finish()
	s.finish(logs)
	return s.backend, logs
}

// undisturbed reads the same paths, because the ids of an instant without a table depend on them.
func undisturbed(t *testing.T, folder string, logs []*script) *backend {
	require.NoError(t, os.RemoveAll(folder))
	writeWhole(t, folder, logs)
	r := startRun(t, folder, setup{include: allFiles, withTable: true})
	r.finish(logs)
	return r.backend
}

func writeWhole(t *testing.T, folder string, logs []*script) []*script {
	for _, s := range logs {
		(&logFile{t: t}).append(filepath.Join(folder, s.path), []byte(s.text()))
	}
	return logs
}

// checkLines also requires what lets the processor tell a replay: one source for a log, one segment
// for a line, and the order of the file.
func checkLines(t *testing.T, s *script, want, got *backend) (lost, repeats int) {
	var previous lineCopy
	var faulty []string
	for _, number := range s.numbers {
		require.Len(t, want.lines[number], 1, "copies of line %d without faults", number)
		copies := got.lines[number]
		if len(copies) == 0 {
			lost++
			continue
		}
		first := copies[0]
		if first.read < previous.read || first.source != cmp.Or(previous.source, first.source) ||
			slices.ContainsFunc(copies, func(c lineCopy) bool { return c.source != first.source || c.segment != first.segment }) {
			faulty = append(faulty, fmt.Sprintf("line %d: %v after %v", number, copies, previous))
		}
		previous, repeats = first, repeats+len(copies)-1
	}
	assert.Zero(t, lost, "lines lost in %s", s.path)
	assert.Empty(t, faulty[:min(len(faulty), 3)], "%d lines out of place in %s", len(faulty), s.path)
	return lost, repeats
}

func compare(t *testing.T, logs []*script, want, got *backend) {
	var written, lost, repeated int
	for _, s := range logs {
		missing, repeats := checkLines(t, s, want, got)
		written, lost, repeated = written+len(s.numbers), lost+missing, repeated+repeats
	}
	verdicts := 0
	for _, what := range want.spans {
		if !strings.Contains(what, `outcome ""`) {
			verdicts++
		}
	}
	t.Logf("%d logs; %d numbered lines, %d lost, %d repeats; %d spans, %d with a verdict, %d repeats",
		len(logs), written, lost, repeated, len(want.spans), verdicts, got.repeatedSpans)

	require.Positive(t, verdicts)
	assert.Empty(t, harness.Without(want.spans, got.spans), "spans that are missing")
	assert.Empty(t, harness.Without(got.spans, want.spans), "spans that the run without faults does not have")
	assert.Empty(t, got.spansWithDifferentContents)
	wantCounts, gotCounts := want.counts().bySeries, got.counts().bySeries
	require.NotEmpty(t, wantCounts)
	assert.Equal(t, harness.Without(wantCounts, gotCounts), harness.Without(gotCounts, wantCounts), "counts that differ")
}
