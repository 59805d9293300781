package hudiconnector

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/table"
)

// item is something that is emitted, by the first heading of its table in the reference and its name.
type item struct{ kind, name string }

// catalog holds each item's traits: the type of an attribute, or the type, unit and labels of a metric.
type catalog map[item]map[string]bool

func (c catalog) add(kind, name string, traits ...string) {
	it := item{kind, name}
	if c[it] == nil {
		c[it] = map[string]bool{}
	}
	for _, trait := range traits {
		if trait != "" {
			c[it][trait] = true
		}
	}
}

func (c catalog) lines() (lines []string) {
	for it, traits := range c {
		lines = append(lines, fmt.Sprint(it, slices.Sorted(maps.Keys(traits))))
	}
	return lines
}

// addEmitted notes all that a rig has emitted.
func (c catalog) addEmitted(r *rig) catalog {
	for _, s := range r.spans() {
		c.add("Span", s.genericName())
		for name, value := range s.Attributes().All() {
			c.add("Attribute", name, value.Type().String())
		}
		for _, event := range s.Events().All() {
			c.add("Event", event.Name())
		}
		for _, link := range s.Links().All() {
			c.add("Relation", link.Attributes().AsRaw()[attribute.LinkRelation].(string))
		}
	}
	for _, batch := range r.metrics.AllMetrics() {
		for _, metric := range batch.ResourceMetrics().At(0).ScopeMetrics().At(0).Metrics().All() {
			c.add("Metric", metric.Name(), metric.Type().String(), metric.Unit())
		}
		for _, p := range pointsOf(batch) {
			c.add("Metric", p.metric, slices.DeleteFunc(slices.Collect(maps.Keys(p.labels)), func(label string) bool {
				return slices.Contains([]string{attribute.TablePath, attribute.TableName, attribute.TableMetadata}, label)
			})...)
		}
	}
	return c
}

func (s span) genericName() string {
	if s.attribute(attribute.InstantState) != nil && s.Name() != "still pending" {
		return "<action> <table>"
	}
	for _, what := range []string{"read", "failed write", "failed after commit", "interrupted commit", "named"} {
		if strings.HasPrefix(s.Name(), what) {
			return what + " <table>"
		}
	}
	return s.Name()
}

// row is a row of a table in the reference, by the table's headings.
type row struct {
	item
	cells map[string]string
}

var codeSpan = regexp.MustCompile("`([^`]+)`")

// names lists what a cell has in backquotes.
func (r row) names(heading string) (names []string) {
	for _, match := range codeSpan.FindAllStringSubmatch(r.cells[heading], -1) {
		names = append(names, match[1])
	}
	return names
}

func reference(t *testing.T) string {
	return recording.Read(t, filepath.Join(recording.Root(t), "docs", "reference.md"))
}

func referenceRows(t *testing.T) (rows []row) {
	var headings []string
	for text := range strings.Lines(reference(t)) {
		cells := strings.Split(strings.TrimSpace(text), "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		switch {
		case !strings.HasPrefix(text, "|"):
			headings = nil
		case headings == nil:
			headings = cells
		case cells[1] != "---":
			require.Len(t, cells, len(headings), text)
			r := row{item{headings[1], strings.Trim(cells[1], "`")}, map[string]string{}}
			for i, heading := range headings {
				r.cells[heading] = cells[i]
			}
			rows = append(rows, r)
		}
	}
	return rows
}

// unrecorded are summaries of what no recording has.
func unrecorded() []sent {
	failure := about(summary.KindFailure, trips)
	failure.Failure = &summary.Failure{AfterCommit: true, Links: []summary.Link{{Relation: summary.BlockedBy}}}
	interrupted, named, blind := about(summary.KindFailure, "/lake/fares"), about(summary.KindNamed, trips), about(summary.KindBlind, "")
	interrupted.Failure, named.Named = &summary.Failure{MayHaveLanded: true}, &summary.Named{By: summary.NamedByError}
	blind.Blind = &summary.Blind{Reason: summary.LevelTooHigh}
	landed := completed(trips).at("20261225100000000").with(func(s *sent) {
		s.Instant.Numbers = summary.Numbers{}
		for _, number := range summary.AllNumbers {
			s.Instant.Numbers[number.Name] = 1
		}
	})
	pending := opened(trips).at(landed.Ref.Time).with(func(s *sent) { s.Witness, s.Time = summary.FromTable, landed.Instant.End+60_000 })
	synced := aboutWrite(summary.KindAfterCommit, trips)
	synced.After = &summary.Step{Name: summary.StepAfterCommit, Steps: []summary.Step{{Name: summary.StepSync, End: begin}}}
	died := about(summary.KindApplicationEnded, trips)
	died.Application = &summary.ApplicationEnd{Reason: summary.UncaughtException, Inferred: true}
	return []sent{
		died, synced, failure, interrupted, named, blind, landed, pending,
		ended(trips, summary.Unknown).with(func(s *sent) { s.Instant.StepsDropped, s.Instant.Waiting = 1, true }),
	}
}

// polled is what a recording's table shows.
func polled(t *testing.T, name string) (all []sent) {
	settings := table.Settings{Zone: time.UTC, History: true, MaxFileSize: table.DefaultMaxFileSize}
	hoodie := os.DirFS(filepath.Join(recording.Tables(t, name), "trips", ".hoodie"))
	poll, err := table.New("/lake/polled", settings, table.State{}).Poll(hoodie, time.Now())
	require.NoError(t, err)
	for _, s := range poll.Summaries {
		all = append(all, sent{Summary: s})
	}
	return all
}

func TestReferenceListsExactlyWhatIsEmitted(t *testing.T) {
	t.Parallel()
	documented, emitted := catalog{}, catalog{}
	for _, r := range referenceRows(t) {
		if _, emits := r.cells["Needs"]; emits {
			documented.add(r.kind, r.name, slices.Concat([]string{r.cells["Type"]}, r.names("Unit"), r.names("More labels"))...)
		}
	}
	for _, view := range slices.Concat(recording.Views(t, "[rs]*/*/default"), []string{spark4 + "failures/tuned", analyzer}) {
		emitted.addEmitted(play(t, view))
	}
	withRig(t, func(t *testing.T, r *rig) {
		r.send(unrecorded()...)
		r.send(polled(t, spark4+"procedures")...)
		r.collect()
		emitted.addEmitted(r)
	})
	assert.ElementsMatch(t, documented.lines(), emitted.lines())
}

// fullNames finds the package of each Hudi class that the recordings show, since most views log
// only the class.
func fullNames(t *testing.T) map[string]string {
	// These are in no view with full names.
	names := map[string]string{"StreamSync": "org.apache.hudi.utilities.streamer.StreamSync", "TableSizeStats": "org.apache.hudi.utilities.TableSizeStats"}
	for _, view := range recording.Views(t, "recordings/*/hudi") {
		for _, path := range recording.Files(t, view) {
			for text := range strings.Lines(recording.Read(t, path)) {
				if fields := strings.SplitN(text, " ", 5); len(fields) == 5 && fields[1] == "INFO" {
					names[classOf(fields[3])] = fields[3]
				}
			}
		}
	}
	return names
}

func classOf(logger string) string { return logger[strings.LastIndexByte(logger, '.')+1:] }

// TestReferenceNamesLoggersThatAreEnough plays recordings with only the loggers that a row needs.
func TestReferenceNamesLoggersThatAreEnough(t *testing.T) {
	t.Parallel()
	var recordings [][]line
	recorded := catalog{}
	for _, view := range []string{
		spark4 + "failures/tuned", spark4 + "operations/default", spark4 + "conflict/default", spark4 + "streaming/threads",
		spark4 + "queries/default", spark4 + "standalone/default", spark4 + "false-alarms/default", spark4 + "broken-file/default",
		spark4 + "killed/default", flink, streamer, sizes,
	} {
		recordings = append(recordings, linesOf(t, view))
		recorded.addEmitted(playLines(t, recordings[len(recordings)-1]))
	}
	groups, needing, packages := map[string][]string{}, map[string][]row{}, fullNames(t)
	for _, r := range referenceRows(t) {
		if r.kind == "Group" {
			groups[r.name] = r.names("Loggers")
		} else if recorded[r.item] != nil {
			needing[r.cells["Needs"]] = append(needing[r.cells["Needs"]], r)
		}
	}
	for needs, rows := range needing {
		var loggers []string
		for _, group := range rows[0].names("Needs") {
			require.Contains(t, groups, group)
			loggers = append(loggers, groups[group]...)
		}
		off := func(l line) bool {
			logger, _ := l.Attributes().Get(attribute.Logger)
			return l.SeverityNumber() == plog.SeverityNumberInfo && !slices.ContainsFunc(loggers, func(on string) bool {
				class := classOf(logger.Str())
				return class == classOf(on) || strings.HasPrefix(packages[class], on+".") || strings.HasPrefix(logger.Str(), on+".")
			})
		}
		for i := 0; i < len(recordings) && len(rows) > 0; i++ {
			emitted := catalog{}.addEmitted(playLines(t, slices.DeleteFunc(slices.Clone(recordings[i]), off)))
			rows = slices.DeleteFunc(rows, func(r row) bool { return emitted[r.item] != nil })
		}
		for _, r := range rows {
			t.Errorf("%v needs more than %s", r.item, needs)
		}
	}
}

func TestReferenceTellsHowToComputeIDs(t *testing.T) {
	const path, instant = "/data/lake/trips", "20261225091504571"
	write := play(t, spark4+"killed-late/tuned").instant("deltacommit trips", instant)
	assert.Contains(t, reference(t), fmt.Sprintf("%s %s | sha256sum | cut -c1-32\n%s\n", path, instant, write.TraceID()))
	sum := sha256.Sum256([]byte(write.TraceID().String() + "\ndeltacommit\nfalse\n0\nfalse"))
	assert.EqualValues(t, [8]byte(sum[:8]), write.SpanID())
}

func TestReferenceListsTheSummariesAndReasonsInTheSource(t *testing.T) {
	for kind, source := range map[string]struct{ file, pattern string }{
		"Event name":    {"summary/summary.go", `Kind = "(.+?)"`},
		"`hudi.reason`": {"event/forms_hudi.go", `reason: "(\w+_\w+)"`},
	} {
		var documented, defined []string
		for _, r := range referenceRows(t) {
			if r.kind == kind {
				documented = append(documented, r.name)
			}
		}
		text := recording.Read(t, filepath.Join(recording.Root(t), "internal", source.file))
		for _, match := range regexp.MustCompile(source.pattern).FindAllStringSubmatch(text, -1) {
			defined = append(defined, match[1])
		}
		assert.ElementsMatch(t, slices.Compact(slices.Sorted(slices.Values(defined))), documented, kind)
	}
}
