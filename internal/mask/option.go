package mask

import (
	"regexp"
	"strings"
)

const (
	// maxName bounds the search for either end of an option's name.
	maxName = 200
	// minProseSecret is the length from which the word after "token:" in a sentence is a secret.
	minProseSecret = 16
)

var (
	// harmlessValue matches what is plainly no secret.
	harmlessValue = regexp.MustCompile(`^(?i:null|none|true|false|yes|no|string|binary|\[hidden|\*+(\(redacted)?)$`)
	columnType    = regexp.MustCompile(`^(?i:string|binary)[,>]`)
	className     = regexp.MustCompile(`(^|\.)([A-Z][a-z0-9]+){2,}$`)

	// separator matches what stands between a name and its value, with the name's closing quote.
	separator = regexp.MustCompile(`^(\\?["'])?(?:[ \t]*(->|=>|[=:,])[ \t]*|[ \t]+)(?:(?i:bearer|basic|negotiate) +)?(\\?["'])?`)
	// valueEnd takes a sign for the end only before another option, since a password may hold any.
	valueEnd = regexp.MustCompile(`[ \t\r\n"]|[&;,][\w.-]+=`)
)

// nameAround returns the ends of the name that holds text[at].
func nameAround(text string, at int) (start, end int) {
	start, end = at, at
	for start > 0 && at-start < maxName && isNameByte(text[start-1]) {
		start--
	}
	for end < len(text) && end-at < maxName && isNameByte(text[end]) && !strings.HasPrefix(text[end:], "->") {
		end++
	}
	return start, end
}

// optionValue finds the value of the option whose name holds text[at], if that name is a secret's.
func optionValue(text string, at int) span {
	start, end := nameAround(text, at)
	before, name, after := text[:start], text[start:end], text[end:]
	if isPartition(before) || !mayHaveValue(name, after) || !namesSecret(name) {
		return span{}
	}
	parts := separator.FindStringSubmatch(after)
	if parts == nil {
		return span{}
	}
	o := option{before: before, name: name, quotedName: parts[1] != "", sign: parts[2], quote: parts[3]}
	valueStart := end + len(parts[0])
	// Columns are ruled out first: each in a list without spaces would be read to the list's end.
	if !o.isSetting() || columnType.MatchString(text[valueStart:]) {
		return span{}
	}
	o.value = valueIn(text[valueStart:], o.quote)
	if !o.holdsSecret() {
		return span{}
	}
	return span{valueStart, valueStart + len(o.value)}
}

// isPartition reports whether a name that follows this text is a folder's in a path. JDBC URLs also
// have options after a slash.
func isPartition(before string) bool {
	word := before[strings.LastIndexAny(before, " \t\n\"'")+1:]
	return strings.HasSuffix(word, "/") && !strings.Contains(word, "jdbc:")
}

// mayHaveValue spares the expressions most mentions of a key or a token, which are in sentences and stack frames.
func mayHaveValue(name, after string) bool {
	next := strings.TrimLeft(after, " \t")
	return next != "" && (name[0] == '-' || strings.IndexByte(`=:,-"'\`, next[0]) >= 0)
}

// option is a secret's name and what follows it.
type option struct {
	before, name string
	quotedName   bool
	// sign is empty if only space separates name and value.
	sign  string
	quote string
	value string
}

// isSetting goes by all but the value.
func (o *option) isSetting() bool {
	isFlag := o.name[0] == '-'
	switch o.sign {
	case "":
		// --password x, and SQL's OPTIONS (password 'x').
		return isFlag || o.quote != ""
	case ",":
		// ['--password', 'x'], option("password", "x") and Spark's (spark.password,x), but not a list of columns.
		inCall := strings.HasSuffix(strings.TrimRight(o.before, `"'\`), "(")
		return isFlag || inCall && (o.quotedName && o.quote != "" || strings.Contains(o.name, "."))
	case ":":
		return o.quotedName || !className.MatchString(o.name)
	default:
		return true
	}
}

func (o *option) holdsSecret() bool {
	switch {
	case harmlessValue.MatchString(o.value), o.name == "PWD" && strings.HasPrefix(o.value, "/"), o.name == "OLDPWD":
		return false
	case o.sign == "":
		return o.quote != "" || !strings.HasPrefix(o.value, "--")
	case o.sign == ":" && !o.quotedName:
		return !o.inSentence() || len(o.value) >= minProseSecret
	default:
		return true
	}
}

// inSentence tells "Unexpected token: }" from a line of settings.
func (o *option) inSentence() bool {
	word := strings.ToLower(o.name)
	if strings.ContainsAny(word, wordBreaks) || strings.HasPrefix(word, "passw") {
		return false
	}
	previous := strings.TrimSuffix(o.before, " ")
	return previous != o.before && previous != "" && isNameByte(previous[len(previous)-1])
}

// valueIn returns the value at the beginning of text, whose opening quote is already passed.
func valueIn(text, quote string) string {
	if quote != "" {
		for i := 0; i < len(text); i++ {
			if text[i] == '\n' || strings.HasPrefix(text[i:], quote) {
				return text[:i]
			}
			if text[i] == '\\' {
				i++
			}
		}
		return text
	}
	if end := valueEnd.FindStringIndex(text); end != nil {
		text = text[:end[0]]
	}
	if text == "" || text[0] == '{' && !strings.Contains(text, "}") {
		return ""
	}
	return strings.TrimRight(text, `,;)]}>'\`)
}
