package measure

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/series"
	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// The labels that no span has.
const (
	labelPhase          = "hudi.phase"
	labelProblem        = "hudi.problem"
	labelApplication    = "hudi.application"
	labelTrace          = "hudi.trace_id"
	labelHistory        = "hudi.history"
	labelStep           = "hudi.step"
	labelReason         = "hudi.reason"
	labelReport         = "hudi.report"
	labelStatistic      = "hudi.statistic"
	labelMeasure        = "hudi.measure"
	labelDetectorName   = "hudi.detector.name"
	labelDetectorStatus = "hudi.detector.status"
)

// maxLabelSize is in bytes. It is the longest key that S3 allows.
const maxLabelSize = 1024

func label[S ~string](name string, value S) series.Label {
	printable := func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}
	return series.Label{Name: name, Value: strings.Map(printable, strings.ToValidUTF8(string(value[:min(len(value), maxLabelSize)]), ""))}
}

func flag(name string, value bool) series.Label {
	return series.Label{Name: name, Value: strconv.FormatBool(value), Bool: true}
}

func action(ref summary.Ref) series.Label { return label(attribute.InstantAction, ref.Action) }

// TableLabels gives labels to the tables whose path matches a valid glob.
type TableLabels struct {
	Path   string
	Labels map[string]string
}

// Teams says which labels are added to route alerts. A table's entry overrides its resource.
type Teams struct {
	ResourceAttributes []string
	Tables             []TableLabels
}

// owner gives the labels that all of a summary's measurements share. The table's name is no part
// of the key, since one log may give it where another has only the folder's.
func (t *Teams) owner(s *summary.Summary, resource pcommon.Resource) series.Owner {
	labels := []series.Label{label(attribute.TablePath, s.Ref.Table), flag(attribute.TableMetadata, s.Ref.Metadata)}
	add := func(name, value string) {
		if !slices.ContainsFunc(labels, func(l series.Label) bool { return l.Name == name }) {
			labels = append(labels, label(name, value))
		}
	}
	for _, table := range t.Tables {
		if doublestar.MatchUnvalidated(table.Path, s.Ref.Table) {
			for _, name := range slices.Sorted(maps.Keys(table.Labels)) {
				add(name, table.Labels[name])
			}
		}
	}
	for _, name := range t.ResourceAttributes {
		if value, found := resource.Attributes().Get(name); found {
			add(name, value.AsString())
		}
	}
	return series.Owner{Key: series.Key("", labels), Labels: append(labels, label(attribute.TableName, s.TableName))}
}

// applicationOf names the application as a person would look for it: "trips-ingest (application_1_0001)".
func applicationOf(resource pcommon.Resource) string {
	text := func(key string) string {
		if value, found := resource.Attributes().Get(key); found {
			return value.AsString()
		}
		return ""
	}
	name, id := cmp.Or(text(attribute.ApplicationName), text(attribute.ServiceName)), text(attribute.ApplicationID)
	if name == "" || id == "" || name == id {
		return cmp.Or(name, id)
	}
	return name + " (" + id + ")"
}
