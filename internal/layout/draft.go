package layout

import "strings"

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
	place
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

// begin makes the line in the spare draft the pending record.
func (d *Decoder) begin(kind kind, l *line) {
	d.open, d.spare = d.spare, d.open
	r := d.open
	r.kind, r.place, r.active, r.shaped, r.blanks, r.text = kind, l.place, true, false, 0, r.text[:0]
}

func (d *Decoder) beginWithoutHeader(l *line) {
	h, kind, shape := header{message: l.text}, printed, shapeOfOutput(l.text)
	if rest := d.state.Interrupted; rest != nil {
		if next := rest.Shape; next.takes(l.text) {
			h.level, h.logger, h.thread, kind, shape = rest.Level, rest.Logger, rest.Thread, resumed, next
		}
		if kind == resumed && (rest.Shape.Phase == inTraceback || rest.Shape.Phase == afterTraceback) {
			kind = traceback
		}
	}
	switch {
	case kind != printed:
	case strings.HasPrefix(l.text, uncaughtStart):
		h.level, h.thread, kind = Error, uncaughtThread(l.text), uncaught
	case shape.Phase == inTraceback || shape.Phase == afterTraceback:
		h.level, kind = Error, traceback
	}
	d.begin(kind, l)
	d.open.header, d.open.shape, d.open.shaped = h, shape, true
}

// extend adds a line to the pending record, if it belongs there.
func (d *Decoder) extend(l *line) bool {
	r := d.open
	if !r.active || r.stream != l.stream {
		return false
	}
	next := *r.currentShape()
	if !next.takes(l.text) {
		return false
	}
	breaks := 1 + min(r.blanks, maxBlankLines)
	if len(r.body())+breaks+len(l.text) > d.format.maxSize {
		d.counts.Truncated++
		d.interrupt()
		return false
	}
	if len(r.text) == 0 {
		r.text = append(r.text, r.header.message...)
	}
	for range breaks {
		r.text = append(r.text, '\n')
	}
	r.text = append(r.text, l.text...)
	r.shape, r.blanks, r.last = next, 0, l.last
	if next.Phase == ended {
		d.finish()
	}
	return true
}

// interrupt finishes the pending record, and remembers what it would still have taken.
func (d *Decoder) interrupt() {
	r := d.open
	if !r.active {
		return
	}
	rest := &interrupted{Shape: *r.currentShape()}
	if h := &r.header; h.level >= Warn {
		rest.Level, rest.Logger, rest.Thread = h.level, own(h.logger), own(h.thread)
	}
	d.finish()
	d.state.Interrupted = rest
}

// finishBefore is finish for when the next record's time is known.
func (d *Decoder) finishBefore(next *timestamp) {
	if r := d.open; r.active && r.written.form == noTime && d.state.Clock.isOutlier(&r.header.time, next, d.format.zone) {
		r.header.time = timestamp{}
	}
	d.finish()
}

// isWrappedBefore reports whether the pending record is one line that goes on in this one.
func (r *draft) isWrappedBefore(l *line) bool {
	return r.active && len(r.text) == 0 && r.blanks == 0 && r.stream == l.stream && breaksWord(r.header.message, l.text)
}

// breaksWord holds where a line break has parted a file name or a number, as in "1.deltacommit" and ".inflight".
func breaksWord(before, after string) bool {
	last, digits := at(before, len(before)-1), skipDigits(after, 0)
	if !isLetter(last) && !isDigit(last) || digits > 0 && !isDigit(last) {
		return false
	}
	rest := after[digits:]
	return at(rest, 0) == '.' && isLower(at(rest, 1)) || at(rest, 0) == '_' && (isDigit(at(rest, 1)) || at(rest, 1) == '_')
}

// finish skips or emits the pending record, if there is one.
func (d *Decoder) finish() {
	r := d.open
	if !r.active {
		return
	}
	message, exception := r.header.message, Exception{}
	if len(r.text) > 0 || r.kind != logged || r.header.level >= Error {
		r.takeLoggerFromEnd()
		message, exception = r.split()
	}
	if r.truncated {
		d.counts.Truncated++
		r.cut = true
	}
	switch {
	case r.kind == logged:
		d.state.Recognition.header()
	case r.kind == printed && len(r.text) == 0 && exception.Stacktrace == "":
		d.counts.Unrecognised++
		d.state.Recognition.stray(r.header.message)
		d.warnIfUnrecognised(sureBalance)
	}
	if first, repeated, _ := strings.Cut(message, "\n"); repeated != "" && repeated == exception.Message {
		message = first
	}
	d.deliver(&r.header, &r.place, message, &exception)
	r.active = false
	if cap(r.line) > keptBufferSize || cap(r.text) > keptBufferSize {
		*r = draft{}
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
