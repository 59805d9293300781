# Run two or more: each turns its share of the summaries into spans and metrics.
#
#   HUDI_NAME         this gateway's own name, the same after a restart
#   HUDI_STATE        folder for joins, counters and the queue; it must outlive the process
#   KAFKA_BROKER      host and port of a bootstrap broker
#   OTLP_ENDPOINT     base URL of the trace backend, without /v1/traces
#   METRICS_ADDRESS   where Prometheus scrapes this gateway
extensions:
  file_storage:
    directory: ${env:HUDI_STATE:-/var/lib/otelcol-hudi}
    create_directory: true
  health_check:
    endpoint: 127.0.0.1:13133

receivers:
  kafka:
    brokers: ["${env:KAFKA_BROKER:-127.0.0.1:9092}"]
    logs:
      topics: [hudi-summaries]
    group_id: hudi-gateways
    # A gateway that is back within the timeout gets the partitions that its state belongs to.
    group_instance_id: ${env:HUDI_NAME:-gateway-1}
    session_timeout: 60s
    initial_offset: earliest
    # An offset is committed only after the pipeline has accepted its message. One that is not OTLP is skipped.
    message_marking: {after: true, on_error: false, on_permanent_error: true}
    error_backoff: {enabled: true, initial_interval: 1s, max_interval: 30s, multiplier: 2, max_elapsed_time: 0s}

processors:
  memory_limiter:
    check_interval: 1s
    limit_mib: 400

connectors:
  hudi:
    storage: file_storage
    max_instants: 10000 # The default is for one node.
    # The queue loses batches on a full disk, so spans wait before that.
    min_free_disk:
      path: ${env:HUDI_STATE:-/var/lib/otelcol-hudi}
      mib: 64

exporters:
  otlp_http:
    endpoint: ${env:OTLP_ENDPOINT:-http://127.0.0.1:4318}
    sending_queue:
      storage: file_storage
      block_on_overflow: true
    retry_on_failure:
      max_elapsed_time: 0s
  prometheus:
    endpoint: ${env:METRICS_ADDRESS:-127.0.0.1:8889}
    enable_open_metrics: true # Exemplars need it.
    without_scope_info: true

service:
  extensions: [file_storage, health_check]
  pipelines:
    logs:
      receivers: [kafka]
      processors: [memory_limiter]
      exporters: [hudi]
    traces:
      receivers: [hudi]
      exporters: [otlp_http]
    metrics:
      receivers: [hudi]
      exporters: [prometheus]
