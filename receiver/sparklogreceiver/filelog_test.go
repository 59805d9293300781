package sparklogreceiver

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/confmap"

	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
)

type keys = map[string]any

func (f folder) configWith(more keys) *Config {
	config := f.config()
	require.NoError(f.t, confmap.NewFromStringMap(more).Unmarshal(config))
	return config
}

func TestOperatorsAttributesAndResourceRunOnParsedRecordsInOrder(t *testing.T) {
	got := readOnce(t, newFolder(t).append("a.log", warnings(0, 4)).configWith(keys{
		"attributes": keys{"team": "etl"}, "resource": keys{"zone": `EXPR("eu" + "-1")`},
		"include_file_name": true, "include_file_path_resolved": true, "include_file_record_offset": true,
		"operators": []any{
			keys{"type": "filter", "expr": `body == "line 1"`},
			keys{"type": "regex_parser", "regex": `line (?P<number>\d+)`},
			keys{"type": "add", "field": "resource.odd", "value": true, "if": `body == "line 2"`},
		},
	}))
	assert.Equal(t, []string{"line 0", "line 2", "line 3"}, got.bodies())
	last := got.find("line 3")
	assert.Subset(t, last.attrs, keys{"team": "etl", "number": "3", "log.file.name": "a.log"})
	assert.Contains(t, last.attrs, "log.file.path_resolved")
	assert.Contains(t, last.attrs, "log.file.record_offset")
	assert.Equal(t, "eu-1", last.resource["zone"])
	assert.Equal(t, "WARN", last.SeverityText())
}

func TestAKeyThatCannotKeepItsPromiseIsRefusedByName(t *testing.T) {
	for says, more := range map[string]keys{
		`"recombine" holds records back`: {"operators": []any{keys{"type": "recombine"}}},
		`"container" holds records back`: {"operators": []any{keys{"type": "container"}}},
		"include_file_record_number":     {"include_file_record_number": true},
		"start_at":                       {"start_at": "middle"},
		"encoding":                       {"encoding": "klingon"},
	} {
		assert.ErrorContains(t, newFolder(t).configWith(more).Validate(), says)
	}
}

func TestEncodingDecodesLines(t *testing.T) {
	f := newFolder(t).append("a.log", strings.Replace(warnings(0, 2), "line 1", "Z\xfcrich", 1))
	assert.Equal(t, []string{"line 0", "Zürich"}, readOnce(t, f.configWith(keys{"encoding": "iso-8859-1"})).bodies())
}

func TestStartAtEndPassesOverWhatWasThereAtTheFirstStart(t *testing.T) {
	t.Parallel()
	f, d, b := newFolder(t).append("a.log", warnings(0, 5)), newDisk(), &backend{}
	more := keys{"start_at": "end", "poll_interval": "10ms"}
	r := start(t, f.configWith(more), d, b)
	r.waitForMetric("unread_bytes", 0)
	f.append("a.log", warnings(5, 7))
	r.waitForRecords(b, 2)
	r.stop()
	f.append("b.log", warnings(7, 9))
	start(t, f.configWith(more), d, b).waitForRecords(b, 4)
	assert.Equal(t, numbered(5, 9), b.bodies())
}

func TestAnOldFileIsReadOnceItIsWrittenTo(t *testing.T) {
	t.Parallel()
	f, b := newFolder(t).append("old.log", warnings(1, 2)).append("new.log", warnings(0, 1)), &backend{}
	long := time.Now().Add(-48 * time.Hour)
	require.NoError(t, os.Chtimes(f.path("old.log"), long, long))
	r := start(t, f.configWith(keys{"exclude_older_than": "24h"}), componenttest.NewNopHost(), b)
	r.waitForRecords(b, 1)
	assert.EqualValues(t, 1, r.metric("sources"))
	f.append("old.log", warnings(2, 3))
	r.waitForRecords(b, 3)
}

func TestByDefaultAnArchiveBesideTheProcessorGetsEveryRecord(t *testing.T) {
	config := NewFactory().CreateDefaultConfig().(*Config)
	config.Include = recording.Files(t, "recordings/hudi1.2.1-spark4.0-two-commits/default")
	var kept backend
	r := runThrough(t, config, startHudi(t, none, none, &kept))
	assert.Len(t, readOnce(t, config).all(), int(r.metric("records_read")))
	assert.LessOrEqual(t, r.metric("records_skipped"), int64(0))
	assert.Less(t, len(kept.all()), int(r.metric("records_read"))/5)
}

func TestAPanicInTheDecoderLetsTheFilesLinesPass(t *testing.T) {
	format, err := layout.Compile(layout.Settings{})
	require.NoError(t, err)
	var got []string
	var causes []error
	decoder := newGuardedDecoder(format, layout.Stream{Emit: func(r *layout.Record) { got = append(got, r.Message) }},
		func(cause error) { causes = append(causes, cause) })
	decoder.SetSkip(func(_ layout.Level, _, message string) bool {
		if message == "line 2" {
			panic("a bug")
		}
		return false
	})
	text := strings.ReplaceAll(warnings(0, 5), "WARN", "INFO")
	assert.Equal(t, len(text), decoder.Feed([]byte(text), 0, 100))
	decoder.Flush()
	require.Len(t, causes, 1)
	require.ErrorContains(t, causes[0], "a bug")
	require.Len(t, got, 5)
	for i, message := range numbered(0, 5) {
		assert.True(t, strings.HasSuffix(got[i], message), got[i])
	}
}
