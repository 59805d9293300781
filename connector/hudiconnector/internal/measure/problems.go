package measure

// This file keeps each table's last problem of each kind, which the alerts follow.

import (
	"cmp"
	"encoding/hex"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/series"
	"github.com/otelcol-hudi/otelcol-hudi/internal/advice"
	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

type problem string

const (
	writeProblem       problem = "write"
	serviceProblem     problem = "service"
	openProblem        problem = "open"
	unfinishedProblem  problem = "unfinished"
	syncProblem        problem = "sync"
	afterCommitProblem problem = "after_commit"
	recordsProblem     problem = "records_lost"
	blindProblem       problem = "blind"
)

// longOpen keeps ordinary commits from making a series each.
const longOpen = 5 * time.Minute

// report makes this the table's last problem of its kind, unless a later one is known. at is on
// the log's clock, for comparing with commits. Zero stands for the time of reading.
func (r reading) report(p problem, at summary.Millis, kind string, cause *summary.Cause) {
	if at == 0 || r.Ref.Table == "" {
		at = summary.MillisOf(r.now)
	}
	var trace, errorType string
	if p != blindProblem {
		trace = hex.EncodeToString(r.trace[:])
	}
	if cause != nil {
		errorType = cause.Type
	}
	r.Replace(lastProblem, unixSeconds(at), label(labelProblem, p), action(r.Ref), label(attribute.InstantTime, r.Ref.Time),
		label(attribute.ErrorKind, cmp.Or(advice.Kind(cause), kind)), label(attribute.ErrorType, errorType),
		label(labelApplication, r.application), label(labelTrace, trace), flag(labelHistory, r.history))
}

// settle takes back what was reported while the instant had no verdict.
func (r reading) settle() {
	of := label(attribute.InstantTime, r.Ref.Time)
	for _, p := range []problem{openProblem, unfinishedProblem} {
		r.ZeroMatching(lastProblem, label(labelProblem, p), of)
	}
}

func (r reading) reportFailure(at summary.Millis, cause *summary.Cause) {
	r.settle()
	switch {
	case r.Ref.Action != "" && !r.Ref.Action.IsWrite():
		r.report(serviceProblem, at, "", cause)
	case !r.Ref.Metadata: // Its data commit fails with it.
		r.report(writeProblem, at, "", cause)
	}
}

// failureTime is late in a second that the log gives without milliseconds, so that a commit
// earlier in that second does not pass for the retry.
func failureTime(at summary.Millis) summary.Millis {
	if at != 0 && at%1000 == 0 {
		return at + 999
	}
	return at
}

// rolledBackTime dates a killed write by its own instant, since commits may land before its rollback.
func (r reading) rolledBackTime() summary.Millis {
	at := cmp.Or(r.Rollback.Start, r.Rollback.End)
	target, by := instant.Date(r.Ref.Time, time.UTC), instant.Date(r.Rollback.By.Time, time.UTC)
	if at == 0 || target == 0 || by == 0 || r.Ref.Action.IsService() {
		return at
	}
	return failureTime(at) - (by - target)
}

func (r reading) reportOpen() {
	if in := r.Instant; !in.Waiting && in.Start > 0 && r.Time.Sub(in.Start) >= longOpen {
		r.report(openProblem, in.Start, "", nil)
	}
}

func (r reading) reportEnd(news news) {
	in := r.Instant
	switch {
	case in.Outcome == summary.Completed:
		r.settle()
		r.ZeroMatching(lastProblem, label(labelProblem, writeProblem), label(attribute.InstantTime, r.Ref.Time))
		r.reportLanded()
	case news.Failure, news.Repeated && in.Cause != nil:
		r.reportFailure(max(in.Start, in.End), in.Cause)
	case news.Undecided && lacksVerdict(in) && r.Ref.Action.IsWrite() && !r.Ref.Metadata:
		r.report(unfinishedProblem, max(in.Start, in.End), string(in.Closure), in.Cause)
	}
}

func lacksVerdict(in *summary.Instant) bool {
	return in.Outcome == summary.Unknown && !in.Waiting && !in.Closure.IsByDesign()
}

func (r reading) reportLanded() {
	in := r.Instant
	if r.Ref.Metadata || !r.Ref.Action.IsWrite() {
		return
	}
	var volume *summary.Volume
	if in.Table != nil {
		volume = in.Table.Volume
	}
	tableHasErrors := volume != nil && volume.Errors > 0
	if in.Numbers[summary.RecordsFailed] > 0 || tableHasErrors {
		r.report(recordsProblem, 0, "", nil)
	}
	empty, known := in.NoFiles, in.NoFiles || in.FilesWritten > 0
	if volume != nil {
		empty, known = volume.Written+volume.Deleted == 0, true
	}
	switch {
	case known && !empty:
		r.Raise(lastData, unixSeconds(in.End))
	case known && r.Ref.Action != summary.ReplaceCommit: // Dropping a partition writes no file.
		r.Raise(lastEmpty, unixSeconds(in.End))
	}
}

func (r reading) reportDeath(end *summary.ApplicationEnd) {
	if end.AfterCommit || r.Ref.Table == "" {
		return
	}
	// An application often dies of its write's failure, which names the instant too.
	at := failureTime(cmp.Or(end.Cause.Time, r.Time, summary.MillisOf(r.now)))
	sameError := []series.Label{label(labelProblem, writeProblem), label(attribute.ErrorType, end.Cause.Type), label(labelApplication, r.application)}
	if end.Cause.Type == "" || !r.RaiseMatching(lastProblem, unixSeconds(at), time.Minute.Seconds(), sameError...) {
		r.report(writeProblem, at, string(end.Reason), &end.Cause)
	}
}

func (r reading) reportBlind() {
	if r.Blind.Over {
		r.ZeroMatching(lastProblem, label(labelProblem, blindProblem), label(attribute.ErrorKind, r.Blind.Reason), label(labelApplication, r.application))
	} else {
		r.report(blindProblem, 0, string(r.Blind.Reason), nil)
	}
}
