package follow

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func (r *rig) requireSources(want ...string) {
	require.ElementsMatch(r.t, want, slices.Collect(maps.Values(r.bySource())))
}

func TestFilesThatBeginAlikeStayApart(t *testing.T) {
	for _, names := range [][2]string{
		{"app/0/stderr", "app/1/stderr"}, {"driver-1.log", "driver-2.log"}, {"driver.log", "driver-2.log"},
		{"driver-1.log.gz", "driver-2.log.gz"}, {"job-20261224.log", "job-20261225.log"}, {"0.log", "1.log"}, {"task.1", "task.2"},
	} {
		t.Run(names[1], func(t *testing.T) {
			r := newRig(t, "**/*")
			write := func(text ...string) {
				for i, name := range names {
					if strings.HasSuffix(name, ".gz") {
						text[i] = zipped(text[i])
					}
					r.append(name, text[i])
				}
				r.poll()
			}
			write(banner(20000), banner(20000))
			write(numbered(0, 5), numbered(5, 10))
			r.requireSources(banner(20000)+numbered(0, 5), banner(20000)+numbered(5, 10))
		})
	}
}

func TestArchiveIsReadAsItIsWritten(t *testing.T) {
	r := newRig(t, "*")
	archive := zipped(numbered(0, 20000))
	r.append("stderr.gz", archive[:len(archive)/2])
	r.poll()
	require.True(t, strings.HasPrefix(r.text(), numbered(0, 9000)))
	r.stop()
	r.append("stderr.gz", archive[len(archive)/2:])
	r.poll()
	r.requireOneSource(numbered(0, 20000))
	require.Empty(t, r.problems)
}

func TestDamagedArchiveIsReportedAndItsWholeLinesAreRead(t *testing.T) {
	archive := zipped(numbered(0, 2000))
	for name, test := range map[string]struct {
		archive string
		atLeast int
	}{
		"cut":             {archive[:len(archive)/2], 900},
		"cut in header":   {archive[:6], 0},
		"wrong checksum":  {archive[:len(archive)-8] + "12345678", 2000},
		"junk at the end": {archive + "not a gzip member", 2000},
	} {
		for mode, read := range map[string]func(*rig){"live": (*rig).settle, "once": (*rig).readOnce} {
			t.Run(name+", "+mode, func(t *testing.T) {
				r := newRig(t, "*")
				r.append("app.log.1.gz", test.archive)
				r.append("app.log", numbered(2000, 2005))
				read(r)
				count := strings.Count(r.text(), "\n") - 5
				require.GreaterOrEqual(t, count, test.atLeast)
				r.requireOneSource(numbered(0, count) + numbered(2000, 2005))
				require.Len(t, r.problems, 1)
				require.Contains(t, r.problems[0], "damaged: app.log.1.gz: ")
			})
		}
	}
}

func TestLastLineWaitsForItsEnd(t *testing.T) {
	r := newRig(t, "*")
	r.append("app.log", "one\ntw")
	r.poll()
	r.requireOneSource("one\n")
	status, _ := r.follower.Status()
	require.Positive(t, status.Unread)
	r.append("app.log", "o\n")
	r.poll()
	r.requireOneSource("one\ntwo\n")
	status, _ = r.follower.Status()
	require.Equal(t, Status{Sources: 1, Size: 8}, status)
}

func TestLastLineThatStaysWithoutAnEnd(t *testing.T) {
	for rest, want := range map[string]string{
		"":              "",
		"\nthree\n":     "three\n",
		"\r\nthree\n":   "three\n",
		"fold\nthree\n": "twofold\nthree\n",
		"fold":          "twofold\n",
	} {
		for _, restart := range []bool{false, true} {
			t.Run(fmt.Sprintf("%q, restart %t", rest, restart), func(t *testing.T) {
				r := newRig(t, "*")
				r.append("app.log", "one\ntwo")
				r.settle()
				if restart {
					r.stop()
				}
				r.append("app.log", rest)
				r.settle()
				r.requireOneSource("one\ntwo\n" + want)
			})
		}
	}
}

func TestOverlongLineIsCutAndHidesNothing(t *testing.T) {
	long := strings.Repeat("0123456789", 1<<20)
	for _, name := range []string{"app.log", "app.log.gz"} {
		for _, before := range []string{"", "one\n"} {
			r := newRig(t, "*")
			text := before + long + "\n" + numbered(0, 3)
			if name == "app.log.gz" {
				text = zipped(text)
			}
			r.append(name, text)
			r.poll()
			r.requireOneSource(before + long[:r.config.MaxLine] + "\n" + numbered(0, 3))
			require.EqualValues(t, len(before+long+"\n"+numbered(0, 2)), r.lines[len(r.lines)-1].offset)
		}
	}
}

func TestUTF16(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		r := newRig(t, "*")
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String("São Paulo\r\nZürich\r\n")
		require.NoError(t, err)
		r.append("app.log", text[:31])
		r.poll()
		r.append("app.log", text[31:])
		r.poll()
		r.requireOneSource("São Paulo\nZürich\n")
	}
}

func TestWhatIsNotALogIsNotRead(t *testing.T) {
	r := newRig(t, "*")
	r.config.Exclude = []string{r.path("gc*")}
	r.append("launch_container.sh", "export SECRET=1\n")
	r.append("gc.log", "Pause Young\n")
	r.append("data", "PAR1\n")
	r.append("stderr", "one\n")
	r.poll()
	r.append("data", "more\n")
	r.poll()
	r.requireOneSource("one\n")
}

func TestLinkedFileIsReadOnce(t *testing.T) {
	r := newRig(t, "**/*")
	r.append("pods/app.log", "one\n")
	require.NoError(t, os.Symlink(r.path("pods/app.log"), r.path("a.log")))
	require.NoError(t, os.Symlink(r.path("pods"), r.path("alias")))
	require.NoError(t, os.Symlink(r.folder, r.path("pods/loop")))
	require.NoError(t, os.Symlink(r.path("nothing"), r.path("dangling.log")))
	r.poll()
	r.requireOneSource("one\n")
	require.Empty(t, r.problems)
}

func TestProblemsNameTheirFileAndOthersAreRead(t *testing.T) {
	for mode, read := range map[string]func(*rig){"live": (*rig).poll, "once": (*rig).readOnce} {
		t.Run(mode, func(t *testing.T) {
			r := newRig(t, "*.log", "missing.txt")
			r.append("app.log", "one\n")
			// Unlike a file without permissions, this cannot be read by root either.
			require.NoError(t, os.Symlink(r.path("circle.log"), r.path("circle.log")))
			read(r)
			r.requireOneSource("one\n")
			require.ElementsMatch(t, []string{
				"no_match: missing.txt: no such file",
				"unreadable: stat circle.log: too many levels of symbolic links",
			}, r.problems)
		})
	}
}

func TestFolderThatAppearsLaterIsFound(t *testing.T) {
	for _, include := range []string{"logs/**/*", "logs/*/*/stderr", "logs/app/0/stderr"} {
		r := newRig(t, include)
		r.poll()
		r.append("logs/app/0/stderr", "one\n")
		r.poll()
		r.requireOneSource("one\n")
	}
}

func TestSourcesPastTheLimitWaitForAPlace(t *testing.T) {
	r := newRig(t, "*")
	r.config.MaxSources, r.timing.forget, r.timing.settle = 1, 0, 0
	r.append("a.log", "one\n")
	r.append("b.log", "two\n")
	r.poll()
	r.requireSources("one\n")
	require.Equal(t, []string{"too_many_sources: more than 1 logs match, and the others wait until some are deleted"}, r.problems)
	r.remove("a.log")
	r.poll()
	r.follower.discover()
	r.poll()
	r.requireSources("one\n", "two\n")
}

func TestBusySourceGivesWay(t *testing.T) {
	r := newRig(t, "*")
	long := strings.Repeat(strings.Repeat("x", 1023)+"\n", 2*turnSize/1024)
	r.append("a.log", long)
	r.append("b.log", long)
	r.poll()
	turns := slices.CompactFunc(slices.Clone(r.lines), func(a, b line) bool { return a.source == b.source })
	require.GreaterOrEqual(t, len(turns), 4)
	r.requireSources(long, long)
}

// gatheringSink passes nothing on while it is told that more lines follow.
type gatheringSink struct {
	Sink
	checkpoint Checkpoint
}

func (s *gatheringSink) Write(ctx context.Context, lines Lines) error {
	err := s.Sink.Write(ctx, lines)
	if !lines.More {
		s.checkpoint = s.Sink.Checkpoint()
	} else if !s.checkpoint.Holding {
		s.checkpoint = Checkpoint{Holding: true, HeldFrom: lines.Offset}
	}
	return err
}

func (s *gatheringSink) Flush(ctx context.Context) error {
	s.checkpoint = Checkpoint{}
	return s.Sink.Flush(ctx)
}

func (s *gatheringSink) Checkpoint() Checkpoint { return s.checkpoint }

func TestASourceGivesWayThoughItsSinkGathers(t *testing.T) {
	r := newRig(t, "*")
	newSink := r.config.NewSink
	r.config.NewSink = func(source Source) Sink { return &gatheringSink{Sink: newSink(source)} }
	long := strings.Repeat(strings.Repeat("x", 1023)+"\n", 3*turnSize/1024)
	r.append("a.log", long)
	r.append("b.log", long)
	r.poll()
	turns := slices.CompactFunc(slices.Clone(r.lines), func(a, b line) bool { return a.source == b.source })
	require.Len(t, turns, 4)
	r.requireSources(long, long)
}

func TestAFinishedLogKeepsOnlyItsReportAndCanGoOn(t *testing.T) {
	r := newRig(t, "app.log")
	r.timing.rest = time.Nanosecond
	requireShrunk := func() {
		r.poll()
		require.Len(t, r.follower.sources, 1)
		for _, s := range r.follower.sources {
			require.Nil(t, s.progress)
		}
	}
	r.append("app.log", numbered(0, 5))
	requireShrunk()
	r.append("app.log", numbered(5, 10))
	requireShrunk()
	r.append("app.log", numbered(10, 15))
	r.rename("app.log", "app.log.1")
	r.append("app.log", numbered(15, 20))
	requireShrunk()
	r.stop()
	requireShrunk()
	r.append("app.log", numbered(20, 25))
	requireShrunk()
	r.requireOneSource(numbered(0, 25))
	require.Empty(t, r.problems)
}

func TestOpenFilesAreBoundedAndClosedAtRest(t *testing.T) {
	r := newRig(t, "*")
	r.config.MaxSources = 1000
	for n := range maxHeldFiles + 10 {
		r.append(fmt.Sprintf("%d.log", n), numbered(n, n+1))
	}
	r.poll()
	require.Len(t, r.lines, maxHeldFiles+10)
	require.EqualValues(t, maxHeldFiles, r.follower.heldFiles.Load())
	r.timing.rest = time.Nanosecond
	r.poll()
	require.Zero(t, r.follower.heldFiles.Load())
}

func TestReadOnceTakesAStreamAndShowsProgress(t *testing.T) {
	for stream, problems := range map[string]int{"one\ntwo": 0, zipped("one\ntwo"): 0, zipped("one\ntwo\nthr") + "\x1f\x8b\x08": 1} {
		r := newRig(t, "*")
		r.append("app.log", "zero")
		var progress [2]int64
		r.newFollower().ReadOnce(context.Background(), maps.All(map[string]io.Reader{"": strings.NewReader(stream)}), func(read, total int64) { progress = [2]int64{read, total} })
		r.requireSources("zero\n", "one\ntwo\n")
		require.Equal(t, [2]int64{4, 4}, progress)
		require.Len(t, r.problems, problems)
	}
}
