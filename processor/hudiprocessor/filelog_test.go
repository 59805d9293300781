package hudiprocessor

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/featuregate"
	"go.uber.org/zap"
)

// fileLogsGate is stanza's own, which the spark_log receiver links in.
var fileLogsGate = func() (found *featuregate.Gate) {
	featuregate.GlobalRegistry().VisitAll(func(gate *featuregate.Gate) {
		if gate.ID() == orderGate {
			found = gate
		}
	})
	return found
}()

func TestTheCommandLineOverridesTheOrderGate(t *testing.T) {
	defer func(args []string) { os.Args = args }(os.Args)
	require.NoError(t, featuregate.GlobalRegistry().Set(orderGate, false))

	os.Args = []string{"otelcol-hudi", "--feature-gates=-" + orderGate}
	keepFileLogInOrder(zap.NewNop())
	assert.False(t, fileLogsGate.IsEnabled())

	os.Args = []string{"otelcol-hudi", "--config", "config.yaml"}
	keepFileLogInOrder(zap.NewNop())
	assert.True(t, fileLogsGate.IsEnabled())
}
