package event

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
)

var everyRecord struct {
	once    sync.Once
	records []layout.Record
}

// recorded returns the records of each real run's fullest view, and of the cases and questions.
func recorded(t testing.TB) []layout.Record {
	everyRecord.once.Do(func() {
		format, err := layout.Compile(layout.Settings{})
		require.NoError(t, err)
		keep := func(r *layout.Record) { everyRecord.records = append(everyRecord.records, *r) }
		views := slices.Concat(recording.Views(t, "*/*/default"), recording.Views(t, "*/*/tuned"), recording.Views(t, "cases/*/log"))
		for _, view := range append(views, "questions") {
			for _, file := range recording.Files(t, view) {
				decoder := layout.NewDecoder(format, layout.Stream{Emit: keep})
				decoder.FeedText(recording.Read(t, file), 0)
				decoder.Flush()
			}
		}
	})
	return everyRecord.records
}

// examples returns the first recorded message of each form, by its template.
func examples(t testing.TB) map[string]layout.Record {
	reader, found := NewReader(), map[string]layout.Record{}
	for _, record := range recorded(t) {
		if f := reader.match(record.Logger, record.Message); f != nil && reader.isGenuine(f, &record) && found[f.template].Message == "" {
			found[f.template] = record
		}
	}
	return found
}

func TestEachFormIsInARecordingOrSaysWhereItWasSeen(t *testing.T) {
	found := examples(t)
	for _, f := range allForms() {
		_, isRecorded := found[f.template]
		assert.Equal(t, f.seenIn == "", isRecorded, f.template)
	}
}

func TestSaysAllocatesNothing(t *testing.T) {
	reader, records := NewReader(), recorded(t)[:20_000]
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for i := range records {
			reader.Says(records[i].Logger, records[i].Message)
		}
	}))
}

func TestAMessageThatBeginsLikeAFormDoesNotHideIt(t *testing.T) {
	reader := NewReader()
	for _, record := range recorded(t) {
		reader.match(record.Logger, record.Message)
	}
	for template, record := range examples(t) {
		for _, indent := range []string{"", " ", "[[[[[ ", "--------"} {
			message := indent + record.Message
			want := NewReader().match(record.Logger, message)
			require.NotNil(t, want, template)
			for length := range min(len(message), 2*startBytes) {
				reader.match(record.Logger, message[:length]+"zzzzzzzzzzzz")
			}
			assert.Same(t, want, reader.match(record.Logger, message), message)
		}
	}
}

var field, punctuation = regexp.MustCompile(`<\w+>`), regexp.MustCompile(`[^A-Za-z0-9]+`)

// FuzzMatch holds the matcher against the template read as a regular expression, and Says against Read.
func FuzzMatch(f *testing.F) {
	for _, record := range examples(f) {
		f.Add(record.Logger, record.Message)
	}
	plain := map[string]*regexp.Regexp{}
	for _, each := range allForms() {
		literals := field.Split(each.template, -1)
		for i := range literals {
			literals[i] = punctuation.ReplaceAllString(literals[i], "")
		}
		plain[each.template] = regexp.MustCompile("^" + strings.Join(literals, ".*"))
	}
	f.Fuzz(func(t *testing.T, logger, message string) {
		reader := NewReader()
		matched := reader.match(logger, message)
		if matched != nil {
			require.Regexp(t, plain[matched.template], punctuation.ReplaceAllString(message, ""))
		}
		e := reader.Read(&layout.Record{Logger: logger, Message: message})
		require.Equal(t, matched != nil && matched.kind != ignored && reader.isGenuine(matched, &layout.Record{Logger: logger}), e.Kind != Nothing && e.Kind != UnknownForm)
		if e.Instant.Time != "" {
			require.Regexp(t, `^(\d{14}|\d{17}|\d{20})$`, e.Instant.Time)
		}
		require.False(t, strings.HasSuffix(e.Table, metadataSuffix) && !e.Metadata)
	})
}
