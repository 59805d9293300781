package layout

import "strings"

// maxPrefixSize bounds the prefix that a checkpoint holds.
const maxPrefixSize = 256

// unwrapAirflow removes what Airflow puts on every line of a task's output:
// "[2026-12-25, 09:14:36 UTC] {subprocess.py:93} INFO - ". Airflow's own errors keep theirs as a header.
func unwrapAirflow(l *line) {
	for {
		var written timestamp
		end := scanTimestamp(l.text, 1, &written)
		if at(l.text, 0) != '[' || end == 0 || written.form != fullDate || !strings.HasPrefix(l.text[end:], "] {") {
			return
		}
		location := closingBracket(l.text, end+2)
		if location == 0 || !strings.Contains(l.text[end:location], ".py:") {
			return
		}
		start := skipBlanks(l.text, location+1)
		end = skipLetters(l.text, start)
		text, found := strings.CutPrefix(l.text[end:], " -")
		if level := ParseLevel(l.text[start:end]); !found || level == NoLevel || level >= Error {
			return
		}
		if l.text = strings.TrimPrefix(text, " "); l.written.form == noTime {
			l.written = written
		}
		// Airflow 1 wraps its own prefix once more: "Job 12: Subtask load [2026-…".
		if inner := strings.Index(l.text, " ["); inner > 0 && strings.HasPrefix(l.text, "Job ") && strings.Contains(l.text[:inner], ": Subtask ") {
			l.text = l.text[inner+1:]
		}
	}
}

// notePrefix remembers what came before a header, such as syslog's or Docker Compose's fields,
// because it also comes before the lines of a stack trace.
func (j *joiner) notePrefix(prefix string) {
	switch {
	case len(prefix) > maxPrefixSize || skipBlanks(prefix, 0) == len(prefix):
		j.prefix = ""
	case len(prefix) != len(j.prefix) || trimPrefixLike(prefix, j.prefix) != "":
		j.prefix = own(prefix)
	}
}

// trimPrefixLike removes from text a prefix that differs from the given one only in its digits, or
// that has lost its last spaces with the end of the line.
func trimPrefixLike(text, prefix string) string {
	for i := range len(prefix) {
		if i == len(text) && skipBlanks(prefix, i) == len(prefix) {
			return ""
		}
		if c := at(text, i); i == len(text) || c != prefix[i] && (!isDigit(c) || !isDigit(prefix[i])) {
			return text
		}
	}
	return text[len(prefix):]
}
