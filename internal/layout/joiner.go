package layout

import "strings"

// joiner finds the headers in a log's own lines, and joins the lines that belong to one record.
type joiner struct {
	format *Format
	out    *emitter
	// beginsDump is shown each line without a header, and reports whether it has taken it.
	beginsDump func(text string) bool

	// open is the pending record. A line is scanned into spare, and if it has a header the two swap.
	open, spare *draft
	// prefix and interrupted are as in Checkpoint.
	prefix      string
	interrupted *interrupted
	json        jsonLine
	headerTime  timeMemo
}

// decode takes a line of the log itself.
func (j *joiner) decode(l *line) {
	if isJSON(l.text) && j.decodeJSON(l) {
		return
	}
	next := j.spare
	next.truncated = len(l.text) > j.format.maxSize
	next.line = appendWithoutColours(next.line[:0], l.text[:min(len(l.text), j.format.maxSize)])
	if l.text = view(next.line); !j.scan(l.text, &next.header) {
		j.withoutHeader(l)
		return
	}
	j.finishBefore(&next.header.time)
	j.begin(logged, l)
	if prefix := l.text[:next.header.prefix]; prefix != "" || j.prefix != "" {
		j.notePrefix(prefix)
	}
}

// scan fills h and reports whether the line begins with a header.
func (j *joiner) scan(text string, h *header) bool {
	if j.format.pattern != nil && j.format.pattern.scan(text, h) {
		return true
	}
	return scanUsual(text, &j.headerTime, &j.format.loggers, h) || scanHeader(text, h)
}

func (j *joiner) withoutHeader(l *line) {
	if j.spare.truncated {
		j.out.counts.Truncated++
		j.spare.truncated, l.cut = false, true
	}
	if j.beginsDump(l.text) {
		return
	}
	if l.text = trimPrefixLike(l.text, j.prefix); skipBlanks(l.text, 0) == len(l.text) {
		j.open.blanks++
		return
	}
	if j.open.isWrappedBefore(l) {
		j.open.cut = true
	}
	if j.extend(l) {
		return
	}
	j.finish()
	j.beginWithoutHeader(l)
}

// begin makes the line in the spare draft the pending record.
func (j *joiner) begin(kind kind, l *line) {
	j.open, j.spare = j.spare, j.open
	r := j.open
	r.kind, r.position, r.active, r.shaped, r.blanks, r.text = kind, l.position, true, false, 0, r.text[:0]
}

func (j *joiner) beginWithoutHeader(l *line) {
	h, kind, shape := header{message: l.text}, printed, shapeOfOutput(l.text)
	if rest := j.interrupted; rest != nil {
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
	j.begin(kind, l)
	j.open.header, j.open.shape, j.open.shaped = h, shape, true
}

// extend adds a line to the pending record, if it belongs there.
func (j *joiner) extend(l *line) bool {
	r := j.open
	if !r.active || r.stream != l.stream {
		return false
	}
	next := *r.currentShape()
	if !next.takes(l.text) {
		return false
	}
	breaks := 1 + min(r.blanks, maxBlankLines)
	if len(r.body())+breaks+len(l.text) > j.format.maxSize {
		j.out.counts.Truncated++
		j.interrupt()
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
		j.finish()
	}
	return true
}

// interrupt finishes the pending record, and remembers what it would still have taken.
func (j *joiner) interrupt() {
	r := j.open
	if !r.active {
		return
	}
	rest := &interrupted{Shape: *r.currentShape()}
	if h := &r.header; h.level >= Warn {
		rest.Level, rest.Logger, rest.Thread = h.level, own(h.logger), own(h.thread)
	}
	j.finish()
	j.interrupted = rest
}

// finishBefore is finish for when the next record's time is known.
func (j *joiner) finishBefore(next *timestamp) {
	if r := j.open; r.active && r.written.form == noTime && j.out.clock.isOutlier(&r.header.time, next, j.format.zone) {
		r.header.time = timestamp{}
	}
	j.finish()
}

// finish skips or emits the pending record, if there is one.
func (j *joiner) finish() {
	r := j.open
	if !r.active {
		return
	}
	message, exception := r.header.message, Exception{}
	if len(r.text) > 0 || r.kind != logged || r.header.level >= Error {
		r.takeLoggerFromEnd()
		message, exception = r.split()
	}
	if r.truncated {
		j.out.counts.Truncated++
		r.cut = true
	}
	switch {
	case r.kind == logged:
		j.out.recognition.header()
	case r.kind == printed && len(r.text) == 0 && exception.Stacktrace == "":
		j.out.counts.Unrecognised++
		j.out.recognition.stray(r.header.message)
		j.out.warnIfUnrecognised(sureBalance)
	}
	if first, repeated, _ := strings.Cut(message, "\n"); repeated != "" && repeated == exception.Message {
		message = first
	}
	j.out.emit(&r.header, &r.position, message, &exception)
	r.active, j.interrupted = false, nil
	if cap(r.line) > keptBufferSize || cap(r.text) > keptBufferSize {
		*r = draft{}
	}
}

// feedUsualRun takes lines with usual headers for as long as another follows. Each is then a whole
// record, and needs no draft. It returns their length, and always leaves a line.
// Without it, BenchmarkDecodeAndSkip/default takes 35% longer.
func (j *joiner) feedUsualRun(text string, offset int64, records int) (taken int) {
	var headers [2]header
	var from position
	var none Exception
	for next, n := 0, 0; next < len(text) && j.out.emitted < records; n++ {
		physical := firstLine(text[next:])
		if len(physical) > j.format.maxSize || !scanUsual(trimEnding(physical), &j.headerTime, &j.format.loggers, &headers[n&1]) {
			break
		}
		if n == 0 {
			j.finishBefore(&headers[0].time)
		} else {
			h := &headers[(n-1)&1]
			if j.out.clock.isOutlier(&h.time, &headers[n&1].time, j.format.zone) {
				h.time = timestamp{}
			}
			from.offset, from.last = offset+int64(taken), offset+int64(taken)
			j.out.recognition.header()
			j.out.emit(h, &from, h.message, &none)
		}
		taken, next = next, next+len(physical)
	}
	return taken
}
