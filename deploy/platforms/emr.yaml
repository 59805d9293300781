# A node of EMR on EC2, or a copy of the logs that EMR or EMR Serverless has put in S3.
# Add it to a config in ../collector/ with a second --config.
receivers:
  spark_log:
    include: ["${env:HUDI_LOG_DIR:-/mnt/var/log}/**/{steps/s-*,application_*/container_*,SPARK_DRIVER,SPARK_EXECUTOR/*}/**/std{err,out}*"]
