package event

import (
	"slices"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/layout"
)

// escaped reports whether an exception left Hudi's writer. Hudi and the libraries under it also log
// exceptions that they overcome, and Spark those of tasks that it retries.
func escaped(record *layout.Record, frames []frame, fromHudi bool) bool {
	stack := record.Exception.Stacktrace
	writer := slices.IndexFunc(frames, func(f frame) bool { return f.knownFrame() != nil })
	if writer < 0 || slices.ContainsFunc(frames[:writer], frame.runsTask) {
		return false
	}
	if strings.Contains(stack, py4jCall) || strings.Contains(record.Message, py4jCall) || strings.HasPrefix(record.Message, uncaught) {
		return true
	}
	_, class, _ := cutLast(strings.TrimRight(record.Logger, "$"), ".")
	catcher := slices.IndexFunc(frames, func(f frame) bool {
		outer, _, _ := strings.Cut(f.class, "$")
		return class != "" && strings.HasSuffix(outer, class)
	})
	switch {
	case catcher >= 0 && catcher < writer:
		return true
	case record.Logger == "":
		printed := record.Message == "" || strings.Contains(firstLine(record.Message), record.Exception.Type)
		printedByJob := printed && thrownByWriter(stack)
		reachedPython := record.Level >= layout.Error && strings.Contains(stack, pythonTraceback)
		return printedByJob || reachedPython
	case strings.HasPrefix(record.Message, closingClient):
		// This line has no exception of its own, and is the last before a job prints one.
		return true
	case catcher >= 0, fromHudi && record.Level >= layout.Warn:
		return false
	default:
		return thrownByWriter(stack)
	}
}

const (
	py4jCall      = "An error occurred while calling "
	uncaught      = `Exception in thread "`
	closingClient = "Closing write client"
)

func (f frame) runsTask() bool {
	return strings.HasPrefix(f.class, "org.apache.spark.executor.Executor") || f.class == "org.apache.spark.scheduler.Task" ||
		f.class == "org.apache.flink.runtime.taskmanager.Task"
}

// thrownByWriter reports whether Hudi or Spark threw the outermost exception, which no library under
// them can then have caught.
func thrownByWriter(stack string) bool {
	for line := range strings.Lines(stack) {
		if f, found := frameIn(line); found {
			return strings.HasPrefix(f.class, hudiPackage) || strings.HasPrefix(f.class, "org.apache.spark.")
		}
	}
	return false
}
