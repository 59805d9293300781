package mask

import (
	"slices"
	"strings"
)

// The words that make an option's name a secret's, in lower case. A plain "key" is not among them:
// Hudi has record keys, key generators and key fields.
var (
	secretAnywhere = []string{"password", "passwd", "passphrase", "secret", "azure.account.key.", "azure.sas."}
	secretEndings  = []string{"token", "credential", "credentials", "pwd", "signature", "authorization", "auth.user.info", "storepass", "keypass"}
	secretLastWord = []string{"pass", "sig"}
	secretKeyKinds = []string{"api", "access", "account", "private", "encryption", "session", "master", "license", "signing", "sse", "subscription"}

	// harmlessEndings say where a secret is or how it is used, or are a stack frame's. Hudi's write
	// token is part of a file's name.
	harmlessEndings = []string{
		"file", "path", "dir", "location", "provider", "class", "enable", "enabled", "name", "ref", "type", "url", "endpoint",
		"exception", "error", "manager", ".java", ".scala", ".kt", ".py", "writetoken", "write-token", "write_token",
	}
)

const wordBreaks = "._-"

func isNameByte(b byte) bool {
	return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || b == '.' || b == '_' || b == '-'
}

func endsWithAny(name string, endings []string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

func namesSecret(name string) bool {
	name = strings.ToLower(name)
	kind, isKey := strings.CutSuffix(strings.TrimRight(strings.TrimSuffix(name, "id"), wordBreaks), "key")
	isSecretKey := isKey && endsWithAny(strings.TrimRight(kind, wordBreaks), secretKeyKinds)
	secret := isSecretKey ||
		endsWithAny(name, secretEndings) ||
		slices.Contains(secretLastWord, name[strings.LastIndexAny(name, wordBreaks)+1:]) ||
		slices.ContainsFunc(secretAnywhere, func(word string) bool { return strings.Contains(name, word) })
	return secret && !endsWithAny(name, harmlessEndings)
}
