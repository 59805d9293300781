package follow

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/zap"

	"go.uber.org/goleak"

	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore"
	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore/statestoretest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// rig is a folder, a store and a follower that a test moves one poll at a time.
type rig struct {
	t        require.TestingT
	folder   string
	config   Config
	timing   timing
	store    *statestoretest.Storage
	follower *Follower
	// beforeWrite, if not nil, runs while the sink is busy with some lines.
	beforeWrite func()

	mu       sync.Mutex
	lines    []line
	problems []string
}

type line struct {
	source, segment, text string
	offset                int64
}

// newRig's follower flushes at once, but waits for ever for the end of a line or of an archive.
func newRig(t *testing.T, include ...string) *rig {
	r := &rig{t: t, folder: t.TempDir(), store: statestoretest.New(nil)}
	r.timing = timing{tick: time.Millisecond, slowestPoll: time.Millisecond, settle: time.Hour, rest: time.Hour, forget: time.Hour}
	r.config = Config{
		MaxSources: 100, MaxLine: 1 << 20, Began: began,
		IsLog: func(path string, head []byte) bool {
			return filepath.Ext(path) != ".sh" && !bytes.HasPrefix(head, []byte("PAR1"))
		},
		NewSink: func(source Source) Sink { return &holdingSink{rig: r, source: source.ID} },
		Report: func(kind Problem, err error) {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.problems = append(r.problems, fmt.Sprintf("%s: %s", kind, strings.ReplaceAll(err.Error(), r.folder+"/", "")))
		},
	}
	for _, pattern := range include {
		r.config.Include = append(r.config.Include, r.path(pattern))
	}
	t.Cleanup(r.kill)
	return r
}

var lineNumber = regexp.MustCompile(`(?m)^line (\d+) `)

// began takes a line's number for its time.
func began(text []byte, _ time.Time) time.Time {
	match := lineNumber.FindSubmatch(text)
	if match == nil {
		return time.Time{}
	}
	n, _ := strconv.ParseInt(string(match[1]), 10, 64)
	return time.Unix(n, 0)
}

func (r *rig) newFollower() *Follower {
	r.config.Store = new(statestore.Store)
	f, err := New(r.config)
	require.NoError(r.t, err)
	if r.store != nil {
		require.NoError(r.t, r.config.Store.Open(context.Background(), r.store, statestore.Settings{
			Storage: &statestoretest.ID, Logger: zap.NewNop(), Damaged: func(err error) { r.config.Report(DamagedState, err) },
		}))
	}
	f.timing = r.timing
	return f
}

// poll starts the follower if it is not running, and lets it read all that it will.
func (r *rig) poll() {
	ctx := context.Background()
	if r.follower == nil {
		r.follower = r.newFollower()
		r.follower.start(ctx)
	}
	f := r.follower
	f.timing = r.timing
	for range 3 {
		if f.search.outdated() {
			f.discover()
		}
		for _, s := range f.sources {
			s.wakeNow()
		}
		f.schedule(time.Now(), true)
		for len(f.queue) > 0 {
			f.takeTurn(ctx, <-f.queue)
		}
	}
}

// settle polls as if the files had been silent for long.
func (r *rig) settle() {
	before := r.timing
	r.timing.settle, r.timing.flush = 0, 0
	r.poll()
	r.timing = before
}

func (r *rig) stop() {
	if r.follower != nil {
		r.follower.state.save(context.Background())
	}
	r.kill()
}

func (r *rig) kill() {
	if r.follower != nil {
		for _, s := range r.follower.sources {
			s.close()
		}
	}
	r.follower = nil
}

func (r *rig) readOnce() {
	r.newFollower().ReadOnce(context.Background(), maps.All(map[string]io.Reader{}), func(int64, int64) {})
}

// text is all that was delivered, repeats included.
func (r *rig) text() string { return r.joined(func(line) bool { return true }) }

// applied is what a consumer with a high-water mark for each segment takes for new.
func (r *rig) applied() string {
	marks := map[[2]string]int64{}
	return r.joined(func(l line) bool {
		key := [2]string{l.source, l.segment}
		if l.offset < marks[key] {
			return false
		}
		marks[key] = l.offset + 1
		return true
	})
}

func (r *rig) joined(keep func(line) bool) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	var text strings.Builder
	for _, l := range r.lines {
		if keep(l) {
			text.WriteString(l.text + "\n")
		}
	}
	return text.String()
}

func (r *rig) bySource() map[string]string {
	texts := map[string]string{}
	for _, l := range r.lines {
		if _, done := texts[l.source]; !done {
			texts[l.source] = r.joined(func(other line) bool { return other.source == l.source })
		}
	}
	return texts
}

// requireText keeps the report of a difference short.
func (r *rig) requireText(want, got string) {
	if want == got {
		return
	}
	same := 0
	for same < min(len(want), len(got)) && want[same] == got[same] {
		same++
	}
	same = strings.LastIndexByte(want[:same], '\n') + 1
	require.Failf(r.t, "the lines differ", "after %d equal bytes\nwant %.200q\ngot  %.200q\nproblems: %q", same, want[same:], got[same:], r.problems)
}

func (r *rig) requireOneSource(want string) {
	r.requireText(want, r.text())
	r.requireText(want, r.applied())
	require.Len(r.t, r.bySource(), 1)
}

func (r *rig) path(name string) string { return filepath.Join(r.folder, name) }

func (r *rig) append(name, text string) {
	require.NoError(r.t, os.MkdirAll(filepath.Dir(r.path(name)), 0o700))
	file, err := os.OpenFile(r.path(name), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	require.NoError(r.t, err)
	_, err = file.WriteString(text)
	require.NoError(r.t, err)
	require.NoError(r.t, file.Close())
}

func (r *rig) read(name string) string {
	text, err := os.ReadFile(r.path(name))
	require.NoError(r.t, err)
	return string(text)
}

func (r *rig) rename(from, to string) {
	require.NoError(r.t, os.MkdirAll(filepath.Dir(r.path(to)), 0o700))
	require.NoError(r.t, os.Rename(r.path(from), r.path(to)))
}

func (r *rig) remove(name string)   { require.NoError(r.t, os.Remove(r.path(name))) }
func (r *rig) truncate(name string) { require.NoError(r.t, os.Truncate(r.path(name), 0)) }

func (r *rig) copyAndTruncate(from, to string) {
	r.append(to, r.read(from))
	r.truncate(from)
}

func (r *rig) compress(from, to string) {
	r.append(to, zipped(r.read(from)))
	r.remove(from)
}

func zipped(text string) string {
	var archive bytes.Buffer
	w, _ := gzip.NewWriterLevel(&archive, gzip.BestSpeed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return archive.String()
}

// numbered returns the lines from one number up to, but without, another.
func numbered(from, to int) string {
	var text strings.Builder
	for n := from; n < to; n++ {
		fmt.Fprintf(&text, "line %d %s\n", n, hashID([]byte(strconv.Itoa(n))))
	}
	return text.String()
}

func banner(size int) string { return "Spark Executor Command: " + strings.Repeat("x", size) + "\n" }

// all yields each line's offset and its bytes, with its line ending if it has one.
func (l Lines) all() iter.Seq2[int64, []byte] {
	return func(yield func(int64, []byte) bool) {
		offset := l.Offset
		for line := range bytes.Lines(l.Text) {
			if !yield(offset, line) {
				return
			}
			offset += int64(len(line))
		}
	}
}

// holdingSink holds its last line back, as a decoder does in case a stack trace follows.
type holdingSink struct {
	rig    *rig
	source string
	held   *line
}

func (s *holdingSink) Write(ctx context.Context, lines Lines) error {
	if s.rig.beforeWrite != nil {
		s.rig.beforeWrite()
	}
	for offset, text := range lines.all() {
		if err := s.Flush(ctx); err != nil {
			return err
		}
		s.held = &line{s.source, lines.Segment, strings.TrimRight(string(text), "\r\n"), offset}
	}
	return nil
}

func (s *holdingSink) Flush(ctx context.Context) error {
	s.rig.mu.Lock()
	defer s.rig.mu.Unlock()
	if s.held != nil {
		s.rig.lines, s.held = append(s.rig.lines, *s.held), nil
	}
	return ctx.Err()
}

func (s *holdingSink) Checkpoint() Checkpoint {
	if s.held == nil {
		return Checkpoint{}
	}
	return Checkpoint{Holding: true, HeldFrom: s.held.offset}
}

// edit changes what is stored under a key.
func (r *rig) edit(key string, value []byte) {
	values := r.store.Values()
	values[key] = value
	r.store = statestoretest.New(values)
}
