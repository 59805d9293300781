package layout

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
)

// exceptionsBesideNoise decodes lines while skipping all that can be skipped.
func exceptionsBesideNoise(t *testing.T, text string) []Record {
	c := newCollector(t, Settings{})
	c.SetSkip(func(Level, string, string) bool { return true })
	return slices.DeleteFunc(c.read(text), func(r Record) bool { return r.Exception.Type == "" })
}

func TestAnExceptionIsFoundWhoeverPrintsIt(t *testing.T) {
	const py4j = "An error occurred while calling o61.save.\n: " + javaTrace
	oneLine := strings.ReplaceAll(javaTrace, "\n\nsecond line", "")
	for name, text := range map[string]string{
		"pasted":                javaTrace,
		"print(e)":              py4j,
		"print with a label":    "load failed: " + py4j,
		"the job's logger":      "26/12/25 09:11:03 ERROR Job: load failed: " + py4j,
		"Python's logging":      "ERROR:root:" + py4j,
		"Glue, Python":          "26/12/25 09:11:03 ERROR ProcessLauncher: Error from Python:" + pythonTrace + "py4j.protocol.Py4JJavaError: " + py4j,
		"YARN's report":         "26/12/25 09:11:03 INFO Client: \n\t client token: N/A\n\t diagnostics: User class threw exception: " + javaTrace,
		"YARN's last line":      "26/12/25 09:11:03 ERROR Client: Application diagnostics message: User class threw exception: " + javaTrace,
		"a traceback's end":     `  File "/jobs/load.py", line 9, in load` + "\npy4j.protocol.Py4JJavaError: " + py4j,
		"joined by spaces":      strings.ReplaceAll(oneLine, "\n", " "),
		"joined by escapes":     "26/12/25 09:11:03 ERROR Job: " + strings.NewReplacer("\n", `\n`, "\t", `\t`).Replace(oneLine),
		"joined by syslog":      `Exception in thread "main" ` + strings.NewReplacer("\n", "#012", "\t", "#011").Replace(oneLine),
		"after an unclosed one": "{\n" + javaTrace,
	} {
		for _, before := range []string{"", noiseLine + "\n", noiseLine + " with:\n", noiseLine + " {\n"} {
			found := exceptionsBesideNoise(t, before+text+"\n"+noiseLine+"\n")
			require.Len(t, found, 1, name)
			chain := found[0].Exception.Chain()
			require.Len(t, chain, 2, name)
			assert.Equal(t, Thrown{upsertFailure.Type, upsertFailure.Message, []string{
				"org.apache.hudi.table.action.commit.BaseWriteHelper.write(BaseWriteHelper.java:70)",
			}}, chain[0], name)
			assert.Equal(t, "java.io.IOException", chain[1].Type, name)
		}
	}
}

func TestAnExceptionOfOneLine(t *testing.T) {
	for line, want := range map[string][2]string{
		"load failed: java.io.IOException: gone": {"java.io.IOException", "gone"},
		"KeyError: 'city'":                       {"KeyError", "'city'"},
		"MetaException(message:no version. )":    {"MetaException", "no version."},
		errorLine + ": java.io.IOException : a":  {"java.io.IOException", "a"},
	} {
		found := exceptionsBesideNoise(t, noiseLine+"\n"+line+"\n")
		require.Len(t, found, 1, line)
		assert.Equal(t, want, [2]string{found[0].Exception.Type, found[0].Exception.Message})
	}
}

func lastExceptionOf(t *testing.T, question, contains string) (last Exception) {
	for _, r := range decodeFile(t, logsUnder(t, "questions/"+question+"/log")[0]) {
		if strings.Contains(r.Exception.Stacktrace, contains) {
			last = r.Exception
		}
	}
	return last
}

func TestTheChainsOfTheQuestions(t *testing.T) {
	for _, c := range []struct {
		question, innermost string
		length              int
		fromModule          bool
	}{
		{"bare-stack", "org.apache.hudi.exception.HoodieLockException", 1, false},
		{"exception-printed", "org.apache.hudi.exception.SchemaBackwardsCompatibilityException", 1, false},
		{"glue-python-error", "org.apache.hudi.exception.SchemaCompatibilityException", 1, true},
		{"job-dies-outside-a-write", "pyspark.errors.exceptions.captured.AnalysisException", 1, true},
		{"unlock-after-commit", "java.io.IOException", 2, false},
	} {
		exception := lastExceptionOf(t, c.question, c.innermost)
		chain := exception.Chain()
		require.Len(t, chain, c.length, c.question)
		assert.Equal(t, c.innermost, chain[c.length-1].Type)
		assert.Equal(t, c.fromModule, exception.FromModule(), c.question)
	}
	chain := lastExceptionOf(t, "thrift-cause", "HoodieMetaSyncException").Chain()
	innermost := chain[len(chain)-1]
	assert.Equal(t, "MetaException: Version information not found in metastore.", innermost.Type+": "+innermost.Message)
}

func TestALineThatIsNotWholeIsMarked(t *testing.T) {
	const line = "26/12/25 09:23:20 INFO HoodieActiveTimeline: Create new file for toInstant ?/t/.hoodie/20261225092315322.deltacommit"
	for text, cut := range map[string]bool{
		line:                           true,
		line + hole + noiseLine + "\n": true,
		line + "\n.inflight\n":         true,
		"2026-12-25T09:11:03Z stderr P " + line + "\n": true,
		line + "\n":                 false,
		line + "\r\nwrote 12 rows":  false,
		line + "\n./run.sh: done\n": false,
		`{"ts":"2026-12-25T09:11:02.120Z","level":"INFO","msg":"a","logger":"Executor"}`: false,
	} {
		assert.Equal(t, cut, newCollector(t, Settings{}).read(text)[0].Cut, text)
	}
	records := newCollector(t, Settings{}).read(recording.Read(t, recording.Path(t, "questions/cut-line/log/driver-2.log.gz")))
	assert.Equal(t, len(records)-1, slices.IndexFunc(records, func(r Record) bool { return r.Cut }))
}

func TestAPrintedLogTypeIsOnlyText(t *testing.T) {
	records := decode(t, noiseLine, "LogType:audit", noiseLine)
	assert.Equal(t, []string{"Job 4 is finished.", "LogType:audit", "Job 4 is finished."}, messages(records))
	assert.Empty(t, records[2].Section)

	records = decode(t, strings.Replace(runningDump, errorLine, "LogType:audit\n"+errorLine, 1))
	require.Len(t, records, 2)
	assert.Equal(t, records[0].Section, records[1].Section)
}

func TestADumpMayLackItsContainerLine(t *testing.T) {
	_, rest, _ := strings.Cut(hadoop27Dump, logTypeKey)
	records := decode(t, logTypeKey+rest)
	require.Equal(t, []string{"Job 4 is finished."}, messages(records))
	assert.Equal(t, "/stderr", records[0].Section)
}
