package layout

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
)

// pattern reads the lines of one Log4j conversion pattern.
type pattern struct {
	// before matches up to the message. after, if not nil, matches what follows the message.
	before, after *regexp.Regexp
}

// conversions maps the name of each Log4j conversion that takes no pattern to what it matches.
var conversions = func() map[string]string {
	byName := map[string]string{}
	for names, expression := range map[string]string{
		"p level":                          `(?P<level>[A-Za-z]+)`,
		"c logger":                         `(?P<logger>[\w$.]*[\w$.~#@/-]*?)`,
		"C class":                          `(?P<class>[\w$.~?]+)`,
		"t tn thread threadName":           `(?P<thread>.*?)`,
		"r relative":                       `(?P<uptime>\d{1,11})`,
		"T tid threadId tp threadPriority": `\d+`,
		"pid processId sn sequenceNumber":  `\d+`,
		"N nano":                           `\d+`,
		"L line":                           `[-\d?]*`,
		"F file M method fqcn u uuid":      `\S*`,
		"hostName":                         `\S*`,
		"l location":                       `.*?`,
		"X mdc MDC K map MAP x NDC":        `.*?`,
		"marker markerSimpleName":          `.*?`,
		// A stack trace follows on lines of its own.
		"n ex exception throwable xEx xException xThrowable rEx rException rThrowable": ``,
	} {
		for name := range strings.FieldsSeq(names) {
			byName[name] = expression
		}
	}
	return byName
}()

// messageMark stands for the message in a translated pattern. No quoted literal contains it.
const messageMark = "(?P<message>)"

var conversionSyntax = regexp.MustCompile(`^%(-?\d*)(?:\.-?\d+)?([A-Za-z]+)`)

func compilePattern(text string) (*pattern, error) {
	expression, err := translatePattern(text)
	if err != nil {
		return nil, err
	}
	// Padding must not take the space that follows an empty MDC value, or the value would take the next field.
	expression = strings.ReplaceAll(expression, " * .*?", " .*?")
	before, after, found := strings.Cut(expression, messageMark)
	if !found || strings.Contains(after, messageMark) {
		return nil, errors.New("it must have exactly one %m")
	}
	p := new(pattern)
	if p.before, err = regexp.Compile("^" + before); err == nil && strings.Trim(after, " *") != "" {
		p.after, err = regexp.Compile("^(?P<message>.*)" + after + "$")
	}
	if err != nil {
		return nil, errors.New("%m must not be inside an optional conversion")
	}
	if before == "" && p.after == nil {
		return nil, errors.New("it must have more than %m, or every line would be a header")
	}
	return p, nil
}

// translatePattern turns a conversion pattern into a regular expression.
func translatePattern(text string) (string, error) {
	var expression strings.Builder
	for text != "" {
		literal, _, _ := strings.Cut(text, "%")
		expression.WriteString(translateLiteral(literal))
		if text = text[len(literal):]; text == "" {
			break
		}
		if rest, found := strings.CutPrefix(text, "%%"); found {
			expression.WriteString("%")
			text = rest
			continue
		}
		parts := conversionSyntax.FindStringSubmatch(text)
		if parts == nil {
			return "", fmt.Errorf("no conversion follows the %% in %q", text)
		}
		width, name := parts[1], parts[2]
		var options []string
		for text = text[len(parts[0]):]; at(text, 0) == '{'; {
			end := closingBrace(text)
			if end < 0 {
				return "", fmt.Errorf("the brace after %%%s is not closed", name)
			}
			options, text = append(options, text[1:end]), text[end+1:]
		}
		translated, err := translateConversion(name, options)
		if err != nil {
			return "", err
		}
		expression.WriteString(padded(translated, width))
	}
	return expression.String(), nil
}

func translateLiteral(literal string) string {
	literal = strings.NewReplacer(`\t`, "\t", `\n`, "", `\r`, "", "\n", "", "\r", "").Replace(literal)
	return regexp.QuoteMeta(strings.ToValidUTF8(literal, ""))
}

func padded(expression, width string) string {
	switch {
	case width == "" || expression == messageMark:
		return expression
	case width[0] == '-':
		return expression + " *"
	default:
		return " *" + expression
	}
}

func closingBrace(text string) int {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

func translateConversion(name string, options []string) (string, error) {
	options = append(options, "", "")
	switch name {
	case "m", "msg", "message":
		return messageMark, nil
	case "d", "date":
		return translateDate(options[0], options[1])
	case "highlight", "style", "black", "blue", "cyan", "green", "magenta", "red", "white", "yellow", "clr", "maxLen", "maxLength":
		return translatePattern(options[0])
	case "notEmpty", "varsNotEmpty", "variablesNotEmpty":
		inner, err := translatePattern(options[0])
		return "(?:" + inner + ")?", err
	case "p", "level":
		if strings.Contains(strings.ReplaceAll(options[0], "length=", ""), "=") && !strings.HasPrefix(options[0], "lowerCase") {
			return "", fmt.Errorf("%%%s with its own names for levels is not supported", name)
		}
	}
	expression, found := conversions[name]
	if !found {
		return "", fmt.Errorf("the conversion %%%s is not supported", name)
	}
	return expression, nil
}

// scan fills h and reports whether the line matches.
func (p *pattern) scan(line string, h *header) bool {
	*h = header{}
	match := p.before.FindStringSubmatchIndex(line)
	if match == nil {
		// The file_log receiver trims the spaces at both ends of a line.
		if match = p.before.FindStringSubmatchIndex(line + " "); match == nil {
			return false
		}
		line += " "
	}
	fields := map[string]string{"message": line[match[1]:]}
	collect(fields, p.before, line, match)
	if p.after != nil {
		// A message of several lines has the end of the pattern on its last, so the beginning must do.
		rest := fields["message"]
		end := p.after.FindStringSubmatchIndex(rest)
		if end == nil && match[1] == 0 {
			return false
		}
		collect(fields, p.after, rest, end)
	}
	h.message, h.thread = fields["message"], trimBlanks(fields["thread"])
	h.logger = cmp.Or(fields["logger"], fields["class"])
	if word, found := fields["level"]; found {
		if h.level = levelByBeginning(word); h.level == NoLevel {
			return false
		}
	}
	if digits, found := fields["uptime"]; found {
		h.time = timestamp{form: uptime, sinceMidnight: time.Duration(number(digits)) * time.Millisecond, fraction: true}
	}
	return readDate(fields, &h.time)
}

// collect adds the named groups of a match, which may be nil.
func collect(fields map[string]string, expression *regexp.Regexp, text string, match []int) {
	for i, name := range expression.SubexpNames() {
		if name != "" && match != nil && match[2*i] >= 0 {
			fields[name] = text[match[2*i]:match[2*i+1]]
		}
	}
}

// levelByBeginning also reads a level that a pattern has cut, as %.-1p does.
func levelByBeginning(word string) Level {
	word = strings.ToUpper(word)
	for level := Trace; level <= Fatal; level++ {
		if strings.HasPrefix(level.String(), word) {
			return level
		}
	}
	return ParseLevel(word)
}
