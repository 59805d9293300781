// Package layouts writes recorded logs in random Log4j patterns, and reads them back.
package layouts

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/pipeline"
	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
)

var seeds = flag.Uint64("seeds", 120, "how many random patterns to try")

// A part is a piece of a Log4j pattern, and what Log4j writes for it.
type part struct {
	pattern string
	write   func(r *layout.Record) string
}

func literal(text string) part { return part{text, func(*layout.Record) string { return text }} }

func date(java, golang string) part {
	return part{"%d{" + java + "}", func(r *layout.Record) string { return r.Time.Format(golang) }}
}

func formatted(pattern, verb string, value func(r *layout.Record) string) part {
	return part{pattern, func(r *layout.Record) string { return fmt.Sprintf(verb, value(r)) }}
}

func level(r *layout.Record) string  { return r.Level.String() }
func thread(r *layout.Record) string { return r.Thread }
func short(r *layout.Record) string  { return r.Logger[strings.LastIndexByte(r.Logger, '.')+1:] }

// The threads view has the last two parts of each logger's name.
func full(r *layout.Record) string        { return "org.example." + r.Logger }
func abbreviated(r *layout.Record) string { return "o.e." + r.Logger[:1] + "." + short(r) }

var (
	dates = []part{
		date("yy/MM/dd HH:mm:ss", "06/01/02 15:04:05"),
		date("DEFAULT", "2006-01-02 15:04:05,000"),
		date("ISO8601", "2006-01-02T15:04:05,000"),
		date("ISO8601_BASIC", "20060102T150405,000"),
		date("ABSOLUTE", "15:04:05,000"),
		date("DATE", "02 Jan 2006 15:04:05,000"),
		date("COMPACT", "20060102150405000"),
		date("HH:mm:ss", "15:04:05"),
		date("MM-dd HH:mm:ss.SSS", "01-02 15:04:05.000"),
		date("yyyy/MM/dd HH:mm:ss.SSS", "2006/01/02 15:04:05.000"),
		date("dd.MM.yyyy HH:mm:ss", "02.01.2006 15:04:05"),
		date("MM/dd/yyyy hh:mm:ss a", "01/02/2006 03:04:05 PM"),
		date("dd/MM/yy HH:mm:ss", "02/01/06 15:04:05"),
		date("dd/MMM/yyyy:HH:mm:ss Z", "02/Jan/2006:15:04:05 -0700"),
		date("MMM dd, yyyy h:mm:ss a", "Jan 02, 2006 3:04:05 PM"),
		date("EEE MMM dd HH:mm:ss z yyyy", "Mon Jan 02 15:04:05 MST 2006"),
		date("yyyy-MM-dd'T'HH:mm:ss.SSSXXX", "2006-01-02T15:04:05.000Z07:00"),
		date("yyyy-MM-dd HH:mm:ss.SSSSSS Z", "2006-01-02 15:04:05.000000 -0700"),
		{"%d{UNIX_MILLIS}", func(r *layout.Record) string { return fmt.Sprint(r.Time.UnixMilli()) }},
	}
	levels = []part{
		formatted("%p", "%s", level), formatted("%-5p", "%-5s", level), formatted("%5level", "%5s", level),
		formatted("[%p]", "[%s]", level), formatted("[%-5level]", "[%-5s]", level),
		formatted("%highlight{%p}", "\x1b[32m%s\x1b[m", level),
	}
	threads = []part{
		formatted("[%t]", "[%s]", thread), formatted("[%-20t]", "[%-20s]", thread), formatted("[%20thread]", "[%20s]", thread),
		formatted("(%t)", "(%s)", thread),
	}
	loggers = []part{
		formatted("%c", "%s", full), formatted("%c{1}", "%s", short), formatted("%c{1.}", "%s", abbreviated),
		formatted("%-60logger", "%-60s", full), formatted("[%c]", "[%s]", full), formatted("[%-40c{1.}]", "[%-40s]", abbreviated),
		formatted("%c{1}:%L", "%s:60", short), formatted("%c:%L", "%s:60", full), formatted("%c(%F:%L)", "%s(Logging.scala:60)", full),
	}
	extras = []part{
		{"[%X{job}]", literal("[]").write}, {"[app=%X{app}]", literal("[app=nightly-load]").write},
		{"[%pid]", literal("[4129]").write},
		// An MDC value that is not set leaves its field empty.
		{"%X{job}", literal("").write}, {"%-8X{job}", literal("        ").write}, {"(%X{job})", literal("()").write},
	}
	marks = []string{": ", " - ", " : ", " | ", " -- "}
)

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// randomLayout has a time, a level and a logger, and perhaps a thread and another field, in any order.
func randomLayout(random *rand.Rand) []part {
	when := pick(random, dates)
	if when.pattern == "%d{COMPACT}" {
		when.write = func(r *layout.Record) string { return strings.Replace(r.Time.Format("20060102150405.000"), ".", "", 1) }
	}
	if random.IntN(4) == 0 {
		when = formatted("["+when.pattern+"]", "[%s]", when.write)
	}
	fields := []part{pick(random, levels), pick(random, loggers)}
	if random.IntN(3) > 0 {
		fields = append(fields, pick(random, threads))
	}
	for random.IntN(3) == 0 && len(fields) < 5 {
		fields = append(fields, pick(random, extras))
	}
	random.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
	fields = slices.Insert(fields, random.IntN(6)/5, when)

	mark := pick(random, marks)
	between := " "
	if (mark == " | " || mark == " - ") && random.IntN(2) == 0 {
		between = mark
	}
	var parts []part
	for _, field := range fields {
		parts = append(parts, field, literal(between))
	}
	parts[len(parts)-1] = literal(mark)
	return parts
}

func patternOf(parts []part) (pattern string) {
	for _, p := range parts {
		pattern += p.pattern
	}
	return pattern + "%m%n"
}

func rewrite(records []layout.Record, parts []part) string {
	var text strings.Builder
	for i := range records {
		r := &records[i]
		for _, p := range parts {
			text.WriteString(p.write(r))
		}
		text.WriteString(r.Message)
		trace := r.Exception.Stacktrace
		if head, frames, _ := strings.Cut(trace, "\n\tat "); trace != "" && strings.HasSuffix(r.Message, head) {
			trace = "\tat " + frames
		}
		if trace != "" {
			text.WriteString("\n" + trace)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// samples keeps two records of each logger and each beginning of a message.
func samples(records []layout.Record) []layout.Record {
	seen := map[string]int{}
	return slices.DeleteFunc(records, func(r layout.Record) bool {
		key := r.Logger + r.Message[:min(len(r.Message), 6)]
		seen[key]++
		return seen[key] > 2
	})
}

func TestRandomPatternsGiveTheSameRecords(t *testing.T) {
	want := samples(decode(t, layout.Settings{}, threadsView(t, "hudi1.2.1-spark4.0-failures")))
	for seed := range *seeds {
		parts := randomLayout(rand.New(rand.NewPCG(seed, 0)))
		text := rewrite(want, parts)
		for name, pattern := range map[string]string{"recognised": "", "configured": patternOf(parts)} {
			if pattern != "" && seed%4 != 0 {
				continue
			}
			t.Run(fmt.Sprint(name, seed), func(t *testing.T) {
				got := decode(t, layout.Settings{Pattern: pattern}, text)
				for i := range min(len(got), len(want)) {
					line, _, _ := strings.Cut(text[got[i].Offset:], "\n")
					// Before the time, Jetty's logger "log" could as well be a host or a container.
					sameLogger := short(&got[i]) == short(&want[i]) || strings.HasPrefix(line, "log ")
					if got[i].Message != want[i].Message || got[i].Level != want[i].Level || !sameLogger ||
						got[i].Exception != want[i].Exception || got[i].Thread != "" && got[i].Thread != want[i].Thread ||
						got[i].Time.Sub(want[i].Time).Abs() >= time.Second {
						t.Fatalf("%s\n%.200s\nwas read as %s|%s|%s|%s|%.60s", patternOf(parts), line,
							got[i].Time, got[i].Level, got[i].Thread, got[i].Logger, got[i].Message)
					}
				}
				require.Len(t, got, len(want))
			})
		}
	}
}

func TestRandomPatternsGiveTheSameVerdicts(t *testing.T) {
	for n, name := range []string{"hudi1.2.1-spark4.0-killed-late", "hudi0.15.0-spark3.5-failures", "hudi0.12.2-spark3.3-killed-late"} {
		text := threadsView(t, name)
		records, want := decode(t, layout.Settings{}, text), verdicts(t, text)
		require.Contains(t, strings.Join(want, " "), "failed")
		require.Contains(t, strings.Join(want, " "), "completed")
		for seed := range *seeds / 20 {
			parts := randomLayout(rand.New(rand.NewPCG(seed, uint64(n)+1)))
			require.ElementsMatch(t, want, verdicts(t, rewrite(records, parts)), "%s in %s", name, patternOf(parts))
		}
	}
}

func decode(t *testing.T, settings layout.Settings, text string) (records []layout.Record) {
	format, err := layout.Compile(settings)
	require.NoError(t, err)
	decoder := layout.NewDecoder(format, layout.Stream{Emit: func(r *layout.Record) { records = append(records, *r) }})
	decoder.SetModTime(time.Date(2031, time.March, 4, 18, 0, 0, 0, time.UTC))
	decoder.Preview([]byte(text))
	decoder.FeedText(text, 0)
	decoder.Flush()
	return records
}

// threadsView is the logs of a recording's drivers, one after another.
func threadsView(t *testing.T, name string) string {
	var text strings.Builder
	for _, path := range recording.Files(t, "recordings", name, "threads") {
		text.WriteString(recording.Read(t, path))
	}
	return text.String()
}

func verdicts(t *testing.T, log string) (all []string) {
	result, err := explain.Run(t.Context(), explain.Options{Input: pipeline.Input{Stdin: strings.NewReader(log)}})
	require.NoError(t, err)
	require.Empty(t, result.Problems)
	for _, in := range result.Report.Instants {
		all = append(all, fmt.Sprint(in.Table, in.Metadata, in.Time, in.Action, in.Outcome))
	}
	return all
}
