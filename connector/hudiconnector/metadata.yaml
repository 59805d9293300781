type: hudi
display_name: Hudi Connector
github_project: otelcol-hudi/otelcol-hudi

status:
  class: connector
  disable_codecov_badge: true
  stability:
    alpha: [logs_to_traces, logs_to_metrics]

attributes:
  limit:
    description: The limit, named as in docs/guarantees.md.
    type: string
    enum: [instants, open_instants, failed_instants, attempts, partitions, old_logs, series, unsent_span_bytes, min_free_disk]
  result:
    description: What became of the summary.
    type: string
    enum: [applied, replayed, invalid]
  signal:
    description: The signal that this instance of the connector emits.
    type: string
    enum: [traces, metrics]

telemetry:
  metrics:
    connector_hudi_capacity:
      enabled: true
      stability: alpha
      description: The most items that a limit allows.
      unit: "{item}"
      attributes: [signal, limit]
      gauge:
        value_type: int
    connector_hudi_files_unjoined:
      enabled: true
      stability: alpha
      description: Executors' file writes that were given up because no one table could be shown to own them.
      unit: "{file}"
      attributes: [signal]
      sum:
        value_type: int
        monotonic: true
    connector_hudi_held:
      enabled: true
      stability: alpha
      description: Items held against a limit.
      unit: "{item}"
      attributes: [signal, limit]
      gauge:
        value_type: int
    connector_hudi_limit_reached:
      enabled: true
      stability: alpha
      description: Times that something still needed was forgotten, merged or held back because of a limit.
      unit: "{event}"
      attributes: [signal, limit]
      sum:
        value_type: int
        monotonic: true
    connector_hudi_state_damaged:
      enabled: true
      stability: alpha
      description: Stored records that could not be read and were set aside.
      unit: "{record}"
      attributes: [signal]
      sum:
        value_type: int
        monotonic: true
    connector_hudi_summaries:
      enabled: true
      stability: alpha
      description: Summaries received.
      unit: "{summary}"
      attributes: [signal, result]
      sum:
        value_type: int
        monotonic: true
