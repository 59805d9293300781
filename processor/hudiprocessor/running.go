package hudiprocessor

import (
	"fmt"
	"slices"
	"sync"

	"go.opentelemetry.io/collector/component"

	"github.com/otelcol-hudi/otelcol-hudi/internal/noise"
)

// running lists the process's processors. The collector makes one for each pipeline, and tells none of the others.
var running registry

type registry struct {
	mu      sync.Mutex
	members []member
}

type member struct {
	*hudiProcessor
	storage component.Component
}

// join fails if the processor would share its stored state with itself in another pipeline.
func (r *registry) join(p *hudiProcessor, host component.Host) error {
	joined := member{hudiProcessor: p}
	if p.config.Storage != nil {
		joined.storage = host.GetExtensions()[*p.config.Storage]
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if joined.storage != nil && slices.ContainsFunc(r.members, func(m member) bool { return m.id == p.id && m.storage == joined.storage }) {
		return fmt.Errorf("processor %q has storage and is in two pipelines: give each pipeline a processor of its own, such as hudi/2", p.id)
	}
	r.members = append(r.members, joined)
	return nil
}

func (r *registry) leave(p *hudiProcessor) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.members = slices.DeleteFunc(r.members, func(m member) bool { return m.hudiProcessor == p })
}

// othersKeeping returns the filters of the other processors that have a keep setting. Behind a
// router, a receiver may not have reached them yet.
func (r *registry) othersKeeping(p *hudiProcessor) (filters []*noise.Filter) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, m := range r.members {
		if keep := m.config.Keep; m.hudiProcessor != p && p.once == nil && len(keep.Loggers)+len(keep.Messages) > 0 {
			filters = append(filters, m.rules.NewFilter())
		}
	}
	return filters
}
