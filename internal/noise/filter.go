package noise

import (
	"strings"
	"sync/atomic"

	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
)

// maxCachedLoggers bounds a filter's memory. Past it the cache starts again, which costs only time.
const maxCachedLoggers = 4096

// Verdict is what the rules say about a record, before anyone has read it.
type Verdict uint8

// The verdicts.
const (
	// Keep is for warnings, a user's own lines, and what the keep setting picks.
	Keep Verdict = iota
	// Noise is dropped unless it turns out to be a step in an instant's life.
	Noise
	// Drop is for what the drop setting picks.
	Drop
)

// Filter applies the rules, and remembers what they say about each logger.
// It belongs to one goroutine at a time.
type Filter struct {
	rules *Rules
	// Without loggers, BenchmarkDecodeAndSkip/default takes 7 times as long.
	loggers map[string]*Logger
	// recent needs no hash of the whole name. Without it, the same benchmark takes 5% longer.
	recent [256]*Logger
	// counted holds the loggers with drops that are not flushed.
	counted []*Logger
}

// Logger is what a filter knows about one logger.
type Logger struct {
	filter  *Filter
	logged  string
	class   string
	verdict Verdict
	h2o     bool
	hudi    bool
	dropped int64
	total   *atomic.Int64
}

// NewFilter returns a filter with an empty cache.
func (r *Rules) NewFilter() *Filter { return &Filter{rules: r, loggers: map[string]*Logger{}} }

// Logger looks up a logger by its name as logged, which it does not retain.
func (f *Filter) Logger(logger string) *Logger {
	slot := &f.recent[0]
	if n := len(logger); n >= 4 {
		slot = &f.recent[byte(n)*37+logger[n-1]*7+logger[n-4]*3+logger[n/2]]
	}
	if known := *slot; known != nil && known.logged == logger {
		return known
	}
	if *slot = f.loggers[logger]; *slot == nil {
		*slot = f.learn(strings.Clone(logger))
	}
	return *slot
}

func (f *Filter) learn(logger string) *Logger {
	n := parseName(logger)
	learned := &Logger{filter: f, logged: logger, class: n.class, h2o: isH2O(n), hudi: isHudi(n)}
	switch {
	case f.rules.drop.picksLogger(n):
		learned.verdict = Drop
	case isPlumbing(n) && !f.rules.keep.picksLogger(n):
		learned.verdict = Noise
	}
	if len(f.loggers) >= maxCachedLoggers {
		clear(f.loggers)
	}
	f.loggers[logger] = learned
	return learned
}

// Judge gives the verdict on one of the logger's records.
func (l *Logger) Judge(level layout.Level, message string) Verdict {
	rules := l.filter.rules
	switch {
	case l.verdict == Drop || rules.drop.picksMessage(message):
		return Drop
	case l.verdict == Keep || level == layout.NoLevel || level >= layout.Warn:
		return Keep
	case l.h2o && isH2ONews(message) || rules.keep.picksMessage(message):
		return Keep
	default:
		return Noise
	}
}

// IsHudi reports whether the logger is one of Hudi's own.
func (l *Logger) IsHudi() bool { return l.hudi }

// CountDrop counts one dropped record.
func (l *Logger) CountDrop() {
	if l.dropped == 0 {
		l.filter.counted = append(l.filter.counted, l)
	}
	l.dropped++
}

// Flush adds the filter's counts to the rules'.
func (f *Filter) Flush() {
	for _, l := range f.counted {
		if l.total == nil {
			l.total = f.rules.tally.counter(l.class)
		}
		l.total.Add(l.dropped)
		l.dropped = 0
	}
	f.counted = f.counted[:0]
}
