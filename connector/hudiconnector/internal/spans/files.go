package spans

import (
	"maps"
	"slices"
	"strconv"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/join"
	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summarylog"
)

// FilesParent is the span under which an attempt's files go: its write phase, or else its own.
type FilesParent struct {
	TableName string         `json:"table_name,omitempty"`
	Service   string         `json:"service,omitempty"`
	Parent    [8]byte        `json:"parent"`
	Start     summary.Millis `json:"start"`
	End       summary.Millis `json:"end"`
}

// Resource stands for all of an application's executors.
func (p FilesParent) Resource(application string) pcommon.Resource {
	resource := pcommon.NewResource()
	attribute.PutText(resource.Attributes(), attribute.ServiceName, p.Service)
	attribute.PutText(resource.Attributes(), attribute.ApplicationID, application)
	return resource
}

// fit moves a write into the span, and shortens it only if it must. Hosts' clocks differ, and
// many logs have whole seconds.
func (p FilesParent) fit(file *join.File) (start, end summary.Millis) {
	length := min(summary.Millis(file.Millis()), max(0, p.End-p.Start))
	start = max(p.Start, min(file.Start, p.End-length))
	return start, start + length
}

// OwnRound is the round of the files in an instant's own log, apart from any of its executors'.
const OwnRound = -1

// File draws one file write. The executor may be empty.
func File(out ptrace.SpanSlice, m *join.Match[FilesParent], file *join.File, executor string) {
	t, under := traceOfMatch(out, m), m.Target.Detail
	start, end := under.fit(file)
	attrs := t.add(FileID(m, file), under.Parent, "file", start, end).Attributes()
	putOwner(attrs, m)
	attrs.PutStr(attribute.Partition, file.Partition)
	attrs.PutDouble(attribute.FileDuration, float64(file.Millis())/1000)
	attribute.PutText(attrs, attribute.FileID, file.ID)
	attribute.PutText(attrs, attribute.FileHandle, file.Handle)
	attribute.PutText(attrs, attribute.ExecutorID, executor)
}

// FileID is the id of the span that File draws.
func FileID(m *join.Match[FilesParent], file *join.File) [8]byte {
	return m.Target.Ref.SpanID(m.Target.Source, "file", strconv.FormatBool(m.Round == OwnRound), file.Partition, file.ID,
		file.Handle, strconv.FormatInt(int64(file.Start), 10), strconv.FormatInt(int64(file.End), 10))
}

// OtherFiles draws one span, of no length, that counts the files which have none of their own.
func OtherFiles(out ptrace.SpanSlice, m *join.Match[FilesParent]) {
	count := m.Files.Count - len(m.Files.Slowest)
	partitions := maps.Clone(m.Files.ByPartition)
	for i := range m.Files.Slowest {
		if partition := m.Files.Slowest[i].Partition; partitions[partition] > 0 {
			partitions[partition]--
		}
	}
	// Two gateways may each hold some of the files, so the id depends on all that is counted.
	parts := []string{"other files", strconv.Itoa(m.Round), strconv.Itoa(count)}
	for _, partition := range slices.Sorted(maps.Keys(partitions)) {
		parts = append(parts, partition, strconv.Itoa(partitions[partition]))
	}
	t, under := traceOfMatch(out, m), m.Target.Detail
	attrs := t.add(t.spanID(parts...), under.Parent, "other files", under.Start, under.Start).Attributes()
	putOwner(attrs, m)
	putCount(attrs, attribute.FilesCount, count)
	putPartitions(attrs, partitions)
}

func traceOfMatch(out ptrace.SpanSlice, m *join.Match[FilesParent]) trace {
	return trace{out: out, id: m.Target.Ref.TraceID(m.Target.Source), ref: m.Target.Ref, source: m.Target.Source}
}

func putOwner(attrs pcommon.Map, m *join.Match[FilesParent]) {
	owner := summary.Summary{Ref: m.Target.Ref, TableName: m.Target.Detail.TableName}
	summarylog.PutAttributes(&owner, attrs)
}

func putPartitions(attrs pcommon.Map, files map[string]int) {
	partitions := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(partition string) bool { return files[partition] <= 0 })
	if len(partitions) == 0 {
		return
	}
	counts := attrs.PutEmptyMap(attribute.FilesByPartition)
	for _, partition := range partitions {
		counts.PutInt(partition, int64(files[partition]))
	}
}
