// Package command is the command line of hudi-explain: its flags, its outputs and its exit codes.
package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
)

// The exit codes.
const (
	exitOK = iota
	exitWriteInTrouble
	exitError
	exitCannotTell
)

const (
	name = "hudi-explain"
	// standardStream, as a path, is standard input or output.
	standardStream = "-"
)

const about = `Tell from the logs of Spark, Flink or any other Hudi writer what became of each commit.

A PATH is a file, plain or gzip, or a folder of them. With "-" or no PATH, standard input is read.

Exit codes:
  0  the logs were read, and --check found nothing
  1  with --check: a write failed or has no known end
  2  bad usage, a file that could not be read whole, or output that could not be written or sent
  3  with --check: the logs lack the lines that would show a commit`

const examples = `  hudi-explain driver.log work/
  yarn logs -applicationId "$APP" | hudi-explain --check
  hudi-explain --instant 20261225091100736 logs/
  hudi-explain --html incident.html logs/
  hudi-explain --otlp localhost:4317 logs/`

// Process is what the command has of the process that runs it.
type Process struct {
	Version        string
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string
}

type flags struct {
	json, all, check bool
	html, otlp       string
	table, instant   string
	timezone         string
	pattern          string
	since, until     string
	s3Endpoint       string
	mask             []string
}

// Main runs hudi-explain, and returns its exit code.
func Main(ctx context.Context, process Process) int {
	var f flags
	code := exitOK
	root := &cobra.Command{
		Use: name + " [flags] [PATH...]", Long: about, Example: examples, Version: process.Version,
		SilenceErrors: true, SilenceUsage: true,
		RunE: func(cmd *cobra.Command, paths []string) (err error) {
			code, err = (&run{Process: process, flags: f}).explain(cmd.Context(), paths)
			return err
		},
	}
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError(err.Error()) })
	root.CompletionOptions.DisableDefaultCmd = true
	root.SetArgs(withOptionalFile(process.Args))
	root.SetOut(process.Stdout)
	root.SetErr(process.Stderr)

	set := root.Flags()
	set.SortFlags = false
	set.StringVar(&f.table, "table", "", "show only the table with this `NAME` or path")
	set.StringVar(&f.instant, "instant", "", "show the waterfall and log lines of the instant with this `TIME`")
	set.StringVar(&f.since, "since", "", "show only what ended after this `TIME`: 2026-12-25, \"2026-12-25 09:30\", or 6h for that long ago")
	set.StringVar(&f.until, "until", "", "show only what began before this `TIME`")
	set.BoolVar(&f.all, "all", false, "list every instant, the metadata table's too")
	set.BoolVar(&f.check, "check", false, "exit 1 if a write failed or has no known end, or an application died")
	set.BoolVar(&f.json, "json", false, "print the report as JSON")
	set.StringVar(&f.html, "html", "", "write a self-contained page to `FILE`, whose name ends in .html, or to standard output")
	set.StringVar(&f.otlp, "otlp", "", "also send the traces to this OTLP `ENDPOINT`, by gRPC or HTTP")
	set.StringVar(&f.timezone, "timezone", "UTC", "the IANA `ZONE` of timestamps that name none, and of the times shown")
	set.StringVar(&f.pattern, "pattern", "", "the Log4j conversion `PATTERN` of a layout that is not recognised")
	set.StringArrayVar(&f.mask, "mask", nil, "also hide what this regular `EXPRESSION` matches, or its groups; may be repeated")
	set.StringVar(&f.s3Endpoint, "endpoint", "", "the `URL` of an S3 service other than Amazon's")

	if err := root.ExecuteContext(ctx); err != nil {
		process.complain(err)
		return exitError
	}
	return code
}

// withOptionalFile lets --html go without its FILE, so that "--html logs" reads logs and does not
// overwrite them.
func withOptionalFile(args []string) []string {
	args = append([]string{}, args...) // with nil, cobra would read os.Args
	if at := slices.Index(args, "--html"); at >= 0 && (at+1 == len(args) || !isPage(args[at+1])) {
		args[at] += "=" + standardStream
	}
	return args
}

func isPage(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".html" || extension == ".htm"
}

func usageError(text string) error {
	return errors.New(text + "\nSee " + name + " --help.")
}

func (p Process) complain(err error) { p.say(err.Error()) }

// say writes to standard error. A message may quote a file's name or text.
func (p Process) say(text string) {
	fmt.Fprintf(p.Stderr, "%s: %s\n", name, phrase.Visible(text))
}
