package timeline

import (
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// noteConflict applies a conflict between writers. Hudi may yet resolve it: the loser has failed
// only once it lets go of the lock without having completed.
func (s *Source) noteConflict(e *event.Event) *instant {
	in := s.named(e, false)
	if in != nil {
		s.addLinks(in, &event.Error{Conflict: true, LostTo: e.Other})
		in.accuseByName(conflictCause(s.causeOf(e), e.Other), likely)
	}
	return in
}

// conflictCause cuts out of a conflict's line its dump of both operations, and gives it a type,
// since Hudi logs the exception only if the job does.
func conflictCause(logged summary.Cause, winner string) summary.Cause {
	what, dump, _ := strings.Cut(logged.Message, " between ")
	logged.Type, logged.Message = "WriteConflict", what+" with instant "+winner
	if _, files, found := strings.Cut(dump, " , "); found {
		logged.Message += ", " + files
	}
	return logged
}

func (s *Source) addLinks(in *instant, err *event.Error) {
	in.Facts.Conflict = in.Facts.Conflict || err.Conflict
	for _, l := range s.linksOf(err, in.Ref) {
		in.link(l.Relation, l.To)
	}
}

func (s *Source) linksOf(err *event.Error, loser summary.Ref) (links []summary.Link) {
	if err.LostTo != "" {
		winner := s.refTo(summary.Ref{Table: loser.Table, Time: err.LostTo})
		// Another application's winner is known only from this line. Writers of one table mostly do alike.
		if winner.Action == "" {
			winner.Action, winner.Landed = loser.Action, true
		}
		links = append(links, summary.Link{Relation: summary.LostTo, To: winner})
	}
	for _, blocking := range err.BlockedBy {
		links = append(links, summary.Link{Relation: summary.BlockedBy, To: s.refTo(summary.Ref{Table: loser.Table, Time: blocking})})
	}
	return links
}
