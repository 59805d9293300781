package measure

import (
	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/series"
	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
	"github.com/otelcol-hudi/otelcol-hudi/internal/statestore"
)

func (r reading) read() {
	r.Add(queries, 1, r.span, label(attribute.QueryType, r.Read.QueryType))
	if slices := r.Read.Slices; slices != nil {
		r.Add(slicesConsidered, float64(slices.Total), r.span)
		r.Add(slicesSkipped, float64(slices.Total-slices.Candidates), r.span)
	}
}

func (r reading) status(backlogs *statestore.Table[reconcile.Backlog]) {
	status := r.Status
	if status.Idle {
		r.Raise(lastIdle, unixSeconds(r.Time))
	}
	for _, skipped := range status.Skipped {
		r.Add(serviceSkips, 1, r.span, label(attribute.Service, skipped.Service), label(labelReason, skipped.Reason))
	}
	for _, merged := range status.Merged {
		r.Observe(mergedPerRead, float64(merged), r.span)
	}
	if len(status.Merged) > 0 && r.Ref.Table != "" && r.replaces("merged_instants") {
		r.Set(lastMerged, float64(status.Merged[len(status.Merged)-1]))
	}
	if status.Move != nil {
		table := backlogs.Edit(r.backlogKey())
		if count, known := table.Merge(status); known && !table.IsListed(r.Time) {
			r.replaces("deltacommits")
			r.Set(deltaCommits, float64(count))
		}
	} else if status.DeltaCommits != nil && r.replaces("deltacommits") {
		r.Set(deltaCommits, float64(*status.DeltaCommits))
	}
}

func (r reading) layout() {
	if !r.replaces("layout") {
		return
	}
	layout := r.Layout
	r.setKnown(tableSize, layout.Bytes)
	r.setKnown(tableFiles, layout.Files)
	r.setKnown(tablePartitions, layout.Partitions)
	for statistic, size := range layout.FileSize {
		r.Set(fileSize, size, label(labelStatistic, statistic))
	}
	for measure, value := range layout.Skew {
		r.Set(skew, value, label(labelMeasure, measure))
	}
	if len(layout.Detectors) > 0 {
		r.Zero(detector)
	}
	for _, d := range layout.Detectors {
		r.Set(detector, 1, label(labelDetectorName, d.Name), label(labelDetectorStatus, d.Status))
	}
}

func (r reading) setKnown(in *series.Instrument, value *int64) {
	if value != nil {
		r.Set(in, float64(*value))
	}
}

// replaces reports whether the summary is the table's newest report of its kind. Its time is a
// metric too: when a table moves between collectors, it tells whose gauges are current.
func (r reading) replaces(report string) bool {
	r.Raise(lastReport, unixSeconds(r.Time), label(labelReport, report))
	return r.Newest(report, [2]int64{int64(r.Time), r.Serial})
}
