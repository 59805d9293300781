package report

import (
	"slices"
	"unique"

	jsoniter "github.com/json-iterator/go"
	"github.com/klauspost/compress/zstd"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// packed is a mention that waits for the end of the input.
type packed struct {
	summary []byte
	codec   *codec
	origin  unique.Handle[Origin]
}

// packer compresses each summary against the first of its kind. As they come, those of 43,200 commits take over 200 MiB.
type packer map[summary.Kind]*codec

type codec struct {
	encoder *zstd.Encoder
	decoder *zstd.Decoder
}

func newCodec(dictionary []byte) *codec {
	// The only errors are for options that are out of range.
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderDictRaw(1, dictionary), zstd.WithEncoderConcurrency(1),
		zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<16))
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderDictRaw(1, dictionary), zstd.WithDecoderConcurrency(1))
	return &codec{encoder, decoder}
}

func (p packer) pack(s *summary.Summary, origin Origin) packed {
	encoded, _ := jsoniter.Marshal(s) // It came as JSON.
	if p[s.Kind] == nil {
		p[s.Kind] = newCodec(encoded)
	}
	return packed{slices.Clone(p[s.Kind].encoder.EncodeAll(encoded, nil)), p[s.Kind], unique.Make(origin)}
}

func unpack(all []packed) (mentions []mention) {
	for _, p := range all {
		s := new(summary.Summary)
		// Neither can fail on what pack has written.
		encoded, _ := p.codec.decoder.DecodeAll(p.summary, nil)
		_ = jsoniter.Unmarshal(encoded, s)
		// The report's instants keep these.
		for _, shared := range []*string{&s.Source, &s.Ref.Table, &s.TableName} {
			*shared = unique.Make(*shared).Value()
		}
		mentions = append(mentions, mention{s, p.origin.Value()})
	}
	return mentions
}
