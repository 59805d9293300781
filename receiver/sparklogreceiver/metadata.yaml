display_name: Spark Log Receiver
type: spark_log
github_project: otelcol-hudi/otelcol-hudi

description: Reads the log files of Spark and of other systems that write Hudi tables, without losing a line.

status:
  class: receiver
  disable_codecov_badge: true
  stability:
    alpha: [logs]

tests:
  config:
    include: ["testdata/no-such-folder/*.log"]

attributes:
  limit:
    description: The setting whose limit was reached.
    type: string
    enum: [max_sources, max_record_size]
  permanent:
    description: True if the records were given up, false if they will be sent again.
    type: bool
  problem:
    description: What went wrong.
    type: string
    enum: [unreadable, damaged, vanished, damaged_state, unsaved_state, panic]

telemetry:
  metrics:
    receiver_spark_log_limit_reached:
      enabled: true
      description: Times that a limit was reached.
      unit: "{time}"
      stability: alpha
      attributes: [limit]
      sum:
        value_type: int
        monotonic: true
    receiver_spark_log_problems:
      enabled: true
      description: Files and saved states that could not be read or written whole. The collector's own log names each.
      unit: "{problem}"
      stability: alpha
      attributes: [problem]
      sum:
        value_type: int
        monotonic: true
    receiver_spark_log_records_read:
      enabled: true
      description: Records read from files, skipped noise included.
      unit: "{record}"
      stability: alpha
      sum:
        value_type: int
        monotonic: true
    receiver_spark_log_records_refused:
      enabled: true
      description: Records that the pipeline refused.
      unit: "{record}"
      stability: alpha
      attributes: [permanent]
      sum:
        value_type: int
        monotonic: true
    receiver_spark_log_records_skipped:
      enabled: true
      description: Records of noise that were skipped before they became log records.
      unit: "{record}"
      stability: alpha
      sum:
        value_type: int
        monotonic: true
    receiver_spark_log_records_unrecognised:
      enabled: true
      description: Lines with no known header, such as a job's own prints. They are passed on without a severity.
      unit: "{record}"
      stability: alpha
      sum:
        value_type: int
        monotonic: true
    receiver_spark_log_sources:
      enabled: true
      description: Logs that are being followed. A file and those rolled from it are one.
      unit: "{source}"
      stability: alpha
      gauge:
        value_type: int
        async: true
    receiver_spark_log_unread_bytes:
      enabled: true
      description: Bytes in the files whose records the pipeline has not accepted yet. It is 0 when the receiver has caught up.
      unit: "By"
      stability: alpha
      gauge:
        value_type: int
        async: true
