// Package masktest lists the forms in which jobs print secrets, for tests that look for leaks.
package masktest

import (
	"fmt"
	"regexp"
	"strings"
)

// A Form is log text with made-up secrets in it. It may have several lines.
type Form struct {
	Text string
	// Secrets must not come out. No two forms share one, and no recording holds one.
	Secrets []string
	// Masked is Text with "****" for each secret.
	Masked string
}

var marked = regexp.MustCompile(`(?s)«(.*?)»`)

// Forms returns every form. Each secret holds a word of its own that no escaping changes.
func Forms() []Form {
	all := make([]Form, len(forms))
	for i, form := range forms {
		word := fmt.Sprintf("PLANTED%c%cX", 'A'+i/26, 'A'+i%26)
		form = strings.ReplaceAll(form, "§", word)
		all[i] = Form{Text: marked.ReplaceAllString(form, "$1"), Secrets: []string{word}, Masked: marked.ReplaceAllString(form, "****")}
	}
	return all
}

// In each form a secret stands between « and ». § becomes the form's word.
var forms = []string{
	"hoodie.datasource.hive_sync.password=«§»",
	"{hoodie.table.name=trips, hoodie.datasource.hive_sync.password=«p,a;s)s§», hoodie.table.recordkey.fields=uuid}",
	"Map(path -> /lake/trips, fs.s3a.secret.key -> «wJalr/K7MDENG+bPx=§», fs.s3a.access.key -> «AKID§»)",
	"Map(password->«x1§»)",
	"(spark.hadoop.fs.s3a.session.token,«FwoGZXIvYXdz§»)",
	"hoodie.deltastreamer.jdbc.password: «§»\nhoodie.datasource.write.recordkey.field: uuid",
	"spark-submit --hoodie-conf ssl.keystore.password=«changeit§» --pass «§» --table trips",
	`"-Djavax.net.ssl.trustStorePassword=«changeit§»" "--api-key" "«k 1§»" "--cores" "2"`,
	`['spark-submit', '--password', '«§»', '--user', 'etl']`,
	`{"user":"etl","password":"«a \"b\" c§»","clientSecret": "«s3§»"}`,
	`"config":"{\"apiKey\":\"«abc§»\",\"n\":1}"`,
	`{'aws_secret_access_key': '«abc§»', 'region': 'eu'}`,
	`df.write.option("password", "«§»").save(path)`,
	`CREATE TABLE t USING jdbc OPTIONS (user 'etl', password '«§»')`,
	`sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username="etl" password="«a b§»";`,
	"basic.auth.user.info=«etl:hunter2§»",
	"fs.azure.account.key.acme.dfs.core.windows.net=«Zm9v==§»",
	"fs.azure.account.oauth2.client.secret.acme.dfs.core.windows.net -> «abc§»",
	`export DB_PASSWORD="«not-a-log-line§»"`,
	"jdbc:mysql://db:3306/lake?user=etl&password=«§»&useSSL=true",
	"jdbc:sqlserver://db;UID=etl;PWD=«§»;Database=lake",
	"jdbc:oracle:thin:etl/«§»@db:1521/lake",
	"Cannot reach postgresql://etl:«p@ss§»@db:5432/lake, retrying",
	"s3a://key:«wJalr/K7MDENG§»@bucket/lake/trips",
	"redis://:«123456§»@cache:6379",
	"https://b.s3.amazonaws.com/f?X-Amz-Credential=«ID%2F2026§»&X-Amz-Signature=«0a1b§»&X-Amz-Date=20261225",
	"https://a.blob.core.windows.net/c?sv=2022&sig=«abc%3D§»",
	"jdbc:teradata://db/PASSWORD=«§»,USER=etl",
	"spark.hadoop.fs.s3a.secret.key    «§»",
	"spark.hadoop.fs.azure.account.key.acme.blob.core.windows.net\t«§»\nspark.master yarn",
	"<property><name>fs.s3a.secret.key</name><value>«§»</value></property>",
	"<property>\n  <name>javax.jdo.option.ConnectionPassword</name>\n  <value>«a b§»</value>\n</property>",
	"<password>«§»</password>",
	`<property name="db.password" value="«§»"/>`,
	`{"name":"DB_PASSWORD","value":"«§»"}`,
	`{\"Name\": \"api_token\", \"Value\": \"«§»\"}`,
	"- name: AWS_SECRET_ACCESS_KEY\n  value: «§»",
	"EnvVar(name=DB_PASSWORD, value=«§», valueFrom=null)",
	`{"url":"jdbc:mysql://db/x?user\u003detl\u0026password\u003d«§»\u0026ssl\u003dtrue"}`,
	"url=jdbc%3Amysql%3A%2F%2Fdb%3Fuser%3Detl%26password%3D«a%21§»%26ssl%3Dtrue",
	"https%3A%2F%2Fa.blob.core.windows.net%2Fc%3Fsv%3D2022%26sig%3D«§»",
	"jdbc:sqlserver://db:1433;user=sa;password={«a b;§»};encrypt=true",
	"headers={Authorization=[Splunk «§»]}",
	`Authorization: Digest «username="etl", response="§"»`,
	"Authorization: AWS4-HMAC-SHA256 «Credential=ID/2026, SignedHeaders=host, Signature=§»",
	"git clone https://«ghp_0123456789§»@git.example.com/jobs",
	"https://catalog.example.com/v1?access_token=«§»&page=2",
	"-----BEGIN RSA PRIVATE KEY-----«\nProc-Type: 4,ENCRYPTED\n\n§\n»-----END RSA PRIVATE KEY-----",
	"Authorization: Basic «ZXRsOmh1bnRlcjI=§»",
	"sending header Bearer «abcdefghijklmnop1234§» to the catalog",
	"Using token: «dapi0123456789abcdef0123§»",
	"Login failed with password: «§»",
	"token «eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJldGwifQ.c2ln§» has expired",
	"The key «AKIA§MPLE77» does not exist",
	"-----BEGIN RSA PRIVATE KEY-----«\nMIIB§\nAAAA\n»-----END RSA PRIVATE KEY-----",
}
