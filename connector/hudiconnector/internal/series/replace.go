package series

// This file is for gauges whose labels describe their last value.

import "slices"

// Replace sets a gauge unless it is higher already, and ends the owner's other series that have
// the same first label. So there is one series for each value of that label.
func (r Recorder) Replace(in *Instrument, value float64, labels ...Label) {
	newer := false
	r.editMatching(in, labels[:1], func(s *series) { newer = newer || s.Value > value })
	if newer {
		return
	}
	r.editMatching(in, labels[:1], func(s *series) { s.Ended = true })
	r.dropUnsent(in)
	r.update(in, labels, func(s *series) { s.Value, s.Ended = value, false })
}

// ZeroMatching sets to zero the owner's series that have all the labels.
func (r Recorder) ZeroMatching(in *Instrument, labels ...Label) {
	r.editMatching(in, labels, func(s *series) { s.Value = 0 })
}

// RaiseMatching raises the series that have all the labels and are at most by lower, and reports whether there are any.
func (r Recorder) RaiseMatching(in *Instrument, value, by float64, labels ...Label) (found bool) {
	r.editMatching(in, labels, func(s *series) {
		if s.Value >= value-by {
			s.Value, found = max(s.Value, value), true
		}
	})
	return found
}

func (r Recorder) editMatching(in *Instrument, labels []Label, change func(*series)) {
	g := r.registry.groups.Get(r.owner.Key)
	if g == nil {
		return
	}
	for _, key := range g.keysOf(in) {
		if s := g.Series[key]; !s.Ended && !slices.ContainsFunc(labels, func(l Label) bool { return !slices.Contains(s.Labels, l) }) {
			r.registry.changing = s
			change(&r.registry.changing)
			r.registry.groups.Edit(r.owner.Key).Series[key] = r.registry.changing
		}
	}
}

// dropUnsent forgets the ended series that no backend has seen, so that a burst of failures takes no room.
func (r Recorder) dropUnsent(in *Instrument) {
	if g := r.registry.groups.Get(r.owner.Key); g != nil {
		for key, s := range g.Series {
			if s.Metric == in.Name && s.Ended && s.Start.After(r.registry.collected) {
				r.registry.drop(r.owner.Key, key)
			}
		}
	}
}

func (r *Registry) drop(owner, key string) {
	g := r.groups.Edit(owner)
	delete(g.Series, key)
	g.keys = nil
	if owner != overflowKey {
		r.count--
	}
}
