package table

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hamba/avro/v2"
	"github.com/hamba/avro/v2/ocf"
	jsoniter "github.com/json-iterator/go"

	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// These limits keep the largest by design.
const (
	slowestFiles      = 10
	largestPartitions = 100
	maxCheckpoint     = 4 << 10
)

// content has the fields that are used of any completed file. The rest is passed over.
type content struct {
	Operation *string                 `avro:"operationType" json:"operationType"`
	Stats     *map[string][]writeStat `avro:"partitionToWriteStats" json:"partitionToWriteStats"`
	Extra     *map[string]string      `avro:"extraMetadata" json:"extraMetadata"`

	FilesDeleted int32 `avro:"totalFilesDeleted" json:"-"`
	// A rollback and a restore each list their targets twice, and only later releases with the action.
	RolledBack     []string `avro:"commitsRollback" json:"-"`
	RolledBackInfo []target `avro:"instantsRollback" json:"-"`
	Restored       []string `avro:"instantsToRollback" json:"-"`
	RestoredInfo   []target `avro:"restoreInstantInfo" json:"-"`
}

type target struct {
	Time   string `avro:"commitTime"`
	Action string `avro:"action"`
}

type writeStat struct {
	Path         *string `avro:"path" json:"path"`
	PrevCommit   *string `avro:"prevCommit" json:"prevCommit"`
	Writes       *int64  `avro:"numWrites" json:"numWrites"`
	Deletes      *int64  `avro:"numDeletes" json:"numDeletes"`
	Updates      *int64  `avro:"numUpdateWrites" json:"numUpdateWrites"`
	Inserts      *int64  `avro:"numInserts" json:"numInserts"`
	Bytes        *int64  `avro:"totalWriteBytes" json:"totalWriteBytes"`
	Errors       *int64  `avro:"totalWriteErrors" json:"totalWriteErrors"`
	LogFiles     *int64  `avro:"totalLogFilesCompacted" json:"totalLogFilesCompacted"`
	LogBytes     *int64  `avro:"totalLogSizeCompacted" json:"totalLogSizeCompacted"`
	MaxEventTime *int64  `avro:"maxEventTime" json:"maxEventTime"`
	Runtime      *struct {
		Create *int64 `avro:"totalCreateTime" json:"totalCreateTime"`
		Upsert *int64 `avro:"totalUpsertTime" json:"totalUpsertTime"`
	} `avro:"runtimeStats" json:"runtimeStats"`
}

func value[T any](pointer *T) (v T) {
	if pointer != nil {
		return *pointer
	}
	return v
}

// The limit on a string is far above any schema that a commit quotes.
var avroConfig = avro.Config{MaxByteSliceSize: 64 << 20, MaxSliceAllocSize: 10_000_000}.Freeze()

// damageError is a file that was read to its end, and is not what Hudi writes.
type damageError struct{ error }

// readContent reads JSON, as commits are before table version 8, or Avro.
func readContent(folder fs.FS, name string) (*content, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	source := &watchedReader{Reader: file}
	c, err := decode(bufio.NewReader(source))
	if err != nil && source.err == nil {
		return nil, damageError{err}
	}
	return c, cmp.Or(source.err, err)
}

func decode(text *bufio.Reader) (*content, error) {
	c := new(content)
	if magic, _ := text.Peek(3); string(magic) != "Obj" {
		return c, jsoniter.ConfigFastest.NewDecoder(text).Decode(c)
	}
	decoder, err := ocf.NewDecoder(text, ocf.WithDecoderConfig(avroConfig), ocf.WithDecoderSchemaCache(&avro.SchemaCache{}))
	if err != nil {
		return nil, err
	}
	if !decoder.HasNext() {
		return nil, cmp.Or(decoder.Error(), errors.New("it holds no record"))
	}
	return c, decoder.Decode(c)
}

// watchedReader tells a failed read from damaged content.
type watchedReader struct {
	io.Reader
	err error
}

func (w *watchedReader) Read(into []byte) (int, error) {
	count, err := w.Reader.Read(into)
	if err != nil && !errors.Is(err, io.EOF) {
		w.err = err
	}
	return count, err
}

func (c *content) targets() (targets []summary.Ref) {
	known := slices.Concat(c.RolledBackInfo, c.RestoredInfo)
	for _, time := range slices.Concat(c.RolledBack, c.Restored) {
		ref := summary.Ref{Time: time}
		if i := slices.IndexFunc(known, func(t target) bool { return t.Time == time }); i >= 0 {
			ref.Action = instant.ActionNamed(known[i].Action)
		}
		targets = append(targets, ref)
	}
	return targets
}

// describe adds what the file says to an instant that has its times.
func (c *content) describe(in *summary.Instant, action summary.Action) {
	in.Operation = strings.ToLower(value(c.Operation))
	in.Numbers = summary.Numbers{}
	for _, t := range c.targets() {
		in.RollsBack = append(in.RollsBack, t.Time)
	}
	if action == summary.Clean {
		in.Numbers[summary.FilesCleaned] = int64(c.FilesDeleted)
	}
	if !action.CompletesAs().IsWrite() {
		return
	}
	extra := value(c.Extra)
	checkpoint := cmp.Or(extra["streamer.checkpoint.key.v2"], extra["deltastreamer.checkpoint.key"])
	in.Checkpoint = strings.ToValidUTF8(checkpoint[:min(len(checkpoint), maxCheckpoint)], "")
	in.Table = volumesOf(value(c.Stats))
	in.FilesWritten, in.NoFiles = int(in.Table.Volume.Files), in.Table.Volume.Files == 0
	if in.Table.PartitionCount <= largestPartitions && !in.NoFiles {
		in.FilesByPartition = map[string]int{}
		for partition, volume := range in.Table.Partitions {
			in.FilesByPartition[partition] = int(volume.Files)
		}
	}
	describeFiles(in, value(c.Stats))
}

func (s *writeStat) addTo(volume *summary.Volume) {
	volume.Inserted += value(s.Inserts)
	volume.Updated += value(s.Updates)
	volume.Deleted += value(s.Deletes)
	volume.Written += value(s.Writes)
	volume.Errors += value(s.Errors)
	volume.Bytes += value(s.Bytes)
	volume.Files++
}

func volumesOf(stats map[string][]writeStat) *summary.TableFacts {
	facts := &summary.TableFacts{Volume: new(summary.Volume), Partitions: map[string]summary.Volume{}, PartitionCount: len(stats)}
	for partition, files := range stats {
		var volume summary.Volume
		for i := range files {
			files[i].addTo(&volume)
			files[i].addTo(facts.Volume)
		}
		facts.Partitions[partition] = volume
	}
	largestFirst := slices.SortedFunc(maps.Keys(stats), func(a, b string) int {
		x, y := facts.Partitions[a], facts.Partitions[b]
		return cmp.Or(cmp.Compare(y.Changed(), x.Changed()), cmp.Compare(y.Bytes, x.Bytes), cmp.Compare(a, b))
	})
	for _, partition := range largestFirst[min(len(stats), largestPartitions):] {
		delete(facts.Partitions, partition)
	}
	return facts
}

// describeFiles adds the slowest files. Only their length is known, so each ends with the instant.
func describeFiles(in *summary.Instant, stats map[string][]writeStat) {
	var slowest []summary.File
	var lengths []int64
	var latestEvent, logFiles, logBytes int64
	slowerFirst := func(a, b summary.File) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.ID, b.ID)) }
	for partition, files := range stats {
		for i := range files {
			stat := &files[i]
			latestEvent = max(latestEvent, value(stat.MaxEventTime))
			logFiles, logBytes = logFiles+value(stat.LogFiles), logBytes+value(stat.LogBytes)
			runtime := value(stat.Runtime)
			took := max(value(runtime.Create), value(runtime.Upsert))
			if took <= 0 {
				continue
			}
			lengths = append(lengths, took)
			file := stat.file(partition, in.End-summary.Millis(took), in.End)
			at, _ := slices.BinarySearchFunc(slowest, file, slowerFirst)
			slowest = slices.Insert(slowest, at, file)[:min(len(slowest)+1, slowestFiles)]
		}
	}
	if len(lengths) > 0 {
		slices.Sort(lengths)
		in.Files = &summary.Files{Count: in.FilesWritten, Slowest: slowest}
		in.Numbers[summary.SlowestFile], in.Numbers[summary.MedianFile] = lengths[len(lengths)-1], lengths[(len(lengths)-1)/2]
	}
	if logFiles > 0 {
		in.Numbers[summary.LogFilesCompacted], in.Numbers[summary.LogBytesCompacted] = logFiles, logBytes
	}
	if latestEvent > 0 {
		in.Numbers[summary.EventTimeLag] = int64(in.End) - latestEvent
	}
}

func (s *writeStat) file(partition string, start, end summary.Millis) summary.File {
	name := path.Base(value(s.Path))
	id, _, _ := strings.Cut(strings.TrimPrefix(name, "."), "_")
	file := summary.File{Partition: partition, ID: id, Handle: "merge", Start: start, End: end}
	if strings.Contains(name, ".log.") {
		file.Handle = "append"
	} else if !instant.IsTime(value(s.PrevCommit)) {
		file.Handle = "create"
	}
	return file
}
