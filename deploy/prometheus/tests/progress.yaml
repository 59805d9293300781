rule_files: [../alerts.yaml, ../thresholds.yaml]
tests:
  - name: an instant is stuck after an hour, until it ends
    interval: 1m
    input_series:
      - {series: 'hudi_instant_open_age_seconds{hudi_table_path="/a", hudi_instant_action="commit"}', values: 0+60x70 0x5}
      - {series: 'hudi_instant_open_age_seconds{hudi_table_path="/flink", hudi_instant_action="deltacommit"}', values: 0x76}
      - {series: 'hudi_instant_open{hudi_table_path="/flink", hudi_instant_action="deltacommit", hudi_instant_waiting="true"}', values: 1x76}
    alert_rule_test:
      - {eval_time: 60m, alertname: HudiInstantStuck, exp_alerts: []}
      - eval_time: 65m
        alertname: HudiInstantStuck
        exp_alerts:
          - exp_labels: {severity: critical, hudi_table_path: /a, hudi_instant_action: commit}
            exp_annotations: {summary: A commit on /a has shown no end for 1h 5m 0s., description: "", runbook: "https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudiinstantstuck"}
      - {eval_time: 72m, alertname: HudiInstantStuck, exp_alerts: []}

  - name: a table stops committing, although it is cleaned and its collector is gone
    interval: 1h
    input_series:
      - {series: 'hudi_instant_last_completed_time_seconds{hudi_table_path="/a", hudi_table_metadata="false", hudi_instant_action="commit", team="fares"}', values: 0x2}
      - {series: 'hudi_instant_last_completed_time_seconds{hudi_table_path="/a", hudi_table_metadata="false", hudi_instant_action="clean", team="fares"}', values: 0+3600x28}
      - {series: 'hudi_instant_last_completed_time_seconds{hudi_table_path="/a", hudi_table_metadata="true", hudi_instant_action="deltacommit", team="fares"}', values: 0+3600x28}
      # Looks for data and finds none.
      - {series: 'hudi_instant_last_completed_time_seconds{hudi_table_path="/idle", hudi_table_metadata="false", hudi_instant_action="commit"}', values: 0x28}
      - {series: 'hudi_table_last_idle_time_seconds{hudi_table_path="/idle", hudi_table_metadata="false"}', values: 0+3600x28}
      # Commits daily, each time from another node.
      - {series: 'hudi_instant_last_completed_time_seconds{hudi_table_path="/daily", hudi_table_metadata="false", hudi_instant_action="commit", instance="n1"}', values: 0x28}
      - {series: 'hudi_instant_last_completed_time_seconds{hudi_table_path="/daily", hudi_table_metadata="false", hudi_instant_action="commit", instance="n2"}', values: _x24 86400x4}
    alert_rule_test:
      - {eval_time: 25h, alertname: HudiTableNotCommitting, exp_alerts: []}
      - eval_time: 27h
        alertname: HudiTableNotCommitting
        exp_alerts:
          - exp_labels: {severity: critical, hudi_table_path: /a, hudi_table_metadata: "false", team: fares}
            exp_annotations: {summary: Nothing has been committed to /a for 1d 3h 0m 0s., runbook: "https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#huditablenotcommitting"}

  - name: the table and its metadata table each have their own backlog and threshold
    interval: 1m
    input_series:
      - {series: 'hudi_table_deltacommits{hudi_table_path="/a", hudi_table_metadata="false"}', values: 0+1x80}
      - {series: 'hudi_table_deltacommits{hudi_table_path="/a", hudi_table_metadata="true"}', values: 0+1x80}
      - {series: 'hudi_table_last_report_time_seconds{hudi_table_path="/a", hudi_table_metadata="false", hudi_report="deltacommits"}', values: 0+60x80}
      - {series: 'hudi_table_last_report_time_seconds{hudi_table_path="/a", hudi_table_metadata="true", hudi_report="deltacommits"}', values: 0+60x80}
      # Was behind on one node, and has since been compacted on another.
      - {series: 'hudi_table_deltacommits{hudi_table_path="/moved", hudi_table_metadata="false", instance="n1"}', values: 90x80}
      - {series: 'hudi_table_deltacommits{hudi_table_path="/moved", hudi_table_metadata="false", instance="n2"}', values: 2x80}
      - {series: 'hudi_table_last_report_time_seconds{hudi_table_path="/moved", hudi_table_metadata="false", hudi_report="deltacommits", instance="n1"}', values: 0x80}
      - {series: 'hudi_table_last_report_time_seconds{hudi_table_path="/moved", hudi_table_metadata="false", hudi_report="deltacommits", instance="n2"}', values: 5x80}
    alert_rule_test:
      - {eval_time: 35m, alertname: HudiCompactionBehind, exp_alerts: []}
      - eval_time: 45m
        alertname: HudiCompactionBehind
        exp_alerts:
          - exp_labels: &behind {severity: warning, hudi_table_path: /a, hudi_table_metadata: "false"}
            exp_annotations: &backlog {summary: /a has 45 deltacommits that are not compacted., runbook: "https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudicompactionbehind"}
      - {eval_time: 45m, alertname: HudiMetadataCompactionBehind, exp_alerts: []}
      - eval_time: 70m
        alertname: HudiMetadataCompactionBehind
        exp_alerts:
          - exp_labels: {severity: warning, hudi_table_path: /a, hudi_table_metadata: "true"}
            exp_annotations:
              summary: The metadata table of /a has 70 deltacommits that are not compacted.
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudimetadatacompactionbehind

  - name: a read reveals a backlog older than the collector, until the next compaction
    interval: 1m
    input_series:
      - {series: 'hudi_table_deltacommits{hudi_table_path="/a", hudi_table_metadata="false"}', values: 1x40}
      - {series: 'hudi_table_merged_instants{hudi_table_path="/a", hudi_table_metadata="false"}', values: 45x40}
      - {series: 'hudi_table_last_report_time_seconds{hudi_table_path="/a", hudi_table_metadata="false", hudi_report="deltacommits"}', values: 9x40}
      - {series: 'hudi_table_last_report_time_seconds{hudi_table_path="/a", hudi_table_metadata="false", hudi_report="merged_instants"}', values: 5x40}
      - {series: 'hudi_instant_last_completed_time_seconds{hudi_table_path="/a", hudi_table_metadata="false", hudi_instant_action="compaction"}', values: _x30 1800x10}
    alert_rule_test:
      - {eval_time: 20m, alertname: HudiCompactionBehind, exp_alerts: [{exp_labels: *behind, exp_annotations: *backlog}]}
      - {eval_time: 31m, alertname: HudiCompactionBehind, exp_alerts: []}

  - name: a commit is slow only against enough earlier ones, and only if it is long
    interval: 1m
    input_series:
      - {series: 'hudi_instant_duration_seconds_count{hudi_table_path="/a", hudi_table_metadata="false", hudi_instant_action="commit", hudi_instant_outcome="completed"}', values: 9x19 10x19 11x20}
      - {series: 'hudi_instant_duration_seconds_sum{hudi_table_path="/a", hudi_table_metadata="false", hudi_instant_action="commit", hudi_instant_outcome="completed"}', values: 880x19 1000x19 1500x20}
      - {series: 'hudi_instant_duration_seconds_count{hudi_table_path="/new", hudi_table_metadata="false", hudi_instant_action="commit", hudi_instant_outcome="completed"}', values: 2x39 3x20}
      - {series: 'hudi_instant_duration_seconds_sum{hudi_table_path="/new", hudi_table_metadata="false", hudi_instant_action="commit", hudi_instant_outcome="completed"}', values: 200x39 900x20}
      - {series: 'hudi_instant_duration_seconds_count{hudi_table_path="/quick", hudi_table_metadata="false", hudi_instant_action="commit", hudi_instant_outcome="completed"}', values: 10x39 11x20}
      - {series: 'hudi_instant_duration_seconds_sum{hudi_table_path="/quick", hudi_table_metadata="false", hudi_instant_action="commit", hudi_instant_outcome="completed"}', values: 20x39 40x20}
    alert_rule_test:
      - {eval_time: 22m, alertname: HudiCommitSlow, exp_alerts: []}
      - eval_time: 42m
        alertname: HudiCommitSlow
        exp_alerts:
          - exp_labels: {severity: warning, hudi_table_path: /a, hudi_table_metadata: "false", hudi_instant_action: commit, hudi_instant_outcome: completed}
            exp_annotations: {summary: A commit on /a took 5.0 times as long as usual., runbook: "https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudicommitslow"}
      - {eval_time: 55m, alertname: HudiCommitSlow, exp_alerts: []}
