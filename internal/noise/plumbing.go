package noise

import (
	"slices"
	"strings"
)

// plumbingPackages log about their own workings, not about the user's data or job.
var plumbingPackages = []string{
	"org.apache.spark", "org.sparkproject", "org.spark_project", "py4j",
	"org.apache.hudi", "org.apache.hadoop", "org.apache.hive", "hive.metastore", "hive.ql", "DataNucleus",
	"org.apache.parquet", "org.apache.orc", "org.apache.avro", "org.apache.arrow", "org.apache.hbase",
	"org.apache.flink", "org.apache.seatunnel", "org.apache.pekko", "akka", "com.hazelcast",
	"org.apache.kafka", "io.confluent", "org.apache.zookeeper", "org.apache.curator",
	"org.eclipse.jetty", "org.mortbay", "io.javalin", "io.netty", "io.fabric8",
	"org.apache.http", "org.apache.hc", "org.apache.thrift", "org.apache.commons", "com.zaxxer.hikari",
	"com.amazonaws", "com.amazon.ws.emr", "com.amazon.emr", "software.amazon.awssdk",
	"com.google.cloud.hadoop", "com.google.cloud.dataproc", "com.microsoft.azure", "com.databricks",
	"water", "hex", "ai.h2o",
}

// userPackages lie within plumbing packages but hold jobs.
var userPackages = []string{"org.apache.spark.examples", "org.apache.hudi.examples", "org.apache.flink.examples"}

// InPlumbingPackage reports whether a logger, written in full, lies in a plumbing package.
func InPlumbingPackage(logger string) bool {
	holds := func(pkg string) bool { return within(logger, pkg) }
	return slices.ContainsFunc(plumbingPackages, holds) && !slices.ContainsFunc(userPackages, holds)
}

func isPlumbing(n name) bool {
	return InPlumbingPackage(n.logged) || isShadedPlumbing(n.logged) || isAbbreviatedApache(n.logged) ||
		len(fullNames(n)) > 0
}

// isShadedPlumbing knows a package that was moved under another, as in shaded.org.apache.parquet.
func isShadedPlumbing(logger string) bool {
	for _, root := range []string{".org.", ".com.", ".io."} {
		if at := strings.LastIndex(logger, root); at >= 0 && InPlumbingPackage(logger[at+1:]) {
			return true
		}
	}
	return false
}

// isAbbreviatedApache knows Spark, SeaTunnel, Hudi, Hadoop, Hive, Flink, Parquet and Kafka by their
// initials. Any other initials could as well be a user's, and need a known class.
func isAbbreviatedApache(logger string) bool {
	rest, found := strings.CutPrefix(logger, "o.a.")
	return found && len(rest) > 2 && rest[1] == '.' && strings.IndexByte("shfpk", rest[0]) >= 0
}

// isHudi also goes by a class's name alone, for the classes of releases to come.
func isHudi(n name) bool {
	named := strings.HasPrefix(n.class, "Hoodie") || strings.Contains(n.class, "ActiveTimeline")
	return named || slices.ContainsFunc(append(fullNames(n), n.logged), func(full string) bool { return within(full, "org.apache.hudi") })
}

// h2oNews are the parts of H2O's few INFO lines that tell what became of the cluster or a model.
var h2oNews = []string{
	"Cloud of size ", "Orderly shutdown", "Pausing to swap to disk", "Disk full", "Building H2O ", "Completing model ",
}

func isH2O(n name) bool { return within(n.logged, "water") || within(n.logged, "hex") }

func isH2ONews(message string) bool {
	return slices.ContainsFunc(h2oNews, func(news string) bool { return strings.Contains(message, news) })
}
