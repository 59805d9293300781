package follow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"math"
	"os"
	"slices"
	"sync"
	"time"
)

// ReadOnce reads the files to their end, and then the streams, each under its path. Now and then, and
// after the files, it tells how many of their bytes on disk have been read.
func (f *Follower) ReadOnce(ctx context.Context, streams iter.Seq2[string, io.Reader], progress func(read, total int64)) {
	f.once, f.config.MaxSources = true, math.MaxInt
	pipes := f.discover()

	// No source gives way, since the queue that it would look at stays empty.
	work := make(chan *source, len(f.sources))
	for _, key := range slices.Sorted(maps.Keys(f.sources)) {
		work <- f.sources[key]
	}
	close(work)
	var group sync.WaitGroup
	for range readers() {
		group.Go(func() {
			for s := range work {
				s.visit(ctx)
				s.close()
			}
		})
	}
	f.showProgress(group.Wait, progress)

	for _, path := range pipes {
		f.readPipe(ctx, path)
	}
	for path, stream := range streams {
		f.readStream(ctx, cmp.Or(path, "standard input"), path, stream)
	}
}

func (f *Follower) showProgress(wait func(), progress func(read, total int64)) {
	done := make(chan struct{})
	go func() {
		wait()
		close(done)
	}()
	ticker := time.NewTicker(f.timing.tick)
	defer ticker.Stop()
	for running := true; running; {
		select {
		case <-done:
			running = false
		case <-ticker.C:
		}
		var total, unread int64
		for _, s := range f.sources {
			r := s.report.Load()
			total, unread = total+r.size, unread+r.unread
		}
		progress(total-unread, total)
	}
}

func (f *Follower) readPipe(ctx context.Context, path string) {
	pipe, err := os.Open(path)
	if err != nil {
		f.config.Report(Unreadable, err)
		return
	}
	defer func() { _ = pipe.Close() }()
	f.readStream(ctx, path, path, pipe)
}

func (f *Follower) readStream(ctx context.Context, name, path string, stream io.Reader) {
	id := f.sourceID(name)
	sink := f.config.NewSink(Source{ID: id, Path: path})
	write := func(r run) error {
		return sink.Write(ctx, Lines{Segment: id, Path: path, ModTime: time.Now(), Offset: r.start, Text: r.text})
	}
	lines := &splitter{text: fullReader{decode(stream)}, buffer: make([]byte, 0, chunkSize), maxLine: f.config.MaxLine}
	r, err := lines.next()
	for ; err == nil; r, err = lines.next() {
		if write(r) != nil {
			return
		}
	}
	if !errors.Is(err, io.EOF) {
		f.config.Report(Damaged, fmt.Errorf("%s: cut or damaged, and was read up to there: %w", name, err))
	} else if write(lines.rest()) != nil {
		return
	}
	// It fails only when the context has ended.
	_ = sink.Flush(ctx)
}
