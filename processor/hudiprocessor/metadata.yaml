display_name: Hudi Processor
type: hudi
github_project: otelcol-hudi/otelcol-hudi

description: The Hudi Processor follows Apache Hudi instants through logs, annotates their lines, drops noise, masks secrets, and emits the summaries that the Hudi connector turns into spans and metrics.

status:
  class: processor
  stability:
    alpha: [logs]
  warnings: [Statefulness]
  disable_codecov_badge: true

tests:
  config:
  # The generated test sends one raw line, which waits for a stack trace that may follow.
  skip_context_propagation: true

attributes:
  limit:
    description: The name of a limit, as docs/guarantees.md lists it.
    type: string
  logger:
    description: The logger's class name, or `other` past 256 names.
    type: string
  operation:
    description: What was being done with the stored state.
    type: string
    enum: [load, save]
  permanent:
    description: Whether the refusal was permanent, so that the records are lost.
    type: bool

telemetry:
  metrics:
    processor_hudi_capacity:
      enabled: true
      stability: development
      description: The most sources, open instants and unsent records that the processor may hold.
      unit: "{item}"
      attributes: [limit]
      gauge:
        value_type: int
        async: true
    processor_hudi_held:
      enabled: true
      stability: development
      description: The sources, open instants and unsent records that the processor holds.
      unit: "{item}"
      attributes: [limit]
      gauge:
        value_type: int
        async: true
    processor_hudi_limit_reached:
      enabled: true
      stability: development
      description: Times that a limit was reached.
      unit: "{event}"
      attributes: [limit]
      sum:
        value_type: int
        monotonic: true
    processor_hudi_panics:
      enabled: true
      stability: development
      description: Faults of the processor while it read a log. That log's lines pass through until a restart.
      unit: "{panic}"
      sum:
        value_type: int
        monotonic: true
    processor_hudi_records_dropped:
      enabled: true
      stability: development
      description: Records dropped as noise or by the `drop` setting, with those that a receiver skipped for the processor.
      unit: "{record}"
      attributes: [logger]
      sum:
        async: true
        value_type: int
        monotonic: true
    processor_hudi_records_read:
      enabled: true
      stability: development
      description: Records read, with those that a receiver skipped for the processor.
      unit: "{record}"
      sum:
        value_type: int
        monotonic: true
    processor_hudi_records_refused:
      enabled: true
      stability: development
      description: Records and summaries that the rest of the pipeline refused.
      unit: "{record}"
      attributes: [permanent]
      sum:
        value_type: int
        monotonic: true
    processor_hudi_records_replayed:
      enabled: true
      stability: development
      description: Records that arrived again and were not applied a second time.
      unit: "{record}"
      sum:
        value_type: int
        monotonic: true
    processor_hudi_records_unrecognised:
      enabled: true
      stability: development
      description: Records without a log header that the processor knows. They are kept.
      unit: "{record}"
      sum:
        value_type: int
        monotonic: true
    processor_hudi_state_errors:
      enabled: true
      stability: development
      description: Entries of stored state that were damaged, and saves that failed.
      unit: "{error}"
      attributes: [operation]
      sum:
        value_type: int
        monotonic: true
