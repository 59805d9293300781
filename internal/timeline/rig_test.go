package timeline

import (
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

var roomy = Settings{Timeout: time.Hour, MaxOpen: 1000, MaxSteps: 128}

// A line is a record that says something.
type line struct {
	event.Event
	level           layout.Level
	logger, message string
}

type log []line

func decode(t testing.TB, text string) (lines log) {
	format, err := layout.Compile(layout.Settings{})
	require.NoError(t, err)
	reader := event.NewReader()
	decoder := layout.NewDecoder(format, layout.Stream{Emit: func(record *layout.Record) {
		if e := *reader.Read(record); e.Kind != event.Nothing {
			e.Mentions = slices.Clone(e.Mentions)
			lines = append(lines, line{e, record.Level, record.Logger, record.Message})
		}
	}})
	decoder.Preview([]byte(text))
	decoder.FeedText(text, 0)
	decoder.Flush()
	return lines
}

var decoded sync.Map

// logsOf returns the logs of a view, which tests share and must not change.
func logsOf(t testing.TB, view string) []log {
	if logs, found := decoded.Load(view); found {
		return logs.([]log)
	}
	var logs []log
	for _, file := range recording.Files(t, view) {
		logs = append(logs, decode(t, recording.Read(t, file)))
	}
	decoded.Store(view, logs)
	return logs
}

// driverOf returns the first log of a Spark recording's view, such as "1.2.1-spark4.0-killed/default".
func driverOf(t testing.TB, view string) log { return logsOf(t, "recordings/hudi"+view)[0] }

// forEachView runs a test on the views that match, except those in wrappers.
func forEachView(t *testing.T, pattern string, test func(t *testing.T, logs []log, truth recording.Timeline)) {
	for _, view := range recording.Views(t, pattern) {
		if !strings.HasPrefix(view, "layouts/") {
			t.Run(view, func(t *testing.T) {
				t.Parallel()
				test(t, logsOf(t, view), recording.Truth(t, path.Dir(view)))
			})
		}
	}
}

// index is the place of the nth line, from 1, whose message has the text.
func (l log) index(t testing.TB, text string, nth int) int {
	for i := range l {
		if strings.Contains(l[i].message, text) {
			if nth--; nth == 0 {
				return i
			}
		}
	}
	require.FailNow(t, "no such line", text)
	return 0
}

// through is the log up to and including that line.
func (l log) through(t testing.TB, text string, nth int) log { return l[:l.index(t, text, nth)+1] }

func (l log) without(match func(line) bool) log { return slices.DeleteFunc(slices.Clone(l), match) }

func (l log) applyTo(s *Source) *Source {
	for i := range l {
		s.Apply(&l[i].Event)
	}
	return s
}

func (l log) applied() *Source { return l.applyTo(NewSource("source", roomy)) }

// follow reads each log to its end.
func follow(logs ...log) (all news) {
	for _, l := range logs {
		all = append(all, closed(l.applied())...)
	}
	return all
}

func closed(s *Source) news {
	s.Close(summary.EndOfInput)
	return s.Drain()
}

type news []summary.Summary

// of returns the data tables' summaries of one kind.
func (n news) of(kind summary.Kind) news {
	return slices.DeleteFunc(slices.Clone(n), func(s summary.Summary) bool { return s.Kind != kind || s.Ref.Metadata })
}

// ended returns the data tables' attempts at any of the actions.
func (n news) ended(actions ...summary.Action) news {
	return slices.DeleteFunc(n.of(summary.KindEnded), func(s summary.Summary) bool { return !slices.Contains(actions, s.Ref.Action) })
}

func (n news) writes() news {
	return n.ended(summary.Commit, summary.DeltaCommit, summary.ReplaceCommit)
}

func (n news) outcomes() (outcomes []summary.Outcome) {
	for _, s := range n {
		outcomes = append(outcomes, s.Outcome())
	}
	return outcomes
}

// verdicts returns the verdict that stands for each instant whose table and action are known.
func (n news) verdicts() map[recording.Key]summary.Outcome {
	verdicts := map[recording.Key]summary.Outcome{}
	for _, s := range n {
		key := recording.KeyOf(s.Ref)
		if said := s.Outcome(); said != "" && key.Table != "" && key.Action != "" && said.Beats(verdicts[key]) {
			verdicts[key] = said
		}
	}
	return verdicts
}

func (n news) evidence(key recording.Key, outcome summary.Outcome) string {
	i := slices.IndexFunc(n, func(s summary.Summary) bool { return recording.KeyOf(s.Ref) == key && s.Outcome() == outcome })
	return n[i].Evidence.Reason + ": " + n[i].Evidence.Line
}

func linked(links []summary.Link, relation summary.Relation) (to []summary.Ref) {
	for _, l := range links {
		if l.Relation == relation {
			to = append(to, l.To)
		}
	}
	return to
}

// named returns the steps of a name, at any depth.
func named(steps []summary.Step, name string) (found []summary.Step) {
	for _, step := range steps {
		if step.Name == name {
			found = append(found, step)
		}
		found = append(found, named(step.Steps, name)...)
	}
	return found
}

const (
	completed = summary.Completed
	failed    = summary.Failed
	unknown   = summary.Unknown
)
