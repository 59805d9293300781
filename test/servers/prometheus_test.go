//go:build integration

package servers

import (
	"fmt"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

// What Prometheus knows of the data table in killed-late, over all of its targets.
const (
	dataTable = `{hudi_table_path="` + killedLateTable + `", hudi_table_metadata="false"}`
	openCount = `sum(hudi_instant_open` + dataTable + `)`
	openAge   = `max(hudi_instant_open_age_seconds` + dataTable + `)`
	failures  = `sum(hudi_write_failures_total` + dataTable + `)`
	// failedOnce holds when the killed write counts as one failure, and nothing is open.
	failedOnce = openCount + ` == 0 and ` + openAge + ` == 0 and ` + failures + ` == 1`
)

func TestPrometheusSeesAKilledWriteAgeUntilItIsRolledBack(t *testing.T) {
	t.Parallel()
	folder, address := t.TempDir(), harness.FreeAddress(t)
	harness.StartCollector(t, harness.Shipped(t, "collector/prometheus.yaml", oftenMetrics),
		"HUDI_STATE="+t.TempDir(), "HUDI_LOGS="+folder+"/**/*", "METRICS_ADDRESS="+address)
	prometheus := harness.StartPrometheus(t, []string{address})

	shift := harness.Recently(t, killedInstant)
	unpackEdited(t, folder, shift, killedLog)
	age := prometheus.WaitForQuery(openAge + " > 0")[0].Value
	prometheus.WaitForQuery(fmt.Sprintf("%s > %f and %s == 1 and %s == 0", openAge, age+3, openCount, failures))

	unpackEdited(t, folder, shift, rollbackLog)
	prometheus.WaitForQuery(failedOnce)

	var series []struct {
		Exemplars []struct{ Labels map[string]string }
	}
	prometheus.API("query_exemplars", url.Values{"query": {"hudi_write_failures_total" + dataTable}}, &series)
	require.Len(t, series, 1)
	trace := summary.Ref{Table: killedLateTable, Time: shift(killedInstant)}.TraceID("")
	assert.Equal(t, fmt.Sprintf("%x", trace), series[0].Exemplars[0].Labels["trace_id"])
}
