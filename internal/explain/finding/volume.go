package finding

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

const (
	// Files are small below a tenth of Hudi's default of 120 MB, once there are this many.
	smallFile        = 12 << 20
	fewestSmallFiles = 100
	// Rewriting is wasteful from this many rows written for each that changed.
	mostRewritten  = 20
	fewestEmpty    = 3
	hotShare       = 0.5
	fewestForShare = 4
)

func measuredWrites(section *report.Section) []*report.Instant {
	return slices.DeleteFunc(slices.Clone(section.Instants), func(i *report.Instant) bool {
		return !isLandedWrite(i) || i.Volume == nil || i.Operation == "cluster"
	})
}

func volumes(section *report.Section) (findings []report.Finding) {
	var total, base summary.Volume
	empty, writes := 0, measuredWrites(section)
	for _, write := range writes {
		total.Written, total.Updated = total.Written+write.Volume.Written, total.Updated+write.Volume.Changed()
		// A deltacommit's log files are small by design.
		if write.Action != summary.DeltaCommit {
			base.Files, base.Bytes = base.Files+write.Volume.Files, base.Bytes+write.Volume.Bytes
		}
		if write.Volume.Files == 0 && write.Operation != "delete_partition" {
			empty++
		}
	}
	if base.Files >= fewestSmallFiles && base.Bytes/base.Files < smallFile {
		findings = append(findings, report.Finding{
			Kind: SmallFiles, Severity: report.Note,
			Message: fmt.Sprintf("Small files: %s were written, of %s on average.", phrase.Count(base.Files, "file"), phrase.Bytes(float64(base.Bytes/base.Files))),
			Remedy:  "Write less often or to fewer partitions, or turn on clustering.",
		})
	}
	if empty >= fewestEmpty {
		findings = append(findings, report.Finding{
			Kind: EmptyCommits, Severity: report.Note, Message: fmt.Sprintf("%d of %s wrote nothing.", empty, phrase.Count(len(writes), "commit")),
			Remedy: "Check that the source has data, and that its checkpoint moves.",
		})
	}
	if changed := total.Updated; changed > 0 && total.Written >= mostRewritten*changed {
		findings = append(findings, report.Finding{
			Kind: Rewriting, Severity: report.Note,
			Message: fmt.Sprintf("Commits wrote %s to change %s.", phrase.Count(total.Written, "row"), phrase.Number(changed)),
			Remedy:  "Use a Merge-on-Read table, smaller files, or keys that keep changed rows together.",
		})
	}
	return findings
}

// hottestPartition names the partition that takes most of the rows or bytes.
func hottestPartition(section *report.Section) []report.Finding {
	var total summary.Volume
	partitions := map[string]summary.Volume{}
	for _, write := range measuredWrites(section) {
		total.Updated, total.Bytes = total.Updated+write.Volume.Changed(), total.Bytes+write.Volume.Bytes
		for name, volume := range write.Partitions {
			partitions[name] = summary.Volume{Updated: partitions[name].Updated + volume.Changed(), Bytes: partitions[name].Bytes + volume.Bytes}
		}
	}
	if len(partitions) < fewestForShare || total.Updated == 0 || total.Bytes == 0 {
		return nil
	}
	shares := func(name string) (rows, bytes float64) {
		return float64(partitions[name].Updated) / float64(total.Updated), float64(partitions[name].Bytes) / float64(total.Bytes)
	}
	hottest := slices.MaxFunc(slices.Sorted(maps.Keys(partitions)), func(a, b string) int {
		x, y := partitions[a], partitions[b]
		return cmp.Or(cmp.Compare(x.Updated, y.Updated), cmp.Compare(x.Bytes, y.Bytes))
	})
	rows, bytes := shares(hottest)
	if max(rows, bytes) < hotShare {
		return nil
	}
	return []report.Finding{{
		Kind: HotPartitions, Severity: report.Note, Remedy: hotRemedy,
		Message: fmt.Sprintf("Hot partition: of %s, %s has %.0f%% of the changed rows and %.0f%% of the bytes.",
			phrase.Count(len(partitions), "partition"), hottest, 100*rows, 100*bytes),
	}}
}

// heldBack finds the oldest pending write, and the oldest pending service, that later commits have passed.
func heldBack(section *report.Section) []report.Finding {
	return append(oldestPending(section, true), oldestPending(section, false)...)
}

func oldestPending(section *report.Section, isWrite bool) []report.Finding {
	first := slices.IndexFunc(section.Instants, func(i *report.Instant) bool { return i.Pending && !i.Metadata && i.Action.IsWrite() == isWrite })
	if first < 0 {
		return nil
	}
	oldest, later := section.Instants[first], 0
	for _, i := range section.Instants[first+1:] {
		if isLandedWrite(i) {
			later++
		}
	}
	if later == 0 {
		return nil
	}
	holds := "cleaning, archival and the metadata table's compaction"
	remedy := "If no job is writing it, roll it back, or run a clean, which does."
	if !oldest.Action.IsWrite() {
		holds, remedy = "archival, and other work on its files", "Run it, or remove its plan."
	}
	return []report.Finding{{
		Kind: PendingInstant, Severity: report.Warning, Instant: oldest.Time, Remedy: remedy,
		Message: fmt.Sprintf("%s %s is still pending after %s, and holds back %s.", phrase.Action(oldest), oldest.Time, phrase.Count(later, "later commit"), holds),
	}}
}
