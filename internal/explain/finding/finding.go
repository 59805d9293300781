// Package finding looks through a report for what a person should know besides the verdicts.
package finding

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// The kinds of finding.
const (
	OpenInstant       = "open_instant"
	CompactionBacklog = "compaction_backlog"
	SlowCommit        = "slow_commit"
	HotPartitions     = "hot_partitions"
	TableLayout       = "table_layout"
	PendingInstant    = "pending_instant"
	SmallFiles        = "small_files"
	EmptyCommits      = "empty_commits"
	Rewriting         = "rewriting"
)

// By default Hudi compacts after this many deltacommits.
const (
	compactAfter         = 5
	compactMetadataAfter = 10
)

// A backlog is more than this many times the default. A table may be set to wait longer, so it
// is a note at first, and a warning where the shipped alert would fire.
const (
	backlogNote    = 2
	backlogWarning = 5
)

// Of returns a report's findings, warnings first.
func Of(r *report.Report) []report.Finding {
	findings := []report.Finding{}
	for _, section := range r.Sections() {
		for _, find := range []func(*report.Section) []report.Finding{
			openInstants, heldBack, backlogs, slowCommits, layouts, volumes, hottestPartition, hotPartitions,
		} {
			for _, finding := range find(section) {
				finding.Table = section.Table
				findings = append(findings, finding)
			}
		}
	}
	rank := map[report.Severity]int{report.Warning: 0, report.Note: 1}
	slices.SortStableFunc(findings, func(x, y report.Finding) int { return cmp.Compare(rank[x.Severity], rank[y.Severity]) })
	return findings
}

func openInstants(section *report.Section) []report.Finding {
	var findings []report.Finding
	for _, instant := range section.Instants {
		if instant.Metadata || !instant.Unresolved() || instant.Pending || instant.RolledBackBy != "" {
			continue
		}
		remedy := "If the job has ended, add the next job's log: it rolls back a write that did not land."
		switch {
		case instant.Action == summary.Clean, instant.Action == summary.RollbackOf:
			remedy = "If it is still pending on the table's timeline, the next write takes it up again."
		case instant.Action != "" && !instant.Action.IsWrite():
			remedy = "If it is still pending on the table's timeline, run it again. Until then it can hold up cleaning and archival."
		}
		findings = append(findings, report.Finding{
			Kind: OpenInstant, Severity: report.Warning, Instant: instant.Time, Remedy: remedy,
			Message: fmt.Sprintf("%s %s is open: %s.", phrase.Action(instant), instant.Time, phrase.LastSeen(instant)),
		})
	}
	return findings
}

func backlogs(section *report.Section) []report.Finding {
	var findings []report.Finding
	for _, status := range section.Statuses {
		usual, subject := compactAfter, "Compaction"
		remedy := "Check that compaction is on, inline, async or as a job of its own, and that none is stuck pending."
		if status.Metadata {
			usual, subject = compactMetadataAfter, "The metadata table's compaction"
			remedy = "An instant that is still pending on the data table holds it up: complete it or roll it back."
		}
		backlog, evidence := status.DeltaCommits, phrase.Count(status.DeltaCommits, "deltacommit")+" since the last one"
		if status.Merged > backlog {
			backlog, evidence = status.Merged, "the last read merged "+phrase.Count(status.Merged, "instant")
		}
		finding := report.Finding{
			Kind: CompactionBacklog, Severity: report.Note, Remedy: remedy,
			Message: fmt.Sprintf("%s is behind: %s, where Hudi by default compacts after %d.", subject, evidence, usual),
		}
		if backlog > backlogWarning*usual {
			finding.Severity = report.Warning
		}
		if backlog > backlogNote*usual {
			findings = append(findings, finding)
		}
	}
	return findings
}
