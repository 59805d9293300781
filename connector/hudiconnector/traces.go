package hudiconnector

import (
	"context"
	"time"

	"go.opentelemetry.io/collector/consumer"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/join"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/ledger"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/spans"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/spool"
	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// tracesPeriod is how often executors' files are matched, and refused spans offered again.
const tracesPeriod = time.Second

// traces is the output of spans.
type traces struct {
	instance *instance
	joiner   *join.Joiner[spans.FilesParent]
	ledger   *ledger.Ledger[spans.Known]
	unsent   *spans.Batch
	delivery spanDelivery
}

func newTraces(s *instance, next consumer.Traces) *traces {
	return &traces{
		instance: s, unsent: spans.NewBatch(),
		delivery: spanDelivery{instance: s, next: next, spool: spool.New(&s.store)},
		joiner:   join.New[spans.FilesParent](&s.store, s.joinSettings(s.config.Files.Slowest)),
		ledger:   ledger.New[spans.Known](&s.store, ledger.Settings{MaxInstants: s.config.MaxInstants, Reached: s.telemetry.reached}),
	}
}

func (t *traces) resume(now time.Time) {
	t.joiner.Resume(now)
	t.delivery.spool.Resume()
}

func (t *traces) apply(m message, amends bool, now time.Time) {
	if other := t.ledger.Other(m.Summary); other != nil && other.Ref.Table != m.Ref.Table {
		// The witness that came first has named the trace.
		m.Summary = new(*m.Summary)
		m.Ref.Table = other.Ref.Table
	}
	news := t.judge(m)
	switch m.Kind {
	case summary.KindEnded:
		if amends {
			spans.Overruled(t.unsent.For(m.resource), m.Summary)
		} else {
			t.joiner.AddAttempt(m.Summary, m.application(), t.drawInstant(m, news), now)
		}
	case summary.KindOpen:
		t.joiner.AddAttempt(m.Summary, m.application(), spans.FilesParent{}, now)
		t.drawDispute(m)
	case summary.KindFiles:
		t.joiner.AddFiles(m.Summary, m.application(), spans.EncodeResource(m.resource), now)
	case summary.KindRolledBack:
		if news.Rollback || news.Failure {
			spans.RolledBack(t.unsent.For(m.resource), m.Summary, news.Failure || news.Repeated)
		}
	case summary.KindAfterCommit:
		spans.AfterCommit(t.unsent.For(m.resource), m.Summary)
	case summary.KindFailure:
		spans.Failure(t.unsent.For(m.resource), m.Summary)
	case summary.KindRead:
		spans.Read(t.unsent.For(m.resource), m.Summary)
	case summary.KindApplicationEnded:
		if !amends {
			spans.ApplicationEnded(t.unsent.For(m.resource), m.Summary)
		}
	case summary.KindNamed:
		spans.Named(t.unsent.For(m.resource), m.Summary)
	case summary.KindStatus, summary.KindLayout, summary.KindError, summary.KindBlind, summary.KindListing:
	}
	if of := news.Unexplained; of != nil {
		failed := of.Detail.Failed(of.Name, news.Explanation.Detail.Cause)
		if t.instance.seen.Add(spans.OverruledID(failed)) {
			spans.Overruled(t.unsent.For(m.resource), failed)
		}
	}
}

// judge takes a summary that bears on an instant's verdict.
func (t *traces) judge(m message) ledger.News[spans.Known] {
	namedFailure := m.Kind == summary.KindFailure && m.Ref.Time != ""
	if namedFailure || m.Kind == summary.KindEnded || m.Kind == summary.KindRolledBack {
		return t.ledger.End(m.Summary, spans.KnownOf(m.Summary))
	}
	return ledger.News[spans.Known]{}
}

// drawInstant draws an instant with the files in its own log, which wait for no one.
func (t *traces) drawInstant(m message, news ledger.News[spans.Known]) spans.FilesParent {
	out := t.unsent.For(m.resource)
	var first *reconcile.Name
	if news.Other != nil {
		first = &news.Other.Name
	}
	parent := spans.Ended(out, m.Summary, first, news.Disputed)
	if m.Witness == summary.FromTable && first != nil {
		return parent // The log's files have their true times.
	}
	parent.Service = textOf(m.resource, attribute.ServiceName)
	if m.Instant.Files == nil {
		return parent
	}
	own := &join.Match[spans.FilesParent]{
		Target: join.Target[spans.FilesParent]{Writer: reconcile.Writer{Name: reconcile.NameOf(m.Summary)}, Detail: parent},
		Files:  join.FilesOf(m.Instant.Files, nil, t.instance.config.Files.Slowest),
		Round:  spans.OwnRound,
	}
	for i := range own.Files.Slowest {
		spans.File(out, own, &own.Files.Slowest[i], textOf(m.resource, attribute.ExecutorID))
	}
	if own.Files.Count > len(own.Files.Slowest) {
		spans.OtherFiles(out, own)
	}
	return parent
}

func (t *traces) drawDispute(m message) {
	if m.Witness != summary.FromTable {
		return
	}
	if log, refutes := t.ledger.Refutes(m.Summary, spans.Known{}); refutes {
		spans.StillPending(t.unsent.For(m.resource), m.Summary, log.Name)
	}
}

// drawMatch draws executors' files, each under its executor's resource.
func (t *traces) drawMatch(match *join.Match[spans.FilesParent]) {
	for i := range match.Files.Slowest {
		if file := &match.Files.Slowest[i]; t.instance.seen.Add(spans.FileID(match, file)) {
			resource := spans.DecodeResource(file.Writer)
			spans.File(t.unsent.For(resource), match, file, textOf(resource, attribute.ExecutorID))
		}
	}
	if match.Files.Count > len(match.Files.Slowest) {
		spans.OtherFiles(t.unsent.For(match.Target.Detail.Resource(match.Target.Application)), match)
	}
}

func (t *traces) tick(ctx context.Context, last bool) error {
	err := t.instance.run(ctx, func(now time.Time) {
		if last {
			t.joiner.Flush(t.instance.store.Persistent())
		} else {
			t.joiner.Advance(now)
		}
		t.instance.telemetry.held(limit.Instants, t.joiner.Len(), t.instance.config.MaxInstants)
		t.instance.telemetry.held(limit.UnsentSpans, t.delivery.spool.Bytes(), spool.MaxBytes)
	})
	if err != nil {
		return err
	}
	if err = t.delivery.drain(ctx); last {
		return nil // The spool is saved, and the next start sends it.
	}
	return err
}

func (t *traces) send(ctx context.Context) error {
	for _, match := range t.joiner.Drain() {
		t.drawMatch(&match)
	}
	batch := t.unsent.Traces()
	t.unsent = spans.NewBatch()
	return t.delivery.send(ctx, batch)
}

func (t *traces) awaitRoom(ctx context.Context) error { return t.delivery.awaitRoom(ctx) }
