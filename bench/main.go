// Command bench measures the built programs beside a stock collector and mtail. It needs Linux, and
// is run from the root of the checkout by `make bench`.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// bench is one run of the measurements.
type bench struct {
	root, scratch        string
	ours, explain, stock string
	lines, runs          int
	missed               []string
}

var measurements = []struct {
	name string
	run  func(*bench) error
}{
	{"default", (*bench).defaultLayout},
	{"production", func(b *bench) error { return b.otherInput("Thousands of tasks", productionForm, "stock-default", 25) }},
	{"json", func(b *bench) error { return b.otherInput("JSON layout", jsonForm, "stock-json", 12) }},
	{"cri", func(b *bench) error { return b.otherInput("CRI lines", criForm, "stock-cri", 10) }},
	{"file_log", (*bench).behindFileLog},
	{"growth", (*bench).growth},
	{"finished", (*bench).finished},
	{"idle", (*bench).idle},
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	b := new(bench)
	if b.root, err = os.Getwd(); err != nil {
		return err
	}
	var names []string
	for _, m := range measurements {
		names = append(names, m.name)
	}
	only := flag.String("only", strings.Join(names, ","), "the measurements to make")
	flag.IntVar(&b.lines, "lines", 2_000_000, "lines of input; growth also writes ten times as many")
	flag.IntVar(&b.runs, "runs", 3, "runs of each program, of which the median counts")
	flag.StringVar(&b.ours, "collector", filepath.Join(b.root, "dist", "otelcol-hudi"), "absolute path of the collector")
	flag.StringVar(&b.explain, "explain", filepath.Join(b.root, "dist", "hudi-explain"), "absolute path of hudi-explain")
	flag.StringVar(&b.stock, "stock", filepath.Join(b.root, ".build", "stock", "stock"), "absolute path of the baseline")
	flag.Parse()
	if b.lines < 1 || b.runs < 1 {
		return errors.New("-lines and -runs must be at least 1")
	}

	for name := range strings.SplitSeq(*only, ",") {
		i := slices.Index(names, name)
		if i < 0 {
			return fmt.Errorf("-only: %q is none of %s", name, strings.Join(names, ", "))
		}
		if b.scratch, err = os.MkdirTemp("", "otelcol-hudi-bench"); err != nil {
			return err
		}
		if err := errors.Join(measurements[i].run(b), os.RemoveAll(b.scratch)); err != nil {
			return err
		}
	}
	if b.missed != nil {
		return fmt.Errorf("goals missed: %s", strings.Join(b.missed, "; "))
	}
	return nil
}

func (b *bench) config(name string) string { return filepath.Join(b.root, "bench", "configs", name) }

func (b *bench) testdata() string { return filepath.Join(b.root, "testdata") }

func (b *bench) atLeast(what string, value, goal float64) {
	b.judge(what, value, "at least", goal, value >= goal)
}

func (b *bench) atMost(what string, value, goal float64) {
	b.judge(what, value, "at most", goal, value <= goal)
}

func (b *bench) judge(what string, value float64, relation string, goal float64, met bool) {
	verdict := "met"
	if !met {
		verdict, b.missed = "MISSED", append(b.missed, what)
	}
	fmt.Printf("  %-52s %6.2f  (goal: %s %.3g, %s)\n", what, value, relation, goal, verdict)
}
