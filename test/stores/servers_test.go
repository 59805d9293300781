//go:build integration

package stores

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/container"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/colinmarc/hdfs/v2"
	"github.com/stretchr/testify/require"
	"gocloud.dev/blob"
	_ "gocloud.dev/blob/azureblob"
	_ "gocloud.dev/blob/gcsblob"
	_ "gocloud.dev/blob/s3blob"

	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

const loopback = "127.0.0.1"

func launch(t *testing.T, port int, program string, args ...string) *harness.Process {
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = t.TempDir()
	process := harness.Start(t, command)
	process.WaitFor("its port", func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", fmt.Sprint(loopback, ":", port))
		return err == nil && conn.Close() == nil
	})
	return process
}

func openBucket(t *testing.T, url string) (*blob.Bucket, func(string, []byte) error) {
	bucket, err := blob.OpenBucket(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, bucket.Close()) })
	return bucket, func(key string, content []byte) error { return bucket.WriteAll(t.Context(), key, content, nil) }
}

func startS3(t *testing.T) server {
	for name, value := range map[string]string{
		"AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test", "AWS_REGION": "us-east-1", "AWS_EC2_METADATA_DISABLED": "true",
		"AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull,
	} {
		t.Setenv(name, value)
	}
	port := harness.FreePort(t)
	args := []string{"server", "-s3", "-dir=.", "-ip=" + loopback, "-ip.bind=" + loopback, "-s3.port=" + strconv.Itoa(port),
		"-s3.port.iceberg=0", "-master.telemetry=false", "-master.volumeSizeLimitMB=64", "-volume.preStopSeconds=0", "-volume.minFreeSpace=0"}
	for _, flag := range []string{"master.port", "master.port.grpc", "volume.port", "volume.port.grpc", "filer.port", "filer.port.grpc", "s3.port.grpc"} {
		args = append(args, fmt.Sprintf("-%s=%d", flag, harness.FreePort(t)))
	}
	process := launch(t, port, harness.Path(t, ".tools", "seaweedfs", "bin", "weed"), args...)
	endpoint := fmt.Sprint("http://", loopback, ":", port)
	bucket, put := openBucket(t, "s3://lake?use_path_style=true&endpoint="+endpoint)
	var client *s3.Client
	require.True(t, bucket.As(&client))
	process.WaitFor("a bucket", func() bool {
		_, _ = client.CreateBucket(t.Context(), &s3.CreateBucketInput{Bucket: new("lake")})
		return put("ready", []byte("yes")) == nil
	})
	return server{root: "s3a://lake", flags: []string{"--endpoint", endpoint}, put: put}
}

func startGCS(t *testing.T) server {
	port, data := harness.FreePort(t), t.TempDir()
	address := fmt.Sprint(loopback, ":", port)
	// With this, neither the SDK nor gocloud looks for credentials.
	t.Setenv("STORAGE_EMULATOR_HOST", address)
	t.Setenv("GCE_METADATA_HOST", address)
	require.NoError(t, os.Mkdir(filepath.Join(data, "lake"), 0o700))
	launch(t, port, harness.Path(t, ".tools", "fake-gcs-server"), "-scheme=http", "-host="+loopback, "-port="+strconv.Itoa(port),
		"-public-host="+address, "-external-url=http://"+address, "-backend=memory", "-data="+data, "-log-level=error")
	_, put := openBucket(t, "gs://lake")
	return server{root: "gs://lake", put: put}
}

func startAzure(t *testing.T) server {
	const account, key = "tests", "dGVzdHM="
	port := harness.FreePort(t)
	for name, value := range map[string]string{
		"AZURITE_ACCOUNTS": account + ":" + key, "AZURE_STORAGE_ACCOUNT": account, "AZURE_STORAGE_KEY": key,
		"AZURE_STORAGE_DOMAIN": fmt.Sprint(loopback, ":", port), "AZURE_STORAGE_PROTOCOL": "http", "AZURE_STORAGE_IS_LOCAL_EMULATOR": "true",
	} {
		t.Setenv(name, value)
	}
	launch(t, port, harness.Path(t, ".tools", "azurite", "node_modules", ".bin", "azurite-blob"), "--blobHost", loopback,
		"--blobPort", strconv.Itoa(port), "--inMemoryPersistence", "--silent", "--skipApiVersionCheck", "--disableTelemetry")
	bucket, put := openBucket(t, "azblob://lake")
	var client *container.Client
	require.True(t, bucket.As(&client))
	_, err := client.Create(t.Context(), nil)
	require.NoError(t, err)
	return server{root: "abfss://lake@" + account + ".dfs.core.windows.net", put: put}
}

func startHDFS(t *testing.T) server {
	port := harness.FreePort(t)
	address := fmt.Sprint(loopback, ":", port)
	t.Setenv("HADOOP_CONF_DIR", t.TempDir())
	process := launch(t, port, "java", "-Xmx512m", "-cp", filepath.Join(harness.Path(t, ".tools", "hdfs"), "*"),
		"org.apache.hadoop.test.MiniDFSClusterManager", "-format", "-nnport", strconv.Itoa(port), "-D", "dfs.permissions.enabled=false")
	client, err := hdfs.NewClient(hdfs.ClientOptions{Addresses: []string{address}, User: "tests"})
	require.NoError(t, err)
	t.Cleanup(func() { _ = client.Close() })
	put := func(key string, content []byte) error {
		if err := client.MkdirAll(path.Dir("/"+key), 0o755); err != nil {
			return err
		}
		if len(content) == 0 {
			return client.CreateEmptyFile("/" + key)
		}
		// The data node sets a whole block aside for each file that is being written.
		file, err := client.CreateFile("/"+key, 1, 1<<20, 0o644)
		if err != nil {
			return err
		}
		if _, err = file.Write(content); err != nil {
			return err
		}
		// The name node has the file's length by now, though the data node has yet to report the block.
		if err = file.Close(); errors.Is(err, hdfs.ErrReplicating) {
			return nil
		}
		return err
	}
	attempt := 0
	process.WaitFor("a data node", func() bool {
		attempt++
		return put(fmt.Sprint("ready", attempt), []byte("yes")) == nil
	})
	return server{root: "hdfs://" + address, put: put}
}
