package attempt

import "github.com/otelcol-hudi/otelcol-hudi/internal/summary"

// Operation collects what `Creating metadata` lines say while an instant waits for its own.
// They name no instant, so with several waiting, an operation counts only if all lines agree.
type Operation struct {
	Waiting bool   `json:"waiting,omitempty"`
	Name    string `json:"name,omitempty"`
	Files   int    `json:"files,omitempty"`
	Mixed   bool   `json:"mixed,omitempty"`
}

// AddCandidate takes a line that may be another instant's.
func (o *Operation) AddCandidate(name string, files int) {
	if o.Name == "" {
		o.Name, o.Files = name, files
	}
	o.Mixed = o.Mixed || o.Name != name
	if o.Files != files {
		o.Files = 0
	}
}

func (o *Operation) addTo(facts *summary.Instant) {
	if o.Name != "" && !o.Mixed && facts.Operation == "" {
		facts.Operation, facts.FilesWritten = o.Name, o.Files
	}
}
