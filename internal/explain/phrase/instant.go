package phrase

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/advice"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Tone says how much attention a piece of text deserves.
type Tone string

// The tones. The page uses them as class names.
const (
	Plain   Tone = "plain"
	Quiet   Tone = "quiet"
	Good    Tone = "good"
	Caution Tone = "caution"
	Bad     Tone = "bad"
)

// Remark is one thing to say about an instant or a failure.
type Remark struct {
	Tone Tone
	Text string
	// Cause, if not nil, is the error that Text introduces.
	Cause *report.Cause
}

// Outcome is an instant's verdict in one word.
func Outcome(i *report.Instant) (string, Tone) {
	switch {
	case i.Outcome == summary.Completed:
		return "completed", Good
	case i.Outcome == summary.Failed:
		return "FAILED", Bad
	case !i.Expected && i.Abandoned:
		return "ABANDONED", Caution
	case !i.Expected && i.Pending:
		return "PENDING", Caution
	case !i.Expected:
		return "UNKNOWN", Caution
	case i.Closure == summary.EmptySkipped:
		return "skipped", Quiet
	case i.Closure == summary.Withdrawn, i.Closure == summary.Superseded:
		return string(i.Closure), Quiet
	default:
		return "waiting", Quiet
	}
}

// Action is what an instant did, and to which of the two tables.
func Action(i *report.Instant) string {
	action := cmp.Or(string(i.Action), "instant")
	if i.Metadata {
		return action + " (metadata)"
	}
	return action
}

// Remarks says what a row of figures cannot: why an instant ended as it did, and what it touched.
func Remarks(i *report.Instant) []Remark {
	var remarks []Remark
	say := func(tone Tone, cause *report.Cause, format string, args ...any) {
		remarks = append(remarks, Remark{Tone: tone, Text: fmt.Sprintf(format, args...), Cause: cause})
	}
	switch {
	case i.Outcome == summary.Failed && i.Cause != nil:
		say(Bad, i.Cause, "%s:", diedIn(i))
	case i.Outcome == summary.Failed:
		say(Bad, nil, "%s. %s", diedIn(i), noCause(i))
	case i.Unresolved() && i.Cause != nil:
		say(Caution, i.Cause, "No known end: %s:", LastSeen(i))
	case i.Unresolved():
		say(Caution, nil, "No known end: %s.", LastSeen(i))
	case i.Closure == summary.EmptySkipped:
		say(Quiet, nil, "It had no data, so Hudi skipped the commit.")
	case i.Cause != nil:
		say(Caution, i.Cause, "An earlier attempt failed:")
	}
	if i.Inferred {
		say(Plain, nil, "The error names no instant. This is the only one that was pending then.")
	}
	if i.Disputed != "" {
		say(Caution, nil, "A log says %s, and the table overrules it.", i.Disputed)
	}
	if i.Pending && !i.Unresolved() {
		say(Plain, nil, "On the table, %s.", pendingFor(i))
	}
	if i.Troubled() && i.Cause == nil && i.LastError != nil {
		say(Caution, i.LastError, "Last error, which may have been retried:")
	}
	fileInDoubt := i.Closure == summary.CommitInterrupted || i.Closure == summary.RenameFailed
	if i.Unresolved() && fileInDoubt {
		say(Caution, nil, lookFirst)
	}
	if i.Troubled() {
		remarks = append(remarks, Advice(i.Cause, i.Outcome)...)
	} else {
		remarks = append(remarks, survived(i)...)
	}
	if i.Troubled() && i.MetadataLanded {
		say(Plain, nil, `A "Committed" line for it is the metadata table's, which commits first.`)
	}
	remarks = append(remarks, links(i.Links)...)
	if i.RolledBackBy != "" {
		say(Plain, nil, "%s", rolledBack(i))
	}
	if len(i.RollsBack) > 0 {
		say(Quiet, nil, "Rolls back %s.", List(i.RollsBack))
	}
	switch {
	case i.RecoveredBy != "":
		say(Good, nil, "Recovered: batch %s landed as %s.", i.BatchID, i.RecoveredBy)
	case i.Recovered:
		say(Good, nil, "Recovered: batch %s landed after it had failed.", i.BatchID)
	}
	for _, failure := range i.AfterCommit {
		remarks = append(remarks, withCause(Caution, "It landed, then "+afterStep(failure)+" failed", failure.Cause))
		remarks = append(remarks, Advice(failure.Cause, summary.Completed)...)
	}
	return remarks
}

const lookFirst = "Look at the table before writing again: the commit may have landed."

// Advice says what a known error means and what to do. An error that is not known gets none.
func Advice(cause *report.Cause, outcome summary.Outcome) []Remark {
	if cause == nil {
		return nil
	}
	known, found := advice.OfKind(cause.Kind)
	if !found {
		return nil
	}
	return []Remark{{Tone: Plain, Text: fmt.Sprintf("[%s] %s %s %s", known.Kind, known.Meaning, known.Change, known.RetryGiven(outcome))}}
}

// survived tells of the errors and losses that did not stop an instant.
func survived(i *report.Instant) (remarks []Remark) {
	var figures []string
	tone := Quiet
	for _, number := range summary.AllNumbers {
		if value := i.Numbers[number.Name]; value > 0 && number.Label != "" {
			figures = append(figures, Number(value)+" "+number.Label)
			if number.Warns {
				tone = Bad
			}
		}
	}
	if len(figures) > 0 {
		remarks = append(remarks, Remark{Tone: tone, Text: strings.Join(figures, ", ") + "."})
	}
	for _, cause := range i.Errors {
		remarks = append(remarks, Remark{Tone: Caution, Text: "It went on after this error (" + Count(cause.Count, "time") + "):", Cause: cause})
	}
	return remarks
}

func afterStep(failure report.AfterFailure) string {
	switch {
	case failure.Step == summary.StepAfterCommit:
		return "the job"
	case failure.Detail != "":
		return "its " + failure.Step + " (" + failure.Detail + ")"
	default:
		return "its " + failure.Step
	}
}

// Files says how many files an instant wrote, and in which partitions most.
func Files(i *report.Instant) string {
	if i.NoFiles && i.Files == 0 {
		return "Wrote 0 files."
	}
	if i.Files == 0 {
		return ""
	}
	text := "Wrote " + Count(i.Files, "file")
	if i.Outcome != summary.Completed {
		text = "Had written " + Count(i.Files, "file")
	}
	if partitions := Ranked(i.FilesByPartition); len(partitions) > 0 {
		text += " in " + List(partitions)
	}
	return text + "."
}

// FailureRemarks explains a failure that has no instant to stand under.
func FailureRemarks(f *report.Failure, zone *time.Location) []Remark {
	var first Remark
	switch {
	case f.AfterCommit:
		first = withCause(Caution, "A step after a commit failed"+at(f, zone), f.Cause)
	case f.MayHaveLanded:
		first = withCause(Caution, lookFirst+" A write was interrupted as it completed"+at(f, zone), f.Cause)
	case f.Instant != "":
		first = withCause(Bad, "Failed"+at(f, zone)+", and only the error names it", f.Cause)
	default:
		first = withCause(Bad, "A write failed"+at(f, zone)+", and no line names its instant", f.Cause)
	}
	outcome := summary.Failed
	if f.AfterCommit {
		outcome = summary.Completed
	} else if f.MayHaveLanded {
		outcome = summary.Unknown
	}
	return slices.Concat([]Remark{first}, links(f.Links), Advice(f.Cause, outcome))
}

func at(f *report.Failure, zone *time.Location) string {
	if f.Time.IsZero() {
		return ""
	}
	return " at " + f.Time.In(zone).Format(time.DateTime)
}

func withCause(tone Tone, text string, cause *report.Cause) Remark {
	if cause == nil {
		return Remark{Tone: tone, Text: text + ". The log has no cause."}
	}
	return Remark{Tone: tone, Text: text + ":", Cause: cause}
}

func diedIn(i *report.Instant) string {
	if i.DiedIn == "" {
		return "Failed"
	}
	return "Died in " + i.DiedIn
}

func noCause(i *report.Instant) string {
	switch {
	case i.Attempts == 0:
		return "These logs have only its rollback, and so no cause: add the log of the job that wrote it."
	case i.Closure == summary.EndOfInput:
		return "The log has no cause: it just ends, as when the process is killed."
	default:
		return "The log has no cause."
	}
}

// LastSeen says how far an instant without a verdict had come, and why it is followed no further.
func LastSeen(i *report.Instant) string {
	where := "it was " + cmp.Or(string(i.State), "open")
	if i.DiedIn != "" {
		where = "it was in its " + i.DiedIn + " phase"
	}
	if i.Pending {
		return pendingFor(i)
	}
	switch i.NamedBy {
	case summary.NamedByRollback:
		return "Hudi began to roll it back, and the logs show nothing else of it"
	case summary.NamedByError:
		return "only an error or a warning names it"
	}
	switch i.Closure {
	case summary.CommitInterrupted:
		return "an error came while its completed file was being written"
	case summary.RenameFailed:
		return "Hudi could not rename its completed file, and went on as if it had"
	case summary.EndNotShown:
		return "the writer went on, but the line that proves the commit is missing"
	case summary.NoCheckpoint:
		return "it waited far too long for a Flink checkpoint"
	case summary.ApplicationStopped:
		return where + " when the application stopped"
	case summary.TimedOut:
		return where + ", and the log goes on for hours without it"
	case summary.LimitReached:
		return where + " when too many instants were open to follow it"
	case summary.EndOfInput:
		return where + " when the log ended"
	default:
		return "nothing shows whether it had completed"
	}
}

func pendingFor(i *report.Instant) string {
	text := "it is " + string(i.State)
	if i.PendingMS > 0 {
		text += ", " + Duration(i.PendingMS) + " after it began"
	}
	if i.Abandoned {
		text += ", and its writer's heartbeat has expired"
	}
	return text
}

// Volume says how many rows and bytes a commit wrote, if its table gives them.
func Volume(i *report.Instant) string {
	v := i.Volume
	if v == nil {
		return ""
	}
	return fmt.Sprintf("Inserted %s, updated %s and deleted %s, by writing %s and %s.",
		Count(v.Inserted, "row"), Number(v.Updated), Number(v.Deleted), Count(v.Written, "row"), Bytes(float64(v.Bytes)))
}

func rolledBack(i *report.Instant) string {
	text := "Rolled back by " + i.RolledBackBy
	switch {
	case i.Undone:
		text = "It landed, and was later undone by " + i.RolledBackBy
	case i.Outcome == summary.Completed:
		text += ", then run again"
	}
	if i.PendingAgain {
		text += "; its plan is pending again"
	}
	return text + "."
}

// linkWords leaves out the relations that the instants at their ends already tell.
var linkWords = map[summary.Relation]string{summary.LostTo: "Lost a conflict to", summary.BlockedBy: "Blocked by"}

func links(all []summary.Link) []Remark {
	var remarks []Remark
	for _, link := range all {
		target := strings.TrimSpace(string(link.To.Action) + " " + link.To.Time)
		if words := linkWords[link.Relation]; words != "" {
			remarks = append(remarks, Remark{Tone: Plain, Text: words + " " + target + "."})
		}
	}
	return slices.Compact(remarks)
}
