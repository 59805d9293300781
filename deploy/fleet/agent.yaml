# Runs on every node: reads log files, and sends their summaries through Kafka to the gateways.
#
#   HUDI_LOGS      glob of the log files
#   HUDI_STATE     folder for offsets, open instants and the queue; it must outlive the process
#   KAFKA_BROKER   host and port of a bootstrap broker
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
    min_free_disk:
      path: ${env:HUDI_STATE:-/var/lib/otelcol-hudi}
      mib: 64
  filter/summaries:
    log_conditions:
      - log.attributes["hudi.summary.key"] == nil
  # The Kafka exporter partitions by trace id, and all that is said of an instant must meet on one gateway.
  transform/key:
    log_statements:
      - set(log.trace_id.string, log.attributes["hudi.summary.key"]) where log.attributes["hudi.summary.key"] != nil

exporters:
  kafka:
    brokers: ["${env:KAFKA_BROKER:-127.0.0.1:9092}"]
    logs:
      topic: hudi-summaries
    partition_logs_by_trace_id: true
    producer:
      required_acks: -1 # all in-sync replicas
      compression: zstd
    # While Kafka is down, the queue fills on disk and then reading waits.
    sending_queue:
      storage: file_storage
      block_on_overflow: true
      num_consumers: 1
      # A larger message than Kafka's default limit of 1 MB would be refused for good.
      batch: {sizer: bytes, min_size: 100000, max_size: 900000, flush_timeout: 200ms}
    retry_on_failure:
      max_elapsed_time: 0s

service:
  extensions: [file_storage, health_check]
  pipelines:
    logs:
      receivers: [spark_log]
      processors: [memory_limiter, hudi, filter/summaries, transform/key]
      exporters: [kafka]
