package advice

var syncErrors = []string{"HoodieMetaSyncException", "HoodieHiveSyncException", "when hive syncing", "Could not sync using the meta sync class"}

// failures is tried from the top against the whole chain of exceptions, so a cause stands above the
// errors that wrap it. After a change, run `go test ./internal/advice -update` for docs/failures.md.
var failures = []Failure{
	// Steps beside the write come first: whatever caused their error, it is no reason to write again.
	{
		Advice: Advice{
			Kind:    "catalog-denied",
			Meaning: "The job may not change the catalog, so queries can miss new partitions.",
			Retry:   NotNeeded,
			Change:  "Let the job's role create and update the table and its partitions.",
		},
		Texts:   []string{"AccessDeniedException", "AccessControlException"},
		Replies: []string{"not authorized to perform", "Insufficient Lake Formation permission"},
		Within:  syncErrors,
	},
	{
		Advice: Advice{
			Kind:    "catalog-schema",
			Meaning: "The catalog cannot take the table's new column types or partition paths.",
			Retry:   NotNeeded,
			Change:  "Alter the catalog's table, or correct `hoodie.datasource.hive_sync.partition_extractor_class`.",
		},
		Texts:   []string{"Could not convert field Type from", "is not in the form"},
		Replies: []string{"have types incompatible with the existing columns"},
		Within:  syncErrors,
	},
	{
		Advice: Advice{
			Kind:    "catalog-class-missing",
			Meaning: "The class that syncs the catalog could not be loaded.",
			Retry:   NotNeeded,
			Change:  "Add its jar, or correct `hoodie.meta.sync.client.tool.class`.",
		},
		Texts:  []string{"ClassNotFoundException", "NoClassDefFoundError"},
		Within: syncErrors,
	},
	{
		Advice: Advice{
			Kind:    "catalog-sync",
			Meaning: "The catalog was not updated, so queries can miss new partitions and columns.",
			Retry:   NotNeeded,
			Change:  "Check the metastore and `hoodie.datasource.hive_sync.metastore.uris`. The next sync catches up.",
		},
		Texts: syncErrors,
	},
	{
		Advice: Advice{
			Kind:    "commit-callback",
			Meaning: "The callback that announces a commit failed.",
			Retry:   NotNeeded,
			Change:  "Check `hoodie.write.commit.callback.class` and the service that it calls.",
		},
		Texts: []string{"HoodieCommitCallbackException"},
	},
	{
		Advice: Advice{
			Kind:    "lock-release",
			Meaning: "The table's lock was not released, and may block other writers.",
			Retry:   CheckFirst,
			Change:  "Check the lock service, and remove the lock if its owner has ended.",
		},
		Texts: []string{"FAILED_TO_RELEASE"},
	},

	// Memory and storage come next: Hudi wraps their errors in those of whatever it was doing.
	{
		Advice: Advice{
			Kind:    "out-of-memory",
			Meaning: "A JVM ran out of memory.",
			Retry:   AfterChange,
			Change:  "Raise `spark.executor.memory`, or `spark.driver.memory` if the driver threw it. On Flink, give the TaskManagers more.",
		},
		Texts:   []string{"OutOfMemoryError"},
		Replies: []string{"GC overhead limit exceeded"},
	},
	{
		Advice: Advice{
			Kind:    "container-killed",
			Meaning: "A process was killed from outside, most often for passing its memory limit.",
			Retry:   AfterChange,
			Change:  "Raise `spark.executor.memoryOverhead`.",
		},
		Texts:   []string{"Container killed by YARN for exceeding", "exited with code 137"},
		Replies: []string{"OOMKilled", "Exit code is 137", "Exit status: 137", "exit code 137", "running beyond physical memory limits", "running beyond the 'PHYSICAL' memory limit"},
	},
	{
		Advice: Advice{
			Kind:    "result-too-large",
			Meaning: "Tasks sent the driver more than it accepts.",
			Retry:   AfterChange,
			Change:  "Raise `spark.driver.maxResultSize`, or write fewer files at once.",
		},
		Texts: []string{"maxResultSize"},
	},
	{
		Advice: Advice{
			Kind:    "kryo-buffer",
			Meaning: "One object is larger than the serializer's buffer.",
			Retry:   AfterChange,
			Change:  "Raise `spark.kryoserializer.buffer.max`.",
		},
		Texts:  []string{"Buffer overflow"},
		Within: []string{"Kryo"},
	},
	{
		Advice: Advice{
			Kind:    "disk-full",
			Meaning: "A disk or a storage quota is full.",
			Retry:   AfterChange,
			Change:  "Free space, or move `spark.local.dir` and `hoodie.memory.spillable.map.path` to a larger disk.",
		},
		Texts:   []string{"QuotaExceededException", "Could not find any valid local directory"},
		Replies: []string{"No space left on device"},
	},
	{
		Advice: Advice{
			Kind:    "storage-throttled",
			Meaning: "The object store refused requests that came too fast.",
			Retry:   Safe,
			Change:  "Run fewer tasks at once, and keep `hoodie.metadata.enable` on to save listings.",
		},
		Texts:   []string{"AWSServiceThrottledException"},
		Replies: []string{"Slow Down", "SlowDown", "Please reduce your request rate", "429 Too Many Requests", "ServerBusy", "is over the account limit"},
	},
	{
		Advice: Advice{
			Kind:    "storage-connections",
			Meaning: "All connections to the object store were in use.",
			Retry:   Safe,
			Change:  "Enlarge the storage client's connection pool, or lower `spark.executor.cores`.",
		},
		Texts: []string{"Timeout waiting for connection from pool"},
	},
	{
		Advice: Advice{
			Kind:    "credentials",
			Meaning: "Credentials are missing, wrong or expired.",
			Retry:   AfterChange,
			Change:  "Give the driver and the executors credentials that outlast the job.",
		},
		Texts:   []string{"NoAuthWithAWSException", "Client cannot authenticate via"},
		Replies: []string{"ExpiredToken", "InvalidAccessKeyId", "SignatureDoesNotMatch", "Unable to load AWS credentials", "Failed to find any Kerberos tgt"},
	},
	{
		Advice: Advice{
			Kind:    "permission-denied",
			Meaning: "The job lacks a permission.",
			Retry:   AfterChange,
			Change:  "Grant what the message names. A writer must list, read, write and delete under the table's path.",
		},
		Texts:   []string{"AccessControlException", "AccessDeniedException"},
		Replies: []string{"Error Code: AccessDenied", "Access Denied (Service", "403 Forbidden", "AuthorizationPermissionMismatch", "(Permission denied)"},
	},
	{
		Advice: Advice{
			Kind:    "damaged-file",
			Meaning: "A data file is cut short or corrupt.",
			Retry:   AfterChange,
			Change:  "Restore the named file from a copy, or restore the table to a savepoint.",
		},
		Texts: []string{"is not a Parquet file", "ChecksumException", "CorruptedLogFileException", "HoodieCorruptedDataException", "BlockMissingException"},
	},

	// Jars.
	{
		Advice: Advice{
			Kind:    "version-mismatch",
			Meaning: "The Hudi bundle does not fit this engine, or two versions of a library are loaded.",
			Retry:   AfterChange,
			Change:  "Keep one Hudi bundle, built for this Spark or Flink and Scala version.",
		},
		Texts:   []string{"NoSuchMethodError", "NoSuchFieldError", "AbstractMethodError", "org.apache.spark.sql.adapter.Spark", "InvalidClassException"},
		Replies: []string{"IncompatibleClassChangeError", "UnsupportedClassVersionError"},
	},
	{
		Advice: Advice{
			Kind:    "class-missing",
			Meaning: "A class is not on the class path.",
			Retry:   AfterChange,
			Change:  "Correct the class's name, or add its jar to `spark.jars` or Flink's lib folder.",
		},
		Texts: []string{"ClassNotFoundException", "NoClassDefFoundError"},
	},
	{
		Advice: Advice{
			Kind:    "serializer",
			Meaning: "This Hudi release needs Spark's Kryo serializer.",
			Retry:   AfterChange,
			Change:  "Set `spark.serializer` to the class in the message.",
		},
		Texts: []string{"hoodie only support org.apache.spark.serializer.KryoSerializer"},
	},
	{
		Advice: Advice{
			Kind:    "table-version",
			Meaning: "A newer Hudi release wrote the table.",
			Retry:   AfterChange,
			Change:  "Upgrade this job's Hudi bundle.",
		},
		Texts: []string{"Unknown versionCode"},
	},

	// Records and schemas.
	{
		Advice: Advice{
			Kind:    "record-key",
			Meaning: "A row has a null or empty record key.",
			Retry:   AfterChange,
			Change:  "Filter out such rows, or correct `hoodie.datasource.write.recordkey.field`.",
		},
		Texts:  []string{"cannot be null or empty", "cannot be entirely null or empty"},
		Within: []string{"HoodieKeyException", "recordKey value"},
	},
	{
		Advice: Advice{
			Kind:    "ordering-value",
			Meaning: "A row has no value in the field that orders its versions.",
			Retry:   AfterChange,
			Change:  "Fill that field, or correct `hoodie.datasource.write.precombine.field`.",
		},
		Texts: []string{"Ordering value is null for record", "non-null values for the ordering field"},
	},
	{
		Advice: Advice{
			Kind:    "field-missing",
			Meaning: "The rows lack a field that the table's key, ordering or partition settings name.",
			Retry:   AfterChange,
			Change:  "Add the field, or correct the setting. Names are case-sensitive.",
		},
		Texts: []string{"field not found in record"},
	},
	{
		Advice: Advice{
			Kind:    "partition-value",
			Meaning: "A partition value is not in the expected time format.",
			Retry:   AfterChange,
			Change:  "Correct the rows, or `hoodie.keygen.timebased.input.dateformat`.",
		},
		Texts: []string{"Unable to parse input partition field", "Unexpected type for partition field"},
	},
	{
		Advice: Advice{
			Kind:    "duplicate-key",
			Meaning: "A strict insert met a key that the table already has.",
			Retry:   AfterChange,
			Change:  "Upsert instead, or change `hoodie.datasource.insert.dup.policy`.",
		},
		Texts: []string{"HoodieDuplicateKeyException"},
	},
	{
		Advice: Advice{
			Kind:    "column-dropped",
			Meaning: "The rows lack a column that the table has.",
			Retry:   AfterChange,
			Change:  "Add it, or set `hoodie.write.set.null.for.missing.columns`.",
		},
		Texts: []string{"MissingSchemaFieldException", "Parquet/Avro schema mismatch"},
	},
	{
		Advice: Advice{
			Kind:    "schema-incompatible",
			Meaning: "A column's type differs from the table's in a way that Hudi cannot convert.",
			Retry:   AfterChange,
			Change:  "Cast the column to the table's type.",
		},
		Texts: []string{"SchemaCompatibilityException", "SchemaBackwardsCompatibilityException", "schema compatibility check", "is not compatible with the file schema", "is not a group", "cannot update origin type"},
	},
	{
		Advice: Advice{
			Kind:    "record-errors",
			Meaning: "Some records could not be written, so Hudi did not commit the rest.",
			Retry:   AfterChange,
			Change:  "Find the first failed keys and their errors in the executors' logs, and correct those records.",
		},
		Texts:  []string{" operation failed with ", "Delta Sync found errors when writing"},
		Within: []string{"error(s)", "Errors/Total"},
	},
	{
		Advice: Advice{
			Kind:    "validator",
			Meaning: "A pre-commit validator rejected the data.",
			Retry:   AfterChange,
			Change:  "Correct the data, or the query of `hoodie.precommit.validators` that the message names.",
		},
		Texts: []string{"Query validation failed for", "Mismatch query result", "At least one pre-commit validation failed"},
	},
	{
		Advice: Advice{
			Kind:    "config-conflict",
			Meaning: "The job's settings differ from those that the table was created with.",
			Retry:   AfterChange,
			Change:  "Use the existing values that the message lists.",
		},
		Texts: []string{"Config conflict(key"},
	},

	// Several writers.
	{
		Advice: Advice{
			Kind:    "write-conflict",
			Meaning: "Another writer changed the same files first.",
			Retry:   Safe,
			Change:  "Give writers separate partitions, or run them in turn.",
		},
		Texts: []string{"HoodieWriteConflictException", "Cannot resolve conflicts for overlapping writes", "Found conflicting writes", "Conflict encountered", "HoodieEarlyConflictDetectionException"},
	},
	{
		Advice: Advice{
			Kind:    "clustering-conflict",
			Meaning: "The write updates files that a pending clustering will replace.",
			Retry:   AfterChange,
			Change:  "Run or remove that clustering, or change `hoodie.clustering.updates.strategy`.",
		},
		Texts: []string{"HoodieClusteringUpdateException"},
	},
	{
		Advice: Advice{
			Kind:    "lock-timeout",
			Meaning: "The writer could not get the table's lock.",
			Retry:   Safe,
			Change:  "Check whether the lock's owner still runs. If it does, raise `hoodie.write.lock.wait_time_ms`.",
		},
		Texts:  []string{"Unable to acquire lock", "Unable to acquire the lock", "FAILED_TO_ACQUIRE"},
		Within: []string{"HoodieLockException", "lock object", "lock owner"},
	},
	{
		Advice: Advice{
			Kind:    "heartbeat-expired",
			Meaning: "The writer missed its heartbeats, so others may roll its write back.",
			Retry:   Safe,
			Change:  "Look for long pauses in the driver, then raise `hoodie.client.heartbeat.tolerable.misses`.",
		},
		Texts: []string{"has expired, last heartbeat"},
	},
	{
		Advice: Advice{
			Kind:    "bucket-duplicated",
			Meaning: "Two file groups claim one bucket, usually after concurrent writes.",
			Retry:   AfterChange,
			Change:  "Roll back the commit that made the second, and set `hoodie.write.lock.provider`.",
		},
		Texts: []string{"Duplicate fileId", "Find multiple files at partition path"},
	},

	// The table's own files.
	{
		Advice: Advice{
			Kind:    "metadata-blocked",
			Meaning: "An old pending instant keeps the metadata table from compacting.",
			Retry:   AfterChange,
			Change:  "Finish or roll back the oldest pending instant.",
		},
		Texts: []string{"Metadata table's deltacommits exceeded"},
	},
	{
		Advice: Advice{
			Kind:    "table-not-found",
			Meaning: "The path has no readable table properties.",
			Retry:   AfterChange,
			Change:  "Correct the path, and check that .hoodie/hoodie.properties exists.",
		},
		Texts: []string{"Hoodie table not found in path", "Could not load Hoodie properties"},
	},
	{
		Advice: Advice{
			Kind:    "commit-file",
			Meaning: "Storage failed while a timeline file was written. The file may exist.",
			Retry:   CheckFirst,
			Change:  "Check the storage service's health.",
		},
		Texts:  []string{"Failed to create immutable file", "Failed to create file", "Fail to rename"},
		Within: []string{"/.hoodie/"},
	},
	{
		Advice: Advice{
			Kind:    "marker",
			Meaning: "A task could not record which file it was about to write.",
			Retry:   Safe,
			Change:  "If executors cannot reach the driver, set `hoodie.write.markers.type` to DIRECT.",
		},
		Texts: []string{"Failed to create marker file"},
	},
	{
		Advice: Advice{
			Kind:    "timeline-server",
			Meaning: "An executor got no answer from the driver's timeline server.",
			Retry:   Safe,
			Change:  "Check the driver's memory and ports, or turn off `hoodie.embed.timeline.server`.",
		},
		Texts: []string{"HoodieRemoteException"},
	},
	{
		Advice: Advice{
			Kind:    "file-missing",
			Meaning: "A table's file is gone, often cleaned or rolled back by another job.",
			Retry:   CheckFirst,
			Change:  "Find what removed it. If cleaning did, raise `hoodie.cleaner.commits.retained`.",
		},
		Texts:  []string{"FileNotFoundException", "HoodieIncrementalPathNotFoundException"},
		Within: []string{".parquet", "/.hoodie/", "incremental query"},
	},
	{
		Advice: Advice{
			Kind:    "metadata-table",
			Meaning: "Hudi could not read or update the metadata table.",
			Retry:   CheckFirst,
			Change:  "Give all writers the same `hoodie.metadata.enable` and lock. If it persists, stop them and rebuild the metadata table.",
		},
		Texts: []string{"HoodieMetadataException", "Failed to instantiate Metadata table", "Failed to update metadata"},
	},

	// The engine comes last: its errors often follow from one above.
	{
		Advice: Advice{
			Kind:    "kafka-offsets",
			Meaning: "Kafka no longer has the offsets at the checkpoint.",
			Retry:   AfterChange,
			Change:  "Lengthen the topic's retention, and restart from a checkpoint that it still has.",
		},
		Texts: []string{"Some data may have been lost because they are not available in Kafka"},
	},
	{
		Advice: Advice{
			Kind:    "executor-lost",
			Meaning: "An executor stopped or no longer answered, and its work was lost.",
			Retry:   Safe,
			Change:  "Read the end of that executor's log. Look for a reclaimed node or too little memory.",
		},
		Texts: []string{"ExecutorLostFailure", "Executor heartbeat timed out", "Remote RPC client disassociated", "Max number of executor failures"},
	},
	{
		Advice: Advice{
			Kind:    "shuffle-fetch",
			Meaning: "A task could not fetch another executor's output.",
			Retry:   Safe,
			Change:  "Look for a lost executor just before. If there is none, raise `spark.network.timeout`.",
		},
		Texts: []string{"FetchFailed", "Missing an output location for shuffle"},
	},
	{
		Advice: Advice{
			Kind:    "flink-instant-wait",
			Meaning: "Flink's writers waited too long for the next instant.",
			Retry:   Safe,
			Change:  "Look for a failed or slow commit in the JobManager's log, then raise `write.commit.ack.timeout`.",
		},
		Texts: []string{"instant initialize"},
	},
	{
		Advice: Advice{
			Kind:    "flink-checkpoint",
			Meaning: "Flink's checkpoints fail, and Hudi commits only at a checkpoint.",
			Retry:   Safe,
			Change:  "Raise the checkpoint timeout, or `write.tasks` if the writers are behind.",
		},
		Texts: []string{"Checkpoint expired before completing", "Exceeded checkpoint tolerable failure threshold"},
	},
}
