# Load this file together with thresholds.yaml. docs/alerts.md has the runbook.
#
# Aggregations use `without`, or pick a series with topk, so that a team's own labels reach the alert.
groups:
  - name: hudi-tables
    rules:
      # The last sign of life, with the labels of the writer that gave it. It outlasts that
      # writer's collector by two days, since a node often goes away with its job.
      - record: hudi:last_write_time_seconds
        expr: |
          topk by (hudi_table_path) (1,
            max without (hudi_instant_action) (
              last_over_time(hudi_instant_last_completed_time_seconds{hudi_table_metadata="false", hudi_instant_action=~"commit|deltacommit|replacecommit"}[2d])
              or last_over_time(hudi_table_last_idle_time_seconds{hudi_table_metadata="false"}[2d])
            )
          )

      # Deltacommits since the last compaction, or the instants that a read since then had to merge
      # if that is more. A job moves between nodes, so only the newest report counts.
      - record: hudi:compaction_backlog
        expr: |
          max without (job, instance, exported_job, exported_instance, hudi_report) (
            label_replace(hudi_table_deltacommits, "hudi_report", "deltacommits", "", "")
              and topk by (hudi_table_path, hudi_table_metadata) (1, hudi_table_last_report_time_seconds{hudi_report="deltacommits"})
            or label_replace(hudi_table_merged_instants, "hudi_report", "merged_instants", "", "")
              and topk by (hudi_table_path, hudi_table_metadata) (1, hudi_table_last_report_time_seconds{hudi_report="merged_instants"})
              unless on (hudi_table_path, hudi_table_metadata)
                max by (hudi_table_path, hudi_table_metadata) (hudi_instant_last_completed_time_seconds{hudi_instant_action="compaction"})
                >= max by (hudi_table_path, hudi_table_metadata) (hudi_table_last_report_time_seconds{hudi_report="merged_instants"})
          )

      # Whole counts. increase() extrapolates, and misses what a new series starts with: a rollback
      # is often the first thing that a node logs about a table.
      - record: hudi:rollbacks:last_hour
        expr: |
          hudi_instant_rollbacks_total - last_over_time(hudi_instant_rollbacks_total[1d] offset 1h) >= 0
          or hudi_instant_rollbacks_total
      - record: hudi:conflicts:last_hour
        expr: |
          hudi_write_conflicts_total - last_over_time(hudi_write_conflicts_total[1d] offset 1h) >= 0
          or hudi_write_conflicts_total

      # One series per table, for thresholds.yaml.
      - record: hudi:table
        expr: |
          group by (hudi_table_path) (
            hudi_instant_open_age_seconds or hudi_instant_rollbacks_total or hudi_write_conflicts_total
            or hudi_instant_duration_seconds_count or hudi:last_write_time_seconds or hudi:compaction_backlog
            or hudi_table_pending_age_seconds or hudi_write_last_empty_time_seconds or hudi:unfinished
          )

      # When Prometheus first saw the table, so that old logs do not count as silence.
      - record: hudi:first_seen_seconds
        expr: min by (hudi_table_path) (last_over_time(hudi:first_seen_seconds[2d]) and on (hudi_table_path) hudi:table or time() * hudi:table)

      # Each table's last problem of each kind, from whichever collector saw it. Its labels describe it.
      - record: hudi:problem_details
        expr: |
          topk by (hudi_table_path, hudi_table_metadata, hudi_problem) (1,
            last_over_time(hudi_problem_last_time_seconds{hudi_history="false"}[2d])
          ) > 0
      # The same without the labels that change, so that a job which keeps failing is one alert.
      - record: hudi:problem
        expr: |
          max without (instance, exported_instance, hudi_instant_time, hudi_error_kind, error_type, hudi_application, hudi_trace_id, hudi_history) (
            hudi:problem_details
          )

      # A commit on a node that is gone must outlast a failure on one that stays, which lasts 7 days.
      - record: hudi:last_completed_seconds
        expr: max by (hudi_table_path, hudi_table_metadata, hudi_instant_action) (last_over_time(hudi_instant_last_completed_time_seconds[10d]))
      - record: hudi:last_landed_seconds
        expr: max by (hudi_table_path) (hudi:last_completed_seconds{hudi_table_metadata="false", hudi_instant_action=~".*commit"})

      # A write without a verdict, until it is rolled back or lands.
      - record: hudi:unfinished
        expr: |
          hudi:problem{hudi_problem="unfinished"}
          unless (hudi:problem <= on (hudi_table_path, hudi_table_metadata) group_left () hudi:last_completed_seconds{hudi_instant_action="rollback"})
          unless (hudi:problem{hudi_table_path=""} < time() - 3600)

      # No commit can clear a failure whose table is not known, so that one lasts an hour.
      - alert: HudiWriteFailed
        expr: |
          max without (hudi_instant_action) (
            hudi:problem{hudi_problem="write"}
            unless (hudi:problem <= on (hudi_table_path) group_left () hudi:last_landed_seconds{hudi_table_path!=""})
            unless (hudi:problem{hudi_table_path=""} < time() - 3600)
          )
        labels: {severity: critical}
        annotations:
          summary: A write to {{ or $labels.hudi_table_path "a table that the log does not name" }} failed or its application died, and nothing has landed since.
          description: &details |-
            {{ range printf "topk(1, hudi:problem_details{hudi_table_path=%q, hudi_problem=~%q, hudi_instant_action=~%q})" $labels.hudi_table_path (or $labels.hudi_problem "open|unfinished") (or $labels.hudi_instant_action ".*") | query -}}
            Error: {{ or .Labels.hudi_error_kind "unknown" }}{{ with .Labels.error_type }} ({{ . }}){{ end }}. Application: {{ or .Labels.hudi_application "unknown" }}.
            {{- with .Labels.hudi_instant_time }} Instant: {{ . }}.{{ end }}
            {{- with .Labels.hudi_trace_id }} Trace: {{ range query "hudi:links" }}{{ .Labels.traces }}{{ end }}{{ . }}{{ end }}
            {{- end }}
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#hudiwritefailed'

      - alert: HudiServiceFailed
        expr: |
          hudi:problem{hudi_problem="service"} > time() - 86400
          unless (hudi:problem <= on (hudi_table_path, hudi_table_metadata, hudi_instant_action) group_left () hudi:last_completed_seconds)
        labels: {severity: warning}
        annotations:
          summary: A {{ $labels.hudi_instant_action }} on {{ or $labels.hudi_table_path "a table that the log does not name" }} failed, and none has completed since.
          description: *details
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#hudiservicefailed'

      - alert: HudiFailureAfterCommit
        expr: max without (hudi_instant_action) (hudi:problem{hudi_problem="after_commit"}) > time() - 900
        labels: {severity: warning}
        annotations:
          summary: A commit to {{ or $labels.hudi_table_path "a table that the log does not name" }} landed, but a step after it failed. Do not write the data again.
          description: *details
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#hudifailureaftercommit'

      - alert: HudiCatalogBehind
        expr: |
          max without (hudi_instant_action) (
            hudi:problem{hudi_problem="sync", hudi_table_path!=""}
            unless (hudi:problem <= on (hudi_table_path) group_left () max by (hudi_table_path) (last_over_time(hudi_sync_last_completed_time_seconds[10d])))
          )
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: The catalog of {{ $labels.hudi_table_path }} has not synced since its last failure.
          description: *details
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#hudicatalogbehind'

      - alert: HudiRecordsLost
        expr: hudi:problem{hudi_problem="records_lost"} > time() - 3600
        labels: {severity: warning}
        annotations:
          summary: A commit to {{ $labels.hudi_table_path }} landed without some of its records.
          description: *details
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#hudirecordslost'

      # One hang is one page: neither the metadata table's instant nor a failure's page gets a second.
      - alert: HudiInstantStuck
        expr: |
          max without (instance, exported_instance, hudi_problem) (
            (hudi_instant_open_age_seconds > on (hudi_table_path) group_left () hudi:threshold:open_seconds)
              unless (hudi_instant_open_age_seconds{hudi_table_metadata="true"} and on (hudi_table_path) hudi_instant_open_age_seconds{hudi_table_metadata="false"} > 0)
            or (time() - hudi:unfinished)
              and on (hudi_table_path) hudi:threshold:open_seconds < +Inf
              unless (hudi:unfinished <= on (hudi_table_path) group_left () hudi:last_landed_seconds)
          ) unless on (hudi_table_path) ALERTS{alertname="HudiWriteFailed"}
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: A {{ or $labels.hudi_instant_action "write" }} on {{ or $labels.hudi_table_path "a table that the log does not name" }} has shown no end for {{ $value | humanizeDuration }}.
          description: *details
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#hudiinstantstuck'

      - alert: HudiInstantPending
        expr: |
          max without (instance, exported_instance, hudi_problem) (
            (hudi_table_pending_age_seconds or time() - hudi:unfinished) > on (hudi_table_path) group_left () hudi:threshold:pending_seconds
          ) unless on (hudi_table_path) ALERTS{alertname="HudiInstantStuck"}
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A {{ $labels.hudi_instant_action }} on {{ $labels.hudi_table_path }} has been pending for {{ $value | humanizeDuration }}.
          description: *details
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#hudiinstantpending'

      - alert: HudiOnlyEmptyCommits
        expr: |
          max without (instance, exported_instance) (hudi_write_last_empty_time_seconds) - on (hudi_table_path) group_left ()
            (max by (hudi_table_path) (last_over_time(hudi_write_last_data_time_seconds[2d])) or hudi:first_seen_seconds)
          > on (hudi_table_path) group_left () hudi:threshold:empty_seconds
        labels: {severity: warning}
        annotations:
          summary: Every commit to {{ $labels.hudi_table_path }} has been empty for {{ $value | humanizeDuration }}.
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#hudionlyemptycommits'

      - alert: HudiLogsHideCommits
        expr: hudi:problem{hudi_problem="blind"} > time() - 6 * 3600
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A job's log cannot show its commits, so its writes are not watched.
          description: *details
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#hudilogshidecommits'

      - alert: HudiTableNotCommitting
        expr: |
          time() - hudi:last_write_time_seconds > on (hudi_table_path) group_left () hudi:threshold:silence_seconds
          and on (hudi_table_path) time() - hudi:first_seen_seconds >= hudi:threshold:silence_seconds
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Nothing has been committed to {{ $labels.hudi_table_path }} for {{ $value | humanizeDuration }}.
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#huditablenotcommitting'

      - alert: HudiCompactionBehind
        expr: hudi:compaction_backlog{hudi_table_metadata="false"} > on (hudi_table_path) group_left () hudi:threshold:deltacommits
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.hudi_table_path }} has {{ $value }} deltacommits that are not compacted."
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#hudicompactionbehind'

      - alert: HudiMetadataCompactionBehind
        expr: hudi:compaction_backlog{hudi_table_metadata="true"} > on (hudi_table_path) group_left () hudi:threshold:metadata_deltacommits
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The metadata table of {{ $labels.hudi_table_path }} has {{ $value }} deltacommits that are not compacted.
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#hudimetadatacompactionbehind'

      # A restore also rolls commits back, on purpose. Those have the outcome "completed".
      - alert: HudiRepeatedRollbacks
        expr: |
          sum without (job, instance, exported_job, exported_instance, hudi_instant_outcome) (
            hudi:rollbacks:last_hour{hudi_table_metadata="false", hudi_instant_outcome!="completed"}
          ) > on (hudi_table_path) group_left () hudi:threshold:repeats_per_hour
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.hudi_table_path }} had {{ $value }} rollbacks in an hour."
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#hudirepeatedrollbacks'

      - alert: HudiRepeatedConflicts
        expr: |
          sum without (job, instance, exported_job, exported_instance) (hudi:conflicts:last_hour)
          > on (hudi_table_path) group_left () hudi:threshold:repeats_per_hour
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} writes to {{ $labels.hudi_table_path }} lost a conflict in an hour."
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#hudirepeatedconflicts'

      # "Usual" is the mean of all earlier commits of that action and operation, once there are five.
      - alert: HudiCommitSlow
        expr: |
          (
            sum without (job, instance, exported_job, exported_instance) (increase(hudi_instant_duration_seconds_sum{hudi_table_metadata="false", hudi_instant_outcome="completed", hudi_instant_action=~".*commit"}[10m]))
            / sum without (job, instance, exported_job, exported_instance) (increase(hudi_instant_duration_seconds_count[10m]))
            > on (hudi_table_path) group_left () hudi:threshold:slow_seconds
          ) / (
            sum without (job, instance, exported_job, exported_instance) (hudi_instant_duration_seconds_sum offset 10m)
            / (sum without (job, instance, exported_job, exported_instance) (hudi_instant_duration_seconds_count offset 10m) >= 5)
          ) > on (hudi_table_path) group_left () hudi:threshold:slow_factor
        labels: {severity: warning}
        annotations:
          summary: A {{ $labels.hudi_instant_action }} on {{ $labels.hudi_table_path }} took {{ $value | printf "%.1f" }} times as long as usual.
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#hudicommitslow'

  - name: hudi-collector
    rules:
      # Every counter of something given up, but not of detail that is trimmed by design.
      # Whether they end in _total depends on the collector's telemetry settings.
      - record: hudi:collector_losses
        expr: |
          sum by (job, instance, counter, limit) (label_replace(
            {
              __name__=~"otelcol_(receiver_spark_log_problems|receiver_spark_log_limit_reached|receiver_spark_log_records_refused|receiver_hudi_timeline_problems|processor_hudi_panics|processor_hudi_state_errors|processor_hudi_limit_reached|processor_hudi_records_refused|connector_hudi_state_damaged|connector_hudi_limit_reached|connector_hudi_summaries|exporter_send_failed_(spans|metric_points|log_records))(_total)?",
              job="otelcol-hudi", permanent!="false", result!~"applied|replayed",
              limit!~"partitions|(spans|errors|partitions)_per_instant|targets_per_rollback|open_files|open_log_reads|instants_per_executor|old_logs|unsent_span_bytes"
            },
            "counter", "$1", "__name__", "(.+?)(_total)?"
          ))

      # These counters appear with their first loss, which increase() does not see.
      - alert: HudiCollectorLosingData
        expr: |
          increase(hudi:collector_losses[15m]) > 0
          or (hudi:collector_losses > 0 unless last_over_time(hudi:collector_losses[1d] offset 15m))
        labels: {severity: warning}
        annotations:
          summary: The collector at {{ $labels.instance }} gave up data, as {{ $labels.counter }} shows.{{ with $labels.limit }} It reached the limit {{ . }}.{{ end }}
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#hudicollectorlosingdata'

      - alert: HudiCollectorNotRecognisingLines
        expr: |
          (sum by (job, instance) (increase({__name__=~"otelcol_processor_hudi_records_unrecognised(_total)?"}[30m])) > 1000)
          / sum by (job, instance) (increase({__name__=~"otelcol_processor_hudi_records_read(_total)?"}[30m])) > 0.5
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The collector at {{ $labels.instance }} does not know the layout of {{ $value | humanizePercentage }} of its lines.
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#hudicollectornotrecognisinglines'

      - alert: HudiCollectorQueueFilling
        expr: |
          max by (job, instance, exporter) (otelcol_exporter_queue_size{job="otelcol-hudi"} / otelcol_exporter_queue_capacity) > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The queue of {{ $labels.exporter }} at {{ $labels.instance }} is {{ $value | humanizePercentage }} full. When it is full, reading stops.
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#hudicollectorqueuefilling'

      - alert: HudiCollectorDown
        expr: up{job="otelcol-hudi"} == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The collector at {{ $labels.instance }} does not answer, so failed writes there go unseen.
          runbook: '{{ range query "hudi:links" }}{{ .Labels.manual }}{{ end }}docs/alerts.md#hudicollectordown'
