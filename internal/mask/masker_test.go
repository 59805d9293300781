package mask

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPatternsOfTheUsersOwn(t *testing.T) {
	m, err := New([]string{`\d{3}-\d\d-\d{4}`, `card=(\d+)/(\d+)|acme-\w+`})
	require.NoError(t, err)
	assert.Equal(t, "key **** has card=****/**** and **** with password=****",
		m.Text("key 078-05-1120 has card=4111/123 and acme-x1 with password=p"))
	assert.Equal(t, "password=****", (*Masker)(nil).Text("password=p"))
}

func TestEveryBadPatternIsNamed(t *testing.T) {
	_, err := New([]string{`(`, `ok`, `a*`})
	require.ErrorContains(t, err, `"(": error parsing regexp`)
	assert.ErrorContains(t, err, `"a*" matches empty text`)
}

func TestAKeyThatIsLoggedLineByLine(t *testing.T) {
	var key KeyBlock
	var got []string
	for _, message := range []string{
		"done", "key: -----BEGIN PRIVATE KEY-----", "MIIEvQIBADAN", "Job 4 is finished.", "abc=", "-----END PRIVATE KEY-----", "done",
	} {
		got = append(got, key.Hide(message))
	}
	assert.Equal(t, []string{"done", "key: -----BEGIN PRIVATE KEY-----", Hidden, "Job 4 is finished.", Hidden, "-----END PRIVATE KEY-----", "done"}, got)
}

func TestAKeyWithoutItsEndDoesNotHideLinesForEver(t *testing.T) {
	var key KeyBlock
	key.Hide("-----BEGIN RSA PRIVATE KEY-----")
	for range maxKeyLines {
		assert.Equal(t, Hidden, key.Hide(strings.Repeat("A", 64)))
	}
	assert.Equal(t, "done", key.Hide("done"))
}
