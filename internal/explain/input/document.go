package input

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// maxDocumentSize is held in memory, because an export's events must be sorted.
const maxDocumentSize = 512 << 20

// exported is an event of `aws logs get-log-events` or `filter-log-events`.
type exported struct {
	Stream    string `json:"logStreamName"`
	Timestamp int64  `json:"timestamp"`
	Message   string `json:"message"`
}

// cell is a notebook's. Its outputs hold what the driver printed.
type cell struct {
	Outputs []struct {
		Text      json.RawMessage `json:"text"`
		Traceback []string        `json:"traceback"`
	} `json:"outputs"`
}

// document reads the JSON of `aws logs`, page after page, a notebook, or a JSON log saved as one array.
func (u *unpacker) document(name string, text io.Reader) error {
	bounded := &limited{Reader: text, left: maxDocumentSize, err: errors.New("one JSON document is read up to 512 MiB")}
	var events []exported
	for decoder := json.NewDecoder(unicode.UTF8BOM.NewDecoder().Reader(bounded)); ; {
		var raw json.RawMessage
		err := decoder.Decode(&raw)
		if errors.Is(err, io.EOF) {
			break
		}
		var more []exported
		if err == nil {
			more, err = eventsIn(raw)
		}
		if err != nil {
			return fmt.Errorf("it begins as one JSON document, and is not read: %w", err)
		}
		events = append(events, more...)
	}
	if len(events) > 0 && events[0].Timestamp > events[len(events)-1].Timestamp {
		slices.Reverse(events)
	}
	slices.SortStableFunc(events, func(a, b exported) int { return cmp.Compare(a.Timestamp, b.Timestamp) })
	streams := map[string][]string{}
	for _, event := range events {
		streams[event.Stream] = append(streams[event.Stream], strings.TrimSuffix(event.Message, "\n"))
	}
	for _, stream := range slices.Sorted(maps.Keys(streams)) {
		lines := strings.Join(streams[stream], "\n") + "\n"
		if u.isNewestFirst([]byte(lines[:min(len(lines), headSize)])) {
			return errNewestFirst
		}
		if !u.yield(strings.TrimSuffix(name+"/"+stream, "/"), strings.NewReader(lines)) {
			return errStopped
		}
	}
	return nil
}

func eventsIn(raw json.RawMessage) (events []exported, _ error) {
	if raw[0] == '[' {
		var records []json.RawMessage
		err := json.Unmarshal(raw, &records)
		for _, record := range records {
			var event exported
			// `aws logs --query events` gives the array alone.
			if !bytes.Contains(record, []byte(`"ingestionTime"`)) || json.Unmarshal(record, &event) != nil {
				var line bytes.Buffer
				err = errors.Join(err, json.Compact(&line, record))
				event = exported{Message: line.String()}
			}
			events = append(events, event)
		}
		return events, err
	}
	var document struct {
		Events  []exported      `json:"events"`
		Cells   []cell          `json:"cells"`
		Results json.RawMessage `json:"results"`
	}
	if err := json.Unmarshal(raw, &document); err != nil {
		return nil, err
	}
	if document.Results != nil {
		return nil, errors.New("it is the result of a Logs Insights query: save the stream with aws logs get-log-events")
	}
	for _, each := range document.Cells {
		for _, output := range each.Outputs {
			// A notebook has text as one string or as a list of lines.
			lines := make([]string, 1)
			if json.Unmarshal(output.Text, &lines[0]) != nil {
				_ = json.Unmarshal(output.Text, &lines)
			}
			events = append(events, exported{Message: strings.Join(lines, "") + strings.Join(output.Traceback, "\n")})
		}
	}
	return append(events, document.Events...), nil
}

// seekable returns a zip in the form in which it can be read. rest is what is left of raw to read.
func seekable(raw, rest io.Reader) (io.Reader, error) {
	if file, is := raw.(*os.File); is {
		if _, err := file.Seek(0, io.SeekStart); err == nil {
			return file, nil
		}
	}
	whole, err := io.ReadAll(&limited{Reader: rest, left: maxInnerZip, err: errors.New("a zip within an archive or a pipe is read up to 256 MiB")})
	return bytes.NewReader(whole), err
}
