package instant

import "github.com/otelcol-hudi/otelcol-hudi/internal/summary"

// Key is equal for the references to one instant that give its table and action.
type Key struct {
	Table    string
	Metadata bool
	Time     string
	Action   summary.Action
}

// KeyOf leaves out the attempt, the spelling of the path, and whether the action is as requested or as completed.
func KeyOf(ref summary.Ref) Key {
	return Key{TableKey(ref.Table), ref.Metadata, ref.Time, ref.Action.CompletesAs()}
}

// MayBeSame reports whether nothing that both references give tells them apart.
func MayBeSame(a, b summary.Ref) bool {
	return a.Time == b.Time && a.Metadata == b.Metadata && MayBeSameAction(a.Action, b.Action) && MayBeSameTable(a.Table, b.Table)
}

// MayBeSameTable lets a table that is not known be any.
func MayBeSameTable(a, b string) bool { return a == "" || b == "" || SameTable(a, b) }

// MayBeSameAction lets an action that is not known be any but a savepoint, which takes its commit's
// time and is always named as a savepoint.
func MayBeSameAction(a, b summary.Action) bool {
	if a == "" || b == "" {
		return a != summary.Savepoint && b != summary.Savepoint
	}
	return a.CompletesAs() == b.CompletesAs()
}

// RequestedAction picks, of two names for one instant's action, the one that says more.
func RequestedAction(known, other summary.Action) summary.Action {
	if known == "" || other.IsService() {
		return other
	}
	return known
}
