package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

const (
	finishedApplications = 15_000
	// finishedDays keeps the dates within the century of a year that has two digits.
	finishedDays   = 5000
	finishedWindow = 12 * time.Second
)

// finished reads the logs that YARN has kept of many applications, each with one commit of its own.
func (b *bench) finished() error {
	log, err := gunzip(filepath.Join(b.testdata(), "recordings", "hudi1.2.1-spark4.0-abandoned", "default", "driver-3.log.gz"))
	if err != nil {
		return err
	}
	log = sparkPlumbing.ReplaceAll(log, nil)
	c := corpus{folder: filepath.Join(b.scratch, "userlogs")}
	for n := range finishedApplications {
		id := fmt.Sprintf("1798190000000_%04d", n+1)
		folder := filepath.Join(c.folder, "application_"+id, "container_"+id+"_01_000001")
		own := redate(log, recordedOn.AddDate(0, 0, -1-n%finishedDays))
		own = bytes.ReplaceAll(own, []byte("/trips"), fmt.Appendf(nil, "/trips%d", n/finishedDays))
		if err := errors.Join(os.MkdirAll(folder, 0o700), os.WriteFile(filepath.Join(folder, "stderr.log"), own, 0o600)); err != nil {
			return err
		}
		c.lines, c.bytes, c.commits = c.lines+bytes.Count(own, []byte("\n")), c.bytes+len(own), c.commits+len(completions(own))
	}
	fmt.Printf("\n%d finished applications: %s\n", finishedApplications, c)
	p, err := b.startCollector(b.ours, c.glob(), "hudi", "hudi-storage")
	if err != nil {
		return err
	}
	// Watching this many files takes CPU time too, so the end is when no more spans come.
	var watching time.Duration
	for printed := -1; printed < len(p.stderr()); {
		printed = len(p.stderr())
		watching = p.cpuDuring(finishedWindow)
	}
	spent, err := p.stop()
	if err != nil {
		return err
	}
	if spent.spans < c.commits {
		return fmt.Errorf("%d spans were exported for %d commits", spent.spans, c.commits)
	}
	fmt.Printf("  once they are read: %.0f%% of a core, and %.0f MiB that are not mapped files\n",
		100*watching.Seconds()/finishedWindow.Seconds(), spent.privateMiB)
	b.atMost("peak MiB", spent.peakMiB, 150)
	return nil
}
