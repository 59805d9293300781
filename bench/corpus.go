package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

// corpusFiles is how many logs a corpus has.
const corpusFiles = 8

// recordedOn is the day of every recording.
var recordedOn = time.Date(2026, time.December, 25, 0, 0, 0, 0, time.UTC)

// completion is the line that shows a write to a data table to have landed.
var completion = regexp.MustCompile(`for toInstant[:?]? \??\S+/\.hoodie/(?:timeline/)?(\d+)(?:_\d+)?\.(?:delta)?commit["\n]`)

// completions returns the matches of completion, as indexes, without those of metadata tables.
func completions(log []byte) (found [][]int) {
	for _, match := range completion.FindAllSubmatchIndex(log, -1) {
		if !bytes.Contains(log[match[0]:match[1]], []byte("/.hoodie/metadata/")) {
			found = append(found, match)
		}
	}
	return found
}

// A form is a way in which the recordings are written.
type form struct {
	view string
	// file names the nth log.
	file string
	wrap func(log []byte) []byte
}

var (
	defaultForm    = form{view: "default", file: "driver-%d.log", wrap: bytes.Clone}
	jsonForm       = form{view: "json", file: "driver-%d.log", wrap: bytes.Clone}
	noiseForm      = form{view: "default", file: "driver-%d.log", wrap: onlySparkPlumbing}
	productionForm = form{view: "default", file: "driver-%d.log", wrap: withManyTasks}
	criForm        = form{
		view: "default", wrap: wrapInCRI,
		file: "etl_load-%d-driver_0b6e5c1e-0000-4000-8000-000000000000/spark-kubernetes-driver/0.log",
	}
)

// corpus is a folder of the recorded drivers' logs, each repeated under other dates.
type corpus struct {
	folder                string
	lines, bytes, commits int
}

func (c corpus) glob() string { return filepath.Join(c.folder, "**", "*.log") }

func (c corpus) String() string {
	return fmt.Sprintf("%d lines, %d MiB, %d commits", c.lines, c.bytes>>20, c.commits)
}

// writeCorpus writes at least that many lines. It holds one file's recordings at a time, because a
// child's peak memory is never reported as less than its parent's.
func writeCorpus(folder, testdata string, f form, lines int) (corpus, error) {
	c := corpus{folder: folder}
	paths, _ := filepath.Glob(filepath.Join(testdata, "recordings", "*", f.view, "driver-*.gz"))
	if len(paths) == 0 {
		return c, fmt.Errorf("%s holds no recordings", testdata)
	}
	files := min(corpusFiles, len(paths))
	for n := range files {
		var day []byte
		for _, path := range paths[n*len(paths)/files : (n+1)*len(paths)/files] {
			log, err := gunzip(path)
			if err != nil {
				return c, err
			}
			day = append(day, f.wrap(log)...)
		}
		if err := c.repeat(fmt.Sprintf(f.file, n), day, lines*(n+1)/files); err != nil {
			return c, err
		}
	}
	return c, nil
}

// repeat writes a day's log for one day after another, until the corpus has that many lines.
func (c *corpus) repeat(name string, day []byte, lines int) error {
	path := filepath.Join(c.folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	linesADay, commitsADay := bytes.Count(day, []byte("\n")), len(completions(day))
	for date := recordedOn.AddDate(-5, 0, 0); c.lines < lines && err == nil; date = date.AddDate(0, 0, 1) {
		_, err = file.Write(redate(day, date))
		c.lines, c.bytes, c.commits = c.lines+linesADay, c.bytes+len(day), c.commits+commitsADay
	}
	return errors.Join(err, file.Close())
}

// redate moves a recording, with its instants, to another day.
func redate(log []byte, date time.Time) []byte {
	for _, spelling := range []string{"20060102", "06/01/02", time.DateOnly} {
		log = bytes.ReplaceAll(log, []byte(recordedOn.Format(spelling)), []byte(date.Format(spelling)))
	}
	return log
}

// wrapInCRI writes each line as a container runtime does, a microsecond after the one before.
func wrapInCRI(log []byte) (wrapped []byte) {
	const header = "06/01/02 15:04:05"
	written := recordedOn
	for line := range bytes.Lines(log) {
		if logged, err := time.Parse(header, string(line[:min(len(line), len(header))])); err == nil && logged.After(written) {
			written = logged
		}
		written = written.Add(time.Microsecond)
		wrapped = append(written.AppendFormat(wrapped, "2006-01-02T15:04:05.000000000Z stderr F "), line...)
	}
	return wrapped
}

var sparkPlumbing = regexp.MustCompile(`(?m)^\S+ \S+ INFO (?:DAGScheduler|TaskSetManager|Executor|MemoryStore): .*\n`)

func onlySparkPlumbing(log []byte) []byte { return bytes.Join(sparkPlumbing.FindAll(log, -1), nil) }

// taskCopies gives the average commit thousands of tasks, as a job on a cluster has.
const taskCopies = 100

var taskLine = regexp.MustCompile(`(?m)^\S+ \S+ INFO TaskSetManager: (?:Starting|Finished) task .*\n`)

// withManyTasks repeats the lines that a driver logs for each task. The recorded jobs have a few dozen in a commit.
func withManyTasks(log []byte) []byte {
	return taskLine.ReplaceAllFunc(log, func(line []byte) []byte { return bytes.Repeat(line, taskCopies) })
}

func gunzip(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return io.ReadAll(text)
}
