package timeline

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// assertNoLie checks the verdicts on a part of a log.
func assertNoLie(t *testing.T, truth recording.Timeline, said news, part string, args ...any) {
	t.Helper()
	for key, outcome := range said.verdicts() {
		didFail := slices.ContainsFunc(truth, func(row recording.Instant) bool {
			// A part of a log may not show the action.
			return row.Table == key.Table && row.Metadata == key.Metadata && row.Time == key.Time && hadFailedAttempt(truth, row)
		})
		if outcome == completed || outcome == failed && !didFail {
			require.True(t, truth.AssertNoLie(t, key, outcome), "%s, because %s", fmt.Sprintf(part, args...), said.evidence(key, outcome))
		}
	}
}

func hadFailedAttempt(truth recording.Timeline, row recording.Instant) bool {
	undoes := func(other recording.Instant) bool { return slices.Contains(other.RollsBack, row.Time) }
	isService := func(other recording.Instant) bool { return other.Time == row.Time && other.Action.IsService() }
	// A service that is run again takes its metadata commit along.
	return !row.Completed || slices.ContainsFunc(truth, isService) && slices.ContainsFunc(truth, undoes)
}

func forEachLog(t *testing.T, test func(t *testing.T, l log, truth recording.Timeline)) {
	forEachView(t, "*/*/*", func(t *testing.T, logs []log, truth recording.Timeline) {
		for _, l := range logs {
			test(t, l, truth)
		}
	})
}

func TestALogThatEndsAtAnyLineTellsNoLie(t *testing.T) {
	forEachLog(t, func(t *testing.T, l log, truth recording.Timeline) {
		for end := range l {
			assertNoLie(t, truth, follow(l[:end+1]), "ending at %q", l[end].message)
		}
	})
}

func TestALogThatBeginsAtAnyLineTellsNoLieAndPassesNoWriteThatWasLost(t *testing.T) {
	forEachLog(t, func(t *testing.T, l log, truth recording.Timeline) {
		for start := range l {
			said := follow(l[start:])
			assertNoLie(t, truth, said, "beginning at %q", l[start].message)
			for _, row := range truth {
				commits := func(each line) bool { return each.Kind == event.Committing && each.Instant.Time == row.Time }
				if !row.Completed && !row.Metadata && row.Action.IsWrite() && slices.ContainsFunc(l[start:], commits) {
					require.True(t, slices.ContainsFunc(said, isTroubleOf(row)), "%s, beginning at %q", row.Time, l[start].message)
				}
			}
		}
	})
}

// isTroubleOf holds for a summary about the instant that fails --check.
func isTroubleOf(row recording.Instant) func(summary.Summary) bool {
	return func(s summary.Summary) bool {
		byDesign := s.Instant != nil && s.Outcome() == unknown && (s.Instant.Waiting || s.Instant.Closure.IsByDesign())
		return s.Ref.Time == row.Time && !s.Ref.Metadata && (s.Outcome() == failed || s.Outcome() == unknown) && !byDesign
	}
}

// The cut line is read both as the file's last, and with a line ending and the rest of the log after it.
func TestALineCutAtAnyByteTellsNoLie(t *testing.T) {
	forEachLog(t, func(t *testing.T, l log, truth recording.Timeline) {
		reader := event.NewReader()
		for i, whole := range l {
			if whole.Kind != event.Transitioned && whole.Kind != event.Marked && whole.Kind != event.Removed && whole.Kind != event.WriteReturned {
				continue
			}
			// Many cuts say the same, mostly nothing.
			tried := map[string]bool{}
			for size := range len(whole.message) {
				cut := line{Event: *reader.Read(&layout.Record{Level: whole.level, Logger: whole.logger, Message: whole.message[:size]})}
				cut.Time, cut.Thread, cut.Mentions = whole.Time, whole.Thread, nil
				if says := fmt.Sprint(cut.Kind, cut.Table, cut.Metadata, cut.Instant); !tried[says] {
					tried[says] = true
					assertNoLie(t, truth, follow(slices.Concat(l[:i], log{cut}, l[i+1:])), "with %q", whole.message[:size])
					cut.Cut = true
					assertNoLie(t, truth, follow(slices.Concat(l[:i], log{cut})), "ending at %q", whole.message[:size])
				}
			}
		}
	})
}

// A gap is up to eight lines that say something, which is about a hundred lines of a default log.
func TestALogWithAGapTellsNoLie(t *testing.T) {
	const gaps, longest = 200, 8
	forEachLog(t, func(t *testing.T, l log, truth recording.Timeline) {
		random := rand.New(rand.NewPCG(1, uint64(len(l))))
		for range min(gaps, len(l)) {
			from := random.IntN(len(l))
			to := min(len(l), from+2+random.IntN(longest-1))
			assertNoLie(t, truth, follow(slices.Concat(l[:from], l[to:])), "without lines %d to %d, from %q", from, to, l[from].message)
		}
	})
}

func TestALogWithAnyLoggerOffOrAloneTellsNoLie(t *testing.T) {
	forEachView(t, "*/*/*", func(t *testing.T, logs []log, truth recording.Timeline) {
		for _, l := range logs {
			tried := map[string]bool{}
			for _, example := range l {
				if tried[example.logger] {
					continue
				}
				tried[example.logger] = true
				off := func(other line) bool { return other.logger == example.logger }
				assertNoLie(t, truth, follow(l.without(off)), "without %s", example.logger)
				others := func(other line) bool { return !off(other) && other.Error == nil }
				assertNoLie(t, truth, follow(l.without(others)), "with errors and %s alone", example.logger)
			}
		}
	})
}

func TestALogThatLostAnyLineTellsNoLie(t *testing.T) {
	forEachLog(t, func(t *testing.T, l log, truth recording.Timeline) {
		for lost := range l {
			assertNoLie(t, truth, follow(slices.Concat(l[:lost], l[lost+1:])), "without line %d, %q", lost, l[lost].message)
		}
	})
}

func TestTailingGivesTheSameAsCatchingUp(t *testing.T) {
	forEachView(t, "*/*/*", func(t *testing.T, logs []log, _ recording.Timeline) {
		for _, l := range logs {
			live := NewSource("source", roomy)
			for i := range l {
				live.Apply(&l[i].Event)
				if i+1 < len(l) && l[i+1].Time > live.state.Now {
					live.Idle(l[i+1].Time.Sub(live.state.Now) - time.Millisecond)
				}
			}
			assert.Equal(t, byID(follow(l)), byID(closed(live)))
		}
	})
}

// byID leaves out what is numbered in the order in which it falls due.
func byID(all news) map[[8]byte]summary.Summary {
	found := map[[8]byte]summary.Summary{}
	for _, s := range all {
		if s.Outcome() != "" {
			found[s.ID()] = s
		}
	}
	return found
}

func TestTwentyRestartsChangeNothing(t *testing.T) {
	forEachView(t, "*/*/*", func(t *testing.T, logs []log, _ recording.Timeline) {
		for _, l := range logs {
			var all news
			s := NewSource("source", roomy)
			for part := range slices.Chunk(l, 1+len(l)/20) {
				all = append(all, part.applyTo(s).Drain()...)
				stored, err := json.Marshal(s)
				require.NoError(t, err)
				s = NewSource("source", roomy)
				require.NoError(t, json.Unmarshal(stored, s))
			}
			assert.Equal(t, asJSON(t, follow(l)), asJSON(t, append(all, closed(s)...)))
		}
	})
}

func asJSON(t *testing.T, all news) (texts []string) {
	for _, s := range all {
		text, err := json.Marshal(s)
		require.NoError(t, err)
		texts = append(texts, string(text))
	}
	return texts
}

func TestASpanIDIsSentOnce(t *testing.T) {
	forEachView(t, "*/*/*", func(t *testing.T, logs []log, _ recording.Timeline) {
		for _, l := range logs {
			sent := map[[8]byte]bool{}
			for _, s := range follow(l) {
				assert.False(t, s.Kind != summary.KindOpen && sent[s.ID()], s.String())
				sent[s.ID()] = true
			}
		}
	})
}
