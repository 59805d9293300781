package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	// A collector has finished when it uses no more than idleCPU in idleWindow.
	idleWindow = 1500 * time.Millisecond
	idleCPU    = 50 * time.Millisecond
	// clockTick is the unit of the times in /proc.
	clockTick = 10 * time.Millisecond
)

// cost is what one run took, from the start of its process to its end.
type cost struct {
	cpu     time.Duration
	peakMiB float64
	// privateMiB is what a collector held at its end, without the mapped files that the kernel can drop.
	privateMiB float64
	// spans is how many a debug exporter counted.
	spans int
}

// process is a running program, with a working folder of its own.
type process struct {
	cmd    *exec.Cmd
	output *os.File
}

func (b *bench) start(env []string, program string, args ...string) (*process, error) {
	folder, err := os.MkdirTemp(b.scratch, "run")
	if err != nil {
		return nil, err
	}
	if err := forgetOwnPeak(); err != nil {
		return nil, err
	}
	p := &process{cmd: exec.Command(program, args...)}
	if p.output, err = os.Create(filepath.Join(folder, "output")); err != nil {
		return nil, err
	}
	p.cmd.Dir, p.cmd.Env, p.cmd.Stderr = folder, append(os.Environ(), env...), p.output
	return p, p.cmd.Start()
}

// forgetOwnPeak resets this program's peak memory, which Linux would count as a child's too.
func forgetOwnPeak() error {
	const resetPeak = "5"
	debug.FreeOSMemory()
	return os.WriteFile("/proc/self/clear_refs", []byte(resetPeak), 0o600)
}

// startCollector merges the named files of configs/.
func (b *bench) startCollector(binary, logs string, configs ...string) (*process, error) {
	var args []string
	for _, name := range append(configs, "telemetry") {
		args = append(args, "--config", b.config(name+".yaml"))
	}
	return b.start([]string{"LOGS=" + logs}, binary, args...)
}

// cpu is the user and system time so far. A process that has gone has none.
func (p *process) cpu() (used time.Duration) {
	const userTime, systemTime = 11, 12
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.cmd.Process.Pid))
	if fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); len(fields) > systemTime {
		for _, field := range fields[userTime : systemTime+1] {
			ticks, _ := strconv.Atoi(field)
			used += time.Duration(ticks) * clockTick
		}
	}
	return used
}

// cpuDuring is the CPU time that the process uses in the next while.
func (p *process) cpuDuring(while time.Duration) time.Duration {
	before := p.cpu()
	time.Sleep(while)
	return p.cpu() - before
}

func (p *process) awaitIdle() {
	for busy := true; busy; {
		busy = p.cpuDuring(idleWindow) > idleCPU
	}
}

func (p *process) stderr() []byte {
	text, _ := os.ReadFile(p.output.Name())
	return text
}

var privateKiB = regexp.MustCompile(`RssAnon:\s+(\d+)`)

func (p *process) stop() (cost, error) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	signalErr := p.cmd.Process.Signal(syscall.SIGTERM)
	spent, err := p.wait()
	if match := privateKiB.FindSubmatch(status); match != nil {
		kib, _ := strconv.ParseFloat(string(match[1]), 64)
		spent.privateMiB = kib / 1024
	}
	return spent, errors.Join(signalErr, err)
}

var spanCount = regexp.MustCompile(`"spans": (\d+)`)

func (p *process) wait() (cost, error) {
	defer p.output.Close()
	if err := p.cmd.Wait(); err != nil {
		text := p.stderr()
		return cost{}, fmt.Errorf("%s: %w\n%s", p.cmd, err, text[max(0, len(text)-2000):])
	}
	state := p.cmd.ProcessState
	spent := cost{cpu: state.UserTime() + state.SystemTime(), peakMiB: float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024}
	for _, match := range spanCount.FindAllSubmatch(p.stderr(), -1) {
		spans, _ := strconv.Atoi(string(match[1]))
		spent.spans += spans
	}
	return spent, nil
}
