# Traces to Tempo. For metrics too, add a second --config with prometheus.yaml.
#
#   HUDI_LOGS         glob of the log files
#   HUDI_STATE        folder for offsets, open instants and the queue; it must outlive the process
#   TEMPO_ENDPOINT    Tempo's OTLP/gRPC port, as http://host:4317, or https:// for TLS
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
    # The queue loses batches on a full disk, so reading waits before that.
    min_free_disk: &free_disk
      path: ${env:HUDI_STATE:-/var/lib/otelcol-hudi}
      mib: 64

connectors:
  hudi:
    storage: file_storage
    min_free_disk: *free_disk

exporters:
  otlp_grpc/tempo:
    endpoint: ${env:TEMPO_ENDPOINT:-http://127.0.0.1:4317}
    tls:
      insecure: true # An https:// endpoint overrides this.
    # While the backend is down, the queue fills on disk and then the reader waits.
    sending_queue:
      storage: file_storage
      block_on_overflow: true
      queue_size: 100000
    retry_on_failure:
      max_elapsed_time: 0s

service:
  extensions: [file_storage, health_check]
  pipelines:
    logs:
      receivers: [spark_log]
      processors: [memory_limiter, hudi]
      exporters: [hudi]
    traces/tempo:
      receivers: [hudi]
      exporters: [otlp_grpc/tempo]
