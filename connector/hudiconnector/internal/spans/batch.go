package spans

import (
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/otelcol-hudi/otelcol-hudi/connector/hudiconnector/internal/metadata"
)

// Batch gathers spans under their resources.
type Batch struct {
	traces ptrace.Traces
	// last is the resource of the newest spans. A source's summaries come in runs.
	last  pcommon.Resource
	spans ptrace.SpanSlice
}

// NewBatch returns a batch without spans.
func NewBatch() *Batch { return &Batch{traces: ptrace.NewTraces()} }

// Traces is all that was gathered.
func (b *Batch) Traces() ptrace.Traces { return b.traces }

// For returns the list for the spans of a resource.
func (b *Batch) For(resource pcommon.Resource) ptrace.SpanSlice {
	if resource != b.last {
		resourceSpans := b.traces.ResourceSpans().AppendEmpty()
		resource.CopyTo(resourceSpans.Resource())
		scopeSpans := resourceSpans.ScopeSpans().AppendEmpty()
		scopeSpans.Scope().SetName(metadata.ScopeName)
		b.last, b.spans = resource, scopeSpans.Spans()
	}
	return b.spans
}

// EncodeResource gives a resource a form that can be stored, with its values' types and order.
func EncodeResource(resource pcommon.Resource) []byte {
	traces := ptrace.NewTraces()
	resource.CopyTo(traces.ResourceSpans().AppendEmpty().Resource())
	// Encoding as protobuf cannot fail.
	data, _ := new(ptrace.ProtoMarshaler).MarshalTraces(traces)
	return data
}

// DecodeResource reverses EncodeResource. Anything else gives an empty resource.
func DecodeResource(data []byte) pcommon.Resource {
	traces, err := new(ptrace.ProtoUnmarshaler).UnmarshalTraces(data)
	if err != nil || traces.ResourceSpans().Len() == 0 {
		return pcommon.NewResource()
	}
	return traces.ResourceSpans().At(0).Resource()
}
