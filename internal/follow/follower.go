package follow

import (
	"cmp"
	"context"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// Follower reads the files that its Config names, by either Run or ReadOnce.
type Follower struct {
	config           Config
	include, exclude globs
	timing           timing
	host             string
	// once says that the files are finished, so that nothing is worth waiting for.
	once bool

	folders   folders
	owners    *owners
	state     state
	queue     chan *source
	heldFiles atomic.Int32
	status    atomic.Pointer[Status]

	// The rest belongs to the goroutine that polls.

	// sources are keyed by family.
	sources map[string]*source
	search  *search
	// backlog is set during the first search of a collector that has not run before.
	backlog bool
	// sawOld is set if the latest search left out a file for its age, which a write would change.
	sawOld bool
	// troubles are the problems of the latest search, so that each is reported once.
	troubles map[string]bool
}

// Status is how much is being followed.
type Status struct {
	Sources int
	// Size and Unread are in bytes on disk. Unread is 0 when every line has been accepted.
	Size, Unread int64
}

// New returns a follower that has not looked at any file yet.
func New(config Config) (*Follower, error) {
	f := &Follower{config: config, timing: defaultTiming, owners: newOwners(), sources: map[string]*source{}}
	if interval := config.PollInterval; interval > 0 {
		f.timing.tick = min(f.timing.tick, interval)
	}
	f.state.report = config.Report
	f.state.addTo(config.Store)
	var err error
	if f.include, err = absoluteGlobs(config.Include); err != nil {
		return nil, err
	}
	if f.exclude, err = absoluteGlobs(config.Exclude); err != nil {
		return nil, err
	}
	// Without a host name, ids still differ by path.
	f.host, _ = os.Hostname()
	return f, nil
}

// Status is that of the latest poll. It is not known until the first has ended.
func (f *Follower) Status() (status Status, known bool) {
	if s := f.status.Load(); s != nil {
		return *s, true
	}
	return Status{}, false
}

// Run follows the files until the context ends, and then saves its positions.
func (f *Follower) Run(ctx context.Context) {
	f.start(ctx)
	var group sync.WaitGroup
	for range readers() {
		group.Go(func() { f.serve(ctx) })
	}
	f.pollUntilDone(ctx)
	group.Wait()
	f.state.save(ctx)
	for _, s := range f.sources {
		s.close()
	}
}

func (f *Follower) start(ctx context.Context) {
	f.restore()
	f.discover()
	f.backlog = false
	f.state.save(ctx)
	// There is room for every source, so that queueing never blocks.
	f.queue = make(chan *source, max(f.config.MaxSources, len(f.sources)))
}

func (f *Follower) restore() {
	sources, ranBefore := f.state.take()
	f.backlog = !ranBefore
	for _, saved := range sources {
		wanted := f.included(saved.Path)
		for _, seg := range saved.Segments {
			wanted = wanted || f.included(seg.Path)
		}
		if !wanted {
			f.state.remove(saved.ID)
			continue
		}
		s := newSource(f, *saved)
		f.sources[family(s.path)] = s
		for _, seg := range saved.Segments {
			f.owners.claim(s, seg.Path, resolve(seg.Path))
		}
	}
}

func (f *Follower) included(path string) bool { return f.include.match(path) && !f.exclude.match(path) }

func (f *Follower) serve(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case s := <-f.queue:
			f.takeTurn(ctx, s)
		}
	}
}

func (f *Follower) takeTurn(ctx context.Context, s *source) {
	if s.visit(ctx) {
		f.queue <- s
	} else {
		s.busy.Store(false)
	}
}

func (f *Follower) pollUntilDone(ctx context.Context) {
	ticker := time.NewTicker(f.timing.tick)
	defer ticker.Stop()
	var searched, polled, saved time.Time
	for now := time.Now(); ; {
		// Half a tick of slack keeps a poll from slipping to the tick after its own.
		poll := now.Sub(polled) >= cmp.Or(f.config.PollInterval, f.pollInterval())-f.timing.tick/2
		if poll {
			polled = now
		}
		if poll && now.Sub(searched) >= f.searchInterval() {
			searched = now
			if f.search.outdated() || f.sawOld {
				f.discover()
			}
		}
		f.schedule(now, poll)
		if now.Sub(saved) >= f.timing.save {
			saved = now
			f.state.save(ctx)
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			now = time.Now()
		}
	}
}

// pollInterval grows with the number of files to look at, which keeps the cost of idle ones flat.
func (f *Follower) pollInterval() time.Duration {
	return min(time.Duration(len(f.sources))*time.Millisecond, f.timing.slowestPoll)
}

// searchInterval does the same for folders. A new log can wait longer than a new line.
func (f *Follower) searchInterval() time.Duration {
	const patience = 4
	return patience * min(time.Duration(len(f.search.seen))*time.Millisecond, f.timing.slowestPoll)
}

// schedule queues the sources that are due and, if it polls, those whose files have changed.
func (f *Follower) schedule(now time.Time, poll bool) {
	var status Status
	for key, s := range f.sources {
		idle := !s.busy.Load()
		r, wake := s.report.Load(), s.wake.Load()
		due := wake != 0 && wake <= now.UnixNano()
		if poll {
			changed, grown := r.compare()
			hasNews := changed && s.pause.Load() <= now.UnixNano()
			due = due || hasNews
			status.Size += r.size + grown
			status.Unread += r.unread + grown
		}
		switch {
		case idle && poll && len(r.Segments) == 0 && len(r.files) == 0 && len(f.owners.pathsOf(s)) == 0:
			delete(f.sources, key)
			f.state.remove(s.id)
		case idle && due:
			s.busy.Store(true)
			f.queue <- s
		}
	}
	if poll {
		status.Sources = len(f.sources)
		f.status.Store(&status)
	}
}

// compare tells whether the files have changed since the report, and by how many new bytes.
func (r *report) compare() (changed bool, grown int64) {
	for _, f := range r.files {
		now, _ := stat(f.path)
		if now == f.stamp {
			continue
		}
		changed = true
		if now.sameInode(f.stamp) && now.Size > f.stamp.Size {
			now.Size -= f.stamp.Size
		}
		grown += now.Size
	}
	return changed, grown
}
