package timeline

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/aftercommit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/application"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/attempt"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/causes"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/files"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/lifecycle"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logreads"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/logtime"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/opening"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/orphan"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/outbox"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/query"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/rollback"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/steps"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/stream"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/tables"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/verdict"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline/internal/wording"
)

// state is stored between runs, so a released field keeps its JSON name and meaning.
type state struct {
	logtime.Clock
	attempt.Set
	opening.State
	StoppedAt summary.Millis `json:"stopped_at,omitempty"`

	Serials     outbox.Serials      `json:"serials,omitempty"`
	Asked       rollback.Asked      `json:"asked,omitempty"`
	Application application.Watcher `json:"application,omitzero"`
	Unowned     orphan.Unowned      `json:"unowned,omitempty"`
	History     orphan.History      `json:"history,omitempty"`
	Wording     wording.Unknown     `json:"wording,omitzero"`
	Tables      tables.List         `json:"tables,omitzero"`
	Failures    struct {
		Tasks causes.RecentTasks `json:"tasks,omitempty"`
		orphan.State
	} `json:"failures,omitzero"`
	After    aftercommit.State `json:"after,omitzero"`
	Files    files.State       `json:"files,omitzero"`
	Query    query.State       `json:"query,omitzero"`
	LogReads logreads.State    `json:"log_reads,omitzero"`
	Stream   stream.Writer     `json:"stream,omitzero"`
}

// beginApplication forgets all but what is about the log itself.
func (st *state) beginApplication() {
	*st = state{Clock: st.Clock, Serials: st.Serials, History: st.History, Wording: st.Wording}
	st.Skew, st.Application.IsDriver = 0, true
}

// parts each have their own share of the state, and use only parts that are listed before them.
type parts struct {
	out         outbox.Outbox
	files       files.Tracker
	query       query.Tracker
	logReads    logreads.Tracker
	steps       steps.Recorder
	checkpoints stream.Checkpoints
	afterCommit aftercommit.Tracker
	rollbacks   rollback.Tracker
	orphans     orphan.Tracker
	tasks       causes.Tasks
	contention  causes.Contention
	ender       verdict.Ender
	opener      opening.Opener
	lifecycle   lifecycle.Machine
	exceptions  causes.Exceptions
}

func (p *parts) connect(id string, st *state, limits *Settings, beforeWrite func(thread string)) {
	clock, set, out := &st.Clock, &st.Set, &p.out
	p.out = outbox.Outbox{Source: id, Serials: &st.Serials, Tables: &st.Tables}
	p.files = files.Tracker{State: &st.Files, Clock: clock, Attempts: set, Out: out, Limits: limits}
	p.query = query.Tracker{State: &st.Query, Clock: clock, Tables: &st.Tables, Out: out}
	p.logReads = logreads.Tracker{State: &st.LogReads, Clock: clock, Attempts: set, Query: &st.Query, Out: out, Limits: limits}
	p.steps = steps.Recorder{Clock: clock, Attempts: set, Limits: limits}
	p.checkpoints = stream.Checkpoints{Writer: &st.Stream, Clock: clock, Attempts: set, Tables: &st.Tables, Limits: limits}
	p.afterCommit = aftercommit.Tracker{State: &st.After, Clock: clock, Attempts: set, Out: out, Limits: limits}
	p.rollbacks = rollback.Tracker{Asked: &st.Asked, Clock: clock, Attempts: set, Out: out, Limits: limits}
	p.orphans = orphan.Tracker{
		State: &st.Failures.State, Unowned: &st.Unowned, History: &st.History, Clock: clock, Attempts: set, Out: out, Limits: limits,
	}
	p.tasks = causes.Tasks{Recent: &st.Failures.Tasks, Clock: clock, Attempts: set, Orphans: &p.orphans, Limits: limits}
	p.contention = causes.Contention{Clock: clock, Attempts: set, Out: out, Limits: limits}
	p.ender = verdict.Ender{
		Clock: clock, Attempts: set, Stream: &st.Stream, AfterCommit: &p.afterCommit, Orphans: &p.orphans, Rollbacks: &p.rollbacks, Out: out,
	}
	p.opener = opening.Opener{
		State: &st.State, Clock: clock, Attempts: set, Tables: &st.Tables, Stream: &st.Stream, AfterCommit: &p.afterCommit,
		Ender: &p.ender, Limits: limits, BeforeWrite: beforeWrite,
	}
	p.lifecycle = lifecycle.Machine{
		Clock: clock, Attempts: set, Opener: &p.opener, Ender: &p.ender, AfterCommit: &p.afterCommit, Rollbacks: &p.rollbacks,
	}
	p.exceptions = causes.Exceptions{
		Clock: clock, Attempts: set, Opener: &p.opener, Ender: &p.ender, Orphans: &p.orphans, AfterCommit: &p.afterCommit,
		Application: &st.Application, Stream: &st.Stream, Out: out, Limits: limits,
	}
}
