package layout

// deliver learns what a finished record has to teach, and then emits it unless it is skipped.
func (d *Decoder) deliver(h *header, from *place, message string, exception *Exception) {
	state := &d.state
	if from.written.form == noTime {
		state.Clock.advance(&h.time, message, d.latest)
	} else {
		state.Clock.advanceWrapped(&h.time, &from.written, message)
	}
	// While the garbage collector runs, storing a pointer costs far more than comparing it.
	if learned := state.Origin.Learn(h.logger, message); learned != state.Origin {
		state.Origin = learned
	}
	if h.node != "" {
		state.Origin = state.Origin.OnH2ONode(h.node)
	}
	if state.Interrupted != nil {
		state.Interrupted = nil
	}
	state.Consumed[from.stream] = from.last + 1
	d.counts.Records++

	passThrough := state.Recognition.Balance >= passThroughBalance
	if d.skip != nil && h.level != NoLevel && exception.Stacktrace == "" && !passThrough && d.skip(h.level, h.logger, message) {
		d.counts.Skipped++
		return
	}
	d.record = Record{
		Time: state.Clock.moment(d.format.zone), Level: h.level, Logger: d.names.own(h.logger), Thread: d.names.own(h.thread),
		Message: own(message), Offset: from.offset, LastOffset: from.last,
		Origin: state.Origin, Section: state.Dump.Section, Stream: from.stream.String(), JobID: d.names.own(h.job), PassThrough: passThrough, Cut: from.cut,
	}
	if *exception != (Exception{}) {
		d.record.Exception = Exception{Type: own(exception.Type), Message: own(exception.Message), Stacktrace: own(exception.Stacktrace)}
	}
	d.emitted++
	d.stream.Emit(&d.record)
}

// recentNames saves copying the names of loggers and threads for each record.
type recentNames [32]string

func (r *recentNames) own(name string) string {
	if name == "" || len(name) > maxNameSize {
		return own(name)
	}
	recent := &r[(len(name)*7+int(name[len(name)/2]))%len(r)]
	if *recent != name {
		*recent = own(name)
	}
	return *recent
}
