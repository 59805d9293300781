package report

import (
	"slices"
	"unique"

	jsoniter "github.com/json-iterator/go"
	"github.com/klauspost/compress/s2"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// packed is a mention that waits for the end of the input.
type packed struct {
	summary    []byte
	dictionary *s2.Dict
	origin     unique.Handle[Origin]
}

// packer compresses each summary against the first of its kind. As they come, those of 43,200 commits take over 200 MiB.
type packer map[summary.Kind]*s2.Dict

func (p packer) pack(s *summary.Summary, origin Origin) packed {
	encoded, _ := jsoniter.Marshal(s) // It came as JSON.
	if p[s.Kind] == nil {
		p[s.Kind] = s2.MakeDict(slices.Clone(encoded), nil)
	}
	return packed{slices.Clone(p[s.Kind].Encode(nil, encoded)), p[s.Kind], unique.Make(origin)}
}

func unpack(all []packed) (mentions []mention) {
	for _, p := range all {
		s := new(summary.Summary)
		// Neither can fail on what pack has written.
		encoded, _ := p.dictionary.Decode(nil, p.summary)
		_ = jsoniter.Unmarshal(encoded, s)
		// The report's instants keep these.
		for _, shared := range []*string{&s.Source, &s.Ref.Table, &s.TableName} {
			*shared = unique.Make(*shared).Value()
		}
		mentions = append(mentions, mention{s, p.origin.Value()})
	}
	return mentions
}
