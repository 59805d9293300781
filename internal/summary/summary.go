// Package summary defines what the processor tells the connector. Summaries cross networks and
// rest in stored state, so a released field never changes its name or meaning.
package summary

import (
	"slices"
	"strings"
	"time"
)

// Kind is a summary's event name.
type Kind string

// The kinds of summary. Each comment names the field of Summary that the kind fills.
const (
	KindEnded            Kind = "hudi.instant.ended"        // Instant
	KindOpen             Kind = "hudi.instant.open"         // Instant, without steps
	KindRolledBack       Kind = "hudi.instant.rolled_back"  // Rollback; Ref is the target
	KindAfterCommit      Kind = "hudi.instant.after_commit" // After; Ref is the commit
	KindFiles            Kind = "hudi.instant.files"        // Files; Ref may lack table and action
	KindFailure          Kind = "hudi.write.failed"         // Failure; Ref has at most a table
	KindRead             Kind = "hudi.read"                 // Read; Ref has at most a table
	KindStatus           Kind = "hudi.table.status"         // Status; Ref has a table
	KindLayout           Kind = "hudi.table.layout"         // Layout; Ref has a table
	KindNamed            Kind = "hudi.instant.named"        // Named; Ref may lack table and action
	KindApplicationEnded Kind = "hudi.application.ended"    // Application; Ref has at most a table
	KindError            Kind = "hudi.log.error"            // Error; Ref is empty
	KindBlind            Kind = "hudi.log.blind"            // Blind; Ref has at most a table
	KindListing          Kind = "hudi.table.listing"        // Listing; Ref has a table
)

// Witness is the kind of source that a summary comes from.
type Witness string

// The witnesses.
const (
	FromLog Witness = ""
	// FromTable is the table's own timeline. It gives KindEnded for a completed file, KindRolledBack for
	// a rollback's target, KindOpen for each instant that is pending at a listing, and KindListing.
	FromTable Witness = "table"
)

// Summary is one thing that a log or a table's timeline has shown.
type Summary struct {
	Kind Kind `json:"kind"`
	// Source is the id of the log that showed it.
	Source  string  `json:"source"`
	Witness Witness `json:"witness,omitempty"`
	// Serial tells apart a source's summaries of one kind, Ref and Time. A replay repeats it.
	Serial int64  `json:"serial,omitempty"`
	Time   Millis `json:"time"`
	Ref    Ref    `json:"ref"`
	// TableName is the name that the log gave the data table, or else its folder's name.
	TableName string `json:"table_name,omitempty"`
	// TableInferred is set when no line tied Ref.Table to this, but the source shows one table only.
	TableInferred bool `json:"table_inferred,omitempty"`

	Instant     *Instant        `json:"instant,omitempty"`
	Rollback    *Rollback       `json:"rollback,omitempty"`
	After       *Step           `json:"after,omitempty"`
	Files       *Files          `json:"files,omitempty"`
	Failure     *Failure        `json:"failure,omitempty"`
	Read        *Read           `json:"read,omitempty"`
	Status      *Status         `json:"status,omitempty"`
	Layout      *Layout         `json:"layout,omitempty"`
	Named       *Named          `json:"named,omitempty"`
	Application *ApplicationEnd `json:"application,omitempty"`
	Error       *LoggedError    `json:"error,omitempty"`
	Blind       *Blind          `json:"blind,omitempty"`
	Listing     *Listing        `json:"listing,omitempty"`

	// Evidence comes with a verdict: KindEnded, KindRolledBack, KindNamed, or KindFailure.
	Evidence *Evidence `json:"evidence,omitempty"`
}

// HasContent reports whether the kind is known to this release, and its field is set.
func (s *Summary) HasContent() bool {
	switch s.Kind {
	case KindEnded, KindOpen:
		return s.Instant != nil
	case KindRolledBack:
		return s.Rollback != nil
	case KindAfterCommit:
		return s.After != nil
	case KindFiles:
		return s.Files != nil
	case KindFailure:
		return s.Failure != nil
	case KindRead:
		return s.Read != nil
	case KindStatus:
		return s.Status != nil
	case KindLayout:
		return s.Layout != nil
	case KindNamed:
		return s.Named != nil
	case KindApplicationEnded:
		return s.Application != nil
	case KindError:
		return s.Error != nil
	case KindBlind:
		return s.Blind != nil
	case KindListing:
		return s.Listing != nil
	default:
		return false
	}
}

// Outcome is the verdict that the summary gives, or empty.
func (s *Summary) Outcome() Outcome {
	switch s.Kind {
	case KindEnded:
		return s.Instant.Outcome
	case KindRolledBack:
		return s.Rollback.Verdict(s.Ref)
	case KindNamed:
		return Unknown
	default:
		return ""
	}
}

// String is the summary in a few words, for a person who meets it among log lines.
func (s *Summary) String() string {
	words := []string{string(s.Kind), s.TableName, "", string(s.Ref.Action), s.Ref.Time, string(s.Outcome())}
	if s.Ref.Metadata {
		words[2] = "(metadata)"
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// Millis is a time in milliseconds since the Unix epoch.
type Millis int64

// MillisOf converts a time.
func MillisOf(t time.Time) Millis { return Millis(t.UnixMilli()) }

// Time converts back, in UTC.
func (m Millis) Time() time.Time { return time.UnixMilli(int64(m)).UTC() }

// Sub is the time from start to m.
func (m Millis) Sub(start Millis) time.Duration { return time.Duration(m-start) * time.Millisecond }
