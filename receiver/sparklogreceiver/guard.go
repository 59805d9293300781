package sparklogreceiver

import (
	"bytes"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
	"github.com/otelcol-hudi/otelcol-hudi/internal/origin"
)

// guardedDecoder contains a decoder's panic to its file, whose lines then pass unparsed until a restart.
type guardedDecoder struct {
	*layout.Decoder
	format   *layout.Format
	emit     func(*layout.Record)
	panicked func(error)
	broken   bool
	// emitted is the offset of the last record that the decoder gave.
	emitted int64
}

func newGuardedDecoder(format *layout.Format, stream layout.Stream, panicked func(error)) *guardedDecoder {
	g := &guardedDecoder{format: format, emit: stream.Emit, panicked: panicked, emitted: -1}
	stream.Emit = func(record *layout.Record) {
		g.emitted = record.Offset
		g.emit(record)
	}
	g.Decoder = layout.NewDecoder(format, stream)
	return g
}

func (g *guardedDecoder) guard(work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			g.broken, g.Decoder = true, layout.NewDecoder(g.format, layout.Stream{Emit: g.emit})
			g.panicked(fmt.Errorf("parsing failed, which is a bug, so its lines pass unparsed: %v\n%s", cause, debug.Stack()))
		}
	}()
	if !g.broken {
		work()
	}
}

func (g *guardedDecoder) Preview(text []byte) { g.guard(func() { g.Decoder.Preview(text) }) }

func (g *guardedDecoder) Flush() {
	g.guard(g.Decoder.Flush)
	g.emitted = -1
}

func (g *guardedDecoder) Feed(text []byte, offset int64, most int) (taken int) {
	if g.guard(func() { taken = g.Decoder.Feed(text, offset, most) }); !g.broken {
		return taken
	}
	unknown := &origin.Origin{}
	for line := range bytes.Lines(text) {
		if at := offset + int64(taken); at > g.emitted {
			message := strings.ToValidUTF8(string(bytes.TrimRight(line, "\r\n")), "\ufffd")
			g.emit(&layout.Record{Message: message, Offset: at, Origin: unknown, PassThrough: true})
			g.emitted, most = -1, most-1
		}
		if taken += len(line); most <= 0 {
			break
		}
	}
	return taken
}
