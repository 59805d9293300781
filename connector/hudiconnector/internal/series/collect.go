package series

import (
	"maps"
	"slices"
	"time"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/pmetric"
)

// Collect writes every series of the instruments. An expired or ended series is written a last time,
// marked as having no value, so that a backend ends it at once.
func (r *Registry) Collect(out pmetric.MetricSlice, instruments []*Instrument, now time.Time) {
	r.collected = now
	points := map[string][]point{}
	groups := maps.Collect(r.groups.All())
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		g := groups[key]
		expired := now.Sub(g.Heard) >= r.settings.Expiration
		for _, name := range slices.Sorted(maps.Keys(g.Series)) {
			s := g.Series[name]
			points[s.Metric] = append(points[s.Metric], point{series: s, owner: g.Labels, expired: expired || s.Ended, now: now})
			if s.Ended {
				r.drop(key, name)
			}
		}
		if expired {
			r.groups.Delete(key)
			if key != overflowKey {
				r.count -= len(g.Series)
			}
		}
	}
	for _, in := range instruments {
		if len(points[in.Name]) > 0 {
			writeMetric(out.AppendEmpty(), in, points[in.Name])
		}
	}
}

type point struct {
	series
	owner   []Label
	expired bool
	now     time.Time
}

func writeMetric(metric pmetric.Metric, in *Instrument, points []point) {
	metric.SetName(in.Name)
	metric.SetUnit(in.Unit)
	metric.SetDescription(in.Description)
	switch in.Kind {
	case Counter:
		sum := metric.SetEmptySum()
		sum.SetIsMonotonic(true)
		sum.SetAggregationTemporality(pmetric.AggregationTemporalityCumulative)
		writeNumbers(sum.DataPoints(), in, points)
	case Gauge:
		writeNumbers(metric.SetEmptyGauge().DataPoints(), in, points)
	case Histogram:
		histogram := metric.SetEmptyHistogram()
		histogram.SetAggregationTemporality(pmetric.AggregationTemporalityCumulative)
		writeHistograms(histogram.DataPoints(), in, points)
	}
}

func writeNumbers(out pmetric.NumberDataPointSlice, in *Instrument, points []point) {
	for i := range points {
		p, number := &points[i], out.AppendEmpty()
		p.describe(number)
		if in.Whole {
			number.SetIntValue(int64(p.Value))
		} else {
			number.SetDoubleValue(p.Value)
		}
	}
}

func writeHistograms(out pmetric.HistogramDataPointSlice, in *Instrument, points []point) {
	for i := range points {
		p := &points[i]
		if len(p.Buckets) != len(in.Bounds)+1 {
			continue // stored by a release with other bounds
		}
		histogram := out.AppendEmpty()
		p.describe(histogram)
		var count uint64
		for _, inBucket := range p.Buckets {
			count += inBucket
		}
		histogram.SetCount(count)
		histogram.SetSum(p.Value)
		histogram.ExplicitBounds().FromRaw(in.Bounds)
		histogram.BucketCounts().FromRaw(p.Buckets)
	}
}

type dataPoint interface {
	Attributes() pcommon.Map
	Exemplars() pmetric.ExemplarSlice
	SetStartTimestamp(pcommon.Timestamp)
	SetTimestamp(pcommon.Timestamp)
	SetFlags(pmetric.DataPointFlags)
}

func (p *point) describe(out dataPoint) {
	out.SetStartTimestamp(pcommon.NewTimestampFromTime(p.Start))
	out.SetTimestamp(pcommon.NewTimestampFromTime(p.now))
	out.SetFlags(pmetric.DefaultDataPointFlags.WithNoRecordedValue(p.expired))
	for _, label := range slices.Concat(p.owner, p.Labels) {
		if label.Bool {
			out.Attributes().PutBool(label.Name, label.Value == "true")
		} else if label.Value != "" {
			out.Attributes().PutStr(label.Name, label.Value)
		}
	}
	for _, s := range p.Samples {
		var ids [24]byte
		copy(ids[:], s.IDs)
		exemplar := out.Exemplars().AppendEmpty()
		exemplar.SetTraceID([16]byte(ids[:16]))
		exemplar.SetSpanID([8]byte(ids[16:]))
		exemplar.SetDoubleValue(s.Value)
		exemplar.SetTimestamp(pcommon.NewTimestampFromTime(s.Time))
	}
}
