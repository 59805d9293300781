package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/otlp"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/pipeline"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// run is one use of the command.
type run struct {
	Process
	flags
	zone   *time.Location
	sender *otlp.Sender
}

func (r *run) explain(ctx context.Context, paths []string) (int, error) {
	options, err := r.prepare(paths)
	if err != nil {
		return exitError, err
	}
	progress := newProgress(r.Stderr)
	options.Input.Progress = progress.show
	result, err := explain.Run(ctx, options)
	progress.clear()
	if err == nil && result.Unmatched == nil {
		err = r.write(result)
	}
	// What went wrong comes last, where a person sees it.
	whole := result != nil && r.reportProblems(result.Problems)
	if err = errors.Join(err, r.finishSending(ctx)); err != nil {
		return exitError, err
	}
	switch {
	case result.Unmatched != nil || !whole:
		return exitError, result.Unmatched
	case r.check && result.Check() == explain.Failed:
		return exitWriteInTrouble, nil
	case r.check && result.Check() == explain.CannotTell:
		return exitCannotTell, nil
	default:
		return exitOK, nil
	}
}

// prepare finds what is wrong with the flags before any log is read.
func (r *run) prepare(paths []string) (options explain.Options, err error) {
	switch {
	case len(paths) == 0 && isTerminal(r.Stdin):
		return options, usageError("name a file or folder, or pipe a log in")
	case r.html == standardStream && r.json:
		return options, usageError("--json and --html cannot both go to standard output: use --html FILE.html")
	case r.html == standardStream && isTerminal(r.Stdout):
		return options, usageError("name the page's file: --html FILE.html")
	case r.html != standardStream && !isPage(r.html) && holdsData(r.html):
		return options, fmt.Errorf("--html: %s exists, and is not overwritten because its name does not end in .html", r.html)
	}
	if r.zone, err = time.LoadLocation(r.timezone); err != nil {
		return options, fmt.Errorf("--timezone: %w; use a name such as UTC or Europe/Lisbon", err)
	}
	if r.html != "" && r.Getenv("GOGC") == "" {
		debug.SetGCPercent(pageGCPercent)
	}
	showsOneInstant := r.instant != "" && !r.json
	options = explain.Options{
		Input: pipeline.Input{
			Paths:    slices.DeleteFunc(slices.Clone(paths), isStdin),
			Timezone: r.timezone, Pattern: r.pattern, MaskPatterns: r.mask, S3Endpoint: r.s3Endpoint,
		},
		Selection: report.Selection{Table: r.table, Instant: r.instant},
		Detail:    r.html != "" || showsOneInstant,
	}
	if options.Selection.Since, err = r.moment("--since", r.since); err != nil {
		return options, err
	}
	if options.Selection.Until, err = r.moment("--until", r.until); err != nil {
		return options, err
	}
	if len(paths) == 0 || slices.ContainsFunc(paths, isStdin) {
		options.Input.Stdin = r.Stdin
	}
	if r.otlp != "" {
		if r.sender, err = otlp.NewSender(r.otlp, r.Getenv("OTEL_EXPORTER_OTLP_HEADERS")); err != nil {
			return options, fmt.Errorf("--otlp: %w", err)
		}
		options.Export = r.sender.Add
	}
	return options, nil
}

func (r *run) moment(flag, text string) (summary.Millis, error) {
	if text == "" {
		return 0, nil
	}
	if ago, err := time.ParseDuration(text); err == nil {
		return summary.MillisOf(time.Now().Add(-ago)), nil
	}
	for _, form := range []string{time.DateOnly, "2006-01-02 15:04", time.DateTime, "2006-01-02 15:04:05Z07:00"} {
		if parsed, err := time.ParseInLocation(form, strings.Replace(text, "T", " ", 1), r.zone); err == nil {
			return summary.MillisOf(parsed), nil
		}
	}
	return 0, fmt.Errorf(`%s: %q is no time; write 2026-12-25, "2026-12-25 09:30" or 6h`, flag, text)
}

func isStdin(path string) bool { return path == standardStream || path == "/dev/stdin" }

func holdsData(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}

// reportProblems reports whether every file was read whole. One that is not a log is only worth a warning.
func (r *run) reportProblems(problems []error) (whole bool) {
	whole = true
	for _, problem := range problems {
		if errors.Is(problem, oneshot.ErrNotRecognized) {
			r.say("warning: " + problem.Error() + "; if it is a log, give its Log4j pattern with --pattern")
			continue
		}
		r.complain(problem)
		whole = false
	}
	return whole
}

func (r *run) finishSending(ctx context.Context) error {
	if r.sender == nil {
		return nil
	}
	sent, err := r.sender.Close(ctx)
	if err == nil {
		r.say("sent " + phrase.Count(sent, "span") + " to " + r.otlp)
	}
	return err
}

// pageGCPercent trades time for memory, since a page holds the detail of thousands of instants.
const pageGCPercent = 25
