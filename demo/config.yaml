# What `make demo` runs. The program in this folder sets the two variables.
receivers:
  spark_log:
    skip_noise: true
    include: ["${env:DEMO_LOGS}"]
    timezone: UTC

processors:
  hudi:

connectors:
  hudi:

exporters:
  file:
    path: ${env:DEMO_SPANS}
    flush_interval: 100ms

service:
  pipelines:
    logs: {receivers: [spark_log], processors: [hudi], exporters: [hudi]}
    traces: {receivers: [hudi], exporters: [file]}
  telemetry:
    logs: {level: warn, disable_stacktrace: true}
    metrics: {level: none}
