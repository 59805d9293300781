package reconcile

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

func landed(action summary.Action, instant int) summary.Summary {
	return summary.Summary{
		Kind: summary.KindEnded, Time: summary.Millis(instant), Instant: &summary.Instant{},
		Ref: summary.Ref{Table: "/lake/trips", Time: fmt.Sprintf("%017d", instant), Action: action, Landed: true},
	}
}

func undone(action summary.Action, instant int) summary.Summary {
	s := landed(action, instant)
	s.Kind = summary.KindRolledBack
	return s
}

// counts lists each new value of the count.
func counts(summaries ...summary.Summary) (made []int) {
	backlog := &Backlog{Path: "/lake/trips"}
	for _, s := range summaries {
		if status, moves := MoveOf(&s); moves {
			if count, known := backlog.Merge(status.Status); known && (made == nil || made[len(made)-1] != count) {
				made = append(made, count)
			}
		}
	}
	return made
}

const delta, compaction = summary.DeltaCommit, summary.Compaction

func TestCounts(t *testing.T) {
	failed := func(action summary.Action, instant int) summary.Summary {
		s := landed(action, instant)
		s.Ref.Landed = false
		return s
	}
	for name, test := range map[string]struct {
		summaries []summary.Summary
		want      []int
	}{
		"a compaction starts the count again": {
			[]summary.Summary{landed(delta, 1), landed(delta, 2), landed(compaction, 3), landed(delta, 4)}, []int{1, 2, 0, 1},
		},
		"writes beside a compaction are not in it": {
			[]summary.Summary{landed(delta, 1), landed(delta, 3), landed(summary.Commit, 2)}, []int{1, 2, 1},
		},
		"only what landed counts, and once": {
			[]summary.Summary{landed(delta, 1), landed(delta, 1), failed(delta, 2), failed(compaction, 3), landed(summary.LogCompaction, 4)}, []int{1},
		},
		"a restore undoes deltacommits and a compaction": {
			[]summary.Summary{landed(delta, 1), landed(compaction, 2), landed(delta, 3), undone(delta, 3), undone(compaction, 2)}, []int{1, 0, 1, 0, 1},
		},
		"a copy-on-write table has no backlog": {
			[]summary.Summary{landed(summary.Commit, 1), landed(summary.Commit, 2)}, nil,
		},
	} {
		assert.Equal(t, test.want, counts(test.summaries...), name)
	}
}

func TestABacklogLongerThanTheListIsCountedWhole(t *testing.T) {
	var summaries []summary.Summary
	for i := range 1000 {
		summaries = append(summaries, landed(delta, i+1))
	}
	got := counts(append(summaries, landed(compaction, 990))...)
	assert.Equal(t, []int{1000, 10}, got[999:])
}

func TestTheOrderOfSourcesDoesNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		summaries, want := []summary.Summary{landed(delta, 1)}, 1
		for i, kind := range rapid.SliceOfN(rapid.IntRange(0, 9), 0, maxDeltaCommits-1).Draw(t, "history") {
			switch instant := i + 2; {
			case kind == 0:
				summaries, want = append(summaries, landed(compaction, instant)), 0
			case kind == 1 && i < maxUndone:
				summaries = append(summaries, landed(delta, instant), undone(delta, instant))
			default:
				summaries, want = append(summaries, landed(delta, instant)), want+1
			}
		}
		got := counts(rapid.Permutation(summaries).Draw(t, "order")...)
		require.Equal(t, want, got[len(got)-1])
	})
}

func TestAReleasedProcessorsBacklogIsCountedOn(t *testing.T) {
	old := Backlog{Path: "/lake/trips", DeltaCommits: []string{landed(delta, 200).Ref.Time}, Older: 150}
	var taken Backlog
	for _, status := range old.Statuses("source") {
		taken.Merge(status.Status)
	}
	next, _ := MoveOf(new(landed(delta, 201)))
	count, _ := taken.Merge(next.Status)
	assert.Equal(t, 152, count)
}
