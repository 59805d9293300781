package event

import (
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/engine"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// A form is one wording of a message. It is not tied to one class, because Hudi moves its messages
// between classes and layouts cut the logger's name or leave it out.
type form struct {
	kind     Kind
	template string
	// logger, for a wording that says too little alone, is how the name of its logger ends.
	logger string
	// level is the lowest at which the wording is logged, if that is above INFO.
	level layout.Level
	// given holds what the wording itself says.
	given given
	// keep marks a lifecycle line.
	keep bool
	// dataOnly leaves out the metadata table's lines.
	dataOnly bool
	// seenIn says where a wording that no recording has was checked.
	seenIn string
}

type given struct {
	action   summary.Action
	metadata bool
	text     string
	tool     string
	reason   string
	habits   engine.Habits
	// counts names a number to which the line adds one.
	counts string
	fatal  summary.EndReason
}

const (
	inHudiJar = "Hudi's jar"
	inFlink   = "Flink's jar"
	inJVM     = "Java's ThreadGroup"
	inSpark   = "Spark's jar"
)

// allForms lists every wording. Of two that match one message, the first wins.
func allForms() []form {
	return slices.Concat(
		timelineForms, writeForms, fileForms, serviceForms, readForms,
		sparkForms, endForms, streamerForms, flinkForms, ignoredForms,
	)
}

// decides reports whether a line of this kind can open or end an instant, so that a job's own line
// in the same words must not count.
func (k Kind) decides() bool {
	switch k {
	case Announced, Requested, FileSeen, Transitioned, RenameFailed, Committing, Committed, Marking, Marked, WriteReturned,
		RollbackAsked, RollingBack, Removed, Rejected, Conflict, BatchFailed:
		return true
	default:
		return false
	}
}

func (k Kind) hasError() bool {
	switch k {
	case JobFailed, TaskFailed, StageAborted, PossibleCause, ValidatorError, Rejected, Conflict, Thrown, ErrorOn, Logged, BatchFailed,
		CheckpointExpired, RenameFailed:
		return true
	default:
		return false
	}
}
