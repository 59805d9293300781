# Adds the tables' own timelines to one collector. Give it after another config:
#   otelcol-hudi --config otlp.yaml --config timeline/node.yaml
#
#   HUDI_TABLES   a table's path or URL, or a glob, spelled as the jobs spell it
receivers:
  hudi_timeline:
    tables: ["${env:HUDI_TABLES:-/data/lake/*}"]
    storage: file_storage

service:
  pipelines:
    logs/timeline:
      receivers: [hudi_timeline]
      processors: [memory_limiter]
      exporters: [hudi]
