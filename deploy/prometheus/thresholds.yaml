# The alerts' links and thresholds. To give some tables their own, put a line above the default. The first
# line that matches a table wins:
#
#     expr: |
#       600 * hudi:table{hudi_table_path=~"s3://lake/live/.*"}
#       or +Inf * hudi:table{hudi_table_path="s3://lake/retired"}
#       or 26 * 3600 * hudi:table
groups:
  - name: hudi-thresholds
    rules:
      # Where the alerts' links lead: a trace id follows the first, and docs/alerts.md the second.
      - record: hudi:links
        expr: vector(1)
        labels:
          traces: http://127.0.0.1:16686/trace/
          manual: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/

      # HudiInstantPending.
      - record: hudi:threshold:pending_seconds
        expr: |
          6 * 3600 * hudi:table

      # HudiOnlyEmptyCommits.
      - record: hudi:threshold:empty_seconds
        expr: |
          6 * 3600 * hudi:table

      # HudiInstantStuck. A write that is silent for the processor's instant_timeout fires sooner.
      - record: hudi:threshold:open_seconds
        expr: |
          3600 * hudi:table

      # HudiTableNotCommitting. The default suits a table that commits once a day.
      - record: hudi:threshold:silence_seconds
        expr: |
          26 * 3600 * hudi:table

      # HudiCompactionBehind. Hudi's own default is to compact after 5 deltacommits.
      - record: hudi:threshold:deltacommits
        expr: |
          25 * hudi:table

      # HudiMetadataCompactionBehind. Hudi's own default is to compact after 10.
      - record: hudi:threshold:metadata_deltacommits
        expr: |
          50 * hudi:table

      # HudiRepeatedRollbacks and HudiRepeatedConflicts: more than this many in an hour.
      - record: hudi:threshold:repeats_per_hour
        expr: |
          2 * hudi:table

      # HudiCommitSlow: more than this many times the usual duration...
      - record: hudi:threshold:slow_factor
        expr: |
          3 * hudi:table

      # ...and more than this many seconds.
      - record: hudi:threshold:slow_seconds
        expr: |
          60 * hudi:table
