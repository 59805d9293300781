package origin

import (
	"cmp"
	"path"
	"regexp"
	"strings"
)

// A pathForm is where a platform keeps a process's log. The names of its groups are fields of Place.
type pathForm struct {
	expression *regexp.Regexp
	system     string
	role       string
}

func form(system, role, expression string) pathForm {
	return pathForm{regexp.MustCompile(`(?:^|/)` + expression), system, role}
}

// pathForms are all tried. Where two give one field, the first stands.
var pathForms = []pathForm{
	// Standalone.
	form(spark, Executor, `(?P<application>app-\d{14}-\d+)/(?P<executor>\d+)/[^/]+$`),
	form(spark, Driver, `driver-\d{14}-\d+/[^/]+$`),
	// YARN, on a node or as EMR copies it to S3.
	form("", "", `(?P<yarn>container_(?:e\d+_)?\d+_\d+_\d+_\d+)/`),
	form("", "", `(?P<cluster>j-[0-9A-Z]{8,})/(?:containers|steps|node)/`),
	form(spark, Driver, `steps/s-[0-9A-Z]{8,}/std(?:err|out)[^/]*$`),
	// Kubernetes: the kubelet's files, the links to them, and the names that Spark gives pods.
	form("", "", `(?P<namespace>[a-z0-9-]+)_(?P<pod>[a-z0-9.-]+)_(?P<uid>[0-9a-f-]{32,36})/(?P<container>[a-z0-9-]+)/(?P<restarts>\d+)\.log[^/]*$`),
	form("", "", `(?P<pod>[a-z0-9.-]+)_(?P<namespace>[a-z0-9-]+)_(?P<container>[a-z0-9-]+)-[0-9a-f]{64}\.log$`),
	form("", "", `(?P<application>spark-[0-9a-z]{19}|spark-[0-9a-f]{32})/spark-[a-z0-9-]+-(?:driver|exec-\d+)/[^/]+$`),
	// EMR Serverless.
	form(spark, Driver, `applications/(?P<cluster>[^/]+)/jobs/(?P<application>[^/]+)/(?:attempts/\d+/)?SPARK_DRIVER/`),
	form(spark, Executor, `applications/(?P<cluster>[^/]+)/jobs/(?P<application>[^/]+)/(?:attempts/\d+/)?SPARK_EXECUTOR/(?P<executor>\d+)/`),
	// Airflow.
	form("", "", `dag_id=(?P<dag>[^/]+)/run_id=(?P<run>[^/]+)/task_id=(?P<task>[^/]+)/`),
	// Databricks.
	form(spark, Driver, `(?P<cluster>\d{4}-\d{6}-[0-9a-z]+)/driver/[^/]+$`),
	form(spark, Executor, `(?P<cluster>\d{4}-\d{6}-[0-9a-z]+)/executor/`),
	form(spark, Driver, `(?P<cluster>[^/]+)/driver/log4j-(?:active|\d{4}-\d\d-\d\d-\d\d)\.log[^/]*$`),
	// Sparkling Water and H2O, Flink, SeaTunnel.
	form("", "", `h2ologs/(?P<application>(?:local-|app-|application_|spark-)[\w-]+)/[^/]+$`),
	form(h2o, "", `h2o_(?P<ip>[^_/]+)_(?P<port>\d+)-(?:\d-[a-z]+|httpd)\.log[^/]*$`),
	form(flink, "", `(?:flink-[^/]*-(?:standalonesession|standalonejob|taskexecutor|kubernetes)[^/]*|jobmanager|taskmanager)\.log[^/]*$`),
	form(seaTunnel, "", `(?:seatunnel-[^/]*|job-\d{16,})\.log[^/]*$`),
}

var (
	// Spark names a pod after its application, a unique id of 16 hex digits, and its role.
	podName       = regexp.MustCompile(`^(.+?)(?:-[0-9a-f]{16})?-(?:driver|exec-(\d+))$`)
	containerName = regexp.MustCompile(`^container_(?:e\d+_)?(\d+_\d+)_\d+_\d+$`)
)

// FromPath returns what a file's path says. The path may be empty.
func FromPath(file string) *Origin {
	file = strings.ToValidUTF8(strings.ReplaceAll(file, `\`, "/"), "")
	found := map[string]string{}
	var place Place
	for _, form := range pathForms {
		match := form.expression.FindStringSubmatch(file)
		if match == nil {
			continue
		}
		place.System, place.Role = cmp.Or(place.System, form.system), cmp.Or(place.Role, form.role)
		for i, name := range form.expression.SubexpNames() {
			found[name] = cmp.Or(found[name], match[i])
		}
	}
	place.ApplicationID, place.ExecutorID, place.Cluster = found["application"], found["executor"], found["cluster"]
	place.Namespace, place.PodUID, place.Container, place.Restarts = found["namespace"], found["uid"], found["container"], found["restarts"]
	place.DAG, place.Task, place.Run = found["dag"], found["task"], found["run"]
	place.setPod(found["pod"])
	place.setYARNContainer(found["yarn"])
	o := &Origin{Place: place}
	if found["ip"] != "" {
		o.H2ONode = found["ip"] + ":" + found["port"]
	}
	return o
}

// FromContainer returns what the header of a `yarn logs` section says. The node is "<host>_<port>".
func FromContainer(container, node string) *Origin {
	o := new(Origin)
	o.Place.setYARNContainer(container)
	if o.Place.Host = node; strings.ContainsAny(node, "_:") {
		o.Place.Host = node[:strings.LastIndexAny(node, "_:")]
	}
	return o
}

// setYARNContainer gives no role: the first container is the driver only in cluster mode.
func (p *Place) setYARNContainer(container string) {
	if match := containerName.FindStringSubmatch(container); match != nil {
		p.YARNContainer, p.ApplicationID = container, "application_"+match[1]
	}
}

func (p *Place) setPod(pod string) {
	p.Pod = pod
	if match := podName.FindStringSubmatch(pod); match != nil {
		p.System, p.Name, p.Role, p.ExecutorID = spark, match[1], Driver, match[2]
		if p.ExecutorID != "" {
			p.Role = Executor
		}
	}
}

// IsLog is false for the files beside a container's logs that must never be exported: they hold
// its environment, its tokens or its keys.
func IsLog(file string) bool {
	name := strings.TrimSuffix(path.Base(strings.ReplaceAll(file, `\`, "/")), ".gz")
	switch name {
	case "directory.info", "container_tokens", "__spark_conf__.properties":
		return false
	}
	switch path.Ext(name) {
	case ".sh", ".tokens", ".keytab", ".jks", ".jceks", ".p12", ".pem", ".keystore", ".truststore", ".password", ".crc", ".jar", ".hprof":
		return false
	default:
		return !strings.HasPrefix(name, "launch_container.") && !strings.HasPrefix(name, "krb5cc")
	}
}
