# The otelcol-hudi distribution. `make build` runs ocb on this manifest.
dist:
  name: otelcol-hudi
  description: OpenTelemetry Collector for Apache Hudi logs
  module: github.com/otelcol-hudi/otelcol-hudi/distribution
  output_path: ./.build/collector
  # Tables on GCS are read by HTTP, so its gRPC client would only take room.
  build_tags: disable_grpc_modules

receivers:
  - gomod: github.com/otelcol-hudi/otelcol-hudi v0.0.0
    import: github.com/otelcol-hudi/otelcol-hudi/receiver/sparklogreceiver
  - gomod: github.com/otelcol-hudi/otelcol-hudi v0.0.0
    import: github.com/otelcol-hudi/otelcol-hudi/receiver/huditimelinereceiver
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/receiver/filelogreceiver v0.165.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/receiver/kafkareceiver v0.165.0
  - gomod: go.opentelemetry.io/collector/receiver/otlpreceiver v0.165.0

processors:
  - gomod: github.com/otelcol-hudi/otelcol-hudi v0.0.0
    import: github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/processor/attributesprocessor v0.165.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/processor/filterprocessor v0.165.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/processor/resourceprocessor v0.165.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/processor/transformprocessor v0.165.0
  - gomod: go.opentelemetry.io/collector/processor/batchprocessor v0.165.0
  - gomod: go.opentelemetry.io/collector/processor/memorylimiterprocessor v0.165.0

connectors:
  - gomod: github.com/otelcol-hudi/otelcol-hudi v0.0.0
    import: github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector

exporters:
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/exporter/fileexporter v0.165.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/exporter/kafkaexporter v0.165.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/exporter/prometheusexporter v0.165.0
  - gomod: go.opentelemetry.io/collector/exporter/debugexporter v0.165.0
  - gomod: go.opentelemetry.io/collector/exporter/nopexporter v0.165.0
  - gomod: go.opentelemetry.io/collector/exporter/otlpexporter v0.165.0
  - gomod: go.opentelemetry.io/collector/exporter/otlphttpexporter v0.165.0

extensions:
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/healthcheckextension v0.165.0
  - gomod: github.com/open-telemetry/opentelemetry-collector-contrib/extension/storage/filestorage v0.165.0

replaces:
  - github.com/otelcol-hudi/otelcol-hudi => ../..
