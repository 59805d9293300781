package hudiconnector

import (
	"context"
	"slices"
	"time"

	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/consumer/consumererror"
	"go.opentelemetry.io/collector/pdata/ptrace"
	"go.uber.org/zap"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/join"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/ledger"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/spans"
	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/split"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// tracesPeriod is how often executors' files are matched, and refused spans offered again.
const tracesPeriod = time.Second

// traces is the output of spans.
type traces struct {
	stage  *stage
	next   consumer.Traces
	joiner *join.Joiner[spans.Place]
	ledger *ledger.Ledger[spans.Known]
	unsent *spans.Batch
	// parts are drawn and wait to be accepted.
	parts []ptrace.Traces
}

func newTraces(s *stage, next consumer.Traces) *traces {
	return &traces{
		stage: s, next: next, unsent: spans.NewBatch(),
		joiner: join.New[spans.Place](&s.store, s.joinSettings(s.config.Files.Slowest)),
		ledger: ledger.New[spans.Known](&s.store, ledger.Settings{MaxInstants: s.config.MaxInstants, Reached: s.telemetry.reached}),
	}
}

func (t *traces) resume(now time.Time) { t.joiner.Resume(now) }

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
		t.joiner.AddAttempt(m.Summary, m.application(), spans.Place{}, now)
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
		if t.stage.seen.Add(spans.OverruledID(failed)) {
			spans.Overruled(t.unsent.For(m.resource), failed)
		}
	}
}

// judge takes a summary that bears on an instant's verdict.
func (t *traces) judge(m message) ledger.News[spans.Known] {
	if m.Kind == summary.KindEnded || m.Kind == summary.KindRolledBack || m.Kind == summary.KindFailure && m.Ref.Time != "" {
		return t.ledger.End(m.Summary, spans.KnownOf(m.Summary))
	}
	return ledger.News[spans.Known]{}
}

// drawInstant draws an instant with the files in its own log, which wait for no one.
func (t *traces) drawInstant(m message, news ledger.News[spans.Known]) spans.Place {
	out := t.unsent.For(m.resource)
	var first *reconcile.Name
	if news.Other != nil {
		first = &news.Other.Name
	}
	place := spans.Ended(out, m.Summary, first, news.Disputed)
	if m.Witness == summary.FromTable && first != nil {
		return place // The log's files have their true times.
	}
	place.Service = textOf(m.resource, attribute.ServiceName)
	if m.Instant.Files == nil {
		return place
	}
	own := &join.Match[spans.Place]{
		Target: join.Target[spans.Place]{Writer: reconcile.Writer{Name: reconcile.NameOf(m.Summary)}, Detail: place},
		Files:  join.FilesOf(m.Instant.Files, nil, t.stage.config.Files.Slowest),
		Round:  spans.OwnRound,
	}
	for i := range own.Files.Slowest {
		spans.File(out, own, &own.Files.Slowest[i], textOf(m.resource, attribute.ExecutorID))
	}
	if own.Files.Count > len(own.Files.Slowest) {
		spans.OtherFiles(out, own)
	}
	return place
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
func (t *traces) drawMatch(match *join.Match[spans.Place]) {
	for i := range match.Files.Slowest {
		if file := &match.Files.Slowest[i]; t.stage.seen.Add(spans.FileID(match, file)) {
			resource := spans.DecodeResource(file.Writer)
			spans.File(t.unsent.For(resource), match, file, textOf(resource, attribute.ExecutorID))
		}
	}
	if match.Files.Count > len(match.Files.Slowest) {
		spans.OtherFiles(t.unsent.For(match.Target.Detail.Resource(match.Target.Application)), match)
	}
}

func (t *traces) tick(ctx context.Context, last bool) error {
	return t.stage.run(ctx, func(now time.Time) {
		if last {
			t.joiner.Flush(t.stage.store.Persistent())
		} else {
			t.joiner.Advance(now)
		}
		t.stage.telemetry.held(limit.Instants, t.joiner.Len(), t.stage.config.MaxInstants)
	})
}

func (t *traces) send(ctx context.Context) error {
	for _, match := range t.joiner.Drain() {
		t.drawMatch(&match)
	}
	if batch := t.unsent.Traces(); batch.ResourceSpans().Len() > 0 {
		t.parts, t.unsent = append(t.parts, split.Traces(batch)...), spans.NewBatch()
	}
	for len(t.parts) > 0 {
		part := t.parts[0]
		if t.next.Capabilities().MutatesData {
			part = ptrace.NewTraces()
			t.parts[0].CopyTo(part)
		}
		if err := t.next.ConsumeTraces(ctx, part); consumererror.IsPermanent(err) {
			t.stage.telemetry.sampled.Error("Dropping spans that were refused for good", zap.Error(err))
		} else if err != nil {
			return err
		}
		t.parts = slices.Delete(t.parts, 0, 1)
	}
	return nil
}
