// Package mask hides passwords, keys and tokens in log text.
package mask

import (
	"regexp"
	"strings"
)

// Hidden stands where a secret was.
const Hidden = "****"

// span is where a secret lies in a text. The zero value is no secret.
type span struct{ start, end int }

// A finder looks for a secret around a clue, which begins at text[at].
type finder func(text string, at int) span

// Text returns the text with its secrets hidden. Text without one costs a single pass and no allocation.
func Text(text string) string {
	var masked strings.Builder
	copied := 0
	for from := 0; ; {
		at, clue := nextClue(text, from)
		if clue == nil {
			break
		}
		from = at + 1
		if secret := clue.find(text, at); secret.end > secret.start && secret.start >= copied {
			masked.WriteString(text[copied:secret.start])
			masked.WriteString(Hidden)
			copied, from = secret.end, max(from, secret.end)
		}
	}
	if copied == 0 {
		return text
	}
	return masked.String() + text[copied:]
}

// byShape finds the secret that is the pattern's first group.
func byShape(pattern string) finder {
	shape := regexp.MustCompile("^" + pattern)
	return func(text string, at int) span {
		match := shape.FindStringSubmatchIndex(text[at:])
		if match == nil {
			return span{}
		}
		return span{at + match[2], at + match[3]}
	}
}

// urlPassword finds the password in scheme://user:password@host. An S3 key there may hold slashes,
// and any password an @, so the secret runs to the last @ unless it reads as a port and a path.
func urlPassword(text string, at int) span {
	start := at + len("://")
	rest := text[start:min(len(text), start+maxURLLogin)]
	colon := strings.IndexAny(rest, ":/@?[ \t\n\"'")
	if colon >= minURLToken && rest[colon] == '@' && strings.HasSuffix(strings.TrimSuffix(text[:at], "s"), "http") {
		return span{start, start + colon}
	}
	if colon < 0 || rest[colon] != ':' {
		return span{}
	}
	password := rest[colon+1:]
	if end := strings.IndexAny(password, " \t\n\""); end >= 0 {
		password = password[:end]
	}
	afterPort := strings.TrimLeft(password, "0123456789")
	first := strings.IndexByte(password, '@')
	isPort := first >= 0 && afterPort != password && strings.IndexByte("/?;,)", afterPort[0]) >= 0
	if first < 0 || isPort {
		return span{}
	}
	if end := strings.IndexAny(password[first:], "/?;,"); end >= 0 {
		password = password[:first+end]
	}
	start += colon + 1
	return span{start, start + strings.LastIndexByte(password, '@')}
}

// minURLToken is the length from which what stands alone before the @ of a web address is a token.
const minURLToken = 16

// maxURLLogin bounds the search for a URL's user and password.
const maxURLLogin = 2048
