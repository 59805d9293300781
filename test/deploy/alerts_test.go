//go:build integration

package deploy

import (
	"fmt"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

func ruleTests(t *testing.T) []string {
	paths, err := filepath.Glob(harness.Path(t, "deploy", "prometheus", "tests") + "/*.yaml")
	require.NoError(t, err)
	return paths
}

func TestPromtoolAcceptsTheRules(t *testing.T) {
	t.Parallel()
	for _, args := range [][]string{
		{"check", "config", harness.Path(t, "deploy", "prometheus", "prometheus.yaml")},
		append([]string{"test", "rules"}, ruleTests(t)...),
	} {
		output, err := exec.Command("promtool", args...).CombinedOutput()
		assert.NoError(t, err, "%s", output)
	}
}

func TestEveryAlertHasARunbookAndFiresAndStaysQuietInATest(t *testing.T) {
	fires, quiet := map[string]bool{}, map[string]bool{}
	for _, path := range ruleTests(t) {
		var file struct {
			Tests []struct {
				Cases []struct {
					Alertname string
					Expected  []any `yaml:"exp_alerts"`
				} `yaml:"alert_rule_test"`
			}
		}
		require.NoError(t, yaml.Unmarshal([]byte(recording.Read(t, path)), &file))
		for _, test := range file.Tests {
			for _, c := range test.Cases {
				fires[c.Alertname] = fires[c.Alertname] || len(c.Expected) > 0
				quiet[c.Alertname] = quiet[c.Alertname] || len(c.Expected) == 0
			}
		}
	}

	var rules struct {
		Groups []struct {
			Rules []struct {
				Alert       string
				Annotations struct{ Runbook string }
			}
		}
	}
	require.NoError(t, yaml.Unmarshal([]byte(recording.Read(t, harness.Path(t, "deploy", "prometheus", "alerts.yaml"))), &rules))
	require.NotEmpty(t, rules.Groups)
	runbook := recording.Read(t, harness.Path(t, "docs", "alerts.md"))
	for _, group := range rules.Groups {
		for _, rule := range group.Rules {
			if rule.Alert == "" {
				continue
			}
			assert.True(t, fires[rule.Alert], "no test in which %s fires", rule.Alert)
			assert.True(t, quiet[rule.Alert], "no test in which %s stays quiet", rule.Alert)
			assert.Equal(t, `{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#`+strings.ToLower(rule.Alert), rule.Annotations.Runbook)
			assert.Contains(t, runbook, "\n### "+rule.Alert+"\n")
		}
	}
}

func TestAlertsOnRecordings(t *testing.T) {
	t.Parallel()
	for run, want := range map[string][]string{
		"recordings/hudi1.2.1-spark4.0-services":       nil,
		"recordings/hudi1.2.1-spark4.0-false-alarms":   nil,
		"recordings/hudi1.2.1-spark4.0-operations":     nil,
		"recordings/hudi0.15.0-spark3.5-operations":    nil,
		"recordings/hudi0.12.2-spark3.3-two-commits":   nil,
		"recordings/hudi1.2.1-spark4.0-standalone":     nil,
		"recordings/hudi0.15.0-spark3.5-three-tables":  nil,
		"systems/hudi0.14.0-streamer-continuous":       nil,
		"systems/hudi0.13.0-flink1.16.1-mor":           nil,
		"systems/hudi0.15.0-seatunnel2.3.8-two-tables": nil,
		"recordings/hudi1.2.1-spark4.0-lost-executor":  {"HudiWriteFailed"},
	} {
		t.Run(path.Base(run), func(t *testing.T) {
			t.Parallel()
			s := startStack(t)
			s.replay(recentLogs(t, run), 4)
			s.WaitForQuery(fmt.Sprintf(`sum(hudi_instant_duration_seconds_count{hudi_table_metadata="false", hudi_instant_outcome="completed"}) == %d`,
				len(harness.TrulyCompleted(t, run))))
			s.WaitForQuery(`hudi:threshold:silence_seconds and on (hudi_table_path) hudi:last_write_time_seconds`)
			for _, alert := range want {
				s.WaitForQuery(fmt.Sprintf(`ALERTS{alertname=%q, alertstate="firing", hudi_table_path!=""}`, alert))
			}
			s.awaitScrapes(3)

			// A pending alert counts too: the test does not outlast any rule's `for`. On a busy
			// machine a scrape can miss its second, which says nothing about the recording.
			var got []string
			for _, sample := range s.Query(`group by (alertname) (count_over_time(ALERTS{alertname!="HudiCollectorDown"}[1h]))`) {
				got = append(got, sample.Labels["alertname"])
			}
			assert.ElementsMatch(t, want, got)
			assert.NotContains(t, s.Log(), "Evaluating rule failed")
		})
	}
}

func TestOnlyAFailureThatIsNotMendedStillPages(t *testing.T) {
	t.Parallel()
	for run, want := range map[string][]string{
		"broken-file": {"HudiWriteFailed"},
		"failures":    {"HudiFailureAfterCommit", "HudiCatalogBehind"},
	} {
		t.Run(run, func(t *testing.T) {
			t.Parallel()
			s, run := startStack(t), "recordings/hudi1.2.1-spark4.0-"+run
			s.replay(recentLogs(t, run), 4)
			s.WaitForQuery(fmt.Sprintf(`sum(hudi_instant_duration_seconds_count{hudi_table_metadata="false", hudi_instant_outcome="completed"}) == %d`,
				len(harness.TrulyCompleted(t, run))))
			s.WaitForQuery(fmt.Sprintf(`hudi:problem{hudi_problem="write"} and on () ALERTS{alertname=%q}`, want[0]))
			s.awaitScrapes(4)
			var got []string
			for _, sample := range s.Query(`group by (alertname) (ALERTS{alertname!="HudiCollectorDown"})`) {
				got = append(got, sample.Labels["alertname"])
			}
			assert.ElementsMatch(t, want, got)
		})
	}
}

// promtool's series are written by hand. This shows that the rules also match the collector's own
// names and labels, with every threshold at zero and no need for ten minutes of history.
func TestTableAlertsMatchRealSeries(t *testing.T) {
	t.Parallel()
	shipped := func(name string) string { return recording.Read(t, harness.Path(t, "deploy", "prometheus", name)) }
	s := startStackWith(t, nil,
		harness.WriteFile(t, "alerts.yaml", strings.NewReplacer("[10m]", "[1h]", "offset 10m", "offset 1s").Replace(shipped("alerts.yaml"))),
		harness.WriteFile(t, "thresholds.yaml", regexp.MustCompile(`\d+ \* hudi:table`).ReplaceAllString(shipped("thresholds.yaml"), "0 * hudi:table")))
	logs := recentLogs(t, "recordings/hudi1.2.1-spark4.0-services", "recordings/hudi1.2.1-spark4.0-conflict", "recordings/hudi1.2.1-spark4.0-killed-late")
	// Without the next application, the killed write stays open.
	maps.DeleteFunc(logs, func(name, _ string) bool { return strings.HasSuffix(name, "driver-3.log") })
	maps.Copy(logs, recentLogs(t, "recordings/hudi0.15.0-spark3.5-failures"))
	s.replay(logs, 8)
	for _, alert := range []string{
		"HudiInstantStuck", "HudiTableNotCommitting", "HudiCompactionBehind", "HudiMetadataCompactionBehind",
		"HudiRepeatedRollbacks", "HudiRepeatedConflicts", "HudiCommitSlow",
	} {
		s.WaitForQuery(fmt.Sprintf(`count_over_time(ALERTS{alertname=%q, hudi_table_path!=""}[1h])`, alert))
	}
	assert.NotContains(t, s.Log(), "Evaluating rule failed")
}

func TestCollectorAlertsMatchRealSeries(t *testing.T) {
	t.Parallel()
	s := startStack(t)
	s.replay(map[string]string{"long.log": strings.Repeat("x", 20<<20) + "\n"}, 1)
	s.WaitForQuery(`ALERTS{alertname="HudiCollectorLosingData", counter="otelcol_receiver_spark_log_limit_reached"}`)

	s.WaitFor("the alert on lines without a header", func() bool {
		s.replay(map[string]string{"other.log": strings.Repeat("a line of some other program\n", 1000)}, 1)
		return len(s.Query(`ALERTS{alertname="HudiCollectorNotRecognisingLines"}`)) > 0
	})
}
