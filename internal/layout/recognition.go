package layout

import "regexp"

// The balance rises with lines that have no known header, and falls with those that have one.
const (
	headerWeight = 4
	// A line of prose weighs less than one that looks like a log line in an unknown layout.
	proseWeight = 2
	// From passThroughBalance on, nothing is noise. The user is told when the stream pauses there,
	// or at once at sureBalance: a banner on top is soon outweighed.
	passThroughBalance = 3 * headerWeight
	sureBalance        = 500 * headerWeight
	maxBalance         = 1000 * headerWeight
)

var logLike = regexp.MustCompile(`\d\d\D\d\d\D\d\d|INFO|WARN|ERROR|DEBUG`)

// recognition tells whether most of a stream's lines are recognised.
type recognition struct {
	Balance int  `json:"balance,omitempty"`
	Warned  bool `json:"warned,omitempty"`
}

func (r *recognition) header() { r.Balance = max(r.Balance-headerWeight, -maxBalance) }

// stray weighs a line without a header. Tables and indented text are a job's output in any layout.
func (r *recognition) stray(text string) {
	switch {
	case r.Balance == maxBalance || isTableRow(text) || isBlank(at(text, 0)):
	case logLike.MatchString(text[:min(len(text), 48)]):
		r.Balance = min(r.Balance+headerWeight, maxBalance)
	default:
		r.Balance = min(r.Balance+proseWeight, maxBalance)
	}
}

func (e *emitter) warnIfUnrecognised(balance int) {
	if r := &e.recognition; r.Balance >= balance && !r.Warned {
		if r.Warned = true; e.stream.Unrecognised != nil {
			e.stream.Unrecognised()
		}
	}
}
