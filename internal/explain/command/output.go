package command

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/otelcol-hudi/otelcol-hudi/internal/explain"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/page"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/phrase"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/report"
	"github.com/otelcol-hudi/otelcol-hudi/internal/explain/terminal"
)

func (r *run) write(result *explain.Result) error {
	if r.html == standardStream {
		return r.writePage(r.Stdout, result)
	}
	var err error
	unread := result.Report.Records.Read == 0 && len(result.Report.Listings) == 0 && len(result.Problems) > 0
	switch {
	case r.json:
		if notice := result.Report.Notice; notice != "" && !unread {
			r.say(notice)
		}
		err = writeJSON(r.Stdout, result.Report)
	case unread:
		return nil // the problems say it all
	case r.instant != "":
		err = terminal.Instants(r.Stdout, r.style(), result)
	default:
		err = terminal.Overview(r.Stdout, r.style(), result.Report, r.all)
	}
	if r.html != "" {
		err = errors.Join(err, r.savePage(result))
	}
	return err
}

func (r *run) savePage(result *explain.Result) error {
	file, err := os.Create(r.html)
	if err == nil {
		err = errors.Join(r.writePage(file, result), file.Close())
	}
	if err != nil {
		return fmt.Errorf("--html: %w", err)
	}
	r.say("wrote " + r.html)
	return nil
}

func (r *run) writePage(w io.Writer, result *explain.Result) error {
	out := bufio.NewWriter(w)
	return errors.Join(page.Write(out, result, r.zone), out.Flush())
}

func writeJSON(w io.Writer, r *report.Report) error {
	encoder := json.NewEncoder(inert{w})
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// inert escapes the characters that JSON allows in a string but a terminal would act on. It takes
// whole characters, as an Encoder's one Write gives it.
type inert struct{ io.Writer }

func (w inert) Write(text []byte) (int, error) {
	out := bufio.NewWriter(w.Writer)
	for _, char := range string(text) {
		if char > '~' && phrase.Acts(char) {
			fmt.Fprintf(out, `\u%04x`, char)
		} else {
			_, _ = out.WriteRune(char) // Flush reports the error
		}
	}
	return len(text), out.Flush()
}
