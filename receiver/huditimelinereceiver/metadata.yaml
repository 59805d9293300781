type: hudi_timeline
display_name: Hudi Timeline Receiver
github_project: otelcol-hudi/otelcol-hudi

status:
  disable_codecov_badge: true
  class: receiver
  stability:
    alpha: [logs]

tests:
  config:
    tables: [testdata/none/*]

attributes:
  problem:
    description: What went wrong.
    type: string
    enum: [unreadable, damaged, too_large, too_many_tables, refused, damaged_state, unsaved_state]

telemetry:
  metrics:
    receiver_hudi_timeline_problems:
      enabled: true
      description: Tables, files and saved states that could not be read or delivered. The collector's own log names each.
      unit: "{problem}"
      stability: alpha
      attributes: [problem]
      sum:
        value_type: int
        monotonic: true
    receiver_hudi_timeline_tables:
      enabled: true
      description: Tables that are polled.
      unit: "{table}"
      stability: alpha
      gauge:
        value_type: int
