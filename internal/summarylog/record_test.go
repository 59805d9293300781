package summarylog

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

func oneOfEachKind() []summary.Summary {
	ref := summary.Ref{Table: "/lake/trips", Time: "20261225091100736", Action: summary.DeltaCommit}
	cause := summary.Cause{Time: 7, Type: "java.io.IOException", Message: "<\"é😀\">\x00", Stack: "a\n\tb"}
	step := summary.Step{Name: summary.StepWrite, Start: 1, End: 2, Steps: []summary.Step{{Name: summary.StepSparkJob, Cause: &cause}}}
	files := summary.Files{Count: 1, Slowest: []summary.File{{ID: "f"}}, ByPartition: map[string]int{"": 1}}
	return []summary.Summary{
		{Kind: summary.KindEnded, Ref: ref, Instant: &summary.Instant{Outcome: summary.Failed, Cause: &cause, Steps: []summary.Step{step}, Files: &files, Records: new(int64)}},
		{Kind: summary.KindOpen, Ref: ref, Instant: &summary.Instant{State: summary.StateInflight, Parent: &ref}},
		{Kind: summary.KindRolledBack, Ref: ref, Rollback: &summary.Rollback{By: ref}},
		{Kind: summary.KindAfterCommit, Ref: ref, After: &step},
		{Kind: summary.KindFiles, Ref: ref, Files: &files},
		{Kind: summary.KindFailure, Source: "a", Serial: 2, Time: 1798189862120, Failure: &summary.Failure{Cause: cause}},
		{Kind: summary.KindRead, Read: &summary.Read{}},
		{Kind: summary.KindStatus, Status: &summary.Status{}},
		{Kind: summary.KindLayout, Layout: &summary.Layout{}},
	}
}

func recordOf(t testing.TB, s *summary.Summary) plog.LogRecord {
	record := plog.NewLogRecord()
	require.NoError(t, Write(s, record))
	return record
}

func TestEachKindSurvivesItsRecord(t *testing.T) {
	assert.False(t, Is(plog.NewLogRecord()))
	for _, want := range oneOfEachKind() {
		record := recordOf(t, &want)
		require.True(t, Is(record))
		got, err := Parse(record)
		require.NoError(t, err)
		assert.Equal(t, &want, got)

		standard, err := json.Marshal(want)
		require.NoError(t, err)
		data, _ := record.Attributes().Get(attribute.SummaryData)
		assert.JSONEq(t, string(standard), data.Str())
	}
}

func TestANewerVersionIsRefused(t *testing.T) {
	record := recordOf(t, &oneOfEachKind()[0])
	record.Attributes().PutInt(attribute.SummaryVersion, Version+1)
	_, err := Parse(record)
	assert.ErrorContains(t, err, "upgrade gateways before agents")
}

func TestDamagedDataIsRefused(t *testing.T) {
	for _, data := range []string{
		"", "null", `{"kind":"hudi.read","read":{}`, `{"kind":"hudi.read"}`, `{"kind":"hudi.later","read":{}}`, `{"kind":"hudi.read","read":7}`,
	} {
		record := recordOf(t, &oneOfEachKind()[0])
		record.Attributes().PutStr(attribute.SummaryData, data)
		_, err := Parse(record)
		assert.Error(t, err, data)
	}
}

func TestAFieldOfALaterReleaseIsPassedOver(t *testing.T) {
	want := &oneOfEachKind()[0]
	data, err := json.Marshal(want)
	require.NoError(t, err)
	record := recordOf(t, want)
	record.Attributes().PutStr(attribute.SummaryData, `{"later":[{"kind":1}],`+string(data[1:]))
	got, err := Parse(record)
	require.NoError(t, err)
	assert.Equal(t, want, got)
}
