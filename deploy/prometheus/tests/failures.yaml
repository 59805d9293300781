rule_files: [../alerts.yaml, ../thresholds.yaml]
tests:
  - name: a failure fires until a write lands on any node, also while its collector is away, and names the job
    interval: 1m
    input_series:
      - {series: 'hudi_problem_last_time_seconds{hudi_problem="write", hudi_table_path="/a", hudi_table_metadata="false", hudi_history="false", hudi_instant_action="commit", hudi_instant_time="20261225091225994", instance="n1", team="fares", hudi_error_kind="null_key", error_type="HoodieKeyException", hudi_application="ingest", hudi_trace_id="ab12"}', values: _x10 590x10 stale}
      - {series: 'hudi_instant_last_completed_time_seconds{hudi_table_path="/a", hudi_table_metadata="false", hudi_instant_action="commit", instance="n2"}', values: 100x89 5400x10}
    alert_rule_test:
      - {eval_time: 9m, alertname: HudiWriteFailed, exp_alerts: []}
      - eval_time: 80m
        alertname: HudiWriteFailed
        exp_alerts:
          - exp_labels: {severity: critical, hudi_problem: write, team: fares, hudi_table_path: /a, hudi_table_metadata: "false"}
            exp_annotations:
              summary: A write to /a failed or its application died, and nothing has landed since.
              description: "Error: null_key (HoodieKeyException). Application: ingest. Instant: 20261225091225994. Trace: http://127.0.0.1:16686/trace/ab12"
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudiwritefailed
      - {eval_time: 91m, alertname: HudiWriteFailed, exp_alerts: []}

  - name: a second failure is the same alert with new details
    interval: 1m
    input_series:
      - {series: 'hudi_problem_last_time_seconds{hudi_problem="write", hudi_table_path="/a", hudi_table_metadata="false", hudi_history="false", hudi_instant_action="commit", hudi_instant_time="1", instance="n1"}', values: 60x5 stale}
      - {series: 'hudi_problem_last_time_seconds{hudi_problem="write", hudi_table_path="/a", hudi_table_metadata="false", hudi_history="false", hudi_instant_action="commit", hudi_instant_time="20261225091225994", instance="n3"}', values: _x6 300x5}
    alert_rule_test:
      - eval_time: 8m
        alertname: HudiWriteFailed
        exp_alerts:
          - exp_labels: {severity: critical, hudi_problem: write, hudi_table_path: /a, hudi_table_metadata: "false"}
            exp_annotations:
              summary: A write to /a failed or its application died, and nothing has landed since.
              description: "Error: unknown. Application: unknown. Instant: 20261225091225994."
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudiwritefailed

  - name: neither a mended failure nor one from before the first start fires
    interval: 1m
    input_series:
      - {series: 'hudi_problem_last_time_seconds{hudi_problem="write", hudi_table_path="/a", hudi_table_metadata="false", hudi_history="false", hudi_instant_action="commit", hudi_instant_time="20261225091225994", instance="n1"}', values: 60x10}
      - {series: 'hudi_instant_last_completed_time_seconds{hudi_table_path="/a", hudi_table_metadata="false", hudi_instant_action="commit", instance="n2"}', values: 70x10}
      - {series: 'hudi_problem_last_time_seconds{hudi_problem="write", hudi_table_path="/old", hudi_table_metadata="false", hudi_history="true", hudi_instant_action="commit", hudi_instant_time="20261225091225994", instance="n1"}', values: 60x10}
    alert_rule_test:
      - {eval_time: 5m, alertname: HudiWriteFailed, exp_alerts: []}

  - name: a failure whose table is not known fires for an hour
    interval: 1m
    input_series:
      - {series: 'hudi_problem_last_time_seconds{hudi_problem="write", hudi_table_path="", hudi_table_metadata="false", hudi_history="false", hudi_instant_action="commit", hudi_instant_time="20261225091225994", instance="n1"}', values: 60x70}
    alert_rule_test:
      - eval_time: 5m
        alertname: HudiWriteFailed
        exp_alerts:
          - exp_labels: {severity: critical, hudi_problem: write, hudi_table_metadata: "false"}
            exp_annotations:
              summary: A write to a table that the log does not name failed or its application died, and nothing has landed since.
              description: "Error: unknown. Application: unknown. Instant: 20261225091225994."
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudiwritefailed
      - {eval_time: 62m, alertname: HudiWriteFailed, exp_alerts: []}

  - name: a failed compaction is a warning that only a compaction clears
    interval: 1m
    input_series:
      - {series: 'hudi_problem_last_time_seconds{hudi_problem="service", hudi_table_path="/a", hudi_table_metadata="false", hudi_history="false", hudi_instant_action="compaction", hudi_instant_time="20261225091225994", instance="n1"}', values: 60x30}
      - {series: 'hudi_instant_last_completed_time_seconds{hudi_table_path="/a", hudi_table_metadata="false", hudi_instant_action="commit", instance="n2"}', values: 0+60x30}
      - {series: 'hudi_instant_last_completed_time_seconds{hudi_table_path="/a", hudi_table_metadata="false", hudi_instant_action="compaction", instance="n2"}', values: 0x19 1200x10}
    alert_rule_test:
      - {eval_time: 10m, alertname: HudiWriteFailed, exp_alerts: []}
      - eval_time: 10m
        alertname: HudiServiceFailed
        exp_alerts:
          - exp_labels: {severity: warning, hudi_problem: service, hudi_instant_action: compaction, hudi_table_path: /a, hudi_table_metadata: "false"}
            exp_annotations:
              summary: A compaction on /a failed, and none has completed since.
              description: "Error: unknown. Application: unknown. Instant: 20261225091225994."
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudiservicefailed
      - {eval_time: 21m, alertname: HudiServiceFailed, exp_alerts: []}

  - name: a failed sync is a failure after the commit, and then a catalog that is behind
    interval: 1m
    input_series:
      - {series: 'hudi_problem_last_time_seconds{hudi_problem="after_commit", hudi_table_path="/a", hudi_table_metadata="false", hudi_history="false", hudi_instant_action="commit", hudi_instant_time="20261225091225994", instance="n1"}', values: _x10 590x60}
      - {series: 'hudi_problem_last_time_seconds{hudi_problem="sync", hudi_table_path="/a", hudi_table_metadata="false", hudi_history="false", hudi_instant_action="commit", hudi_instant_time="20261225091225994", instance="n1"}', values: _x10 590x60}
      - {series: 'hudi_sync_last_completed_time_seconds{hudi_table_path="/a"}', values: 10x59 3600x10}
    alert_rule_test:
      - {eval_time: 9m, alertname: HudiFailureAfterCommit, exp_alerts: []}
      - {eval_time: 11m, alertname: HudiWriteFailed, exp_alerts: []}
      - eval_time: 11m
        alertname: HudiFailureAfterCommit
        exp_alerts:
          - exp_labels: {severity: warning, hudi_problem: after_commit, hudi_table_path: /a, hudi_table_metadata: "false"}
            exp_annotations:
              summary: A commit to /a landed, but a step after it failed. Do not write the data again.
              description: "Error: unknown. Application: unknown. Instant: 20261225091225994."
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudifailureaftercommit
      - {eval_time: 26m, alertname: HudiFailureAfterCommit, exp_alerts: []}
      - {eval_time: 26m, alertname: HudiCatalogBehind, exp_alerts: []}
      - eval_time: 45m
        alertname: HudiCatalogBehind
        exp_alerts:
          - exp_labels: {severity: warning, hudi_problem: sync, hudi_table_path: /a, hudi_table_metadata: "false"}
            exp_annotations:
              summary: The catalog of /a has not synced since its last failure.
              description: "Error: unknown. Application: unknown. Instant: 20261225091225994."
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudicatalogbehind
      - {eval_time: 61m, alertname: HudiCatalogBehind, exp_alerts: []}

  - name: lost records fire for an hour
    interval: 1m
    input_series:
      - {series: 'hudi_problem_last_time_seconds{hudi_problem="records_lost", hudi_table_path="/a", hudi_table_metadata="false", hudi_history="false", hudi_instant_action="commit", hudi_instant_time="20261225091225994", instance="n1"}', values: 60x70}
    alert_rule_test:
      - eval_time: 5m
        alertname: HudiRecordsLost
        exp_alerts:
          - exp_labels: {severity: warning, hudi_problem: records_lost, hudi_instant_action: commit, hudi_table_path: /a, hudi_table_metadata: "false"}
            exp_annotations:
              summary: A commit to /a landed without some of its records.
              description: "Error: unknown. Application: unknown. Instant: 20261225091225994."
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudirecordslost
      - {eval_time: 62m, alertname: HudiRecordsLost, exp_alerts: []}

  - name: a hang is one page, outlasts its timeout, and is a warning from the next commit until its rollback
    interval: 1m
    input_series:
      - {series: 'hudi_instant_open_age_seconds{hudi_table_path="/a", hudi_table_metadata="false", hudi_instant_action="commit", instance="n1"}', values: 0+60x119 0x400}
      - {series: 'hudi_instant_open_age_seconds{hudi_table_path="/a", hudi_table_metadata="true", hudi_instant_action="deltacommit", instance="n1"}', values: 0+60x119 0x400}
      - {series: 'hudi_problem_last_time_seconds{hudi_problem="open", hudi_table_path="/a", hudi_table_metadata="false", hudi_history="false", hudi_instant_action="commit", hudi_instant_time="20261225091225994", instance="n1"}', values: _x5 60x400}
      - {series: 'hudi_problem_last_time_seconds{hudi_problem="unfinished", hudi_table_path="/a", hudi_table_metadata="false", hudi_history="false", hudi_instant_action="commit", hudi_instant_time="20261225091225994", instance="n1"}', values: _x120 60x400}
      - {series: 'hudi_instant_last_completed_time_seconds{hudi_table_path="/a", hudi_table_metadata="false", hudi_instant_action="commit", instance="n2"}', values: 0x199 12000x300}
      - {series: 'hudi_instant_last_completed_time_seconds{hudi_table_path="/a", hudi_table_metadata="false", hudi_instant_action="rollback", instance="n2"}', values: _x400 24000x50}
    alert_rule_test:
      - eval_time: 70m
        alertname: HudiInstantStuck
        exp_alerts:
          - exp_labels: {severity: critical, hudi_instant_action: commit, hudi_table_path: /a, hudi_table_metadata: "false"}
            exp_annotations:
              summary: A commit on /a has shown no end for 1h 10m 0s.
              description: "Error: unknown. Application: unknown. Instant: 20261225091225994."
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudiinstantstuck
      - eval_time: 121m
        alertname: HudiInstantStuck
        exp_alerts:
          - exp_labels: {severity: critical, hudi_instant_action: commit, hudi_table_path: /a, hudi_table_metadata: "false"}
            exp_annotations:
              summary: A commit on /a has shown no end for 2h 0m 0s.
              description: "Error: unknown. Application: unknown. Instant: 20261225091225994."
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudiinstantstuck
      - {eval_time: 201m, alertname: HudiInstantStuck, exp_alerts: []}
      - {eval_time: 300m, alertname: HudiInstantPending, exp_alerts: []}
      - eval_time: 371m
        alertname: HudiInstantPending
        exp_alerts:
          - exp_labels: {severity: warning, hudi_instant_action: commit, hudi_table_path: /a, hudi_table_metadata: "false"}
            exp_annotations:
              summary: A commit on /a has been pending for 6h 10m 0s.
              description: "Error: unknown. Application: unknown. Instant: 20261225091225994."
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudiinstantpending
      - {eval_time: 402m, alertname: HudiInstantPending, exp_alerts: []}

  - name: a plan that nobody runs
    interval: 1m
    input_series:
      - {series: 'hudi_table_pending_age_seconds{hudi_table_path="/a", hudi_table_metadata="false", hudi_instant_action="compaction"}', values: 21600+60x10}
    alert_rule_test:
      - eval_time: 10m
        alertname: HudiInstantPending
        exp_alerts:
          - exp_labels: {severity: warning, hudi_instant_action: compaction, hudi_table_path: /a, hudi_table_metadata: "false"}
            exp_annotations:
              summary: A compaction on /a has been pending for 6h 10m 0s.
              description: ""
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudiinstantpending

  - name: only empty commits, until one has data
    interval: 1m
    input_series:
      - {series: 'hudi_write_last_empty_time_seconds{hudi_table_path="/a"}', values: 0+60x400}
      - {series: 'hudi_write_last_data_time_seconds{hudi_table_path="/a"}', values: 0x379 22800x20}
    alert_rule_test:
      - {eval_time: 350m, alertname: HudiOnlyEmptyCommits, exp_alerts: []}
      - eval_time: 370m
        alertname: HudiOnlyEmptyCommits
        exp_alerts:
          - exp_labels: {severity: warning, hudi_table_path: /a}
            exp_annotations:
              summary: Every commit to /a has been empty for 6h 10m 0s.
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudionlyemptycommits
      - {eval_time: 381m, alertname: HudiOnlyEmptyCommits, exp_alerts: []}

  - name: a log at WARN fires, unless it shows commits after all
    interval: 1m
    input_series:
      - {series: 'hudi_problem_last_time_seconds{hudi_problem="blind", hudi_history="false", hudi_error_kind="level", hudi_application="ingest"}', values: 60x19 0x10}
    alert_rule_test:
      - eval_time: 15m
        alertname: HudiLogsHideCommits
        exp_alerts:
          - exp_labels: {severity: warning, hudi_problem: blind}
            exp_annotations:
              summary: A job's log cannot show its commits, so its writes are not watched.
              description: "Error: level. Application: ingest."
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudilogshidecommits
      - {eval_time: 21m, alertname: HudiLogsHideCommits, exp_alerts: []}

  - name: rollbacks add up over nodes, and a restore's and the metadata table's do not count
    interval: 10m
    input_series:
      - {series: 'hudi_instant_rollbacks_total{hudi_table_path="/a", hudi_table_metadata="false", hudi_instant_outcome="failed", instance="n1"}', values: 0 1 2x10}
      - {series: 'hudi_instant_rollbacks_total{hudi_table_path="/a", hudi_table_metadata="false", hudi_instant_outcome="failed", instance="n2"}', values: _x3 1x9}
      - {series: 'hudi_instant_rollbacks_total{hudi_table_path="/a", hudi_table_metadata="true", hudi_instant_outcome="failed"}', values: 0 5x11}
      - {series: 'hudi_instant_rollbacks_total{hudi_table_path="/restored", hudi_table_metadata="false", hudi_instant_outcome="completed"}', values: 0 9x11}
    alert_rule_test:
      - {eval_time: 22m, alertname: HudiRepeatedRollbacks, exp_alerts: []}
      - eval_time: 32m
        alertname: HudiRepeatedRollbacks
        exp_alerts:
          - exp_labels: {severity: warning, hudi_table_path: /a, hudi_table_metadata: "false"}
            exp_annotations: {summary: /a had 3 rollbacks in an hour., runbook: "https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudirepeatedrollbacks"}
      - {eval_time: 92m, alertname: HudiRepeatedRollbacks, exp_alerts: []}

  - name: conflicts fire when they are close together, also across a restart
    interval: 10m
    input_series:
      - {series: 'hudi_write_conflicts_total{hudi_table_path="/a"}', values: 20x12 0 1 3 3}
      - {series: 'hudi_write_conflicts_total{hudi_table_path="/seldom"}', values: 0x3 1x3 2x3 3x3 4}
    alert_rule_test:
      - {eval_time: 142m, alertname: HudiRepeatedConflicts, exp_alerts: []}
      - eval_time: 152m
        alertname: HudiRepeatedConflicts
        exp_alerts:
          - exp_labels: {severity: warning, hudi_table_path: /a}
            exp_annotations: {summary: 3 writes to /a lost a conflict in an hour., runbook: "https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudirepeatedconflicts"}
