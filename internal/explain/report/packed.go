package report

import (
	"unique"

	jsoniter "github.com/json-iterator/go"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// packed is a mention that waits for the end of the input, in a third of the room.
type packed struct {
	summary []byte
	origin  unique.Handle[Origin]
}

func pack(s *summary.Summary, origin Origin) packed {
	encoded, _ := jsoniter.ConfigDefault.Marshal(s) // It came as JSON.
	return packed{encoded, unique.Make(origin)}
}

func unpack(all []packed) (mentions []mention) {
	for _, p := range all {
		s := new(summary.Summary)
		_ = jsoniter.ConfigDefault.Unmarshal(p.summary, s) // pack has written it.
		// The report's instants keep these.
		for _, shared := range []*string{&s.Source, &s.Ref.Table, &s.TableName} {
			*shared = unique.Make(*shared).Value()
		}
		mentions = append(mentions, mention{s, p.origin.Value()})
	}
	return mentions
}
