# The three components with their defaults. The debug exporter only counts spans.
receivers:
  spark_log: {skip_noise: true, include: ["${env:LOGS}"]}
  file_log: {include: ["${env:LOGS}"], start_at: beginning, include_file_path: true}

processors:
  hudi:

connectors:
  hudi:

exporters:
  nop:
  debug: {sampling_initial: 1000000}

service:
  pipelines:
    logs: {receivers: [spark_log], processors: [hudi], exporters: [nop, hudi]}
    traces: {receivers: [hudi], exporters: [debug]}
    metrics: {receivers: [hudi], exporters: [nop]}
