package recording

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

const truthFile = "truth.json"

// Instant is what really became of one instant. testdata/README.md explains the fields.
type Instant struct {
	Table            string          `json:"table"`
	Metadata         bool            `json:"metadata_table"`
	Time             string          `json:"instant"`
	Action           summary.Action  `json:"action"`
	Completed        bool            `json:"completed"`
	CompletionTime   string          `json:"completion_time"`
	Operation        string          `json:"operation"`
	FilesByPartition map[string]int  `json:"files_by_partition"`
	Volume           *summary.Volume `json:"volume"`
	RollsBack        []string        `json:"rolls_back"`
	Cause            []string        `json:"cause"`

	NotLoggedIn        []string `json:"not_logged_in"`
	OperationIn        []string `json:"operation_in"`
	FilesByPartitionIn []string `json:"files_by_partition_in"`
	RollsBackIn        []string `json:"rolls_back_in"`
	CauseIn            []string `json:"cause_in"`
}

// Key names an instant whatever its attempt, and whether by its requested or its completed action.
type Key struct {
	Table    string
	Metadata bool
	Time     string
	Action   summary.Action
}

// KeyOf names the instant of an attempt.
func KeyOf(ref summary.Ref) Key {
	return Key{ref.Table, ref.Metadata, ref.Time, ref.Action.CompletesAs()}
}

// Key names the instant.
func (i Instant) Key() Key { return Key{i.Table, i.Metadata, i.Time, i.Action.CompletesAs()} }

// Timeline is every instant of a recording.
type Timeline []Instant

// Truth is the true timeline of a recording such as "recordings/hudi1.2.1-spark4.0-killed".
func Truth(t testing.TB, name string) (truth Timeline) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(Text(t, name, truthFile)), &truth))
	return truth
}

// AssertNoLie checks that a final verdict is not the opposite of what happened, nor on an instant
// that never was.
func (truth Timeline) AssertNoLie(t testing.TB, key Key, said summary.Outcome) bool {
	t.Helper()
	i := slices.IndexFunc(truth, func(row Instant) bool { return row.Key() == key })
	switch {
	case i < 0:
		// These can come and go between two looks at the folder.
		passing := said != summary.Completed && (key.Metadata || key.Action == summary.RollbackOf)
		return assert.True(t, passing, "%v is %s, but never existed", key, said)
	case truth[i].Completed:
		return assert.NotEqual(t, summary.Failed, said, "%v landed", key)
	default:
		return assert.NotEqual(t, summary.Completed, said, "%v never landed", key)
	}
}
