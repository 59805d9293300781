# Metrics for Prometheus to scrape. For traces too, add a second --config with jaeger.yaml or tempo.yaml.
#
#   HUDI_LOGS         glob of the log files
#   HUDI_STATE        folder for offsets and open instants; it must outlive the process
#   METRICS_ADDRESS   where to serve /metrics
extensions:
  file_storage:
    directory: ${env:HUDI_STATE:-/var/lib/otelcol-hudi}
    create_directory: true
  health_check:
    endpoint: 127.0.0.1:13133

receivers:
  spark_log:
    # Remove this if another pipeline, such as an archive, needs every line.
    skip_noise: true
    include: ["${env:HUDI_LOGS:-/var/log/spark/**/*}"]
    storage: file_storage

processors:
  memory_limiter:
    check_interval: 1s
    limit_mib: 400
  hudi:
    storage: file_storage

connectors:
  hudi:
    storage: file_storage

exporters:
  prometheus:
    endpoint: ${env:METRICS_ADDRESS:-127.0.0.1:8889}
    enable_open_metrics: true # Exemplars need it.
    without_scope_info: true

service:
  extensions: [file_storage, health_check]
  pipelines:
    logs:
      receivers: [spark_log]
      processors: [memory_limiter, hudi]
      exporters: [hudi]
    metrics/prometheus:
      receivers: [hudi]
      exporters: [prometheus]
