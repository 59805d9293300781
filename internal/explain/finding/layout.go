package finding

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

const (
	smallFilesRemedy = "Run clustering to merge them. To keep them from coming back, commit less often, and check " +
		"hoodie.parquet.small.file.limit and hoodie.parquet.max.file.size."
	hotRemedy = "Unless they are just the newest dates, compact and cluster these first, or partition by a column that updates follow."

	// smallFileBytes is a tenth of the size below which Hudi itself treats a file as small.
	smallFileBytes = 10 << 20
	// A table is skewed when one of at least this many partitions holds this share of its bytes.
	fewestSkewedPartitions = 4
	skewedShare            = 0.5
	// fewestHotWrites is the fewest writes of which "most" means something.
	fewestHotWrites = 5
)

var detectorRemedies = map[string]string{
	"micro-partition": "Partition by a coarser column, and cluster by the finer one instead.",
	"small-files":     smallFilesRemedy,
	"hot-partitions":  hotRemedy,
}

func layouts(section *report.Section) []report.Finding {
	var findings []report.Finding
	for i := range section.Layouts {
		layout := &section.Layouts[i].Layout
		for _, detector := range layout.Detectors {
			if detector.Status != "CLEAN" {
				findings = append(findings, judgement(detector))
			}
		}
		if len(layout.Detectors) == 0 {
			findings = append(findings, smallFiles(layout)...)
		}
		findings = append(findings, skew(layout)...)
	}
	return findings
}

// judgement passes on a detector's status. One that this release does not know is not taken for a pass.
func judgement(detector summary.Detector) report.Finding {
	finding := report.Finding{Kind: TableLayout, Severity: report.Warning, Remedy: detectorRemedies[detector.Name]}
	words := []string{fmt.Sprintf("%s is %s.", detector.Name, detector.Status)}
	if detector.Status == "SKIPPED" {
		words = append(words, "The detector could not judge, which is not a pass.")
		finding.Severity, finding.Remedy = report.Note, "Run the analyzer again when the table has more commits and files."
	}
	words = append(append(words, detector.Summary), detector.Findings...)
	finding.Message = strings.Join(strings.Fields(strings.Join(words, " ")), " ")
	return finding
}

// smallFiles reads the figures of a report that has no detectors. One small file per partition
// is only a small table.
func smallFiles(layout *summary.Layout) []report.Finding {
	size, found := layout.FileSize["p50"]
	partitions := cmp.Or(layout.Partitions, new(int64(1)))
	if !found || size >= smallFileBytes || layout.Files == nil || *layout.Files <= 2**partitions {
		return nil
	}
	return []report.Finding{{
		Kind: TableLayout, Severity: report.Note, Remedy: smallFilesRemedy,
		Message: fmt.Sprintf("Small files: the median of %s is %s, where Hudi by default aims at 120 MiB.",
			phrase.Count(*layout.Files, "base file"), phrase.Bytes(size)),
	}}
}

func skew(layout *summary.Layout) []report.Finding {
	share := layout.Skew["largest_partition_share"]
	if share < skewedShare || layout.Partitions == nil || *layout.Partitions < fewestSkewedPartitions {
		return nil
	}
	return []report.Finding{{
		Kind: TableLayout, Severity: report.Note,
		Message: fmt.Sprintf("Skew: the largest of %s holds %.0f%% of the bytes.", phrase.Count(*layout.Partitions, "partition"), 100*share),
		Remedy:  "Partition by a column that spreads more evenly, or split that partition by a second column.",
	}}
}

// hotPartitions finds the partitions that more than half of the writes in the logs touched.
func hotPartitions(section *report.Section) []report.Finding {
	writes, touches := 0, map[string]int{}
	for _, instant := range section.Instants {
		if isLandedWrite(instant) && len(instant.FilesByPartition) > 0 {
			writes++
			for partition := range instant.FilesByPartition {
				touches[partition]++
			}
		}
	}
	// Rows and bytes tell better, where the table gives them.
	if section.Path == "" || len(measuredWrites(section)) > 0 || writes < fewestHotWrites || len(touches) < 2 {
		return nil
	}
	all := len(touches)
	maps.DeleteFunc(touches, func(_ string, count int) bool { return 2*count <= writes })
	hot := phrase.Ranked(touches)
	if len(hot) == 0 || len(hot) == all {
		return nil
	}
	return []report.Finding{{
		Kind: HotPartitions, Severity: report.Note, Remedy: hotRemedy,
		Message: fmt.Sprintf("Hot partitions: of %s, most wrote to %s.", phrase.Count(writes, "commit"), phrase.List(hot)),
	}}
}
