package layout

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const committed = "Committed 20261225091100736"

// headers are ways to log the message committed at INFO.
var headers = []struct{ name, header, logger, thread string }{
	{"Spark", "26/12/25 09:11:02 INFO BaseHoodieWriteClient: ", "BaseHoodieWriteClient", ""},
	{"Spark with a zone", "2026-12-25T09:11:02.120+00:00 INFO BaseHoodieWriteClient: ", "BaseHoodieWriteClient", ""},
	{"Hadoop", "2026-12-25 09:11:02,120 INFO client.BaseHoodieWriteClient: ", "client.BaseHoodieWriteClient", ""},
	{"Glue", "2026-12-25 09:11:02,120 INFO [Thread-5] client.BaseHoodieWriteClient (BaseHoodieWriteClient.java:commitStats(245)): ", "client.BaseHoodieWriteClient", "Thread-5"},
	{"Flink", "2026-12-25 09:11:02,120 INFO  org.apache.hudi.client.BaseHoodieWriteClient                 [] - ", "org.apache.hudi.client.BaseHoodieWriteClient", ""},
	{"Logback", "09:11:02.120 [pool-3-thread-1] INFO  o.a.h.c.BaseHoodieWriteClient - ", "o.a.h.c.BaseHoodieWriteClient", "pool-3-thread-1"},
	{"Log4j 1", "8123 [main] INFO  org.apache.hudi.client.BaseHoodieWriteClient  - ", "org.apache.hudi.client.BaseHoodieWriteClient", "main"},
	{"Spring Boot", "2026-12-25 09:11:02.120  INFO 4129 --- [           main] o.a.h.c.BaseHoodieWriteClient : ", "o.a.h.c.BaseHoodieWriteClient", "main"},
	{"Hive", "2026-12-25T09:11:02,120  INFO [main] client.BaseHoodieWriteClient: ", "client.BaseHoodieWriteClient", "main"},
	{"ZooKeeper", "2026-12-25 09:11:02,120 [myid:1] - INFO  [main:BaseHoodieWriteClient@245] - ", "BaseHoodieWriteClient", "main"},
	{"Trino", "2026-12-25T09:11:02.120Z\tINFO\tmain\torg.apache.hudi.client.BaseHoodieWriteClient\t", "org.apache.hudi.client.BaseHoodieWriteClient", "main"},
	{"Synapse", "2026-12-25 09:11:02,120 INFO BaseHoodieWriteClient [Thread-5]: ", "BaseHoodieWriteClient", "Thread-5"},
	{"Zeppelin", " INFO [2026-12-25 09:11:02,120] ({pool-3-thread-1} BaseHoodieWriteClient.java[commitStats]:245) - ", "", ""},
	{"SLF4J's simple logger", "[main] INFO org.apache.hudi.client.BaseHoodieWriteClient - ", "org.apache.hudi.client.BaseHoodieWriteClient", "main"},
	{"level first", "[INFO ] 2026-12-25 09:11:02.120 [main] BaseHoodieWriteClient - ", "BaseHoodieWriteClient", "main"},
	{"bars", "2026-12-25 09:11:02,120 | INFO  | main | BaseHoodieWriteClient | ", "BaseHoodieWriteClient", "main"},
	{"an empty field", "2026-12-25 09:11:02,120 | INFO |  | org.apache.hudi.client.BaseHoodieWriteClient | ", "org.apache.hudi.client.BaseHoodieWriteClient", ""},
	{"empty fields, without spaces", "2026-12-25 09:11:02,120|INFO|||BaseHoodieWriteClient||", "BaseHoodieWriteClient", ""},
	{"an empty field between tabs", "2026-12-25 09:11:02,120\tINFO\t\tBaseHoodieWriteClient\t", "BaseHoodieWriteClient", ""},
	{"line number", "2026-12-25 09:11:02 INFO  BaseHoodieWriteClient:245 - ", "BaseHoodieWriteClient", ""},
	{"Scala object", "26/12/25 09:11:02 INFO HoodieSparkSqlWriter$: ", "HoodieSparkSqlWriter$", ""},
	{"shaded", "26/12/25 09:11:02 INFO shaded.org.apache.hudi.client.BaseHoodieWriteClient: ", "shaded.org.apache.hudi.client.BaseHoodieWriteClient", ""},
	{"no logger", "2026-12-25 09:11:02 INFO ", "", ""},
	{"no time", "INFO BaseHoodieWriteClient: ", "BaseHoodieWriteClient", ""},
	{"SeaTunnel, cut in the class", "[901234567890123456] 2026-12-25 09:11:02,120 INFO  [odieCommitMetadataWriterClient] [st-multi-table-sink-writer-1] - ", "odieCommitMetadataWriterClient", "st-multi-table-sink-writer-1"},
	{"H2O", "12-25 09:11:02.120 127.0.0.1:54321       4129    Thread-5  INFO org.apache.hudi.client.BaseHoodieWriteClient: ", "org.apache.hudi.client.BaseHoodieWriteClient", "Thread-5"},
	{"H2O before 3.30.1", "12-25 09:11:02.120 127.0.0.1:54321       4129   #r thread INFO: ", "", "#r thread"},
	{"Docker Compose", "spark-driver-1  | 26/12/25 09:11:02 INFO BaseHoodieWriteClient: ", "BaseHoodieWriteClient", ""},
	{"kubectl logs --timestamps", "2026-12-25T09:11:02.123456789Z 26/12/25 09:11:02 INFO BaseHoodieWriteClient: ", "BaseHoodieWriteClient", ""},
	{"kubectl logs --prefix", "[pod/load-driver/spark-kubernetes-driver] 26/12/25 09:11:02 INFO BaseHoodieWriteClient: ", "BaseHoodieWriteClient", ""},
	{"syslog", "Dec 25 09:11:02 node-1 spark-submit[4129]: 26/12/25 09:11:02 INFO BaseHoodieWriteClient: ", "BaseHoodieWriteClient", ""},
	{"Airflow 2.2", "[2026-12-25, 09:11:02 UTC] {spark_submit.py:495} INFO - 26/12/25 09:11:02 INFO BaseHoodieWriteClient: ", "BaseHoodieWriteClient", ""},
	{"Airflow 2.6", "[2026-12-25T09:11:02.120+0000] {spark_submit.py:571} INFO - 26/12/25 09:11:02 INFO BaseHoodieWriteClient: ", "BaseHoodieWriteClient", ""},
	{"Airflow 1", "[2026-12-25 09:11:02,120] {base_task_runner.py:115} INFO - Job 12: Subtask load [2026-12-25 09:11:02,120] {bash_operator.py:128} INFO - 26/12/25 09:11:02 INFO BaseHoodieWriteClient: ", "BaseHoodieWriteClient", ""},
	{"Airflow's pod operator", "[2026-12-25T09:11:02.120+0000] {pod_manager.py:471} INFO - [base] 26/12/25 09:11:02 INFO BaseHoodieWriteClient: ", "BaseHoodieWriteClient", ""},
	{"colours", "\x1b[2m26/12/25 09:11:02\x1b[m \x1b[1;32mINFO\x1b[m BaseHoodieWriteClient: ", "BaseHoodieWriteClient", ""},
	{"progress bar", "\r[Stage 3:====>     (1 + 1) / 2]\r        \r26/12/25 09:11:02 INFO BaseHoodieWriteClient: ", "BaseHoodieWriteClient", ""},
}

func TestAHeaderIsRecognisedByItsParts(t *testing.T) {
	for _, h := range headers {
		t.Run(h.name, func(t *testing.T) {
			records := decode(t, h.header+committed)
			require.Len(t, records, 1)
			assert.Equal(t, Info, records[0].Level)
			assert.Equal(t, committed, records[0].Message)
			assert.Equal(t, h.logger, records[0].Logger)
			if h.logger != "" || h.thread != "" {
				assert.Equal(t, h.thread, records[0].Thread)
			}
		})
	}
}

func TestTheLayoutIsDecidedForEachLine(t *testing.T) {
	var lines []string
	for _, h := range headers {
		lines = append(lines, h.header+committed)
	}
	records := decode(t, lines...)
	require.Len(t, records, len(headers))
	for i, r := range records {
		assert.Equal(t, [2]string{headers[i].logger, committed}, [2]string{r.Logger, r.Message}, headers[i].name)
	}
}

func TestOutputIsNotTakenForAHeader(t *testing.T) {
	for _, line := range []string{
		"Setting default log level to \"WARN\".",
		"To adjust logging level use sc.setLogLevel(newLevel).",
		"|2026-12-25 09:11:02|ERROR|payment declined|",
		"There was an ERROR in the input",
		"20261225091100736",
		"\tat org.apache.log4j.Category.error(Category.java:322)",
	} {
		r := decode(t, line)[0]
		assert.Equal(t, NoLevel, r.Level, line)
		assert.Equal(t, line, r.Message)
	}
}

func TestH2OAndSeaTunnelHeadersSayMore(t *testing.T) {
	records := decode(t,
		"[901234567890123456] 2026-12-25 09:11:02,120 INFO  [o.a.h.c.BaseHoodieWriteClient ] [main] - "+committed,
		"12-25 09:11:02.120 127.0.0.1:54321       4129   main      ERRR: Disk full")
	assert.Equal(t, "901234567890123456", records[0].JobID)
	assert.Equal(t, Error, records[1].Level)
	assert.Equal(t, "127.0.0.1:54321", records[1].Origin.H2ONode)
}

func TestStructuredLayouts(t *testing.T) {
	for name, line := range map[string]string{
		"Spark":    `{"ts":"2026-12-25T09:11:02.120Z","level":"ERROR","msg":"a \"b\" \u00e9\ud83d\ude00","context":{"level":"x"},"logger":"Executor","exception":{"class":"java.io.IOException","msg":"gone","stacktrace":[{"class":"a.B","method":"c","file":"B.java","line":7}]}}`,
		"Log4j":    `{"instant":{"epochSecond":1798189862,"nanoOfSecond":120000000},"level":"ERROR","loggerName":"Executor","message":"a \"b\" é😀","thrown":{"name":"java.io.IOException","message":"gone","extendedStackTrace":[{"class":"a.B","method":"c","file":"B.java","line":7}]}}`,
		"Logstash": `{"@timestamp":"2026-12-25T10:11:02.120+01:00", "level":"ERROR", "logger_name":"Executor", "message":"a \"b\" é😀", "stack_trace":"java.io.IOException: gone\n\tat a.B.c(B.java:7)\n"}`,
	} {
		r := decode(t, line)[0]
		assert.Equal(t, []any{"2026-12-25 09:11:02.12", Error, "Executor", `a "b" é😀`}, []any{printedTime(r), r.Level, r.Logger, r.Message}, name)
		assert.Equal(t, Exception{"java.io.IOException", "gone", "java.io.IOException: gone\n\tat a.B.c(B.java:7)"}, r.Exception, name)
	}
}

func TestLevelsMapToSeveritiesAndBack(t *testing.T) {
	for level := Trace; level <= Fatal; level++ {
		assert.Equal(t, level, ParseLevel(level.Severity().String()))
		assert.Equal(t, level, LevelOfSeverity(level.Severity()+3))
	}
	assert.Equal(t, NoLevel, LevelOfSeverity(NoLevel.Severity()))
}
