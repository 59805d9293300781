package layout

import "strings"

// Thrown is one exception of a chain.
type Thrown struct {
	Type    string
	Message string
	// Frames are Java's, innermost call first, each without its "at ".
	Frames []string
}

// Chain lists the exception and its causes, outermost first. Suppressed exceptions are left out.
func (e Exception) Chain() []Thrown {
	if e == (Exception{}) {
		return nil
	}
	chain := []Thrown{{Type: e.Type, Message: e.Message}}
	// suppressedAt is the indentation of the suppressed exception that is being passed over.
	const notSuppressed = -1
	suppressedAt, rest := notSuppressed, e.Stacktrace
	for line := range strings.Lines(e.Stacktrace) {
		indent := skipBlanks(line, 0)
		text := rest[indent:]
		rest = rest[len(line):]
		switch {
		case strings.HasPrefix(text, suppressedLabel):
			if suppressedAt == notSuppressed {
				suppressedAt = indent
			}
		case isCause(line):
			if suppressedAt > 0 && indent >= suppressedAt {
				continue
			}
			suppressedAt = notSuppressed
			chain = appendCause(chain, exceptionAt(causeOf(text), ""))
		case suppressedAt == notSuppressed && strings.HasPrefix(text, "at ") && isFrame(line):
			last := &chain[len(chain)-1]
			last.Frames = append(last.Frames, strings.TrimSpace(line[indent+len("at "):]))
		}
	}
	return chain
}

// appendCause lists a cause once. A stack trace that lacks its beginning is named after its first cause.
func appendCause(chain []Thrown, cause Exception) []Thrown {
	if first := chain[0]; len(chain) == 1 && first.Type == cause.Type && first.Message == cause.Message {
		return chain
	}
	return append(chain, Thrown{Type: cause.Type, Message: cause.Message})
}

// FromModule reports whether the stack trace is a Python traceback that reaches up to a script's top
// level, as that of an uncaught exception does. Of chained tracebacks, the last one counts.
func (e Exception) FromModule() bool {
	fromModule, wantsFrame := false, false
	for line := range strings.Lines(e.Stacktrace) {
		line = strings.TrimSpace(line)
		switch {
		case isFrame(line):
			// A traceback among Java's causes is a worker's.
			return fromModule
		case line == tracebackStart:
			wantsFrame = true
		case wantsFrame && isPythonFrame(line) && !strings.Contains(line, "runpy"):
			fromModule, wantsFrame = strings.HasSuffix(line, "in <module>"), false
		}
	}
	return fromModule
}
