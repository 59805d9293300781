// Package series keeps cumulative metrics, grouped by table, under a limit on their number.
package series

import (
	"math"
	"slices"
	"time"
)

// Kind is a metric's type.
type Kind int

// The kinds of metric.
const (
	Counter Kind = iota
	Gauge
	Histogram
)

// Instrument defines a metric.
type Instrument struct {
	Name, Unit, Description string
	Kind                    Kind
	// Whole is set when every value is an integer.
	Whole bool
	// Bounds are a histogram's bucket boundaries.
	Bounds []float64
}

// Label is a metric's attribute. One with an empty value is left out.
type Label struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Bool is set when the value is "true" or "false", and is sent as a boolean.
	Bool bool `json:"bool,omitempty"`
}

// Exemplar leads from a measurement to its span. The zero value leads nowhere.
type Exemplar struct {
	Trace [16]byte
	Span  [8]byte
}

// sample is the newest measurement with a span, of a counter or of a histogram's bucket.
type sample struct {
	Bucket int `json:"bucket,omitempty"`
	// IDs holds the trace id and then the span id.
	IDs   []byte    `json:"ids"`
	Value float64   `json:"value"`
	Time  time.Time `json:"time"`
}

// series is the value of one metric with one set of labels.
type series struct {
	Metric string    `json:"metric"`
	Labels []Label   `json:"labels,omitempty"`
	Start  time.Time `json:"start"`
	// Value is a histogram's sum.
	Value   float64  `json:"value"`
	Buckets []uint64 `json:"buckets,omitempty"`
	Samples []sample `json:"samples,omitempty"`
	// Ended is set until the series has been written a last time.
	Ended bool `json:"ended,omitempty"`
}

// add keeps the value finite, which the stored form needs.
func (s *series) add(value float64) { s.Value = min(s.Value+value, math.MaxFloat64) }

func (s *series) keepSample(bucket int, value float64, exemplar Exemplar, now time.Time) {
	if exemplar == (Exemplar{}) {
		return
	}
	s.Samples = slices.DeleteFunc(s.Samples, func(old sample) bool { return old.Bucket == bucket })
	s.Samples = append(s.Samples, sample{Bucket: bucket, IDs: slices.Concat(exemplar.Trace[:], exemplar.Span[:]), Value: value, Time: now})
}
