//go:build integration

package deploy

import (
	"encoding/json"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

type dashboard struct {
	Templating struct {
		List []struct{ Name, Query string }
	}
	Panels []struct {
		Type, Title string
		Targets     []target
	}
}

type target struct {
	RefID, Expr       string
	Instant, Exemplar bool
}

func TestEveryPanelHasData(t *testing.T) {
	t.Parallel()
	var board dashboard
	require.NoError(t, json.Unmarshal([]byte(recording.Read(t, harness.Path(t, "deploy", "grafana", "dashboard.json"))), &board))
	require.NotEmpty(t, board.Panels)

	s := startStack(t, recording.Tables(t, "recordings/hudi1.2.1-spark4.0-volumes")+"/*")
	logs := recentLogs(t,
		"recordings/hudi1.2.1-spark4.0-services",
		"recordings/hudi1.2.1-spark4.0-failures",
		"recordings/hudi1.2.1-spark4.0-conflict",
		"recordings/hudi1.2.1-spark4.0-queries",
		"recordings/hudi0.15.0-spark3.5-queries")
	logs["analyzer.log"] = recording.Read(t, harness.Path(t, "internal", "tablelayout", "testdata", "analyzer.log"))
	s.replay(logs, 20)
	s.WaitForQuery(`ALERTS{alertname="HudiFailureAfterCommit"} and on () hudi_table_detector`)
	s.awaitScrapes(3)

	tables := tableChoices(t, s, board)
	for _, panel := range board.Panels {
		assert.Equal(t, panel.Type == "row", len(panel.Targets) == 0, panel.Title)
		for _, target := range panel.Targets {
			var values, traces int
			for _, table := range tables {
				query := strings.NewReplacer("$table", table, "$__rate_interval", "1m", "$__interval", "2s", "$__range", "1h").Replace(target.Expr)
				values += countValues(s, query, target.Instant)
				if target.Exemplar {
					traces += countTraceLinks(s, query)
				}
			}
			assert.Positive(t, values, "%s, query %s, is empty for every table", panel.Title, target.RefID)
			assert.Equal(t, target.Exemplar, traces > 0, "exemplars of %s, query %s", panel.Title, target.RefID)
		}
	}
}

// tableChoices runs the query of the dashboard's table variable.
func tableChoices(t *testing.T, s *stack, board dashboard) []string {
	var tables []string
	for _, variable := range board.Templating.List {
		if variable.Name == "table" {
			parts := regexp.MustCompile(`^label_values\((.*), (\w+)\)$`).FindStringSubmatch(variable.Query)
			require.NotNil(t, parts, variable.Query)
			s.API("label/"+parts[2]+"/values", url.Values{"match[]": {parts[1]}}, &tables)
		}
	}
	require.NotEmpty(t, tables)
	return tables
}

// countValues counts the points that Grafana would draw.
func countValues(s *stack, query string, instant bool) int {
	end := time.Now().Unix()
	start := end - int64(harness.Patience.Seconds())
	if instant {
		start = end
	}
	var data struct{ Result []struct{ Values [][2]any } }
	s.API("query_range", url.Values{
		"query": {query}, "start": {strconv.FormatInt(start, 10)}, "end": {strconv.FormatInt(end, 10)}, "step": {"2"},
	}, &data)
	count := 0
	for _, series := range data.Result {
		for _, point := range series.Values {
			if point[1] != "NaN" {
				count++
			}
		}
	}
	return count
}

// countTraceLinks counts the exemplars that have the label which datasources.yaml turns into a link.
func countTraceLinks(s *stack, query string) int {
	var data []struct {
		Exemplars []struct{ Labels map[string]string }
	}
	s.API("query_exemplars", url.Values{"query": {query}}, &data)
	count := 0
	for _, series := range data {
		for _, exemplar := range series.Exemplars {
			if len(exemplar.Labels["trace_id"]) == 32 {
				count++
			}
		}
	}
	return count
}
