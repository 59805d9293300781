//go:build integration

package deploy

import (
	"fmt"
	"maps"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

const (
	failures = "recordings/hudi1.2.1-spark4.0-failures"
	paging   = `ALERTS{alertname="HudiWriteFailed", alertstate="firing"}`
)

func (s *stack) annotations(name string) map[string]string {
	var data struct {
		Alerts []struct{ Labels, Annotations map[string]string }
	}
	s.API("alerts", nil, &data)
	for _, alert := range data.Alerts {
		if alert.Labels["alertname"] == name {
			return alert.Annotations
		}
	}
	return nil
}

func TestAFailurePagesThroughARestartUntilAWriteLands(t *testing.T) {
	t.Parallel()
	s := startStack(t)
	var log string
	for _, text := range recentLogs(t, failures) {
		log = text
	}
	// The job swallows the error, so its log shows the failure when the next write rolls it back.
	next := strings.Index(log, "Rollback of Commits")
	require.Positive(t, next)
	next += strings.IndexByte(log[next:], '\n') + 1

	s.replay(map[string]string{"driver.log": log[:next]}, 1)
	s.WaitForQuery(paging)
	s.awaitScrapes(2)
	text := s.annotations("HudiWriteFailed")
	assert.Contains(t, text["summary"], "/data/lake/orders")
	assert.Regexp(t, `^Error: [a-z-]+ \(.*HoodieKeyException\)\. Application: failures.*\. Instant: \d{17}\. Trace: http://127.0.0.1:16686/trace/[0-9a-f]{32}$`, text["description"])
	assert.Regexp(t, `^https://.*/docs/alerts.md#hudiwritefailed$`, text["runbook"])

	since := s.Query(`ALERTS_FOR_STATE{alertname="HudiWriteFailed"}`)
	s.collector.Kill()
	s.WaitForQuery(`up == 0`)
	s.collector = s.startCollector()
	s.awaitScrapes(3)
	assert.Equal(t, since, s.Query(`ALERTS_FOR_STATE{alertname="HudiWriteFailed"}`), "it neither cleared nor fired again")

	s.replay(map[string]string{"driver.log": log[next:]}, 1)
	s.WaitForQuery(`absent(` + paging + `)`)
}

func TestAKilledWriteThatWasRetriedDoesNotPage(t *testing.T) {
	t.Parallel()
	s := startStack(t)
	s.replay(recentLogs(t, "recordings/hudi1.2.1-spark4.0-killed-late"), 1)
	s.WaitForQuery(`hudi:problem{hudi_problem="write"} < on (hudi_table_path) hudi:last_landed_seconds`)
	s.awaitScrapes(3)
	assert.Empty(t, s.Query(`ALERTS{severity="critical", alertname!="HudiCollectorDown"}`))
}

func TestAHangIsOnePage(t *testing.T) {
	t.Parallel()
	thresholds := strings.Replace(recording.Read(t, harness.Path(t, "deploy", "prometheus", "thresholds.yaml")), "          3600 * hudi", "          5 * hudi", 1)
	s := startStackWith(t, nil, harness.Path(t, "deploy", "prometheus", "alerts.yaml"), harness.WriteFile(t, "thresholds.yaml", thresholds))
	logs := recentLogs(t, "recordings/hudi1.2.1-spark4.0-killed-late")
	maps.DeleteFunc(logs, func(name, _ string) bool { return strings.HasSuffix(name, "driver-3.log") })
	s.replay(logs, 1)
	s.WaitForQuery(`ALERTS{alertname="HudiInstantStuck"}`)
	s.awaitScrapes(3)
	assert.Len(t, s.Query(`ALERTS{severity="critical", alertname!="HudiCollectorDown"}`), 1)
}

func TestAFirstStartOnOldLogsPagesNoOne(t *testing.T) {
	t.Parallel()
	s := startStack(t)
	logs := map[string]string{}
	for _, name := range []string{"recordings/hudi1.2.1-spark4.0-lost-executor/default/driver-1.log.gz", "recordings/hudi1.2.1-spark4.0-killed-late/default/driver-2.log.gz"} {
		logs[strings.TrimSuffix(name, ".gz")] = strings.NewReplacer("26/12/25", "25/12/25", "20261225", "20251225").Replace(recording.Text(t, name))
	}
	s.replay(logs, 1)
	s.WaitForQuery(`sum(hudi_write_failures_total) > 0 and sum(hudi_instant_open) > 0`)
	s.awaitScrapes(3)
	assert.Empty(t, s.Query(`count_over_time(ALERTS{severity="critical", alertname!="HudiCollectorDown"}[1h]) or hudi_instant_open_age_seconds > 0`))
}

func TestAHealthyCommitOfManyPartitionsFiresNothing(t *testing.T) {
	t.Parallel()
	const partitions = 2000
	fileID := regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}`)
	var log strings.Builder
	for _, text := range recentLogs(t, "recordings/hudi1.2.1-spark4.0-two-commits") {
		for line := range strings.Lines(text) {
			log.WriteString(line)
			for i := 0; i < partitions && strings.Contains(line, "city=lima"); i++ {
				other := strings.ReplaceAll(line, "city=lima", fmt.Sprint("city=", i))
				log.WriteString(fileID.ReplaceAllString(other, fmt.Sprintf("%08x-0000-0000-0000", i)))
			}
		}
	}
	s := startStack(t)
	s.replay(map[string]string{"driver.log": log.String()}, 1)
	s.WaitForQuery(`sum(hudi_instant_duration_seconds_count{hudi_instant_outcome="completed", hudi_table_metadata="false"}) == 2`)
	s.WaitForQuery(`otelcol_processor_hudi_limit_reached{limit="partitions_per_instant"} > 0`)
	s.awaitScrapes(3)
	assert.Empty(t, s.Query(`count_over_time(ALERTS{alertname!="HudiCollectorDown"}[1h])`))
}
