package series

import (
	"math"
	"slices"
	"time"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/limit"
	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore"
)

// overflowLabels replace all the labels of a measurement that would pass the limit.
var overflowLabels = []Label{{Name: "otel.metric.overflow", Value: "true", Bool: true}}

const overflowKey = "overflow"

// group holds the series that share a table's labels. They expire together.
type group struct {
	Labels []Label           `json:"labels,omitempty"`
	Heard  time.Time         `json:"heard"`
	Series map[string]series `json:"series"`
	// Versions orders the reports that replace each other.
	Versions map[string][2]int64 `json:"versions,omitempty"`

	// keys has the keys of Series by metric, or is nil. Searching all series at each commit took 2% of the time.
	keys map[string][]string
}

func (g *group) keysOf(in *Instrument) []string {
	if g.keys == nil {
		g.keys = map[string][]string{}
		for key, s := range g.Series {
			g.keys[s.Metric] = append(g.keys[s.Metric], key)
		}
	}
	return g.keys[in.Name]
}

// Settings bound a Registry.
type Settings struct {
	MaxSeries int
	// Expiration is how long a table's series outlive its last measurement.
	Expiration time.Duration
	Reached    limit.Reached
}

// Registry holds every series.
type Registry struct {
	settings Settings
	groups   *statestore.Table[group]
	// count leaves out the overflow series.
	count int
	// collected is when the series were last written out.
	collected time.Time
	// changing is room for the series that an update works on.
	changing series
}

// NewRegistry adds a registry to a store that is not yet open.
func NewRegistry(store *statestore.Store, settings Settings) *Registry {
	// The limit on series bounds the groups, so none is ever evicted.
	return &Registry{settings: settings, groups: statestore.NewTable(store, "series", math.MaxInt, func(string, *group) {})}
}

// Resume counts the series that were stored, once the store is open.
func (r *Registry) Resume(now time.Time) {
	r.collected = now
	for key, g := range r.groups.All() {
		if key != overflowKey {
			r.count += len(g.Series)
		}
	}
}

// Len is the number of series that count against the limit.
func (r *Registry) Len() int { return r.count }

// Owner is the table that measurements are about.
type Owner struct {
	// Key tells owners apart. The labels that come first with a key stay.
	Key    string  `json:"key"`
	Labels []Label `json:"labels"`
}

// Shared returns an equal owner whose labels take no further memory, if the registry has one.
func (r *Registry) Shared(owner Owner) Owner {
	if g := r.groups.Get(owner.Key); g != nil && slices.Equal(g.Labels, owner.Labels) {
		owner.Labels = g.Labels
	}
	return owner
}

// Recorder takes the measurements of one owner at one time.
type Recorder struct {
	registry *Registry
	owner    Owner
	now      time.Time
}

// For returns the recorder of an owner.
func (r *Registry) For(owner Owner, now time.Time) Recorder {
	return Recorder{registry: r, owner: owner, now: now}
}

// Declare makes a series exist, at zero if it is new.
func (r Recorder) Declare(in *Instrument, labels ...Label) { r.update(in, labels, nil) }

// Add increases a counter or a gauge.
func (r Recorder) Add(in *Instrument, value float64, exemplar Exemplar, labels ...Label) {
	r.update(in, labels, func(s *series) {
		s.add(max(0, value))
		s.keepSample(0, value, exemplar, r.now)
	})
}

// Observe adds a value to a histogram.
func (r Recorder) Observe(in *Instrument, value float64, exemplar Exemplar, labels ...Label) {
	value = max(0, value)
	r.update(in, labels, func(s *series) {
		if len(s.Buckets) != len(in.Bounds)+1 {
			s.Start, s.Value, s.Samples, s.Buckets = r.now, 0, nil, make([]uint64, len(in.Bounds)+1)
		}
		bucket, _ := slices.BinarySearch(in.Bounds, value)
		s.Buckets[bucket]++
		s.add(value)
		s.keepSample(bucket, value, exemplar, r.now)
	})
}

// Set replaces a gauge's value.
func (r Recorder) Set(in *Instrument, value float64, labels ...Label) {
	r.update(in, labels, func(s *series) { s.Value = value })
}

// Raise sets a gauge unless it is higher already.
func (r Recorder) Raise(in *Instrument, value float64, labels ...Label) {
	r.update(in, labels, func(s *series) { s.Value = max(s.Value, value) })
}

// Zero sets each of the owner's series of a gauge to zero.
func (r Recorder) Zero(in *Instrument) {
	if r.registry.groups.Get(r.owner.Key) != nil {
		r.registry.groups.Edit(r.owner.Key).zero(in)
	}
}

// Newest reports whether a report is at least as new as any before of its name, and if so notes it.
func (r Recorder) Newest(report string, version [2]int64) bool {
	if r.registry.groups.Get(r.owner.Key) == nil {
		return true
	}
	g := r.registry.groups.Edit(r.owner.Key)
	if last := g.Versions[report]; slices.Compare(version[:], last[:]) < 0 {
		return false
	}
	if g.Versions == nil {
		g.Versions = map[string][2]int64{}
	}
	g.Versions[report] = version
	return true
}

// Zero sets every series of a gauge to zero, before it is computed afresh.
func (r *Registry) Zero(in *Instrument) {
	for _, g := range r.groups.All() {
		g.zero(in)
	}
}

func (g *group) zero(in *Instrument) {
	for key, s := range g.Series {
		if s.Metric == in.Name {
			s.Value = 0
			g.Series[key] = s
		}
	}
}

// update changes a series, or with a nil change only makes it exist.
func (r Recorder) update(in *Instrument, labels []Label, change func(*series)) {
	registry, owner := r.registry, r.owner
	key := appendKey(make([]byte, 0, keyRoom), in.Name, labels)
	if !registry.has(owner.Key, key) {
		if registry.count < registry.settings.MaxSeries {
			registry.count++
		} else {
			registry.settings.Reached(limit.Series)
			owner, key, labels = Owner{Key: overflowKey, Labels: overflowLabels}, append(key[:0], in.Name...), nil
		}
	}
	g := registry.groups.Edit(owner.Key)
	if g.Series == nil {
		g.Labels, g.Series = owner.Labels, map[string]series{}
	}
	g.Heard = r.now
	s := &registry.changing
	var found bool
	if *s, found = g.Series[string(key)]; !found {
		*s = series{Metric: in.Name, Labels: slices.Clone(labels), Start: r.now}
		g.keys = nil
	}
	if change != nil {
		change(s)
	}
	if change != nil || !found {
		g.Series[string(key)] = *s
	}
}

func (r *Registry) has(owner string, key []byte) bool {
	g := r.groups.Get(owner)
	if g == nil {
		return false
	}
	_, found := g.Series[string(key)]
	return found
}

// keyRoom keeps most keys off the heap while they are built.
const keyRoom = 256

// Key joins a name and labels into a text that no other name and labels give.
func Key(name string, labels []Label) string {
	return string(appendKey(make([]byte, 0, keyRoom), name, labels))
}

func appendKey(key []byte, name string, labels []Label) []byte {
	key = append(key, name...)
	for _, label := range labels {
		if label.Value != "" {
			key = append(append(key, 0), label.Name...)
			key = append(append(key, '='), label.Value...)
		}
	}
	return key
}
