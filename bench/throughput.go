package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// A contender is a program that reads a corpus to its end.
type contender struct {
	name string
	run  func(corpus) (cost, error)
}

func (b *bench) collector(name, binary string, configs ...string) contender {
	return contender{name, func(c corpus) (cost, error) {
		p, err := b.startCollector(binary, c.glob(), configs...)
		if err != nil {
			return cost{}, err
		}
		p.awaitIdle()
		spent, err := p.stop()
		// A collector that did not do the work would look fast.
		if err == nil && slices.Contains(configs, "hudi") && spent.spans < c.commits {
			err = fmt.Errorf("%s exported %d spans for %d commits", name, spent.spans, c.commits)
		}
		return spent, err
	}}
}

func (b *bench) command(name, program string, args func(corpus) []string) contender {
	return contender{name, func(c corpus) (cost, error) {
		p, err := b.start(nil, program, args(c)...)
		if err != nil {
			return cost{}, err
		}
		return p.wait()
	}}
}

func (b *bench) otelcolHudi() contender {
	return b.collector("otelcol-hudi as shipped", b.ours, "hudi", "hudi-storage")
}

func (b *bench) hudiExplain() contender {
	return b.command("hudi-explain", b.explain, func(c corpus) []string { return []string{c.folder} })
}

// race writes a corpus, and prints and returns each contender's median cost. They take turns, so
// that a change in the machine's load falls on all alike.
func (b *bench) race(title string, f form, lines int, contenders ...contender) (corpus, []cost, error) {
	folder, err := os.MkdirTemp(b.scratch, "logs")
	if err != nil {
		return corpus{}, nil, err
	}
	c, err := writeCorpus(folder, b.testdata(), f, lines)
	if err != nil {
		return c, nil, err
	}
	fmt.Printf("\n%s: %s\n", title, c)
	runs := make([][]cost, len(contenders))
	for range b.runs {
		for i, contender := range contenders {
			spent, err := contender.run(c)
			if err != nil {
				return c, nil, err
			}
			runs[i] = append(runs[i], spent)
		}
	}
	var medians []cost
	for i, contender := range contenders {
		slices.SortFunc(runs[i], func(x, y cost) int { return cmp.Compare(x.cpu, y.cpu) })
		m := runs[i][b.runs/2]
		medians = append(medians, m)
		fmt.Printf("  %-30s %6.2f CPU-s %10.0f lines per CPU-s %5.0f MiB %7d spans\n",
			contender.name, m.cpu.Seconds(), float64(c.lines)/m.cpu.Seconds(), m.peakMiB, m.spans)
	}
	return c, medians, nil
}

func (c cost) timesTheCPUOf(other cost) float64 { return c.cpu.Seconds() / other.cpu.Seconds() }

func (b *bench) defaultLayout() error {
	contenders := []contender{
		b.collector("stock collector", b.stock, "stock", "stock-default"),
		b.otelcolHudi(),
		b.collector("otelcol-hudi, no file_storage", b.ours, "hudi"),
		b.hudiExplain(),
	}
	if mtail, err := exec.LookPath("mtail"); err == nil {
		contenders = append(contenders, b.command("mtail", mtail, func(c corpus) []string {
			return []string{
				"--one_shot", "--address", "127.0.0.1", "--port", "0", "--logtostderr",
				"--progs", b.config("commits.mtail"), "--logs", filepath.Join(c.folder, "*.log"),
			}
		}))
	} else {
		fmt.Println("mtail is not installed, and is left out.")
	}
	_, costs, err := b.race("Spark's default layout", defaultForm, b.lines, contenders...)
	if err != nil {
		return err
	}
	stock, ours, explain := costs[0], costs[1], costs[3]
	b.atLeast("speed, against stock", stock.timesTheCPUOf(ours), 25)
	b.atMost("memory, against stock", ours.peakMiB/stock.peakMiB, 2)
	b.atLeast("speed of hudi-explain, against the collector", ours.timesTheCPUOf(explain), 1)
	return nil
}

func (b *bench) otherInput(title string, f form, parser string, goal float64) error {
	_, costs, err := b.race(title, f, b.lines, b.collector("stock collector", b.stock, "stock", parser), b.otelcolHudi())
	if err != nil {
		return err
	}
	b.atLeast("speed on "+title+", against stock", costs[0].timesTheCPUOf(costs[1]), goal)
	return nil
}

func (b *bench) behindFileLog() error {
	_, costs, err := b.race("Behind file_log", defaultForm, b.lines,
		b.collector("file_log alone", b.ours, "file-log-alone"),
		b.collector("file_log, processor, connector", b.ours, "hudi", "hudi-file-log"))
	if err != nil {
		return err
	}
	b.atMost("CPU added to file_log's", costs[1].timesTheCPUOf(costs[0])-1, 1.0/3)
	return nil
}

func (b *bench) growth() error {
	small, before, err := b.race("Growth, from", defaultForm, b.lines, b.otelcolHudi(), b.hudiExplain())
	if err != nil {
		return err
	}
	large, after, err := b.race("Growth, to", defaultForm, 10*small.lines, b.otelcolHudi(), b.hudiExplain())
	if err != nil {
		return err
	}
	b.atMost("CPU at ten times the lines", after[0].timesTheCPUOf(before[0]), 11)
	b.atMost("memory at ten times the lines", after[0].peakMiB/before[0].peakMiB, 1.2)
	fmt.Printf("  hudi-explain takes %.1f KiB for each further commit\n",
		1024*(after[1].peakMiB-before[1].peakMiB)/float64(large.commits-small.commits))

	_, quiet, err := b.race("Growth, in lines that name no instant", noiseForm, large.lines, b.hudiExplain())
	if err != nil {
		return err
	}
	b.atMost("memory of hudi-explain at ten times the lines", quiet[0].peakMiB/before[1].peakMiB, 1.2)
	return nil
}
