package hudiprocessor

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/receiver/receivertest"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot"
	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot/oneshottest"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
	"github.com/otelcol-hudi/otelcol-hudi/receiver/sparklogreceiver"
)

const (
	twoCommits = "recordings/hudi1.2.1-spark4.0-two-commits/default/driver-1.log.gz"
	failures   = "recordings/hudi1.2.1-spark4.0-failures/default/driver-1.log.gz"
	services   = "recordings/hudi1.2.1-spark4.0-services/default/driver-1.log.gz"
	// killed ends with a write inflight.
	killed = "recordings/hudi1.2.1-spark4.0-killed/default/driver-2.log.gz"
)

func linesOf(t testing.TB, name string) []string {
	return strings.Split(strings.TrimSuffix(recording.Text(t, name), "\n"), "\n")
}

// recordedBy is a time after every recording, and in their year.
var recordedBy = time.Date(2026, time.December, 26, 0, 0, 0, 0, time.UTC)

// sparkTime is the time in Spark's default layout.
const sparkTime = "06/01/02 15:04:05"

// write is a deltacommit, whose lines are worded as in the recordings of Hudi 1.2.
type write struct {
	table string
	at    time.Time
}

func nthWrite(table string, n int) write {
	return write{"/lake/" + table, recordedBy.AddDate(-1, 0, 0).Add(time.Duration(n) * 10 * time.Second)}
}

func (w write) instant() string { return w.at.Format("20060102150405") + "000" }

func (w write) line(rest string) string { return w.at.Format(sparkTime) + " " + rest }

func (w write) begun() []string {
	return []string{
		w.line(fmt.Sprintf("INFO ActiveTimelineV2: Creating a new instant: [==>%s__deltacommit__REQUESTED]", w.instant())),
		w.line(fmt.Sprintf("INFO ActiveTimelineV2: Create new file for toInstant ?%s/.hoodie/timeline/%s.deltacommit.inflight", w.table, w.instant())),
	}
}

func (w write) landed() []string {
	return []string{
		w.line(fmt.Sprintf("INFO BaseHoodieWriteClient: Committing %s action deltacommit", w.instant())),
		w.line(fmt.Sprintf("INFO ActiveTimelineV2: Created new file for toInstant: %s/.hoodie/timeline/%s_%[2]s.deltacommit", w.table, w.instant())),
		w.noise(),
	}
}

func (w write) whole() []string { return append(w.begun(), w.landed()...) }

func (w write) noise() string { return w.line("INFO MemoryStore: MemoryStore cleared") }

func (w write) stopped() string {
	return w.line("INFO SparkContext: Successfully stopped SparkContext")
}

// raw is a batch of the file_log receiver with include_file_path.
func raw(file string, bodies ...string) plog.Logs {
	logs := plog.NewLogs()
	records := logs.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords()
	for _, body := range bodies {
		record := records.AppendEmpty()
		record.Body().SetStr(body)
		record.SetObservedTimestamp(pcommon.NewTimestampFromTime(recordedBy))
		record.Attributes().PutStr("log.file.path", file)
	}
	return logs
}

func recordsOf(logs plog.Logs) plog.LogRecordSlice {
	return logs.ResourceLogs().At(0).ScopeLogs().At(0).LogRecords()
}

func rawBatches(file string, bodies []string) (batches []plog.Logs) {
	for chunk := range slices.Chunk(bodies, 100) {
		batches = append(batches, raw(file, chunk...))
	}
	return batches
}

// receive has the spark_log receiver read the files that match a pattern.
func receive(t testing.TB, pattern string, next consumer.Logs) {
	host := oneshottest.New()
	factory := sparklogreceiver.NewOneShotFactory(host)
	config := factory.CreateDefaultConfig().(*sparklogreceiver.Config)
	if !filepath.IsAbs(pattern) {
		pattern = recording.Path(t, pattern)
	}
	config.Include, config.SkipNoise = []string{pattern}, true
	receiver, err := factory.CreateLogs(t.Context(), receivertest.NewNopSettings(factory.Type()), config, next)
	require.NoError(t, err)
	require.NoError(t, receiver.Start(t.Context(), host))
	<-host.Records
	for _, problem := range host.Problems() {
		require.ErrorIs(t, problem, oneshot.ErrNotRecognized)
	}
	require.NoError(t, receiver.Shutdown(t.Context()))
}

// parsedBatches is all that the spark_log receiver sends if no processor lets it skip, a hundred records at a time.
func parsedBatches(t testing.TB, pattern string) (batches []plog.Logs) {
	sink := new(consumertest.LogsSink)
	receive(t, pattern, sink)
	for _, logs := range sink.AllLogs() {
		for _, resource := range logs.ResourceLogs().All() {
			for i, record := range resource.ScopeLogs().At(0).LogRecords().All() {
				if i%100 == 0 {
					batches = append(batches, raw(""))
					resource.Resource().CopyTo(batches[len(batches)-1].ResourceLogs().At(0).Resource())
				}
				record.CopyTo(recordsOf(batches[len(batches)-1]).AppendEmpty())
			}
		}
	}
	require.NotEmpty(t, batches)
	return batches
}

// rename makes parsed batches one source's, whatever file and inode they came from.
func rename(source string, batches []plog.Logs) {
	for _, logs := range batches {
		resource := logs.ResourceLogs().At(0).Resource().Attributes()
		resource.PutStr(attribute.SourceID, source)
		resource.PutStr(attribute.SegmentID, source)
	}
}

// behindReceiver is the output of a processor that lends the receiver its test.
func behindReceiver(t testing.TB, pattern string, configure ...func(*Config)) output {
	r := start(t, nil, configure...)
	receive(t, pattern, r.processor)
	return r.stop()
}

// fileWith returns the path of a new log.
func fileWith(t testing.TB, lines []string) string {
	path := filepath.Join(t.TempDir(), "driver.log")
	require.NoError(t, os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600))
	return path
}
