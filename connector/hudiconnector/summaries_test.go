package hudiconnector

import (
	"fmt"
	"iter"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summarylog"
)

const (
	trips   = "/lake/trips"
	fares   = "/lake/fares"
	instant = "20261225091100000"
	// begin is the instant as a time.
	begin summary.Millis = 1798189860000
)

// sent is a summary and the application that it comes from.
type sent struct {
	summary.Summary
	application, executor string
}

func (s sent) with(change func(*sent)) sent {
	if s.Instant != nil {
		s.Instant = new(*s.Instant)
	}
	change(&s)
	return s
}

func (s sent) in(application string) sent {
	s.application, s.Source = application, application+"/"+s.executor
	return s
}

func (s sent) at(time string) sent {
	s.Ref.Time = time
	return s
}

func (s sent) as(action summary.Action, attempt summary.Millis) sent {
	s.Ref.Action, s.Ref.Attempt = action, attempt
	return s
}

func batchOf(t testing.TB, summaries ...sent) plog.Logs {
	logs := plog.NewLogs()
	for _, s := range summaries {
		resource := logs.ResourceLogs().AppendEmpty()
		attrs := resource.Resource().Attributes()
		attrs.PutStr(attribute.ServiceName, "ingest")
		for _, pair := range [][2]string{{attribute.ApplicationID, s.application}, {attribute.ExecutorID, s.executor}} {
			if pair[1] != "" {
				attrs.PutStr(pair[0], pair[1])
			}
		}
		require.NoError(t, summarylog.Write(&s.Summary, resource.ScopeLogs().AppendEmpty().LogRecords().AppendEmpty()))
	}
	return logs
}

func about(kind summary.Kind, table string) sent {
	s := sent{Summary: summary.Summary{Kind: kind, Time: begin + 9000, Ref: summary.Ref{Table: table}}}
	if table != "" {
		s.TableName = table[len("/lake/"):]
	}
	return s.in("app-1")
}

func aboutWrite(kind summary.Kind, table string) sent {
	return about(kind, table).at(instant).as(summary.DeltaCommit, 0)
}

// opened is a write that has been open for nine seconds.
func opened(table string) sent {
	s := aboutWrite(summary.KindOpen, table)
	s.Instant = &summary.Instant{State: summary.StateInflight, Start: begin, End: begin + 2000}
	return s
}

func ended(table string, outcome summary.Outcome) sent {
	s := aboutWrite(summary.KindEnded, table)
	s.Ref.Landed = outcome == summary.Completed
	s.Instant = &summary.Instant{
		State: summary.StateInflight, Outcome: outcome, Operation: "upsert", Start: begin, End: begin + 9000,
		Steps: []summary.Step{
			{Name: summary.StepPrepare, Start: begin, End: begin + 2000, Steps: []summary.Step{
				{Name: summary.StepIndexLookup, Detail: "bloom", Start: begin + 500, End: begin + 1500},
			}},
			{Name: summary.StepWrite, Start: begin + 2000, End: begin + 8000},
			{Name: summary.StepCommit, Start: begin + 8000, End: begin + 9000, Steps: []summary.Step{
				{Name: summary.StepLockWait, Start: begin + 8000, End: begin + 8250},
			}},
		},
	}
	if s.Ref.Landed {
		s.Instant.State = summary.StateCompleted
	}
	return s
}

func completed(table string) sent { return ended(table, summary.Completed) }

var nullKey = summary.Cause{Time: begin + 3000, Type: "HoodieKeyException", Message: "the key is null", Stack: "\tat KeyGenUtils"}

func failed(table string) sent {
	return ended(table, summary.Failed).with(func(s *sent) { s.Instant.Cause, s.Instant.DiedIn = &nullKey, summary.StepWrite })
}

// rolledBack is the next application's notice, a minute later.
func rolledBack(table string) sent {
	s := aboutWrite(summary.KindRolledBack, table).in("app-2")
	s.Rollback = &summary.Rollback{
		By:    summary.Ref{Table: table, Time: "20261225091200000", Action: summary.RollbackOf, Landed: true},
		Start: begin + 60000, End: begin + 61000,
	}
	return s
}

// written is an executor's report of files that took the given times, without a table.
func written(executor int, millis ...summary.Millis) sent {
	s := about(summary.KindFiles, "").at(instant)
	s.executor = fmt.Sprint(executor)
	s.Files = &summary.Files{Count: len(millis), ByPartition: map[string]int{}}
	for i, took := range millis {
		partition := fmt.Sprintf("day=%d", i%3)
		s.Files.ByPartition[partition]++
		s.Files.Slowest = append(s.Files.Slowest, summary.File{
			Partition: partition, ID: fmt.Sprintf("%d-%d", executor, i), Handle: "merge", Start: begin + 2000, End: begin + 2000 + took,
		})
	}
	return s.in("app-1")
}

func status(table string, news summary.Status) sent {
	s := about(summary.KindStatus, table)
	s.Status = &news
	return s
}

// everyOrder yields each permutation.
func everyOrder(summaries ...sent) iter.Seq[[]sent] {
	return func(yield func([]sent) bool) {
		if len(summaries) == 0 {
			yield(nil)
		}
		for i, first := range summaries {
			for rest := range everyOrder(slices.Concat(summaries[:i], summaries[i+1:])...) {
				if !yield(append([]sent{first}, rest...)) {
					return
				}
			}
		}
	}
}

// inEveryOrder runs a check after each permutation of the summaries.
func inEveryOrder(t *testing.T, summaries []sent, check func(t *testing.T, r *rig)) {
	for order := range everyOrder(summaries...) {
		withRig(t, func(t *testing.T, r *rig) {
			t.Log("order:", order)
			r.send(order...)
			check(t, r)
		})
	}
}

func (s sent) String() string { return s.Summary.String() }
