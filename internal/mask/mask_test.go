package mask

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/otelcol-hudi/otelcol-hudi/internal/mask/masktest"
)

var withoutSecrets = []string{
	"hoodie.datasource.write.recordkey.field=token, hoodie.table.keygenerator.type=SIMPLE, primaryKey -> id, key=frame_rdd_7",
	"hoodie.datasource.write.precombine.field -> password_changed_at",
	"Created new file for toInstant: s3a://lake/secret/token=abc/.hoodie/20261225091100736.deltacommit",
	"Computed the next log version for 1 in /lake/trips as 2 with write-token 0-1-2, writeToken=0-1-2",
	"fs.s3a.aws.credentials.provider=com.amazonaws.auth.DefaultAWSCredentialsProviderChain",
	"hoodie.deltastreamer.jdbc.password.file=/etc/hudi/password --password-file /etc/p",
	"spark://CoarseGrainedScheduler@10.0.0.1:7077 abfss://lake@acme.dfs.core.windows.net/trips",
	"http://timeline:26754/v1/hoodie/view?owner=etl@acme.com and http://[::1]:80/a@b",
	"ssl.key.password = null\n\tssl.keystore.password = [hidden]\nspark.ssl.keyPassword=*********(redacted)",
	`struct<user:string,password:string,token:string>`,
	`{"name":"password","type":["null","string"]} columns ("id", "token", "email") [password, email]`,
	"com.amazonaws.ExpiredToken: The provided token has expired",
	"org.acme.InvalidPasswordException: rejected",
	"Unexpected token: END_OBJECT. Unable to load credentials: timeout",
	"Access denied for user 'etl'@'10.0.0.1' (using password: YES)",
	"\tat org.apache.hudi.keygen.SimpleKeyGenerator.getRecordKey(SimpleKeyGenerator.java:50)",
	"\tat org.apache.hadoop.security.token.Token.renew(Token.java:490)",
	"\tat org.apache.hadoop.security.token.SecretManager.createSecretKey(SecretManager.java:187)",
	"\tat com.acme.Secrets.read(Secrets.scala:12)",
	`HoodieKeyException: recordKey value: "null" for field: "token" cannot be null or empty.`,
	"Column 'password' does not exist. Did you mean one of 'token', 'secret'?",
	"bypass=true PWD=/home/etl --password --verbose",
	"password=",
}

func TestSecretsAreHidden(t *testing.T) {
	for _, form := range masktest.Forms() {
		assert.Contains(t, form.Text, form.Secrets[0])
		assert.Equal(t, form.Masked, Text(form.Text))
		assert.Equal(t, form.Masked, Text(form.Masked), "masked twice")
	}
}

func addSeeds(f *testing.F) {
	f.Helper()
	for _, form := range masktest.Forms() {
		f.Add(form.Text)
	}
	for _, text := range withoutSecrets {
		f.Add(text)
	}
}

func TestOtherTextIsLeftAlone(t *testing.T) {
	for _, text := range withoutSecrets {
		assert.Equal(t, text, Text(text))
	}
}

const plainLine = "Created new file for toInstant: file:///data/lake/trips/.hoodie/timeline/20261225091100736.deltacommit.inflight"

func TestTextWithoutASecretCostsNoAllocation(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(10, func() { Text(plainLine) }))
}

func FuzzNextClue(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string) {
		lower := []byte(text)
		for i, b := range lower {
			if isUpper := 'A' <= b && b <= 'Z'; isUpper {
				lower[i] += 'a' - 'A'
			}
		}
		want := -1
		for _, c := range clues {
			if at := strings.Index(string(lower), c.word); at >= 0 && (want < 0 || at < want) {
				want = at
			}
		}
		got, found := nextClue(text, 0)
		if found == nil {
			got = -1
			assert.Equal(t, text, Text(text))
		}
		assert.Equal(t, want, got)
		Text(text)
	})
}

func FuzzQuotedValue(f *testing.F) {
	for _, text := range []string{`a \"b\" c", "d"`, "open\nnext\"", `ends in \`} {
		f.Add(text)
	}
	reference := regexp.MustCompile(`^(?:\\(?s:.)?|[^\\"\n])*`)
	f.Fuzz(func(t *testing.T, text string) {
		assert.Equal(t, reference.FindString(text), valueIn(text, `"`))
	})
}

func FuzzAPasswordIsHiddenAfterAnyLine(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, line string) {
		const secret = "hunter-2"
		if !strings.Contains(line, secret) {
			assert.NotContains(t, Text(line+" \nhoodie.datasource.hive_sync.password="+secret), secret)
		}
	})
}

func BenchmarkText(b *testing.B) {
	for name, text := range map[string]string{"plain": plainLine, "secret": masktest.Forms()[1].Text, "schema": strings.Repeat("token:string,", 10_000)} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Text(text)
			}
		})
	}
}
