package measure

import (
	"path"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/pmetric"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/join"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/ledger"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/series"
	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Settings are those of a Meter's parts.
type Settings struct {
	Teams  Teams
	Series series.Settings
	Join   join.Settings
	Ledger ledger.Settings
}

// lacking is what a completed attempt's own log did not show, and its executors' logs may.
type lacking struct {
	Owner   *series.Owner `json:"owner,omitempty"`
	Files   bool          `json:"files,omitempty"`
	Records bool          `json:"records,omitempty"`
}

// Meter holds the metrics of every table.
type Meter struct {
	settings Settings
	registry *series.Registry
	joiner   *join.Joiner[lacking]
	ledger   *ledger.Ledger[series.Owner]
	backlogs *statestore.Table[reconcile.Backlog]
	history  history
}

// New adds a meter to a store that is not yet open.
func New(store *statestore.Store, settings Settings) *Meter {
	return &Meter{
		settings: settings,
		history:  newHistory(store, settings.Series.Reached),
		registry: series.NewRegistry(store, settings.Series),
		joiner:   join.New[lacking](store, settings.Join),
		ledger:   ledger.New[series.Owner](store, settings.Ledger),
		// Each has a series, so what this limit pushes out has expired, or is counted as an overflow.
		backlogs: statestore.NewTable(store, "backlog", settings.Series.MaxSeries, func(string, *reconcile.Backlog) {}),
	}
}

// Resume takes up the stored state, once the store is open.
func (m *Meter) Resume(firstStart bool, now time.Time) {
	if firstStart {
		m.history.begin(now)
	}
	m.registry.Resume(now)
	m.joiner.Resume(now)
}

// Held reports what is held against each limit.
func (m *Meter) Held(report func(name limit.Name, count, capacity int)) {
	open, failed := m.ledger.Len()
	report(limit.Series, m.registry.Len(), m.settings.Series.MaxSeries)
	report(limit.Instants, m.joiner.Len(), m.settings.Join.MaxInstants)
	report(limit.OpenInstants, open, m.settings.Ledger.MaxInstants)
	report(limit.FailedInstants, failed, m.settings.Ledger.MaxInstants)
}

type news = ledger.News[series.Owner]

// reading is one summary on its way into its table's series.
type reading struct {
	*summary.Summary
	series.Recorder
	owner series.Owner
	// span is the summary's own.
	span        series.Exemplar
	trace       [16]byte
	application string
	// history is set for what happened before the first start.
	history bool
	now     time.Time
}

// Apply measures a summary that is no replay. amends marks a death that has been counted.
func (m *Meter) Apply(s *summary.Summary, resource pcommon.Resource, application string, amends bool, now time.Time) {
	if s.Kind == summary.KindFiles {
		m.joiner.AddFiles(s, application, nil, now)
		m.countMatches(now)
		return
	}
	r := m.read(s, resource, now)
	switch s.Kind {
	case summary.KindListing:
		r.listing(m.backlogs)
	case summary.KindOpen:
		if s.Witness == summary.FromTable {
			if _, refutes := m.ledger.Refutes(s, r.owner); refutes {
				r.count(news{Disputed: summary.Completed}, s.Time)
			}
			break
		}
		r.declare()
		r.reportOpen()
		m.ledger.Open(s, r.owner, r.history, now)
		m.joiner.AddAttempt(s, application, lacking{}, now)
	case summary.KindEnded:
		r.declare()
		news := m.ledger.End(s, r.owner)
		r.ended(news)
		m.joiner.AddAttempt(s, application, r.written(news), now)
	case summary.KindRolledBack:
		r.rolledBack(m.ledger.End(s, r.owner))
	case summary.KindAfterCommit:
		r.afterCommit()
	case summary.KindFailure:
		m.failure(r)
	case summary.KindRead:
		r.read()
	case summary.KindStatus:
		r.status(m.backlogs)
	case summary.KindLayout:
		r.layout()
	case summary.KindApplicationEnded:
		m.applicationEnded(r, resource, amends, now)
	case summary.KindBlind:
		r.blind()
	case summary.KindFiles, summary.KindNamed, summary.KindError:
	}
	m.countMatches(now)
}

// read finds the series of a summary. A failure or a status may name an instant but not its table.
func (m *Meter) read(s *summary.Summary, resource pcommon.Resource, now time.Time) reading {
	r := reading{
		Summary: s, owner: m.registry.Shared(m.settings.Teams.owner(s, resource)),
		trace: s.TraceID(), application: applicationOf(resource), history: m.history.holds(s, now), now: now,
	}
	if s.Kind != summary.KindOpen && s.Kind != summary.KindStatus && s.Kind != summary.KindLayout {
		r.span = series.Exemplar{Trace: r.trace, Span: s.ID()}
	}
	mayLackTable := s.Kind == summary.KindFailure || s.Kind == summary.KindStatus
	if s.Ref.Table == "" && mayLackTable {
		if known, found := m.ledger.Find(s); found {
			r.Summary = new(*s)
			r.Ref, r.owner = known.Ref, known.Detail
		}
	}
	if other := m.ledger.Other(s); other != nil && other.Ref.Table != s.Ref.Table {
		r.owner, r.trace = other.Detail, other.Ref.TraceID(other.Source)
	}
	r.Recorder = m.registry.For(r.owner, now)
	return r
}

func (m *Meter) failure(r reading) {
	switch {
	case r.Failure.AfterCommit:
		r.failedAfterCommit(stepOther, r.Time, &r.Failure.Cause)
		if r.Failure.Step == summary.StepSync {
			r.report(syncProblem, failureTime(r.Time), "", &r.Failure.Cause)
		}
	case r.Failure.MayHaveLanded:
		r.unknown(summary.CommitInterrupted)
		r.report(unfinishedProblem, failureTime(r.Time), string(summary.CommitInterrupted), &r.Failure.Cause)
	default:
		news := news{Failure: true, Conflict: r.Failure.Conflict}
		if r.Ref.Time != "" {
			news = m.ledger.End(r.Summary, r.owner)
		}
		r.count(news, r.Time)
		if news.Failure {
			r.reportFailure(failureTime(r.Time), &r.Failure.Cause)
		}
	}
}

// applicationEnded counts a death for each table that the application wrote to, or for none.
// The log that told of it first may not have known the tables.
func (m *Meter) applicationEnded(r reading, resource pcommon.Resource, counted bool, now time.Time) {
	end := r.Application
	if len(end.Tables) == 0 && !counted {
		r.died(end)
	}
	for _, table := range end.Tables {
		of := *r.Summary
		of.Ref.Table, of.TableName = table, path.Base(table)
		each := m.read(&of, resource, now)
		each.span, each.trace = r.span, r.trace
		each.reportDeath(end)
		if !counted {
			each.died(end)
		}
	}
}

// Advance counts the executors' files that have found their table.
func (m *Meter) Advance(now time.Time) {
	m.joiner.Advance(now)
	m.countMatches(now)
}

// Flush is Advance without the wait. Unless keep is set, it gives up the files that are left.
func (m *Meter) Flush(keep bool, now time.Time) {
	m.joiner.Flush(keep)
	m.countMatches(now)
}

func (m *Meter) countMatches(now time.Time) {
	for _, match := range m.joiner.Drain() {
		ref, lacks := match.Target.Ref, match.Target.Detail
		if lacks.Owner == nil {
			continue
		}
		recorder := m.registry.For(*lacks.Owner, now)
		span := series.Exemplar{Trace: ref.TraceID(match.Target.Source), Span: ref.SpanID(match.Target.Source)}
		if lacks.Files {
			recorder.Add(files, float64(match.Files.Count), span, action(ref))
		}
		if lacks.Records && match.Files.Records > 0 {
			recorder.Add(records, float64(match.Files.Records), span, action(ref))
		}
	}
}

// Collect writes every metric.
func (m *Meter) Collect(out pmetric.MetricSlice, now time.Time) {
	m.registry.Zero(openInstants)
	m.registry.Zero(openAge)
	for _, open := range m.ledger.StillOpen(now) {
		recorder := m.registry.For(open.Detail, now)
		recorder.Add(openInstants, 1, series.Exemplar{}, action(open.Ref), flag(attribute.InstantWaiting, open.Waiting))
		if !open.Waiting && !open.Old {
			recorder.Raise(openAge, now.Sub(open.Since).Seconds(), action(open.Ref))
		}
	}
	m.registry.Collect(out, instruments, now)
}
