// Package tracker turns one log's records into summaries. It adds to the timeline what needs the
// collector: offsets, the wall clock, warnings to the user, and a way to survive a panic.
package tracker

import (
	"cmp"
	"fmt"
	"time"

	"go.uber.org/zap"

	"github.com/otelcol-hudi/otelcol-hudi/internal/engine"
	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/mask"
	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
	"github.com/otelcol-hudi/otelcol-hudi/internal/tablelayout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/timeline"
)

// Settings are shared by all trackers of a processor.
type Settings struct {
	Timeline timeline.Settings
	Logger   *zap.Logger
	Mask     func(string) string
	// Live is false for logs that were finished before they are read.
	Live bool
}

// State is stored between runs, beside the timeline.
type State struct {
	// Section is the part of a `yarn logs` dump that a raw stream has reached.
	Section string  `json:"section,omitempty"`
	Offsets offsets `json:"marks,omitempty"`
	// Latest is the greatest time of a record applied.
	Latest summary.Millis `json:"latest,omitempty"`
	// AppliedAt is the wall clock's time when a record was last applied.
	AppliedAt summary.Millis `json:"applied_at,omitempty"`
	// Silence is the time since then during which lines could have come.
	Silence time.Duration `json:"silence_ns,omitempty"`

	Layouts      tablelayout.Collector `json:"layouts,omitzero"`
	LayoutSerial int64                 `json:"layout_serial,omitempty"`
	BlindSerial  int64                 `json:"blind_serial,omitempty"`
	levelCheck
	Key mask.KeyBlock `json:"key,omitzero"`
	// File is the path of the last record taken.
	File string `json:"file,omitempty"`
}

// Tracker belongs to one goroutine at a time.
type Tracker struct {
	State
	// IsExecutor is set for a log that has no lifecycle lines at any level.
	IsExecutor bool

	id        string
	settings  *Settings
	timeline  storedTimeline
	announcer announcer
	zone      zoneCheck
	panicked  bool
	summaries []summary.Summary
}

// New returns the tracker of a log that has said nothing yet.
func New(id string, settings *Settings) *Tracker {
	t := &Tracker{id: id, settings: settings}
	t.resetTimeline()
	return t
}

// Restore returns a tracker that goes on from its state and its encoded timeline.
func Restore(id string, settings *Settings, state State, encodedTimeline []byte) (*Tracker, error) {
	t := &Tracker{State: state, id: id, settings: settings}
	t.resetTimeline()
	return t, t.timeline.edit().UnmarshalJSON(encodedTimeline)
}

// EncodeTimeline gives what Restore needs beside the state.
func (t *Tracker) EncodeTimeline() ([]byte, error) { return t.timeline.encode() }

func (t *Tracker) resetTimeline() {
	t.timeline = storedTimeline{id: t.Name(), settings: &t.settings.Timeline}
	t.timeline.read()
}

// Name is the id under which the log's records and summaries go out.
func (t *Tracker) Name() string {
	if t.Section == "" {
		return t.id
	}
	return t.id + "/" + t.Section
}

// BeginSection ends one file of a dump, and begins the next.
func (t *Tracker) BeginSection(section string) {
	t.State = State{Section: section}
	t.resetTimeline()
}

// Drain returns the summaries made since the last call. They are valid until the next is made.
func (t *Tracker) Drain() []summary.Summary {
	made := t.summaries
	t.summaries = made[:0]
	return made
}

// Peek returns what a replayed line belongs to.
func (t *Tracker) Peek(said *event.Event) timeline.Tag { return t.timeline.read().Peek(said) }

// Apply takes the log's next record, and returns what it belongs to.
func (t *Tracker) Apply(record *layout.Record, isHudiLogger bool, said *event.Event, now time.Time) timeline.Tag {
	instants := t.timeline.edit()
	if said.Kind == event.AppStarted && said.Time != 0 && said.Time < t.Latest {
		// Old lines have come again. This start does not show that what is open has stopped.
		instants.Close(summary.EndOfInput)
		t.Latest = 0
	}
	t.Latest = max(t.Latest, said.Time)
	tag := instants.Apply(said)
	t.AppliedAt, t.Silence = summary.MillisOf(now), 0
	t.takeFrom(instants)
	if tablelayout.Matters(record.Logger, record.Message) {
		t.readLayout(record, said.Time)
	}
	if t.observe(record, isHudiLogger, said) {
		t.addBlind(summary.Blind{Reason: summary.LevelTooHigh, Over: true})
	}
	if behind, found := t.zone.observe(record.Time, now); found && t.settings.Live {
		t.warn("A live log's times are whole hours off this host's clock. Set `timezone` to the zone that the job logs in.", zap.Duration("behind", behind))
	}
	return tag
}

func (t *Tracker) takeFrom(instants *timeline.Source) {
	made := instants.Drain()
	for i := range made {
		s := &made[i]
		t.summaries = append(t.summaries, *s)
		if status, moves := reconcile.MoveOf(s); moves {
			t.summaries = append(t.summaries, status)
		}
		if entry := t.settings.Logger.Check(zap.DebugLevel, "An instant has its verdict."); entry != nil && s.Evidence != nil {
			entry.Write(zap.Stringer("instant", s), zap.String("because", s.Evidence.Reason),
				zap.String("line", s.Evidence.Line), zap.String("path", t.File), zap.Int64("offset", s.Evidence.Offset))
		}
	}
}

func (t *Tracker) readLayout(record *layout.Record, at summary.Millis) {
	reports, lost := t.Layouts.Read(record.Logger, t.settings.Mask(record.Message))
	for range lost {
		t.settings.Timeline.Reached("layout_report")
	}
	for _, report := range reports {
		t.LayoutSerial++
		// The analyzer's output has no time of its own.
		report.Source, report.Serial, report.Time = t.Name(), t.LayoutSerial, cmp.Or(at, t.AppliedAt)
		t.summaries = append(t.summaries, report)
	}
}

func (t *Tracker) addBlind(blind summary.Blind) {
	t.BlindSerial++
	// The timeline numbers its own from 1.
	t.summaries = append(t.summaries, summary.Summary{Kind: summary.KindBlind, Source: t.Name(), Serial: -t.BlindSerial, Time: t.Latest, Blind: &blind})
}

func (t *Tracker) warn(message string, detail zap.Field) {
	t.settings.Logger.Warn(message, zap.String("source", t.Name()), zap.String("path", t.File), detail)
}

// Idle lets time pass in which no line came.
func (t *Tracker) Idle(passed time.Duration, now time.Time) {
	if t.Settled() {
		return
	}
	t.Silence = max(0, min(t.Silence+passed, now.Sub(t.AppliedAt.Time())))
	instants := t.timeline.edit()
	instants.Idle(t.Silence)
	t.takeFrom(instants)
}

// Announce returns a summary for each open instant that is due for one.
func (t *Tracker) Announce(now time.Time) []summary.Summary {
	if t.timeline.isCompact() {
		return nil
	}
	due := t.announcer.due(now, t.timeline.read().Open)
	for i := range due {
		due[i].Time += max(0, summary.MillisOf(now)-t.AppliedAt)
	}
	return due
}

// CheckLevel is called now and then. At the second call it reports a log that has only Hudi's warnings.
func (t *Tracker) CheckLevel() {
	if t.Seen == warningsOnly {
		t.Seen = stillWarningsOnly
	} else {
		t.reportLevel()
	}
}

func (t *Tracker) reportLevel() {
	if t.takeBlind(t.IsExecutor) {
		t.addBlind(summary.Blind{Reason: summary.LevelTooHigh, Engine: t.Engine, Lowered: t.HasInfo})
		t.warn("A log has warnings or errors from Hudi but no line of an instant's life, so it gives no traces. "+
			"Failures are still counted. "+engine.Named(t.Engine).LevelAdvice(t.HasInfo), zap.Strings("loggers", engine.LifecycleLoggers))
	}
}

// Close ends all that is open.
func (t *Tracker) Close(why summary.Closure) {
	if !t.timeline.isCompact() {
		instants := t.timeline.edit()
		instants.Close(why)
		t.takeFrom(instants)
	}
	t.reportLevel()
}

// Panic ends the tracking until the next start. What was open is closed, if the timeline still can.
func (t *Tracker) Panic(cause any) {
	t.settings.Logger.Error("Reading a log failed, which is a bug. Its lines pass through, and its instants are not followed until a restart.",
		zap.String("source", t.Name()), zap.String("path", t.File), zap.Any("panic", cause), zap.Stack("stack"))
	damaged := t.timeline.read()
	t.resetTimeline()
	if t.panicked {
		return
	}
	t.panicked = true
	t.addBlind(summary.Blind{Reason: summary.Panicked, Example: t.settings.Mask(fmt.Sprint(cause))})
	defer func() { _ = recover() }() // The first panic has been reported.
	damaged.Close(summary.EndOfInput)
	t.takeFrom(damaged)
}

// Panicked reports whether Panic was called.
func (t *Tracker) Panicked() bool { return t.panicked }

// Compact lets a finished application keep only what resuming needs.
func (t *Tracker) Compact() {
	if t.summaries = nil; t.timeline.compact() {
		t.announcer = announcer{}
	}
}

// Settled reports whether nothing waits for a line or a timeout.
func (t *Tracker) Settled() bool { return t.timeline.isCompact() || t.timeline.live.Settled() }

// Stopped reports whether the application has logged its end.
func (t *Tracker) Stopped() bool { return t.timeline.isCompact() || t.timeline.live.Stopped() }

// OpenCount is the number of open instants.
func (t *Tracker) OpenCount() int {
	if t.timeline.isCompact() {
		return 0
	}
	return t.timeline.live.OpenCount()
}
