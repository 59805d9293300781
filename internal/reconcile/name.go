// Package reconcile gives one account of an instant from what any number of logs, and its table,
// say about it. The account does not depend on the order in which they are heard.
package reconcile

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/instant"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Name is an attempt as one source knew it at one time.
type Name struct {
	Ref    summary.Ref `json:"ref"`
	Source string      `json:"source"`
	// Inferred is set when the source may yet correct the table.
	Inferred bool `json:"inferred,omitempty"`
}

// NameOf names a summary's attempt.
func NameOf(s *summary.Summary) Name {
	return Name{Ref: s.Ref, Source: s.Source, Inferred: s.TableInferred}
}

// SameInstant reports whether two names can be one instant.
func (n Name) SameInstant(other Name) bool {
	if n.Source == other.Source && (n.Inferred || other.Inferred) {
		other.Ref.Table = ""
	}
	return instant.MayBeSame(n.Ref, other.Ref)
}

// SameAttempt is SameInstant for one attempt.
func (n Name) SameAttempt(other Name) bool {
	return n.Ref.Attempt == other.Ref.Attempt && n.SameInstant(other)
}
