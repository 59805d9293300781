// Package origin tells whose log a stream is, from its path and its lines.
package origin

import (
	"cmp"
	"strconv"

	"go.opentelemetry.io/collector/pdata/pcommon"

	"github.com/otelcol-hudi/otelcol-hudi/internal/attribute"
)

// The roles of a Spark process.
const (
	Driver   = "driver"
	Executor = "executor"
)

// The systems whose logs are told apart. Each is the service.name of an application without a name.
const (
	spark     = "spark"
	flink     = "flink"
	seaTunnel = "seatunnel"
	h2o       = "h2o"
)

// Origin is the identity of the process that wrote a log. It is never changed once shared, so two
// records with one pointer have one origin. Its JSON form is stable.
type Origin struct {
	// Place is what the path says. It holds for every application that writes to the file.
	Place Place `json:"place,omitzero"`
	// Process is what the lines say.
	Process Process `json:"process,omitzero"`
	// H2ONode is the address in the headers of H2O's layout, or else in the file's name.
	H2ONode string `json:"h2o_node,omitempty"`
}

// Process is one run of a driver, an executor or a server.
type Process struct {
	System        string `json:"system,omitempty"`
	ApplicationID string `json:"application_id,omitempty"`
	// Name is the Spark application's or the Flink job's.
	Name       string `json:"name,omitempty"`
	Role       string `json:"role,omitempty"`
	ExecutorID string `json:"executor_id,omitempty"`
	H2OCloud   string `json:"h2o_cloud,omitempty"`
}

// Place is where a log lies.
type Place struct {
	Process
	YARNContainer string `json:"yarn_container,omitempty"`
	Host          string `json:"host,omitempty"`
	// Cluster is the id of an EMR or Databricks cluster, or of an EMR Serverless application.
	Cluster string `json:"cluster,omitempty"`

	DAG  string `json:"dag,omitempty"`
	Task string `json:"task,omitempty"`
	Run  string `json:"run,omitempty"`

	Namespace string `json:"namespace,omitempty"`
	Pod       string `json:"pod,omitempty"`
	PodUID    string `json:"pod_uid,omitempty"`
	Container string `json:"container,omitempty"`
	Restarts  string `json:"restarts,omitempty"`
}

// Put adds the resource attributes that attrs does not have yet. It always leaves a service.name.
func (o *Origin) Put(attrs pcommon.Map) {
	put := func(name, value string) {
		if _, found := attrs.Get(name); !found && value != "" {
			attrs.PutStr(name, value)
		}
	}
	place, process := &o.Place, &o.Process
	system := cmp.Or(process.System, place.System, spark)
	put(attribute.ServiceName, cmp.Or(process.Name, place.Name, system))
	if system == spark {
		put(attribute.ApplicationName, process.Name)
		put(attribute.Role, cmp.Or(process.Role, place.Role))
		put(attribute.ExecutorID, cmp.Or(process.ExecutorID, place.ExecutorID))
	}
	if system != flink && system != seaTunnel {
		// The path's id is the same for the driver and its executors, which joins their lines.
		put(attribute.ApplicationID, cmp.Or(place.ApplicationID, process.ApplicationID))
	}
	put(attribute.H2ONode, o.H2ONode)
	put(attribute.H2OCloud, process.H2OCloud)
	put(attribute.YARNContainerID, place.YARNContainer)
	put(attribute.ClusterID, place.Cluster)
	put(attribute.AirflowDAG, place.DAG)
	put(attribute.AirflowTask, place.Task)
	put(attribute.AirflowRun, place.Run)
	put("host.name", place.Host)
	put("k8s.namespace.name", place.Namespace)
	put("k8s.pod.name", place.Pod)
	put("k8s.pod.uid", place.PodUID)
	put("k8s.container.name", place.Container)
	const restartCount = "k8s.container.restart_count"
	if restarts, err := strconv.ParseInt(place.Restarts, 10, 64); err == nil {
		if _, found := attrs.Get(restartCount); !found {
			attrs.PutInt(restartCount, restarts)
		}
	}
}
