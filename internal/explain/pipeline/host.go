package pipeline

import (
	"cmp"
	"context"
	"io"
	"iter"
	"slices"
	"sync"

	"go.opentelemetry.io/collector/component"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/input"
	"github.com/otelcol-hudi/otelcol-hudi/internal/oneshot"
)

// host is the oneshot.Run and the component.Host of one run.
type host struct {
	stdin    io.Reader
	streams  iter.Seq2[string, io.Reader]
	progress func(read, total int64)
	done     chan struct{}

	mutex sync.Mutex
	// read and total are the files' bytes, and streamed those of standard input.
	read, total, streamed int64
	records               int64
	problems              []error
	limits                map[string]int
}

var _ oneshot.Run = (*host)(nil)

func newHost(given Input) *host {
	return &host{stdin: given.Stdin, progress: given.Progress, done: make(chan struct{}), limits: map[string]int{}}
}

func (*host) GetExtensions() map[component.ID]component.Component { return nil }

func (h *host) Streams() iter.Seq2[string, io.Reader] { return h.streams }

// Read reads standard input, which the receiver leaves out of its progress.
func (h *host) Read(into []byte) (int, error) {
	count, err := h.stdin.Read(into)
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.streamed += int64(count)
	h.showProgress()
	return count, err
}

func (h *host) Progress(read, total int64) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.read, h.total = read, total
	h.showProgress()
}

func (h *host) showProgress() {
	switch {
	case h.progress == nil:
	case h.stdin != nil:
		h.progress(h.read+h.streamed, -1)
	default:
		h.progress(h.read, h.total)
	}
}

func (h *host) Problem(err error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.problems = append(h.problems, err)
}

func (h *host) LimitReached(limit string, times int64) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.limits[limit] += int(times)
}

func (h *host) Done(records int64) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.records = records
	close(h.done)
}

func (h *host) wait(ctx context.Context) error {
	select {
	case <-h.done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (h *host) result(found *input.Inputs) Result {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for i, problem := range h.problems {
		h.problems[i] = renamed{problem, found.Shown(problem.Error())}
	}
	h.problems = append(h.problems, found.Problems...)
	slices.SortFunc(h.problems, func(x, y error) int { return cmp.Compare(x.Error(), y.Error()) })
	return Result{Records: h.records, Problems: h.problems, Limits: h.limits}
}

// renamed is a problem with a downloaded file, told by that file's URL.
type renamed struct {
	error
	text string
}

func (r renamed) Error() string { return r.text }
func (r renamed) Unwrap() error { return r.error }
