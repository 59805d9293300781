package sparklogreceiver

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/consumer/consumertest"
	"go.opentelemetry.io/collector/receiver/receivertest"
)

func load(t *testing.T, settings map[string]any) *Config {
	config := NewFactory().CreateDefaultConfig().(*Config)
	require.NoError(t, confmap.NewFromStringMap(settings).Unmarshal(config))
	return config
}

func TestEverySettingIsRead(t *testing.T) {
	config := load(t, map[string]any{
		"include": []any{"logs/**/*"}, "exclude": []any{"**/gc.log"}, "storage": "disk", "timezone": "Asia/Kolkata",
		"pattern": "%d %p %c - %m%n", "skip_noise": false, "max_sources": 5, "max_record_size": 4096,
	})
	require.NoError(t, config.Validate())
	assert.Equal(t, &Config{
		Include: []string{"logs/**/*"}, Exclude: []string{"**/gc.log"}, Storage: &diskID, Timezone: "Asia/Kolkata",
		Pattern: "%d %p %c - %m%n", MaxSources: 5, MaxRecordSize: 4096, StartAt: startAtBeginning,
	}, config)
}

func TestValidateNamesEveryWrongKey(t *testing.T) {
	require.ErrorContains(t, load(t, nil).Validate(), "include: name at least one")

	wrong := map[string]any{
		"include": []any{"logs/[a"}, "exclude": []any{""}, "timezone": "Mars/Olympus", "pattern": "%d{",
		"max_sources": 0, "max_record_size": 10,
	}
	err := load(t, wrong).Validate()
	for key := range wrong {
		assert.ErrorContains(t, err, key+": ")
	}
}

func TestStorageThatIsNotThereStopsTheStart(t *testing.T) {
	config := load(t, map[string]any{"include": []any{"*"}, "storage": "file_storage"})
	factory := NewFactory()
	r, err := factory.CreateLogs(t.Context(), receivertest.NewNopSettings(factory.Type()), config, consumertest.NewNop())
	require.NoError(t, err)
	require.ErrorContains(t, r.Start(t.Context(), componenttest.NewNopHost()), `storage: "file_storage"`)
	require.NoError(t, r.Shutdown(t.Context()))
}
