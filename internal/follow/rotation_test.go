package follow

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const pod = "etl_load-driver_0b6e5c1e-0000-4000-8000-000000000001/spark-kubernetes-driver/"

// rotation moves the live file's content away for the nth time.
type rotation struct {
	live string
	roll func(r *rig, n int)
	// oddName is set where only the inode or the content can tell what became of the file.
	oddName bool
}

func rotations() map[string]rotation {
	by := func(how func(r *rig, from, to string), live, format string) rotation {
		return rotation{live: live, roll: func(r *rig, n int) { how(r, live, fmt.Sprintf(format, n)) }}
	}
	odd := func(r rotation) rotation { r.oddName = true; return r }
	return map[string]rotation{
		"rename":            by((*rig).rename, "app.log", "app.log.%d"),
		"copy and truncate": by((*rig).copyAndTruncate, "app.log", "app.log.%d"),
		"logrotate dateext": by((*rig).compress, "app.log", "app.log-2026122%d.gz"),
		"Log4j to gzip":     by((*rig).compress, "app.log", "app-2026-12-25-%d.log.gz"),
		"Log4j by index":    by((*rig).compress, "app.log", "app-%d.log.gz"),
		"Spark":             by((*rig).rename, "stderr", "stderr--2026-12-25--09-11-0%d--0123"),
		"Spark to gzip":     by((*rig).compress, "stderr", "stderr--2026-12-25--0%d.gz"),
		"Databricks":        by((*rig).compress, "log4j-active.log", "log4j-2026-12-25-0%d.log.gz"),
		"SeaTunnel":         by((*rig).rename, "server.log", "server.log.2026-12-25-%d"),
		"kubelet":           by((*rig).rename, pod+"0.log", pod+"0.log.20261225-09110%d"),
		"logrotate": {live: "app.log", roll: func(r *rig, n int) {
			for i := n - 1; i > 0; i-- {
				r.rename(fmt.Sprintf("app.log.%d.gz", i), fmt.Sprintf("app.log.%d.gz", i+1))
			}
			r.compress("app.log", "app.log.1.gz")
		}},
		"rename to any name":   odd(by((*rig).rename, "app.log", "previous-%d")),
		"compress to any name": odd(by((*rig).compress, "app.log", "previous-%d.gz")),
	}
}

func TestRotationKeepsOneSourceInOrder(t *testing.T) {
	for name, rotation := range rotations() {
		for _, include := range []string{"**/*", rotation.live} {
			for _, down := range []bool{false, true} {
				for _, top := range []string{"", banner(2 * headSize)} {
					t.Run(fmt.Sprintf("%s, include %s, down %t, banner %d", name, include, down, len(top)), func(t *testing.T) {
						r := newRig(t, include)
						want := ""
						write := func(text string) {
							r.append(rotation.live, text)
							want += text
						}
						write(top + numbered(0, 10))
						r.poll()
						if down {
							r.stop()
						}
						write(numbered(10, 20))
						rotation.roll(r, 1)
						write(top + numbered(20, 60))
						if !rotation.oddName {
							rotation.roll(r, 2)
							write(top + numbered(60, 70))
						}
						r.poll()
						write(numbered(70, 80))
						r.poll()
						r.requireOneSource(want)
						require.Empty(t, r.problems)
					})
				}
			}
		}
	}
}

func TestRolledFilesAreReadOldestFirstWhateverTheirTimes(t *testing.T) {
	for name, rotation := range rotations() {
		if rotation.oddName {
			continue
		}
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "**/*")
			for n := 1; n <= 3; n++ {
				r.append(rotation.live, numbered(10*n, 10*n+10))
				rotation.roll(r, n)
			}
			r.append(rotation.live, numbered(40, 50))
			for _, path := range (&search{folders: &folders{}, seen: map[string]*listing{}}).expand(r.path("**/*")) {
				require.NoError(t, os.Chtimes(path, time.Time{}, time.Unix(1e9, 0)))
			}
			r.readOnce()
			r.requireOneSource(numbered(10, 50))
		})
	}
}

func TestContainerRestartGoesOnWithTheSource(t *testing.T) {
	r := newRig(t, "*/*/*.log")
	r.append(pod+"9.log", numbered(0, 5))
	r.poll()
	r.append(pod+"9.log", numbered(5, 10))
	r.append(pod+"10.log", numbered(10, 15))
	r.rename(pod+"10.log", pod+"10.log.20261225-091100")
	r.append(pod+"10.log", numbered(15, 20))
	r.poll()
	r.requireOneSource(numbered(0, 20))
}

func TestFileIsRolledBesideItselfNotBesideItsLink(t *testing.T) {
	r := newRig(t, "containers/*.log")
	r.append(pod+"0.log", numbered(0, 5))
	require.NoError(t, os.Mkdir(r.path("containers"), 0o700))
	require.NoError(t, os.Symlink(r.path(pod+"0.log"), r.path("containers/load.log")))
	r.poll()
	r.stop()
	r.append(pod+"0.log", numbered(5, 10))
	r.compress(pod+"0.log", pod+"0.log.20261225-091100.gz")
	r.append(pod+"0.log", numbered(10, 15))
	r.poll()
	r.requireOneSource(numbered(0, 15))
}

func TestCopyIsNotReadWhileItsOriginalIsThere(t *testing.T) {
	for _, size := range []int{20, 5000} {
		for name, encode := range map[string]func(string) string{"app.log.1": strings.Clone, "app.log.1.gz": zipped} {
			t.Run(fmt.Sprint(name, size), func(t *testing.T) {
				r := newRig(t, "*")
				r.append("app.log", numbered(0, size))
				r.poll()
				copied := encode(numbered(0, size))
				for _, part := range []string{copied[:5], copied[5 : len(copied)/2], copied[len(copied)/2:]} {
					r.append(name, part)
					r.poll()
				}
				r.truncate("app.log")
				r.append("app.log", numbered(size, size+5))
				r.poll()
				r.requireOneSource(numbered(0, size+5))
				require.Empty(t, r.problems)
			})
		}
	}
}

func TestLinesWrittenBetweenCopyAndTruncationAreNotRepeated(t *testing.T) {
	r := newRig(t, "*")
	r.append("app.log", numbered(0, 5000))
	r.append("app.log.1", numbered(0, 4990))
	r.poll()
	r.truncate("app.log")
	r.append("app.log", numbered(5000, 5010))
	r.poll()
	r.requireOneSource(numbered(0, 5010))
}

func TestArchiveThatOutlivesItsOriginalHoldsUpTheNextFile(t *testing.T) {
	for _, read := range []int{10, 15000} {
		t.Run(fmt.Sprint(read), func(t *testing.T) {
			r := newRig(t, "*")
			r.append("app.log", numbered(0, read))
			r.poll()
			r.stop()
			r.remove("app.log")
			r.append("app.log", numbered(20000, 20010))
			archive := zipped(numbered(0, 20000))
			for _, part := range []string{archive[:12], archive[12:200], archive[200 : len(archive)/2], archive[len(archive)/2:]} {
				r.append("app.log.1.gz", part)
				r.poll()
			}
			r.requireOneSource(numbered(0, 20010))
			require.Empty(t, r.problems)
		})
	}
}

// A file system gives a deleted file's inode to the next new one. Rewriting a file stands in for that.
func TestArchiveWithTheInodeAndBannerOfADeletedFileIsAnotherFile(t *testing.T) {
	for deleted, encode := range map[string]func(string) string{"app.log": strings.Clone, "app.log.1.gz": zipped} {
		t.Run(deleted, func(t *testing.T) {
			r := newRig(t, "*")
			first, second := banner(2*headSize)+numbered(0, 10), banner(2*headSize)+numbered(10, 50)
			r.append(deleted, encode(first))
			r.poll()
			r.stop()
			r.append("app.log.2.gz", zipped(first))
			r.rename(deleted, "inode")
			r.truncate("inode")
			r.rename("inode", "app.log.1.gz")
			r.append("app.log.1.gz", zipped(second))
			r.poll()
			r.requireOneSource(first + second)
			require.Empty(t, r.problems)
		})
	}
}

func TestTruncationWhileTheSinkBlocks(t *testing.T) {
	r := newRig(t, "*")
	r.append("app.log", numbered(0, 30000))
	r.beforeWrite = func() {
		r.beforeWrite = nil
		r.copyAndTruncate("app.log", "app.log.1")
		r.append("app.log", numbered(30000, 70000))
	}
	r.poll()
	r.requireOneSource(numbered(0, 70000))
}

func TestTruncationUnderAWriterThatDoesNotAppend(t *testing.T) {
	r := newRig(t, "*")
	writer, err := os.Create(r.path("stdout"))
	require.NoError(t, err)
	defer writer.Close()
	for n := range 3 {
		_, err = writer.WriteString(numbered(1000*n, 1000*n+500))
		require.NoError(t, err)
		r.poll()
		_, err = writer.WriteString(numbered(1000*n+500, 1000*n+1000))
		require.NoError(t, err)
		r.append(fmt.Sprintf("stdout.%d.gz", n), zipped(r.read("stdout")))
		r.truncate("stdout")
	}
	r.poll()
	r.requireOneSource(numbered(0, 3000))
}

func TestWriterThatGoesOnInTheRenamedFile(t *testing.T) {
	r := newRig(t, "app.log")
	r.append("app.log", numbered(0, 5))
	r.poll()
	r.rename("app.log", "app.log.1")
	r.append("app.log", numbered(5, 10))
	r.poll()
	r.append("app.log.1", numbered(10, 15))
	r.poll()
	r.requireOneSource(numbered(0, 15))
}

func TestLineCutInTwoByARotationIsJoined(t *testing.T) {
	text := numbered(0, 10)
	for _, at := range []int{3, 10} {
		r := newRig(t, "*")
		cut := len(numbered(0, 5)) + at
		r.append("stderr--2026-12-25--09", text[:cut])
		r.append("stderr", text[cut:])
		r.poll()
		r.requireOneSource(text)
	}
}

func TestLineCutByACrashIsNotJoinedToTheNextRun(t *testing.T) {
	r := newRig(t, "*")
	r.append("app.log.1", "line 0 cut sho")
	r.append("app.log", numbered(1, 3))
	r.poll()
	r.requireOneSource("line 0 cut sho\n" + numbered(1, 3))
}

func TestDeletedFileIsReadToItsEnd(t *testing.T) {
	r := newRig(t, "*")
	r.append("app.log", numbered(0, 5))
	r.poll()
	r.append("app.log", numbered(5, 10))
	r.remove("app.log")
	r.append("app.log", numbered(10, 15))
	r.poll()
	r.requireOneSource(numbered(0, 15))
	require.Empty(t, r.problems)
}

func TestFileThatVanishesUnreadIsReported(t *testing.T) {
	r := newRig(t, "*")
	r.append("app.log", numbered(0, 5))
	r.poll()
	r.kill()
	r.remove("app.log")
	r.append("other.log", "")
	r.poll()
	require.Equal(t, []string{"vanished: app.log: deleted, truncated or moved away before it was read to its end"}, r.problems)
}

func TestRolledFilesFromBeforeTheFirstStartNeedToBeIncluded(t *testing.T) {
	r := newRig(t, "*.log")
	r.append("app.log.1", numbered(0, 5))
	r.append("app.log", numbered(5, 10))
	r.poll()
	r.stop()
	r.compress("app.log.1", "app.log.2.gz")
	r.append("app.log", numbered(10, 15))
	r.rename("app.log", "app.log.1")
	r.poll()
	r.requireOneSource(numbered(5, 15))
}

func TestOverwrittenFileWithTheSameBannerIsNewContent(t *testing.T) {
	r := newRig(t, "*")
	r.append("stderr", banner(2000))
	r.poll()
	r.append("stderr", numbered(0, 10))
	r.poll()
	r.truncate("stderr")
	r.append("stderr", banner(2000))
	r.poll()
	r.append("stderr", numbered(10, 30))
	r.poll()
	r.requireOneSource(banner(2000) + numbered(0, 10) + banner(2000) + numbered(10, 30))
}
