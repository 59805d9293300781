package join

import (
	"cmp"
	"slices"

	"github.com/otelcol-hudi/otelcol-hudi/internal/reconcile"
)

// Target is an attempt that files may belong to.
type Target[T any] struct {
	reconcile.Writer
	// Open is set until the attempt ends. Its files wait, but it already makes its table a candidate.
	Open bool `json:"open,omitempty"`
	// Detail is what the caller needs to use a match.
	Detail T `json:"detail"`
	// Shown holds the milliseconds of the slowest files matched so far, slowest first.
	Shown []int64 `json:"shown,omitempty"`
}

// admit drops from files.Slowest those that are not among the slowest of all the target's files.
func (t *Target[T]) admit(files *Files, slowest int) {
	for i := range files.Slowest {
		millis := files.Slowest[i].Millis()
		rank, _ := slices.BinarySearchFunc(t.Shown, millis-1, func(a, b int64) int { return cmp.Compare(b, a) })
		if rank >= slowest {
			files.Slowest = files.Slowest[:i]
			break
		}
		t.Shown = slices.Insert(t.Shown, rank, millis)
	}
	t.Shown = t.Shown[:min(slowest, len(t.Shown))]
}

// owner is nil while the owner of an executor's files is not known.
func owner[T any](targets []Target[T], r report) *Target[T] {
	writers := make([]reconcile.Writer, len(targets))
	for i := range targets {
		writers[i] = targets[i].Writer
	}
	if i := r.Claim.Owner(writers, r.Time); i >= 0 {
		return &targets[i]
	}
	return nil
}
