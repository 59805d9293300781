//go:build integration

package servers

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

func TestFleet(t *testing.T) {
	t.Parallel()
	broker := startKafka(t)
	for name, test := range map[string]func(*testing.T, kafka){
		"same as one collector":   testSameAsOneCollector,
		"gateway that stays dead": testGatewayThatStaysDead,
		"kill then rollback":      testKillThenRollback,
		"rollback then kill":      testRollbackThenKill,
		"dead agent":              testDeadAgent,
		"Kafka outage":            testAgentKilledWhileKafkaIsAway,
		"raw lines":               testRawLinesInKafka,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, broker)
		})
	}
}

// Each node's logs come in two parts. The first leaves work in the gateways' state: executors'
// files without their driver, and writes that are open.
var (
	firstLogs = [3][]string{
		{"*-killed-late/default/driver-1*", "hudi1.2.1-*-failures/default/*"},
		{"*-standalone/default/work/*/0/*", "*-killed-late/default/driver-2*"},
		{"*-standalone/default/work/*/1/*", "hudi1.2.1-*-conflict/default/*"},
	}
	secondLogs = [3][]string{
		{"*-standalone/default/driver-1*"},
		{"hudi1.2.1-*-services/default/*"},
		{"*-killed-late/default/driver-3*", "hudi1.2.1-*-three-tables/default/*"},
	}
)

// deliver puts logs on the nodes, and returns the verdicts of all that are there by then.
func (f *fleet) deliver(logs [3][]string) verdicts {
	for node, globs := range logs {
		unpack(f.t, f.node(node), globs...)
	}
	return explained(f.t, f.logs)
}

func startFleetWithAgents(t *testing.T, k kafka, changes ...settings) *fleet {
	f := startFleet(t, k, changes...)
	for node := range firstLogs {
		f.startAgent(node)
	}
	return f
}

// contents is every span by its ids. It requires that a span which was sent twice was the same.
func contents(t *testing.T, spans []harness.Span) map[string]string {
	all := map[string]string{}
	for _, s := range spans {
		content := fmt.Sprintln(s.Name(), s.ParentSpanID(), s.StartTimestamp(), s.EndTimestamp(), s.Status().Code(), s.Status().Message(),
			s.Attributes().AsRaw(), s.Resource.Attributes().AsRaw())
		for _, link := range s.Links().All() {
			content += fmt.Sprintln(link.TraceID(), link.SpanID(), link.Attributes().AsRaw())
		}
		for _, event := range s.Events().All() {
			content += fmt.Sprintln(event.Name(), event.Timestamp(), event.Attributes().AsRaw())
		}
		id := fmt.Sprint(s.TraceID(), "/", s.SpanID())
		if before, found := all[id]; found {
			require.Equal(t, before, content)
		}
		all[id] = content
	}
	return all
}

// totals joins the series of all targets as the manual says: times by their maximum, the rest by
// their sum. It leaves out ages, which never stand still, sums of seconds, which round, and the last
// read's gauge, which is neither.
func totals(p *harness.Prometheus) map[string]float64 {
	all := map[string]float64{}
	for _, s := range p.Query(`{__name__=~"hudi_.+", __name__!~".+_(age_seconds|seconds_sum|table_merged_instants)"} > 0`) {
		maps.DeleteFunc(s.Labels, func(name, _ string) bool { return strings.HasSuffix(name, "instance") })
		switch name := fmt.Sprint(s.Labels); {
		case isDatedByReading(s.Labels):
			all[name] = 1
		case strings.HasSuffix(s.Labels["__name__"], "_time_seconds"):
			all[name] = max(all[name], s.Value)
		default:
			all[name] += s.Value
		}
	}
	return all
}

// isDatedByReading tells the problems whose value is the collector's own clock. Two collectors
// agree on their labels.
func isDatedByReading(labels map[string]string) bool {
	problem := labels["hudi_problem"]
	return slices.Contains([]string{"after_commit", "records_lost", "blind"}, problem) || problem != "" && labels["hudi_table_path"] == ""
}

func testSameAsOneCollector(t *testing.T, k kafka) {
	f := startFleetWithAgents(t, k)
	alone, address := startBackend(t), harness.FreeAddress(t)
	harness.StartCollector(t, harness.Shipped(t, "collector/otlp.yaml", oftenMetrics, settings{
		"exporters::prometheus":                  settings{"endpoint": address, "enable_open_metrics": true, "without_scope_info": true},
		"service::pipelines::metrics::exporters": []any{"prometheus"},
	}), "HUDI_STATE="+t.TempDir(), "HUDI_LOGS="+f.logs+"/**/*", "OTLP_ENDPOINT="+alone.url)
	prometheus := harness.StartPrometheus(t, []string{address})
	awaitSame := func(want verdicts, files int) {
		t.Helper()
		alone.awaitVerdicts(t, want)
		alone.WaitFor("executors' files", func() bool { return executorsFiles(alone.Spans()) == files })
		awaitEqual(t, "spans", func() map[string]string { return contents(t, alone.Spans()) },
			func() map[string]string { return contents(t, f.backend.Spans()) })
		prometheus.WaitForQuery("hudi_write_failures_total > 0")
		awaitEqual(t, "metrics", func() map[string]float64 { return totals(prometheus) }, func() map[string]float64 { return totals(f.prometheus) })
	}

	awaitSame(f.deliver(firstLogs), 0)
	f.prometheus.WaitForQuery(`sum(hudi_instant_open{hudi_table_metadata="false"}) == 4`)
	assert.Len(t, f.prometheus.Query(`sum by (instance) (hudi_instant_duration_seconds_count) > 0`), 2, "both gateways have work")

	victim := f.gateways[0]
	applied := func() float64 { return victim.OwnMetric("otelcol_connector_hudi_summaries") }
	before := applied()
	unpack(t, f.node(1), secondLogs[1]...)
	victim.WaitFor("the gateway to be at work", func() bool { return applied() > before })
	victim.Kill()
	want := f.deliver([3][]string{0: secondLogs[0], 2: secondLogs[2]})
	victim.start(t)

	awaitSame(want, 12)
	f.prometheus.WaitForQuery("sum(hudi_instant_open) == 0")
}

func executorsFiles(spans []harness.Span) (count int) {
	for _, s := range spans {
		if s.Name() == "file" && harness.Text(s.Resource.Attributes(), attribute.Role) == "executor" {
			count++
		}
	}
	return count
}

func testGatewayThatStaysDead(t *testing.T, k kafka) {
	f := startFleetWithAgents(t, k, settings{"receivers::kafka::session_timeout": "10s"})
	f.backend.awaitVerdicts(t, f.deliver(firstLogs))
	f.gateways[0].Kill()
	f.backend.awaitVerdicts(t, f.deliver(secondLogs))
	assert.NotEmpty(t, contents(t, f.backend.Spans()))
	assert.InDelta(t, partitions, f.gateways[1].partitions(), 0)
}

func testKillThenRollback(t *testing.T, k kafka) {
	f := startFleetWithAgents(t, k)
	unpack(t, f.node(0), killedLog)
	f.prometheus.WaitForQuery(openCount + " == 1 and " + failures + " == 0")
	unpack(t, f.node(1), rollbackLog)
	f.prometheus.WaitForQuery(failedOnce)
	f.requireOneFailedTrace()
}

func testRollbackThenKill(t *testing.T, k kafka) {
	f := startFleet(t, k)
	f.startAgent(1)
	unpack(t, f.node(1), rollbackLog)
	f.prometheus.WaitForQuery(failedOnce)

	// This agent says that the write is open, and later that its end is unknown.
	f.startAgent(0, settings{"processors::hudi::instant_timeout": "10s"})
	unpack(t, f.node(0), killedLog)
	f.prometheus.WaitForQuery(`hudi_instant_duration_seconds_count{hudi_instant_outcome="unknown"}`)
	assert.NotEmpty(t, f.prometheus.Query(failedOnce))
	assert.Empty(t, f.prometheus.Query(`max_over_time(hudi_instant_open`+dataTable+`[1h]) > 0`))
	f.requireOneFailedTrace()
}

func (f *fleet) requireOneFailedTrace() {
	want := explained(f.t, f.logs)
	require.Equal(f.t, summary.Failed, want[killedLateTable+" metadata=false "+killedInstant+" deltacommit"])
	f.backend.awaitVerdicts(f.t, want)
	traces := map[string]bool{}
	for _, s := range f.backend.Spans() {
		if s.Attribute(attribute.InstantTime) == killedInstant {
			traces[s.TraceID().String()] = true
		}
	}
	require.Len(f.t, traces, 1)
}

func testAgentKilledWhileKafkaIsAway(t *testing.T, k kafka) {
	f := startFleet(t, k)
	unpack(t, f.node(0), killedLate+"/default/*")
	config, env := harness.Shipped(t, "fleet/agent.yaml", f.toTopic()), f.env("HUDI_LOGS="+f.node(0)+"/**/*")
	agent := harness.StartCollector(t, config, append(env, "KAFKA_BROKER="+harness.FreeAddress(t))...)
	agent.WaitFor("summaries in the queue", func() bool { return agent.OwnMetric("otelcol_exporter_queue_size") > 0 })
	agent.Kill()

	harness.StartCollector(t, config, env...)
	f.requireOneFailedTrace()
	f.prometheus.WaitForQuery(failedOnce + ` and sum(hudi_write_files_total` + dataTable + `) == 9`)
}

func testDeadAgent(t *testing.T, k kafka) {
	// A live agent repeats an open instant every 30 seconds.
	f := startFleet(t, k, settings{"connectors::hudi::metrics::open_expiration": "35s", "connectors::hudi::metrics::expiration": "5s"})
	agent := f.startAgent(0)
	unpack(t, f.node(0), killedLog)
	f.prometheus.WaitForQuery(openCount + " == 1")
	agent.Kill()
	f.prometheus.WaitForQuery(openCount + " == 0 or absent(" + openCount + ")")
	f.prometheus.WaitForQuery(`absent({__name__=~"hudi_.+"}) and on () count(up == 1) == 2`)
}
