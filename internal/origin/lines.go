package origin

import (
	"regexp"
	"strings"
)

// maxValueSize bounds what a line can put into a resource.
const maxValueSize = 256

// A clue is a message that says something about the process that wrote it.
type clue struct {
	// begins is how the message begins, and logger how the logger's name ends.
	begins, logger string
	learn          func(p *Process, rest string)
}

var clues = []clue{
	{"Running Spark version ", "SparkContext", func(p *Process, _ string) { *p = Process{System: spark, Role: Driver} }},
	{"Submitted application: ", "SparkContext", func(p *Process, rest string) { p.System, p.Role, p.Name = spark, Driver, rest }},
	{"Connected to Spark cluster with app ID ", "SchedulerBackend", learnApplicationID},
	{"Submitted application application_", "YarnClientImpl", func(p *Process, rest string) { learnApplicationID(p, "application_"+rest) }},
	{"ApplicationAttemptId: appattempt_", "ApplicationMaster", func(p *Process, rest string) {
		learnApplicationID(p, "application_"+rest[:max(strings.LastIndexByte(rest, '_'), 0)])
	}},
	{"Logging events to ", "EventLogFileWriter", learnApplicationID},
	{"Logging events to ", "EventLogFilesWriter", learnApplicationID},
	{"Spark Executor Command: ", "", learnLaunchCommand},
	{"Started daemon with process name: ", "ExecutorBackend", func(p *Process, _ string) { p.System, p.Role = spark, Executor }},
	{"Starting executor ID ", "Executor", learnExecutor},

	{"H2O cloud name: '", "", learnCloud},

	{"Starting execution of job '", "JobMaster", learnFlinkJob},
	{"Submitting job '", "Dispatcher", learnFlinkJob},
	{"Starting TaskManager with ResourceID", "TaskManagerRunner", func(p *Process, _ string) { p.System = flink }},

	// A SeaTunnel server runs many jobs at once, so their names are not the process's.
	{"Init JobMaster for Job ", "JobMaster", func(p *Process, _ string) { p.System = seaTunnel }},
	{"Start submit job, job id: ", "ClientJobProxy", func(p *Process, _ string) { p.System = seaTunnel }},
}

// keyEnd is the index of the last byte that key reads. No clue begins with fewer bytes.
const keyEnd = 15

// key is a quick hash of how a message begins.
func key(message string) uint16 {
	return (uint16(message[0])<<5 ^ uint16(message[9])<<3 ^ uint16(message[keyEnd-1])<<1 ^ uint16(message[keyEnd])<<6) % keys
}

const keys = 4096

// mayBeClue spares nearly every line the search of clues.
// Without it, BenchmarkDecodeAndSkip/default takes 30% longer.
var mayBeClue = func() (set [keys]bool) {
	for _, clue := range clues {
		set[key(clue.begins)] = true
	}
	return set
}()

// Learn returns the origin after a record: o itself, unless the record says something new. It
// retains neither string, and allocates only for the few messages that say who wrote them.
func (o *Origin) Learn(logger, message string) *Origin {
	if len(message) <= keyEnd || !mayBeClue[key(message)] {
		return o
	}
	for i := range clues {
		clue := &clues[i]
		if rest, found := strings.CutPrefix(message, clue.begins); found && strings.HasSuffix(strings.TrimSuffix(logger, "$"), clue.logger) {
			return o.with(clue, rest)
		}
	}
	return o
}

func (o *Origin) with(clue *clue, rest string) *Origin {
	next := *o
	rest, _, _ = strings.Cut(rest, "\n")
	clue.learn(&next.Process, strings.TrimSpace(rest))
	if next == *o {
		return o
	}
	for _, value := range []*string{&next.Process.ApplicationID, &next.Process.Name, &next.Process.ExecutorID, &next.Process.H2OCloud} {
		*value = retain(*value)
	}
	return &next
}

func retain(value string) string {
	return strings.Clone(strings.ToValidUTF8(value[:min(len(value), maxValueSize)], ""))
}

// OnH2ONode returns the origin after a header that names this node.
func (o *Origin) OnH2ONode(node string) *Origin {
	if o.H2ONode == node {
		return o
	}
	next := *o
	next.H2ONode = retain(node)
	return &next
}

var (
	applicationID = regexp.MustCompile(`app-\d{14}-\d+|application_\d+_\d+|local-\d{13}|spark-[0-9a-f]{32}`)
	launchOption  = regexp.MustCompile(`"--(app-id|executor-id)" "([^"]+)"`)
)

func learnApplicationID(p *Process, text string) {
	if id := applicationID.FindString(text); id != "" {
		p.ApplicationID = id
	}
}

func learnLaunchCommand(p *Process, command string) {
	*p = Process{System: spark, Role: Executor}
	for _, option := range launchOption.FindAllStringSubmatch(command, -1) {
		if option[1] == "app-id" {
			p.ApplicationID = option[2]
		} else {
			p.ExecutorID = option[2]
		}
	}
}

// learnExecutor reads "3 on host h". In local mode the driver runs an executor that is named after it.
func learnExecutor(p *Process, rest string) {
	if id, _, _ := strings.Cut(rest, " "); id == Driver {
		p.System, p.Role = spark, Driver
	} else {
		p.System, p.Role, p.ExecutorID = spark, Executor, id
	}
}

// learnCloud reads "name' on …". Sparkling Water ends the name with the Spark application's id.
func learnCloud(p *Process, rest string) {
	p.H2OCloud, _, _ = strings.Cut(rest, "'")
	if learnApplicationID(p, p.H2OCloud); p.System == "" {
		p.System = h2o
	}
}

func learnFlinkJob(p *Process, rest string) {
	p.System = flink
	if end := strings.LastIndex(rest, "' ("); end > 0 {
		p.Name = rest[:end]
	}
}
