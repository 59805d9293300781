package layout

import (
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/origin"
)

// A dumpPhase is a place in the output of `yarn logs`.
type dumpPhase uint8

// The values are stored in checkpoints.
const (
	outsideDump dumpPhase = iota
	betweenFiles
	inLogFile
	// inOtherFile is a file such as launch_container.sh, which can hold secrets.
	inOtherFile
)

const (
	containerKey = "Container: container_"
	logTypeKey   = "LogType:"
	endOfFileKey = "End of LogType:"
	// maxNameSize bounds the names that a checkpoint holds.
	maxNameSize = 255
)

// dump follows the sections of a `yarn logs` dump.
type dump struct {
	Phase     dumpPhase `json:"phase,omitempty"`
	Container string    `json:"container,omitempty"`
	// Section is the container and the file, while in a file.
	Section string `json:"section,omitempty"`
	// Begun is set once the file's header has ended.
	Begun bool `json:"begun,omitempty"`
	// Prefix is what another program put before the dump's first line, and so before all.
	Prefix string `json:"prefix,omitempty"`
}

// dumpReader takes the decoration out of a dump, and lets any other log through.
type dumpReader struct {
	state dump
	next  *joiner
	out   *emitter
}

// take takes a line that is out of any container runtime's wrapper.
func (d *dumpReader) take(l *line) {
	if at(l.text, 0) == '[' {
		unwrapAirflow(l)
		l.text = trimProgressBars(l.text)
	}
	if d.state.Phase != outsideDump {
		d.inDump(l)
		return
	}
	d.next.decode(l)
}

// beginsDump reads a line that begins a container or a file, and reports whether it was one.
func (d *dumpReader) beginsDump(text string) bool {
	if d.state.Phase != outsideDump {
		return false
	}
	if d.confirmsFile(text) {
		return true
	}
	start := max(strings.Index(text[:min(len(text), maxPrefixSize)], containerKey), 0)
	if !d.dumpLine(text[start:]) {
		return false
	}
	d.state.Prefix = own(text[:start])
	return true
}

// inDump takes a line of a dump.
func (d *dumpReader) inDump(l *line) {
	state := &d.state
	if l.text = trimPrefixLike(l.text, state.Prefix); d.dumpLine(l.text) || d.confirmsFile(l.text) {
		return
	}
	if state.Phase == betweenFiles || !state.Begun {
		if isDumpDecoration(l.text) {
			state.Begun = state.Phase != betweenFiles && hasAnyPrefix(l.text, "LogContents:", "Log Contents:")
			return
		}
		state.Begun = state.Phase != betweenFiles
	}
	// Hadoop 2.7 puts the trailer right after the file's last byte.
	text, file, ends := strings.Cut(l.text, endOfFileKey)
	ends = ends && strings.HasPrefix(file, state.Section[strings.IndexByte(state.Section, '/')+1:])
	if ends {
		l.text = text
	}
	if state.Phase != inOtherFile {
		d.next.decode(l)
	}
	if ends {
		d.leaveFile()
	}
}

// dumpLine reads a line that begins a container or a file, and reports whether it was one.
func (d *dumpReader) dumpLine(text string) bool {
	state := &d.state
	if strings.HasPrefix(text, containerKey) && len(text) <= maxNameSize {
		container, node, found := strings.Cut(text[len("Container: "):], " on ")
		if !found || strings.ContainsRune(container+trimBlanks(node), ' ') {
			return false
		}
		if d.leaveFile(); container != state.Container {
			state.Container = own(container)
			d.out.origin = origin.FromContainer(state.Container, own(trimBlanks(node)))
		}
		return true
	}
	outsideLog := state.Phase == betweenFiles || state.Phase == inOtherFile
	return outsideLog && d.enterFile(text)
}

// confirmsFile reports whether the line shows that the "LogType:" line before it, which a job could
// also have printed, began a file of a dump.
func (d *dumpReader) confirmsFile(text string) bool {
	r := d.next.open
	if !r.active || r.kind != printed || !hasAnyPrefix(text, "LogLastModifiedTime:", "Log Upload Time:", "LogLength:") {
		return false
	}
	r.active = false
	r.active = !d.enterFile(r.body())
	return !r.active
}

// enterFile reads a "LogType:" line, and reports whether it was one.
func (d *dumpReader) enterFile(text string) bool {
	state := &d.state
	file, found := strings.CutPrefix(text, logTypeKey)
	if file = trimBlanks(file); !found || file == "" || len(file) > maxNameSize || strings.ContainsRune(file, ' ') {
		return false
	}
	d.leaveFile()
	if state.Phase, state.Section = inLogFile, state.Container+"/"+own(file); !origin.IsLog(file) {
		state.Phase = inOtherFile
	}
	d.out.section = state.Section
	return true
}

func (d *dumpReader) leaveFile() {
	d.next.finish()
	d.next.interrupted, d.next.prefix = nil, ""
	d.state, d.out.section = dump{Phase: betweenFiles, Container: d.state.Container, Prefix: d.state.Prefix}, ""
	// The next file starts again, at about the same time.
	last := &d.out.clock
	*last = clock{First: max(last.First, last.Wall), Order: last.Order, Dated: last.Dated && last.Start == 0}
}

func isDumpDecoration(text string) bool {
	return strings.Trim(text, "=* ") == "" || hasAnyPrefix(text,
		"LogAggregationType:", "LogLastModifiedTime:", "Log Upload Time:", "LogLength:", "LogContents:", "Log Contents:")
}
