package timeline

import (
	"slices"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/event"
	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// addStep keeps a step. Past the limit the shortest gives way, since a slow step is what is looked for.
func (s *Source) addStep(in *instant, added summary.Step) {
	in.touch(added.End)
	step := phasedStep{added, in.phase()}
	if s.settings.MaxSteps <= 0 || len(in.Steps) < s.settings.MaxSteps {
		in.Steps = append(in.Steps, step)
		return
	}
	s.reached(stepsLimit)
	in.Facts.StepsDropped++
	shortest := &step
	for i := range in.Steps {
		if kept := &in.Steps[i]; kept.End-kept.Start < shortest.End-shortest.Start {
			shortest = kept
		}
	}
	*shortest = step
}

// hudiCallSites are parts of the call sites of a write's jobs. A stream's all have its `start`.
var hudiCallSites = [...]string{
	" at Hoodie", " at Spark", "Partitioner.", "ActionExecutor.", "Sync.java", "IndexSupport.", "start at ", "save at ",
}

func isHudiCallSite(site string) bool {
	for _, part := range hudiCallSites {
		if strings.Contains(site, part) {
			return true
		}
	}
	return false
}

// noteJob applies the end of a Spark job, which the thread that ran it logs.
func (s *Source) noteJob(e *event.Event) *instant {
	in := s.onThread(e.Thread, (*instant).isWorking)
	if in == nil && e.Thread == "" && isHudiCallSite(e.Text) {
		in = s.owner("", (*instant).isWorking)
	}
	if in != nil {
		s.notBefore(max(in.lastBoundary(), s.innermost(in).lastBoundary()) + summary.Millis(e.Took))
	}
	step := summary.Step{Name: summary.StepSparkJob, Detail: e.Text, JobID: e.Other, Start: s.Now - summary.Millis(e.Took), End: s.Now}
	if e.Kind == event.JobFailed {
		return s.noteFailedJob(e, in, step)
	}
	if in != nil {
		in.touch(s.Now)
		in.outlive(s.Now)
		in = s.innermost(in)
		s.addStep(in, step)
	}
	return in
}

// lastBoundary is the earliest that the instant's next job can have begun, as they run in turn.
func (in *instant) lastBoundary() summary.Millis {
	boundary := max(in.First, in.Inflight, in.Committing)
	for _, step := range slices.Backward(in.Steps) {
		if step.Name == summary.StepSparkJob {
			return max(boundary, step.End)
		}
	}
	return boundary
}

func (s *Source) noteFailedJob(e *event.Event, in *instant, step summary.Step) *instant {
	isScript := strings.Contains(e.Text, ".py:")
	if in != nil && e.Thread != "" || isScript || e.Thread != "" && !isHudiCallSite(e.Text) {
		s.acquit(in)
	}
	if in == nil || isScript || in.Suspect.is(likely) && !in.Suspect.isFresh(s.Now) {
		return nil
	}
	in.accuse(s.causeOf(e), likely)
	in.Last = s.Now
	step.Cause = &summary.Cause{Time: s.Now, Type: in.Suspect.Cause.Type, Message: in.Suspect.Cause.Message}
	s.addStep(in, step)
	return in
}

// notePreparation applies what a write logs before it goes inflight.
func (s *Source) notePreparation(e *event.Event) *instant {
	in := s.owner(e.Thread, func(in *instant) bool { return in.isDataWrite() && in.State == summary.StateRequested })
	// The metadata table logs the same lines.
	if in == nil || e.Thread != "" && e.Kind != event.IndexUsed && e.Thread != in.Thread ||
		s.latest(func(other *instant) bool { return other.Ref.Metadata && other.Thread == e.Thread }) != nil {
		return nil
	}
	switch e.Kind {
	case event.IndexUsed:
		in.Index = e.Text
	case event.Workload:
		in.Facts.Records = new(int64(e.Count))
	default:
		s.addStep(in, summary.Step{Name: summary.StepIndexLookup, Start: s.Now - summary.Millis(e.Took), End: s.Now})
	}
	return in
}

// noteLock applies a line about the table's lock. The metadata table takes its own lock under the
// same words, but only once it is committing.
func (s *Source) noteLock(e *event.Event) *instant {
	in := s.named(e, false)
	if inner := s.named(e, true); inner != nil && (in == nil || inner.Committing != 0) {
		in = inner
	}
	switch {
	case in == nil:
	case e.Kind == event.LockWanted:
		in.LockWanted = s.Now
		in.touch(s.Now)
	case e.Kind == event.LockTaken && in.LockWanted != 0:
		s.addStep(in, summary.Step{Name: summary.StepLockWait, Start: in.LockWanted, End: s.Now})
		in.LockWanted = 0
	case e.Kind == event.LockReleased && in.Facts.Conflict && in.Suspect.is(likely):
		in.Suspect.Strength, in.Suspect.At, in.Last = certain, s.Now, s.Now
	}
	return in
}
