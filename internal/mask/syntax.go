package mask

import (
	"regexp"
	"strings"
)

// apart matches, after a secret's name, the syntaxes in which more than a sign stands before the
// value. The first group that takes part is the value.
var apart = regexp.MustCompile(`^(?:` + strings.Join([]string{
	// Hadoop's XML, and an element of the secret's own name.
	`\s*</name>\s*<value>([^<]+)`,
	`>([^<>\s][^<>]*)</`,
	// Name and value as fields of their own, in JSON, YAML, XML attributes or a toString.
	`(?i:\\?["']?[,;]?\s*\\?["']?value\\?["']?\s*[:=]\s*)(?:\\?"((?:[^"\\\n]|\\[^"])+)|'([^'\n]+)|([^\s,)}\]]+))`,
	// An option that was escaped for JSON or for a URL.
	`\\u003[dD]((?:[^\s"\\]|\\u00[^2]|\\u002[^6])+)`,
	`(?i:%22)?%3[aAdD](?i:%22)?((?:[^\s"&%]|%[^2]|%2[^26])+)`,
	// ODBC's braces, within which any sign may stand.
	`=\{((?:[^}=\n]|\}\})+)\}(?:;|$|\s)`,
}, "|") + `)`)

// spaced matches the value in a line of spark-defaults.conf.
var spaced = regexp.MustCompile(`^[ \t]+([^\s=:,>-]\S*)[ \t]*(?:\r?\n|$)`)

// namedValue finds the value of the name that holds text[at], if that name is a secret's.
func namedValue(text string, at int) span {
	start, end := nameAround(text, at)
	name, after := text[start:end], text[end:]
	if after == "" || strings.IndexByte(" \t\n<>\"',;\\%=", after[0]) < 0 || !namesSecret(withoutEscape(text[:start], name)) {
		return optionValue(text, at)
	}
	match := apart.FindStringSubmatchIndex(after)
	if match == nil && strings.Count(name, ".") >= 2 && !className.MatchString(name) {
		match = spaced.FindStringSubmatchIndex(after)
	}
	for i := 2; i < len(match); i += 2 {
		switch {
		case match[i] < 0:
		case harmlessValue.MatchString(after[match[i]:match[i+1]]):
			return span{}
		default:
			return span{end + match[i], end + match[i+1]}
		}
	}
	return optionValue(text, at)
}

// withoutEscape drops from a name the end of the escaped sign before it, as in "%26sig".
func withoutEscape(before, name string) string {
	switch {
	case strings.HasSuffix(before, "%") && len(name) > 2:
		return name[2:]
	case strings.HasSuffix(before, `\`) && strings.HasPrefix(name, "u00") && len(name) > 5:
		return name[5:]
	default:
		return name
	}
}

// credentials matches what follows the header's name: any scheme, and then the secret, which may be a list.
var credentials = regexp.MustCompile(`^\\?["']?\s*(?:[:=,]|->)\s*[\[("'\\]*[A-Za-z][\w-]* +((?:\w+=(?:"[^"\n]*"|[^\s,"]+), *)*(?:\w+="[^"\n]*"|[^\s"'\\,)}\]]+))`)

func authorization(text string, at int) span {
	_, end := nameAround(text, at)
	if match := credentials.FindStringSubmatchIndex(text[end:]); match != nil && end-at == len("authorization") {
		return span{end + match[2], end + match[3]}
	}
	return namedValue(text, at)
}
