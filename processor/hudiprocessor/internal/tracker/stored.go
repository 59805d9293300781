package tracker

import "github.com/otelcol-hudi/otelcol-hudi/internal/timeline"

// storedTimeline holds a timeline in use, as JSON, or both. A finished application's is only JSON,
// which takes a fraction of the room, until another line comes.
type storedTimeline struct {
	id       string
	settings *timeline.Settings
	live     *timeline.Source
	// encoded is nil if live has changed since.
	encoded []byte
}

func (s *storedTimeline) isCompact() bool { return s.live == nil }

// read returns the timeline for a use that does not change it.
func (s *storedTimeline) read() *timeline.Source {
	if s.live == nil {
		s.live = timeline.NewSource(s.id, *s.settings)
		if s.encoded != nil {
			_ = s.live.UnmarshalJSON(s.encoded) // It was encoded, or has been decoded, by this process.
		}
	}
	return s.live
}

func (s *storedTimeline) edit() *timeline.Source {
	live := s.read()
	s.encoded = nil
	return live
}

func (s *storedTimeline) encode() (_ []byte, err error) {
	if s.encoded == nil {
		s.encoded, err = s.read().MarshalJSON()
	}
	return s.encoded, err
}

// compact lets go of a timeline whose application has finished, and that waits for nothing.
func (s *storedTimeline) compact() bool {
	if s.live == nil || !s.live.Stopped() || !s.live.Settled() {
		return false
	}
	if _, err := s.encode(); err == nil {
		s.live = nil
	}
	return s.live == nil
}
