# Runs once in a fleet: sends the tables' own timelines to the gateways. Give it after the agent's config:
#   otelcol-hudi --config agent.yaml --config timeline/fleet.yaml
#
#   HUDI_TABLES   a table's path or URL, or a glob, spelled as the jobs spell it
receivers:
  hudi_timeline:
    tables: ["${env:HUDI_TABLES:-/data/lake/*}"]
    storage: file_storage

service:
  pipelines:
    logs:
      receivers: [hudi_timeline]
      processors: [memory_limiter, transform/key]
