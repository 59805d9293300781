package summary

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
)

// digest hashes its parts with newlines between them.
func digest(first string, parts ...string) [sha256.Size]byte {
	return digestAfter(append(make([]byte, 0, 256), first...), parts)
}

func digestAfter(text []byte, parts []string) [sha256.Size]byte {
	for _, part := range parts {
		text = append(append(text, '\n'), part...)
	}
	return sha256.Sum256(text)
}

// TraceID is the first 16 bytes of the SHA-256 of table path, a newline and instant time.
// The source stands in for a table that is not known.
func (r Ref) TraceID(source string) [16]byte {
	owner := r.Table
	if owner == "" {
		owner = source
	}
	sum := digest(owner, r.Time)
	return [16]byte(sum[:16])
}

// SpanID is the id of the attempt's own span or, with parts, of a span that belongs to it.
// It hashes Landed so that an instant closed as unknown and later seen to complete is a new span.
func (r Ref) SpanID(source string, parts ...string) [8]byte {
	trace := r.TraceID(source)
	attempt := hex.AppendEncode(make([]byte, 0, 256), trace[:])
	attempt = append(append(attempt, '\n'), r.Action.CompletesAs()...)
	attempt = strconv.AppendBool(append(attempt, '\n'), r.Metadata)
	attempt = strconv.AppendInt(append(attempt, '\n'), int64(r.Attempt), 10)
	attempt = strconv.AppendBool(append(attempt, '\n'), r.Landed)
	sum := digestAfter(attempt, parts)
	return [8]byte(sum[:8])
}

// ID is equal for a summary and its replay. What a source says about an attempt's end has the
// same ID from any source, since one process may log to several files.
func (s *Summary) ID() [8]byte {
	switch {
	case s.Witness == FromTable && s.Kind == KindEnded:
		return s.Ref.SpanID(s.Source, string(FromTable))
	case s.Witness == FromTable && s.Kind == KindRolledBack:
		return s.Ref.SpanID(s.Source, string(FromTable), string(s.Kind), s.Rollback.By.Time)
	case s.Status != nil && s.Status.Move != nil && s.Serial == 0:
		move := s.Status.Move
		return s.Ref.SpanID(s.Source, "move", move.Time, strconv.FormatBool(move.Undone), strconv.FormatInt(int64(s.Time), 10))
	}
	switch s.Kind {
	case KindEnded:
		return s.Ref.SpanID(s.Source)
	case KindAfterCommit:
		return s.Ref.SpanID(s.Source, string(s.Kind), strconv.FormatInt(s.Serial, 10))
	case KindRolledBack:
		return s.Ref.SpanID(s.Source, string(s.Kind), s.Rollback.By.Time)
	default:
		kind := string(s.Kind)
		if s.Status != nil && s.Status.DeltaCommits != nil {
			kind = "backlog" // Its serial counts by table, and may equal that of the source's other statuses.
		}
		return s.Ref.SpanID(s.Source, kind, s.Source,
			strconv.FormatInt(int64(s.Time), 10), strconv.FormatInt(s.Serial, 10))
	}
}

// TraceID is the trace of the summary's instant. A read or a failure without one has its own.
func (s *Summary) TraceID() [16]byte {
	if s.Ref.Time != "" {
		return s.Ref.TraceID(s.Source)
	}
	id := s.ID()
	return Ref{Table: s.Ref.Table, Time: hex.EncodeToString(id[:])}.TraceID(s.Source)
}

// Key is what a fleet routes by: the instant time alone, since an executor may not know the
// table, or for a summary without an instant the table, so that one gateway owns its gauges.
func (s *Summary) Key() string {
	by := s.Ref.Time
	if by == "" {
		by = s.Ref.Table
	}
	sum := digest(by)
	return hex.EncodeToString(sum[:16])
}
