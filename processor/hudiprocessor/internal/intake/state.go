package intake

import (
	"fmt"

	"go.opentelemetry.io/collector/pdata/plog"

	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
)

// State is a stream as it is stored.
type State struct {
	Path       string            `json:"path,omitempty"`
	Checkpoint layout.Checkpoint `json:"checkpoint"`
	SawHeader  bool              `json:"saw_header,omitempty"`
	// Pending is the unfinished record's lines, as an OTLP protobuf message.
	Pending []byte `json:"pending,omitempty"`
	// Offset is that of the first pending body, or else of the next. The checkpoint refers to offsets.
	Offset int64 `json:"offset"`
	// Finished is the number of bytes of the first pending body that are in finished records.
	Finished int64 `json:"finished,omitempty"`
}

// State returns what RestoreStream needs to go on from here. hide may change each pending record, but not its length.
func (s *Stream) State(hide func(plog.LogRecord)) (*State, error) {
	state := &State{Path: s.path, Checkpoint: s.decoder.Checkpoint(), SawHeader: s.sawHeader, Offset: s.next}
	start, pending := s.decoder.Pending()
	if !pending {
		return state, nil
	}
	state.Offset, state.Finished = s.heldOffsets[0], start-s.heldOffsets[0]
	logs := plog.NewLogs()
	var from, to Envelope
	for _, e := range s.held {
		if e.Scope != from.Scope {
			from, to = e, e.Enclose(logs)
		}
		stored := to.Scope.LogRecords().AppendEmpty()
		e.Record.CopyTo(stored)
		hide(stored)
	}
	var err error
	state.Pending, err = new(plog.ProtoMarshaler).MarshalLogs(logs)
	return state, err
}

// RestoreStream returns a stream that goes on from a state.
func RestoreStream(format *layout.Format, state *State) (*Stream, error) {
	logs, err := new(plog.ProtoUnmarshaler).UnmarshalLogs(state.Pending)
	if err != nil {
		return nil, fmt.Errorf("pending lines: %w", err)
	}
	s := NewStream(format, state.Path)
	s.decoder.Restore(state.Checkpoint)
	s.sawHeader, s.next = state.SawHeader, state.Offset
	finished := max(0, state.Finished)
	for _, resource := range logs.ResourceLogs().All() {
		for _, scope := range resource.ScopeLogs().All() {
			var records []plog.LogRecord
			for _, record := range scope.LogRecords().All() {
				records = append(records, record)
			}
			if records != nil {
				s.join(Envelope{Resource: resource, Scope: scope}, records)
				s.decode(min(finished, int64(len(s.delivery.text))))
				s.detach()
				finished = 0
			}
		}
	}
	return s, nil
}
