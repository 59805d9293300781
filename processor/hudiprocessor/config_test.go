package hudiprocessor

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/confmap/confmaptest"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/processor/processortest"
)

func loadConfig(t *testing.T, name string) *Config {
	file, err := confmaptest.LoadConf("testdata/config.yaml")
	require.NoError(t, err)
	section, err := file.Sub(name)
	require.NoError(t, err)
	config := NewFactory().CreateDefaultConfig().(*Config)
	require.NoError(t, section.Unmarshal(config))
	return config
}

func TestEverySettingIsRead(t *testing.T) {
	config, storage := loadConfig(t, "hudi/all"), component.MustNewID("file_storage")
	require.NoError(t, config.Validate())
	assert.Equal(t, &Config{
		Storage:        &storage,
		Keep:           Selection{Loggers: []string{"org.apache.spark.scheduler"}, Messages: []string{"^Got job"}},
		Drop:           Selection{Loggers: []string{"NativeCodeLoader"}, Messages: []string{"hoodie.properties modified"}},
		InstantTimeout: 6 * time.Hour, MaxSources: 50, MaxOpenInstants: 500,
		Timezone: "America/Lima", Pattern: "%d %p %c: %m%n", SourceAttributes: []string{"aws.log.stream.names"},
	}, config)
}

func TestEveryWrongSettingIsReported(t *testing.T) {
	require.NoError(t, loadConfig(t, "hudi").Validate())
	err := loadConfig(t, "hudi/wrong").Validate()
	for _, key := range []string{
		"keep::loggers: ", "keep::messages: ", "drop::loggers: ", "drop::messages: ", "instant_timeout: ",
		"max_sources: ", "max_open_instants: ", "timezone: ", "pattern: ", "source_attributes: ",
	} {
		assert.ErrorContains(t, err, key)
	}
}

func TestAMissingStorageExtensionIsNamed(t *testing.T) {
	factory := NewFactory()
	p, err := factory.CreateLogs(t.Context(), processortest.NewNopSettings(factory.Type()), loadConfig(t, "hudi/all"), consumertest.NewNop())
	require.NoError(t, err)
	require.ErrorContains(t, p.Start(t.Context(), componenttest.NewNopHost()), "storage: \"file_storage\" is not a storage extension")
	assert.NoError(t, p.Shutdown(t.Context()))
}
