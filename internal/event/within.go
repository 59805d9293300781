package event

import (
	"slices"
	"strings"

	"github.com/otelcol-hudi/otelcol-hudi/internal/summary"
)

// Within is the part of Hudi that a stack trace runs through.
type Within struct {
	// Writer is set within a write, as opposed to a query.
	Writer bool
	// Instant is set where the write has an instant: in the write client.
	Instant bool
	// Step is the work after a commit that was running.
	Step string
	// Service is the table service that was running.
	Service summary.Action
	// Writing is set in the write client before its commit.
	Writing bool
	// Completing is set while the completed file is written.
	Completing bool
	// Unlocking is set in the release of the lock, which follows a commit whether or not it landed.
	Unlocking bool
}

// MayHaveLanded reports whether the completed file may exist in spite of the error.
func (w Within) MayHaveLanded() bool { return w.Completing || w.Unlocking }

const hudiPackage = "org.apache.hudi."

// A knownFrame is a frame that tells where a stack is. Inner frames refine what outer ones said.
type knownFrame struct {
	class   string
	methods []string
	mark    func(*Within)
}

func inWriter(w *Within)      { w.Writer = true }
func withInstant(w *Within)   { w.Writer, w.Instant = true, w.Step == "" && w.Service == "" }
func writing(w *Within)       { withInstant(w); w.Writing = true }
func committing(w *Within)    { withInstant(w); w.Writing = false }
func beforeInstant(w *Within) { w.Writer, w.Instant = true, false }

func completing(w *Within) { w.Writer, w.Completing = true, true }
func unlocking(w *Within)  { w.Unlocking = w.Instant }

func inStep(step string) func(*Within) {
	return func(w *Within) { w.Writer, w.Instant, w.Step = true, false, step }
}

func inService(action summary.Action) func(*Within) {
	return func(w *Within) { w.Writer, w.Instant, w.Service = true, false, action }
}

// knownFrames match a part of the class's name, and the start of the method's. The first match counts.
var knownFrames = []knownFrame{
	{"HoodieSparkSqlWriter", []string{"metaSync"}, inStep(summary.StepSync)},
	{"Coordinator", []string{"doSyncHive", "syncHive"}, inStep(summary.StepSync)},
	{"Sync", []string{"runMetaSync", "runHoodieMetaSync", "syncHoodieTable"}, inStep(summary.StepSync)},
	{"WriteClient", []string{"autoCleanOnCommit"}, inStep(summary.StepClean)},
	{"WriteClient", []string{"autoArchiveOnCommit"}, inStep(summary.StepArchive)},
	{"Client", []string{"runTableServicesInline", "scheduleCompaction", "scheduleClustering"}, inStep(summary.StepService)},
	{"WriteClient", []string{"postCommit"}, inStep(summary.StepAfterCommit)},
	{".callback.", nil, inStep(summary.StepAfterCommit)},
	{".sources.", []string{"onCommit", "commitOffsetToKafka"}, inStep(summary.StepAfterCommit)},
	{"SourceFormatAdapter", []string{"onCommit"}, inStep(summary.StepAfterCommit)},
	{"ActiveTimeline", []string{"saveAsComplete", "transitionStateToComplete", "createCompleteFileInMetaPath"}, completing},
	{"LockManager", []string{"unlock"}, unlocking},
	{"TransactionManager", []string{"endTransaction", "endStateChange"}, unlocking},
	{"Client", []string{"compact", "commitCompaction", "completeCompaction"}, inService(summary.Compaction)},
	{"Client", []string{"logCompact", "completeLogCompaction"}, inService(summary.LogCompaction)},
	{"Client", []string{"cluster", "completeClustering"}, inService(summary.Clustering)},
	{".CleanActionExecutor", nil, inService(summary.Clean)},
	{"RestoreActionExecutor", nil, inService(summary.Restore)},
	{"RunIndexActionExecutor", nil, inService(summary.Indexing)},
	{"WriteClient", []string{"startCommit"}, beforeInstant},
	{"WriteClient", []string{"upsert", "insert", "bulkInsert", "delete"}, writing},
	{"WriteClient", []string{"commit"}, committing},
	{"HoodieSparkSqlWriter", []string{"commitAndPerformPostOperations"}, withInstant},
	{"HoodieSparkSqlWriter", nil, inWriter},
	{".StreamSync", nil, inWriter},
	{".DeltaSync", nil, inWriter},
	{".sink.", nil, inWriter},
	// What a write's tasks run.
	{".keygen.", nil, inWriter},
	{".table.action.", nil, inWriter},
	{".execution.", nil, inWriter},
	{".index.", nil, inWriter},
	{"HoodieCreateRecordUtils", nil, inWriter},
	{"$HoodieKeyIterator", nil, inWriter},
}

type frame struct{ class, method string }

func frameIn(line string) (frame, bool) {
	call, found := strings.CutPrefix(strings.TrimLeft(line, " \t"), "at ")
	call, _, _ = strings.Cut(call, "(")
	class, method, _ := cutLast(call, ".")
	// Java 9 puts the module or the class loader first.
	return frame{class[strings.LastIndexByte(class, '/')+1:], method}, found
}

// framesOf lists the frames from the outermost call to the innermost cause's throw.
func framesOf(stack string) []frame {
	// The message of an aborted job quotes its task's stack trace, which follows again as its cause.
	if before, driver, found := strings.Cut(stack, "\nDriver stacktrace:"); found {
		before, _, _ = strings.Cut(before, "most recent failure: ")
		stack = before + driver
	}
	frames := make([]frame, 0, strings.Count(stack, "\n")+1)
	for section := range strings.SplitSeq(stack, causedBy) {
		section, _, _ = strings.Cut(section, "Suppressed: ")
		start := len(frames)
		for line := range strings.Lines(section) {
			if f, found := frameIn(line); found {
				frames = append(frames, f)
			}
		}
		slices.Reverse(frames[start:])
	}
	return frames
}

func (f frame) knownFrame() *knownFrame {
	if !strings.HasPrefix(f.class, hudiPackage) {
		return nil
	}
	for i, l := range knownFrames {
		starts := func(method string) bool { return strings.HasPrefix(f.method, method) }
		if strings.Contains(f.class, l.class) && (l.methods == nil || slices.ContainsFunc(l.methods, starts)) {
			return &knownFrames[i]
		}
	}
	return nil
}

func withinOf(frames []frame) Within {
	var within Within
	for _, f := range frames {
		// The metadata table runs the same client within the data table's work.
		if strings.Contains(f.class, "BackedTableMetadataWriter") {
			break
		}
		if l := f.knownFrame(); l != nil {
			l.mark(&within)
		}
		if strings.Contains(f.class, "ActiveTimeline") && strings.HasSuffix(f.method, "InflightToComplete") {
			within.Completing = true
		}
	}
	return within
}
