package explain

// Check is the answer of --check.
type Check int

// The answers.
const (
	Passed Check = iota
	// Failed: a write failed or has no known end, or an application died.
	Failed
	// CannotTell: some input was not read or not understood, or would not show a commit.
	CannotTell
)

// Check says whether the input shows a healthy job. A failure that it shows outweighs what it may hide.
func (r *Result) Check() Check {
	switch {
	case r.Report.WriteInTrouble():
		return Failed
	case r.Blind, len(r.Problems) > 0:
		return CannotTell
	default:
		return Passed
	}
}
