package layout

// A kind says how a record began.
type kind uint8

const (
	logged kind = iota
	printed
	uncaught
	traceback
	// resumed is the rest of an interrupted record.
	resumed
)

const (
	// A buffer that one long record has grown past this is not kept.
	keptBufferSize = 32 << 10
	maxBlankLines  = 16
)

// draft is a record that may still get more lines.
type draft struct {
	// header points into line.
	header header
	line   []byte
	// text is the message and the lines after it, once there are any.
	text []byte
	// shape is valid if shaped. Most records end before it is needed.
	shape shape
	position
	// blanks counts the blank lines since the last line. They are kept only if the record goes on.
	blanks    int
	kind      kind
	active    bool
	shaped    bool
	truncated bool
}

// interrupted is what the rest of a record needs, when its beginning has been sent.
type interrupted struct {
	Shape shape `json:"shape"`
	// The rest has the level, logger and thread of a warning or an error. Otherwise it has none, so
	// that it is not taken for noise.
	Level  Level  `json:"level,omitempty"`
	Logger string `json:"logger,omitempty"`
	Thread string `json:"thread,omitempty"`
}

func (r *draft) body() string {
	if len(r.text) > 0 {
		return view(r.text)
	}
	return r.header.message
}

func (r *draft) currentShape() *shape {
	if !r.shaped {
		r.shape, r.shaped = shapeOfMessage(r.header.message, r.header.level), true
	}
	return &r.shape
}

// split parts the record into its message and its exception.
func (r *draft) split() (string, Exception) {
	switch body := r.body(); r.kind {
	case logged:
		if len(r.text) == 0 {
			return body, exceptionInLine(body)
		}
		return splitLogged(body)
	case uncaught:
		return splitUncaught(body)
	case traceback:
		return splitTraceback(body)
	default:
		return splitOutput(body)
	}
}

// isWrappedBefore reports whether the pending record is one line that goes on in this one.
func (r *draft) isWrappedBefore(l *line) bool {
	return r.active && len(r.text) == 0 && r.blanks == 0 && r.stream == l.stream && breaksWord(r.header.message, l.text)
}

// breaksWord holds where a line break has parted a file name or a number, as in "1.deltacommit" and ".inflight".
func breaksWord(before, after string) bool {
	last, digits := at(before, len(before)-1), skipDigits(after, 0)
	continuesNumber := isDigit(last)
	continuesWord := isLetter(last) && digits == 0
	if !continuesNumber && !continuesWord {
		return false
	}
	switch rest := after[digits:]; at(rest, 0) {
	case '.':
		return isLower(at(rest, 1))
	case '_':
		return isDigit(at(rest, 1)) || at(rest, 1) == '_'
	default:
		return false
	}
}

// takeLoggerFromEnd serves the layouts that put the logger after a message of several lines.
func (r *draft) takeLoggerFromEnd() {
	if r.kind != logged || r.header.logger != "" || len(r.text) == 0 {
		return
	}
	if text, logger, found := cutLoggerAtEnd(r.body()); found && rankOf(logger) == rankQualified {
		r.header.logger, r.text = logger, r.text[:len(text)]
	}
}
