# A collector on each node, which reads the logs of Spark's pods and pushes everything by OTLP.
# Set the image and OTLP_ENDPOINT below. It listens on no port and does not call the Kubernetes API.
apiVersion: v1
kind: Namespace
metadata:
  name: otelcol-hudi
  labels:
    # The stricter levels forbid hostPath volumes.
    pod-security.kubernetes.io/enforce: privileged
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: otelcol-hudi
  namespace: otelcol-hudi
data:
  config.yaml: |
    extensions:
      file_storage:
        directory: ${env:HUDI_STATE:-/var/lib/otelcol-hudi}
        create_directory: true

    receivers:
      spark_log:
        # Remove this if another pipeline, such as an archive, needs every line.
        skip_noise: true
        # The star at the end takes in the files that the kubelet has rotated.
        include: ["${env:POD_LOGS:-/var/log/pods}/*/spark-kubernetes-{driver,executor}/*.log*"]
        exclude: ["${env:POD_LOGS:-/var/log/pods}/**/*.tmp"]
        storage: file_storage

    processors:
      memory_limiter:
        check_interval: 1s
        limit_mib: 400
      hudi:
        storage: file_storage

    connectors:
      hudi:
        storage: file_storage

    exporters:
      otlp_http:
        endpoint: ${env:OTLP_ENDPOINT:-http://127.0.0.1:4318}
        sending_queue:
          storage: file_storage
          block_on_overflow: true
        retry_on_failure:
          max_elapsed_time: 0s

    service:
      extensions: [file_storage]
      pipelines:
        logs:
          receivers: [spark_log]
          processors: [memory_limiter, hudi]
          exporters: [hudi, otlp_http]
        traces:
          receivers: [hudi]
          exporters: [otlp_http]
        metrics:
          receivers: [hudi]
          exporters: [otlp_http]
      telemetry:
        metrics:
          readers:
            - periodic:
                exporter:
                  otlp:
                    protocol: http/protobuf
                    endpoint: ${env:OTLP_ENDPOINT:-http://127.0.0.1:4318}/v1/metrics
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: otelcol-hudi
  namespace: otelcol-hudi
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: otelcol-hudi}
  # Two collectors cannot share a state folder, so the old pod must stop first.
  updateStrategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 0, maxUnavailable: 10%}
  template:
    metadata:
      labels: {app.kubernetes.io/name: otelcol-hudi}
    spec:
      automountServiceAccountToken: false
      # Spark often runs on tainted node pools.
      tolerations: [{operator: Exists}]
      nodeSelector: {kubernetes.io/os: linux}
      containers:
        - name: collector
          image: registry.example.com/otelcol-hudi:dev
          args: [--config, /etc/otelcol-hudi/config.yaml]
          env:
            - {name: OTLP_ENDPOINT, value: "http://otel-gateway.observability:4318"}
            # Four fifths of memory_limiter's limit_mib.
            - {name: GOMEMLIMIT, value: 320MiB}
          resources:
            requests: {cpu: 50m, memory: 128Mi}
            limits: {memory: 512Mi}
          securityContext:
            # Only root may read pods' logs.
            runAsUser: 0
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: config, mountPath: /etc/otelcol-hudi, readOnly: true}
            - {name: pod-logs, mountPath: /var/log/pods, readOnly: true}
            - {name: state, mountPath: /var/lib/otelcol-hudi}
      volumes:
        - name: config
          configMap: {name: otelcol-hudi}
        - name: pod-logs
          hostPath: {path: /var/log/pods, type: Directory}
        # On the node, like the logs, so that offsets, open instants and the queue outlive the pod.
        - name: state
          hostPath: {path: /var/lib/otelcol-hudi, type: DirectoryOrCreate}
