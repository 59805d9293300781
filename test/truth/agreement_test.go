package truth

import (
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/connector"
	"go.opentelemetry.io/collector/connector/connectortest"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector"
	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/pipeline"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summarylog"
)

// heard is the summaries of one source, each in a batch of its own.
type heard []plog.Logs

func hear(t *testing.T, paths ...string) (sources []heard) {
	place := map[string]int{}
	_, err := pipeline.Run(t.Context(), pipeline.Input{Paths: paths}, pipeline.Output{
		Line: func(pcommon.Resource, plog.LogRecord) {},
		Summary: func(s *summary.Summary, resource pcommon.Resource, record plog.LogRecord) bool {
			if _, found := place[s.Source]; !found {
				place[s.Source], sources = len(sources), append(sources, nil)
			}
			logs := plog.NewLogs()
			into := logs.ResourceLogs().AppendEmpty()
			resource.CopyTo(into.Resource())
			record.CopyTo(into.ScopeLogs().AppendEmpty().LogRecords().AppendEmpty())
			sources[place[s.Source]] = append(sources[place[s.Source]], logs)
			return false
		},
	})
	require.NoError(t, err)
	return sources
}

// account is what the report, or the spans and counters, say.
type account struct {
	// verdicts are by trace id, and whether it is the metadata table's instant, and its action.
	verdicts         map[string]summary.Outcome
	failures, deaths int
}

func verdictKey(trace string, metadata bool, action summary.Action) string {
	if metadata {
		trace += " metadata"
	}
	// These can have the time of a commit.
	if action == summary.Savepoint || action == summary.Clean {
		trace += " " + string(action)
	}
	return trace
}

func reported(t *testing.T, batches []plog.Logs) account {
	builder := report.NewBuilder()
	for _, logs := range batches {
		resource := logs.ResourceLogs().At(0)
		record := resource.ScopeLogs().At(0).LogRecords().At(0)
		s, err := summarylog.Parse(record)
		require.NoError(t, err)
		builder.AddFrom(s, report.OriginOf(resource.Resource(), record))
	}
	built := builder.Report()
	said := account{verdicts: map[string]summary.Outcome{}}
	for _, i := range built.Instants {
		// An instant that is pending on the table gets its span when it ends.
		if i.InLog || !i.Pending {
			said.verdicts[verdictKey(i.TraceID, i.Metadata, i.Action)] = i.Outcome
		}
		said.failures += i.Failures
	}
	for _, failure := range built.Failures {
		if !failure.AfterCommit && !failure.MayHaveLanded {
			said.failures++
		}
	}
	for _, end := range built.Applications {
		said.deaths += max(1, len(end.Tables))
	}
	return said
}

// connected also returns the sums of the counters by name, and the root spans by trace.
func connected(t *testing.T, batches []plog.Logs) (said account, sums map[string]int, roots map[string]int) {
	factory, spans, metrics := hudiconnector.NewFactory(), new(consumertest.TracesSink), new(consumertest.MetricsSink)
	settings := connectortest.NewNopSettings(factory.Type())
	toSpans, err := factory.CreateLogsToTraces(t.Context(), settings, factory.CreateDefaultConfig(), spans)
	require.NoError(t, err)
	toMetrics, err := factory.CreateLogsToMetrics(t.Context(), settings, factory.CreateDefaultConfig(), metrics)
	require.NoError(t, err)
	for _, each := range []connector.Logs{toSpans, toMetrics} {
		require.NoError(t, each.Start(t.Context(), componenttest.NewNopHost()))
		for _, logs := range batches {
			require.NoError(t, each.ConsumeLogs(t.Context(), logs))
		}
		require.NoError(t, each.Shutdown(t.Context()))
	}

	said, sums, roots = account{verdicts: map[string]summary.Outcome{}}, map[string]int{}, map[string]int{}
	for _, traces := range spans.AllTraces() {
		for _, resource := range traces.ResourceSpans().All() {
			for _, span := range resource.ScopeSpans().At(0).Spans().All() {
				attrs := span.Attributes().AsRaw()
				outcome, gives := attrs[attribute.InstantOutcome].(string)
				action, _ := attrs[attribute.InstantAction].(string)
				key := verdictKey(span.TraceID().String(), attrs[attribute.TableMetadata] == true, summary.Action(action))
				if gives && summary.Outcome(outcome).Beats(said.verdicts[key]) {
					said.verdicts[key] = summary.Outcome(outcome)
				}
				if gives && span.ParentSpanID().IsEmpty() {
					roots[key]++
				}
			}
		}
	}
	for _, last := range metrics.AllMetrics()[max(0, len(metrics.AllMetrics())-1):] {
		for _, metric := range last.ResourceMetrics().At(0).ScopeMetrics().At(0).Metrics().All() {
			switch metric.Type().String() {
			case "Sum":
				for _, point := range metric.Sum().DataPoints().All() {
					sums[metric.Name()] += int(point.IntValue())
				}
			case "Histogram":
				for _, point := range metric.Histogram().DataPoints().All() {
					if outcome, found := point.Attributes().Get(attribute.InstantOutcome); found {
						sums[outcome.Str()] += int(point.Count())
					}
				}
			}
		}
	}
	said.failures, said.deaths = sums["hudi.write.failures"], sums["hudi.application.deaths"]
	return said, sums, roots
}

// assertAgreement tries the files in their order, in reverse and shuffled, and returns the account.
func assertAgreement(t *testing.T, paths ...string) account {
	sources := hear(t, paths...)
	want := reported(t, slices.Concat(sources...))
	for order := range min(3, len(sources)) {
		batches := slices.Concat(sources...)
		require.Equal(t, want, reported(t, batches), "order %d", order)
		got, _, _ := connected(t, batches)
		require.Equal(t, want.failures, got.failures, "failures in order %d", order)
		require.Equal(t, want.deaths, got.deaths, "deaths in order %d", order)
		for key, outcome := range want.verdicts {
			require.Equal(t, outcome, got.verdicts[key], "%s in order %d", key, order)
		}
		if slices.Reverse(sources); order > 0 {
			rand.New(rand.NewPCG(1, 2)).Shuffle(len(sources), func(i, j int) { sources[i], sources[j] = sources[j], sources[i] })
		}
	}
	return want
}

func TestTheReportTheSpansAndTheCountersAgree(t *testing.T) {
	inputs := recording.Views(t, "*/*/*")
	for _, name := range questions(t) {
		inputs = append(inputs, path.Join("questions", name, "log"))
	}
	for _, input := range inputs {
		t.Run(input, func(t *testing.T) {
			t.Parallel()
			assertAgreement(t, recording.Path(t, input))
		})
	}
}

func TestASecondAppenderCountsNoFailureTwice(t *testing.T) {
	for _, view := range recording.Views(t, "recordings/*/threads") {
		t.Run(view, func(t *testing.T) {
			t.Parallel()
			first, second := recording.Path(t, view), recording.Path(t, path.Dir(view), "default")
			most := max(reported(t, slices.Concat(hear(t, first)...)).failures, reported(t, slices.Concat(hear(t, second)...)).failures)
			assert.LessOrEqual(t, assertAgreement(t, first, second).failures, most)
		})
	}
}

var traceback = regexp.MustCompile(`(?m)^Traceback \(most recent call last\):\n(?:[^\d\n].*\n|\n)+`)

func TestATracebackInStdoutJoinsItsInstantInStderr(t *testing.T) {
	files := slices.DeleteFunc(slices.Concat(recording.Files(t, "recordings"), recording.Files(t, "questions")), func(file string) bool {
		view := filepath.Base(filepath.Dir(file))
		return view != "default" && view != "log" || !traceback.MatchString(recording.Read(t, file))
	})
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(filepath.Base(filepath.Dir(filepath.Dir(file))), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			var stdout strings.Builder
			stderr := traceback.ReplaceAllStringFunc(recording.Read(t, file), func(record string) string {
				stdout.WriteString(record)
				return ""
			})
			require.NotZero(t, stdout.Len())
			require.NoError(t, os.WriteFile(filepath.Join(folder, "stdout"), []byte(stdout.String()), 0o600))
			require.NoError(t, os.WriteFile(filepath.Join(folder, "stderr"), []byte(stderr), 0o600))
			assertAgreement(t, folder)
		})
	}
}
