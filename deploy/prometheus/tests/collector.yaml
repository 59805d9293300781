rule_files: [../alerts.yaml, ../thresholds.yaml]
tests:
  - name: the first loss fires, and retries, replays and trimmed detail do not
    interval: 1m
    input_series:
      - {series: 'otelcol_receiver_spark_log_records_refused{job="otelcol-hudi", instance="n1", permanent="true"}', values: _x10 7x30}
      - {series: 'otelcol_receiver_spark_log_records_refused{job="otelcol-hudi", instance="n1", permanent="false"}', values: 0+100x40}
      - {series: 'otelcol_connector_hudi_summaries{job="otelcol-hudi", instance="n1", result="applied"}', values: 0+100x40}
      - {series: 'otelcol_connector_hudi_summaries{job="otelcol-hudi", instance="n1", result="replayed"}', values: 0+100x40}
      - {series: 'otelcol_processor_hudi_limit_reached_total{job="otelcol-hudi", instance="n2", limit="sources"}', values: 0x34 1x5}
      - {series: 'otelcol_processor_hudi_limit_reached_total{job="otelcol-hudi", instance="n2", limit="open_files"}', values: 0+9x40}
    alert_rule_test:
      - {eval_time: 9m, alertname: HudiCollectorLosingData, exp_alerts: []}
      - eval_time: 11m
        alertname: HudiCollectorLosingData
        exp_alerts:
          - exp_labels: {severity: warning, job: otelcol-hudi, instance: n1, counter: otelcol_receiver_spark_log_records_refused}
            exp_annotations:
              summary: The collector at n1 gave up data, as otelcol_receiver_spark_log_records_refused shows.
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudicollectorlosingdata
      - eval_time: 36m
        alertname: HudiCollectorLosingData
        exp_alerts:
          - exp_labels: {severity: warning, job: otelcol-hudi, instance: n2, counter: otelcol_processor_hudi_limit_reached, limit: sources}
            exp_annotations:
              summary: The collector at n2 gave up data, as otelcol_processor_hudi_limit_reached shows. It reached the limit sources.
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudicollectorlosingdata

  - name: an unknown layout fires, and a job's own prints do not
    interval: 1m
    input_series:
      - {series: 'otelcol_processor_hudi_records_read{instance="n1"}', values: 0+1000x20}
      - {series: 'otelcol_processor_hudi_records_unrecognised{instance="n1"}', values: 0+900x20}
      - {series: 'otelcol_processor_hudi_records_read{instance="busy"}', values: 0+10000x20}
      - {series: 'otelcol_processor_hudi_records_unrecognised{instance="busy"}', values: 0+900x20}
      - {series: 'otelcol_processor_hudi_records_read{instance="quiet"}', values: 0+5x20}
      - {series: 'otelcol_processor_hudi_records_unrecognised{instance="quiet"}', values: 0+5x20}
    alert_rule_test:
      - {eval_time: 3m, alertname: HudiCollectorNotRecognisingLines, exp_alerts: []}
      - eval_time: 20m
        alertname: HudiCollectorNotRecognisingLines
        exp_alerts:
          - exp_labels: {severity: warning, instance: n1}
            exp_annotations:
              summary: The collector at n1 does not know the layout of 90% of its lines.
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudicollectornotrecognisinglines

  - name: a queue that stays nearly full fires, and another collector's does not
    interval: 1m
    input_series:
      - {series: 'otelcol_exporter_queue_size{job="otelcol-hudi", instance="n1", exporter="otlp_http"}', values: 900 900 0x7 900x10}
      - {series: 'otelcol_exporter_queue_capacity{job="otelcol-hudi", instance="n1", exporter="otlp_http"}', values: 1000x20}
      - {series: 'otelcol_exporter_queue_size{job="other", instance="n2", exporter="otlp_http"}', values: 900x20}
      - {series: 'otelcol_exporter_queue_capacity{job="other", instance="n2", exporter="otlp_http"}', values: 1000x20}
    alert_rule_test:
      - {eval_time: 8m, alertname: HudiCollectorQueueFilling, exp_alerts: []}
      - eval_time: 18m
        alertname: HudiCollectorQueueFilling
        exp_alerts:
          - exp_labels: {severity: warning, job: otelcol-hudi, instance: n1, exporter: otlp_http}
            exp_annotations:
              summary: The queue of otlp_http at n1 is 90% full. When it is full, reading stops.
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudicollectorqueuefilling

  - name: a collector that stays down fires, and a restart does not
    interval: 1m
    input_series:
      - {series: 'up{job="otelcol-hudi", instance="n1"}', values: 1 0 0 1x6 0x10}
    alert_rule_test:
      - {eval_time: 2m, alertname: HudiCollectorDown, exp_alerts: []}
      - eval_time: 18m
        alertname: HudiCollectorDown
        exp_alerts:
          - exp_labels: {severity: critical, job: otelcol-hudi, instance: n1}
            exp_annotations:
              summary: The collector at n1 does not answer, so failed writes there go unseen.
              runbook: https://github.com/otelcol-hudi/otelcol-hudi/blob/main/docs/alerts.md#hudicollectordown
