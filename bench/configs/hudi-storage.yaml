extensions:
  file_storage: {directory: .}

receivers:
  spark_log: {skip_noise: true, storage: file_storage}

processors:
  hudi: {storage: file_storage}

connectors:
  hudi: {storage: file_storage}

service:
  extensions: [file_storage]
