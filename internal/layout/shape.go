package layout

import "strings"

// A phase is the part of a record that its last line belongs to.
type phase uint8

// The values are stored in checkpoints.
const (
	// inFirstLine is a message of one line so far, and inMessage one of several.
	inFirstLine phase = iota
	inMessage
	// inOutput is a line that the job printed.
	inOutput
	// inBlock is a JSON object that the job printed.
	inBlock
	// inException is an exception's message, which may run over any lines until its first frame.
	inException
	inFrames
	inTraceback
	// afterTraceback follows the line that names a Python exception.
	afterTraceback
	ended
	// afterPy4JCall follows the first line of a printed Py4JJavaError.
	afterPy4JCall
)

const (
	tracebackStart = "Traceback (most recent call last):"
	// DataNucleus, under Hive's metastore, prints an exception's message on a line before the exception.
	dataNucleusWarning = "resulted in no possible candidates"
	uncaughtStart      = `Exception in thread "`
)

// shape decides which lines without a header continue a record. Where it cannot tell, the line
// becomes a record of its own, so that it does not vanish with noise.
type shape struct {
	Phase phase `json:"phase"`
	// Depth is the number of brackets that the message has left open.
	Depth int `json:"depth,omitempty"`
	// Open is set when the last line announces another.
	Open bool `json:"open,omitempty"`
	// Indented is set when an indented line continues the message.
	Indented bool `json:"indented,omitempty"`
	// Chained is set when a Python traceback would be part of this exception.
	Chained bool `json:"chained,omitempty"`
}

// shapeOfMessage is the shape of a record whose header was followed by this text.
func shapeOfMessage(message string, level Level) shape {
	message = trimBlanks(message)
	if isPy4JCall(message) {
		return shape{Phase: afterPy4JCall}
	}
	if start := findThrowable(message); start >= 0 {
		return shapeOfException(message[start:])
	}
	if strings.HasSuffix(message, tracebackStart) {
		return shape{Phase: inTraceback}
	}
	s := shape{Phase: inFirstLine, Open: announces(message) || strings.HasSuffix(message, dataNucleusWarning)}
	if last := at(message, len(message)-1); last == '{' || last == '[' {
		s.Depth = max(depthChange(message), 1)
	}
	s.Indented = s.Open || level >= Warn || message == "" || at(message, len(message)-1) == ']'
	return s
}

func shapeOfException(head string) shape {
	return shape{Phase: inException, Chained: strings.HasSuffix(head[:skipName(head, 0)], "PythonException")}
}

// shapeOfOutput is the shape of a record that begins without a header.
func shapeOfOutput(line string) shape {
	switch {
	case isTracebackStart(line), isPythonFrame(line):
		return shape{Phase: inTraceback}
	case isPy4JError(line):
		return shape{Phase: afterTraceback}
	case isPy4JCall(line):
		return shape{Phase: afterPy4JCall}
	case strings.HasPrefix(line, uncaughtStart), isExceptionHead(line), isCause(line):
		return shape{Phase: inException}
	case isFrame(line):
		return shape{Phase: inFrames}
	case line == "{":
		return shape{Phase: inBlock, Depth: 1}
	default:
		return shape{Phase: inOutput}
	}
}

// inTrace reports whether the record has reached a stack trace, or the message of an exception.
func (s *shape) inTrace() bool { return s.Phase >= inException && s.Phase != ended }

// takes reports whether a line that is not blank continues the record, and if so moves past it.
func (s *shape) takes(line string) bool {
	switch {
	case s.Phase == ended, strings.HasPrefix(line, logTypeKey):
		return false
	case s.Phase == inBlock:
		if s.Depth += depthChange(line); s.Depth <= 0 {
			s.Phase = ended
		}
		return !strings.HasPrefix(line, uncaughtStart) && !isTracebackStart(line) && !isExceptionHead(line)
	case isFrame(line):
		*s = shape{Phase: inFrames}
		return true
	case isCause(line):
		*s = shapeOfException(causeOf(line))
		return true
	case strings.HasPrefix(line, uncaughtStart):
		return false
	case isTracebackStart(line):
		if s.Chained && s.Phase != inException {
			*s = shape{Phase: inTraceback}
			return true
		}
		return s.Chained
	case isPy4JCall(line) && s.Phase != inTraceback && !s.Chained:
		return false
	case s.inTrace():
		return s.takesInTrace(line)
	default:
		return s.Phase != inOutput && s.takesInMessage(line)
	}
}

func (s *shape) takesInTrace(line string) bool {
	if s.Phase != inTraceback && hasAnyPrefix(line, "During handling of the above exception", "The above exception was the direct cause") {
		*s = shape{Phase: afterTraceback, Chained: true}
		return true
	}
	switch s.Phase {
	case inException:
		return !strings.HasPrefix(line, "+--")
	case inTraceback:
		if isPythonHead(line) {
			*s = shape{Phase: afterTraceback, Chained: shapeOfException(line).Chained}
		}
		return true
	case afterTraceback, afterPy4JCall:
		if head, found := strings.CutPrefix(line, ": "); found {
			*s = shapeOfException(head)
			return true
		}
		return isBlank(line[0]) || line == "JVM stacktrace:" || isExceptionHead(line)
	default:
		return line[0] == '\t' || strings.HasPrefix(line, "Driver stacktrace:")
	}
}

func (s *shape) takesInMessage(line string) bool {
	isPythonError := s.Phase == inFirstLine && !s.Open && isShortHead(line) && !isExceptionHead(line)
	if isPy4JError(line) || isPythonError {
		return false
	}
	if isExceptionHead(line) {
		*s = shapeOfException(line)
		return true
	}
	text := trimBlanks(line)
	wasAnnounced := s.Open && !isTableRow(line)
	looksIndented := isBlank(line[0]) || isDrawing(text)
	staysIndented := s.Indented && looksIndented
	belongs := s.Depth > 0 || wasAnnounced || staysIndented
	if !belongs && s.Phase == inMessage {
		belongs = announces(text) || isSetting(text) || isPlanNode(text)
	}
	if belongs {
		*s = shape{Phase: inMessage, Depth: max(s.Depth+depthChange(text), 0), Open: announces(text), Indented: true}
	}
	return belongs
}

func announces(text string) bool {
	last := at(text, len(text)-1)
	return last == ':' || last == ','
}

// depthChange is the number of braces and square brackets that text opens, less those it closes.
func depthChange(text string) (change int) {
	quoted := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			change++
		case c == '}' || c == ']':
			change--
		}
	}
	return change
}

// isTableRow holds for the lines of a DataFrame's show.
func isTableRow(line string) bool {
	return strings.HasPrefix(line, "+--") || at(line, 0) == '|'
}

// isDrawing holds for a line of a banner that is drawn with strokes.
func isDrawing(text string) bool {
	return len(text) > 8 && strings.Trim(text, " _/\\|`',.()<>-") == "" && strings.ContainsAny(text, `/\_`)
}

// isSetting holds for "a.dotted.key: value" and "a.dotted.key=value".
func isSetting(text string) bool {
	end := skipName(text, 0)
	return strings.IndexByte(text[:end], '.') > 0 && (at(text, end) == ':' || at(text, end) == '=')
}

// isPlanNode holds for a line of a query plan's tree.
func isPlanNode(text string) bool { return hasAnyPrefix(text, "+- ", ":- ", ":  ") }
