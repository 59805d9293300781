package report

import (
	"cmp"

	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
)

// Origin says whose log a summary comes from. A field that is not known is empty.
type Origin struct {
	Application     string `json:"application_id,omitempty"`
	ApplicationName string `json:"application_name,omitempty"`
	// Task is Airflow's DAG, task and run.
	Task string `json:"airflow_task,omitempty"`
	File string `json:"log_file,omitempty"`
}

// OriginOf reads the origin of a summary's record.
func OriginOf(resource pcommon.Resource, record plog.LogRecord) Origin {
	text := func(attrs pcommon.Map, name string) string {
		if value, found := attrs.Get(name); found {
			return value.AsString()
		}
		return ""
	}
	attrs := resource.Attributes()
	var task string
	if dag := text(attrs, attribute.AirflowDAG); dag != "" {
		task = dag + "/" + text(attrs, attribute.AirflowTask) + "/" + text(attrs, attribute.AirflowRun)
	}
	return Origin{
		Task:            task,
		Application:     text(attrs, attribute.ApplicationID),
		ApplicationName: text(attrs, attribute.ApplicationName),
		File:            cmp.Or(text(record.Attributes(), attribute.LogFile), text(attrs, attribute.LogFile)),
	}
}
