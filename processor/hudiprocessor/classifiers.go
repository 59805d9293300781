package hudiprocessor

import (
	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/noise"
	"github.com/otelcol-hudi/otelcol-hudi/processor/hudiprocessor/internal/classify"
)

// maxIdleClassifiers is above the number of files that are read at once.
const maxIdleClassifiers = 16

// classifierPool is no sync.Pool, which would lose the classifiers' caches to the frequent garbage
// collections that file_log causes.
type classifierPool struct {
	idle   chan *classify.Classifier
	create func() *classify.Classifier
}

func (p classifierPool) get() *classify.Classifier {
	select {
	case idle := <-p.idle:
		return idle
	default:
		return p.create()
	}
}

func (p classifierPool) put(c *classify.Classifier) {
	select {
	case p.idle <- c:
	default:
	}
}

func (p *hudiProcessor) newClassifier() *classify.Classifier {
	reader := event.NewReader()
	reader.Mask, reader.Rewrites = p.mask, p.config.rewrites()
	return &classify.Classifier{Filter: p.rules.NewFilter(), Reader: reader, Publish: p.telemetry.classified}
}

// newSkipper returns a classifier for a receiver, which may feed other processors too.
func (p *hudiProcessor) newSkipper() noise.Skipper {
	c := p.newClassifier()
	c.OtherFilters = running.othersKeeping(p)
	return c
}
