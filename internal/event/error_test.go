package event

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// recordedError returns the first recorded error whose stack trace has all the texts.
func recordedError(t testing.TB, texts ...string) layout.Record {
	for _, record := range recorded(t) {
		has := true
		for _, text := range texts {
			has = has && strings.Contains(record.Exception.Stacktrace, text)
		}
		if has {
			return record
		}
	}
	require.FailNow(t, "no recording has such an error", texts)
	return layout.Record{}
}

func TestTheCauseIsTheInnermostException(t *testing.T) {
	for text, want := range map[string]string{
		"Checksum error":               "org.apache.hadoop.fs.ChecksumException",
		"rate service is busy":         "ConnectionError",
		"HoodieMetaSyncException":      "java.lang.ClassNotFoundException",
		"HoodieWriteConflictException": "java.util.ConcurrentModificationException",
	} {
		assert.Equal(t, want, readError(new(recordedError(t, text)), false).Cause.Type, text)
	}
}

func TestAStackTraceSaysWhereInHudiItWas(t *testing.T) {
	assert.Equal(t, summary.StepSync, readError(new(recordedError(t, "HoodieMetaSyncException")), false).Within.Step)
	assert.Equal(t, Within{Writer: true}, readError(new(recordedError(t, "SchemaBackwardsCompatibilityException")), false).Within)
	assert.Zero(t, readError(new(recordedError(t, "report is out of date")), false).Within)
}

func TestALongStackTraceKeepsItsInnermostCause(t *testing.T) {
	record := recordedError(t, "Checksum error", causedBy)
	frames := strings.Repeat("\tat com.example.Überladen.run(Überladen.java:1)\n", 2000)
	record.Exception.Stacktrace = strings.Replace(record.Exception.Stacktrace, "\tat ", frames+"\tat ", 1)
	stack := readError(&record, false).Cause.Stack
	assert.Less(t, len(stack), maxCauseStack+10)
	assert.Contains(t, stack, "Caused by: org.apache.hadoop.fs.ChecksumException")
	assert.True(t, utf8.ValidString(stack))
}

func FuzzError(f *testing.F) {
	for _, text := range []string{"HoodieKeyException", "HoodieWriteConflictException", "rate service is busy", "offending pending"} {
		record := recordedError(f, text)
		f.Add(record.Logger, record.Message, cut(record.Exception.Stacktrace, 2000))
	}
	f.Fuzz(func(t *testing.T, logger, message, stack string) {
		e := readError(&layout.Record{Level: layout.Error, Logger: logger, Message: message, Exception: layout.Exception{Stacktrace: stack}}, false)
		require.Less(t, len(e.Cause.Message), maxCauseMessage+10)
		require.Less(t, len(e.Cause.Stack), maxCauseStack+10)
		require.True(t, e.Ends == "" || instant.IsTime(e.Ends))
	})
}
