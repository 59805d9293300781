package advice

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "write the manual's page again")

const (
	manualPage = "../../docs/failures.md"
	preface    = `# Known failures

An error that is one of these has its kind in ` + "`hudi.error.kind`, and `hudi-explain`" + ` prints its advice.
Any other error gets none. The last column is for a write that failed. If its outcome is unknown,
look at the table's timeline before writing again. If it landed, do not write again.

| Kind | What it means | What to change first | Write again? |
|---|---|---|---|
`
)

func TestTheManualListsEachKnownFailure(t *testing.T) {
	answers := map[Retry]string{Safe: "Yes", AfterChange: "After the change", CheckFirst: "Check first", NotNeeded: "Not needed"}
	var page strings.Builder
	page.WriteString(preface)
	for _, f := range Failures() {
		fmt.Fprintf(&page, "| `%s` | %s | %s | %s |\n", f.Kind, f.Meaning, f.Change, answers[f.Retry])
	}
	if *update {
		require.NoError(t, os.WriteFile(manualPage, []byte(page.String()), 0o600))
	}
	written, err := os.ReadFile(manualPage)
	require.NoError(t, err)
	assert.Equal(t, page.String(), string(written), "run go test ./internal/advice -update")
}
