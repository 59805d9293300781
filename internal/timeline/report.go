package timeline

import (
	"maps"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

func (s *Source) newSummary(kind summary.Kind, ref summary.Ref, at summary.Millis) summary.Summary {
	return summary.Summary{Kind: kind, Source: s.id, Time: at, Ref: ref, TableName: s.Tables.nameOf(ref.Table)}
}

// numberedSummary is for news that no instant tells apart. A missing table is inferred from the hint.
func (s *Source) numberedSummary(kind summary.Kind, ref summary.Ref, at summary.Millis, hint tableHint) summary.Summary {
	made := s.inferredSummary(kind, ref, at, hint)
	made.Serial = s.nextSerial(kind)
	return made
}

func (s *Source) nextSerial(kind summary.Kind) int64 {
	if s.Serials == nil {
		s.Serials = map[summary.Kind]int64{}
	}
	s.Serials[kind]++
	return s.Serials[kind]
}

func (s *Source) inferredSummary(kind summary.Kind, ref summary.Ref, at summary.Millis, hint tableHint) summary.Summary {
	known := ref.Table != ""
	if !known {
		ref.Table = s.Tables.infer(hint)
	}
	made := s.newSummary(kind, ref, at)
	made.TableInferred = !known && ref.Table != ""
	return made
}

func (s *Source) openSummary(in *instant) summary.Summary {
	start, _ := s.bounds(in)
	open := s.inferredSummary(summary.KindOpen, in.Ref, s.Now, in.Hint)
	open.Instant = &summary.Instant{
		State: in.State, Start: start, End: max(start, in.Last), Waiting: in.Facts.Waiting,
		AttemptNumber: in.Facts.AttemptNumber, Operation: in.Facts.Operation,
	}
	return open
}

// bounds returns when the attempt began and ended.
func (s *Source) bounds(in *instant) (start, end summary.Millis) {
	start, end = in.First, in.Last
	if in.Ref.Landed {
		end = in.Completed
	}
	if requested := s.requestedAt(in); requested != 0 && in.Facts.AttemptNumber <= 1 && s.ownsItsTime(in) {
		start = requested
	}
	if in.Ref.Landed {
		// Hudi takes the completion time before it logs, so it can precede a short attempt's first line.
		return min(start, end), end
	}
	return start, max(start, end)
}

// requestedAt is the instant time on the log's clock. Daylight saving moves that clock by whole hours.
func (s *Source) requestedAt(in *instant) summary.Millis {
	requested := s.timeOf(in.Ref.Time)
	if in.Requested != 0 && (requested-in.Requested)%hour == 0 {
		return in.Requested
	}
	return requested
}

// ownsItsTime is false for an instant that takes the time of another: a savepoint, and the
// metadata table's share of a data instant.
func (s *Source) ownsItsTime(in *instant) bool {
	if in.isData() {
		return in.Ref.Action != summary.Savepoint
	}
	return in.Ref.Action != summary.DeltaCommit && s.parentOf(in.Ref) == nil
}

func (s *Source) endedSummary(in *instant) summary.Summary {
	facts := in.Facts
	facts.Links, facts.Errors, facts.Numbers = slices.Clone(facts.Links), slices.Clone(facts.Errors), maps.Clone(facts.Numbers)
	facts.State = in.State
	facts.Start, facts.End = s.bounds(in)
	facts.Elapsed = int64(facts.End - facts.Start)
	if requested := s.requestedAt(in); requested != 0 && facts.AttemptNumber > 1 && s.ownsItsTime(in) {
		facts.Elapsed = max(0, int64(facts.End-requested))
	}
	in.Operation.settle(&facts)
	in.Files.settle(&facts)
	facts.Steps = in.stepTree(&facts)
	if facts.Cause != nil {
		facts.Errors = slices.DeleteFunc(facts.Errors, func(e summary.Cause) bool { return sameError(e, *facts.Cause) })
	}
	ended := s.inferredSummary(summary.KindEnded, in.Ref, facts.End, in.Hint)
	for i := range facts.Links {
		if to := &facts.Links[i].To; to.Table == "" {
			to.Table = ended.Ref.Table
		}
	}
	ended.Instant, ended.Evidence = &facts, in.Evidence
	return ended
}

func (s *Source) sendStatus(ref summary.Ref, at summary.Millis, hint tableHint, status summary.Status) {
	made := s.numberedSummary(summary.KindStatus, ref, at, hint)
	if made.Ref.Table != "" {
		made.Ref.Time = ""
	} else if made.Ref.Time == "" && !status.Idle {
		return
	}
	made.Status = &status
	s.outbox = append(s.outbox, made)
}
