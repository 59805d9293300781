//go:build integration

package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/test/harness"
)

// browser is one tab of Chromium, driven by the DevTools protocol over a pipe, so no port is opened.
type browser struct {
	t       *testing.T
	process *harness.Process
	in, out *os.File
	replies *bufio.Reader
	lastID  int
	session string

	// requests are the URLs that the open page has asked for, and complaints what it has thrown or
	// been refused.
	requests, complaints []string
}

type message struct {
	ID      int             `json:"id,omitempty"`
	Session string          `json:"sessionId,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   json.RawMessage `json:"error,omitempty"`
}

type object = map[string]any

func startBrowser(t *testing.T) *browser {
	theirIn, in, err := os.Pipe()
	require.NoError(t, err)
	out, theirOut, err := os.Pipe()
	require.NoError(t, err)
	// Not t.TempDir, which fails the test if a helper process still writes there as it ends.
	profile, err := os.MkdirTemp("", "chromium") //nolint:usetesting // see above
	require.NoError(t, err)
	t.Cleanup(func() {
		in.Close()
		out.Close()
		_ = os.RemoveAll(profile)
	})

	cmd := exec.Command("chromium", "--headless", "--remote-debugging-pipe", "--user-data-dir="+profile, "--hide-scrollbars",
		"--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // it does not start as root with one
	}
	cmd.ExtraFiles = []*os.File{theirIn, theirOut}
	b := &browser{t: t, process: harness.Start(t, cmd), in: in, out: out, replies: bufio.NewReader(out)}
	theirIn.Close()
	theirOut.Close()

	var tab struct{ TargetID, SessionID string }
	b.call("Target.createTarget", object{"url": "about:blank"}, &tab)
	b.call("Target.attachToTarget", object{"targetId": tab.TargetID, "flatten": true}, &tab)
	b.session = tab.SessionID
	for _, domain := range []string{"Network", "Runtime", "Log"} {
		b.call(domain+".enable", object{}, nil)
	}
	b.resize(1280, 900)
	return b
}

// call sends a command, notes the events that come before its reply, and decodes that into result.
func (b *browser) call(method string, params object, result any) {
	b.t.Helper()
	b.lastID++
	request, err := json.Marshal(message{ID: b.lastID, Session: b.session, Method: method, Params: b.encode(params)})
	require.NoError(b.t, err)
	_, err = b.in.Write(append(request, 0))
	require.NoError(b.t, err)
	require.NoError(b.t, b.out.SetReadDeadline(time.Now().Add(harness.Patience)))
	for {
		text, err := b.replies.ReadBytes(0)
		require.NoError(b.t, err, method)
		var reply message
		require.NoError(b.t, json.Unmarshal(text[:len(text)-1], &reply))
		if reply.ID != b.lastID {
			b.note(reply)
			continue
		}
		require.Empty(b.t, string(reply.Error), method)
		if result != nil {
			require.NoError(b.t, json.Unmarshal(reply.Result, result))
		}
		return
	}
}

func (b *browser) encode(value any) []byte {
	text, err := json.Marshal(value)
	require.NoError(b.t, err)
	return text
}

func (b *browser) note(event message) {
	switch event.Method {
	case "Network.requestWillBeSent":
		var sent struct{ Request struct{ URL string } }
		require.NoError(b.t, json.Unmarshal(event.Params, &sent))
		b.requests = append(b.requests, sent.Request.URL)
	case "Runtime.exceptionThrown", "Log.entryAdded":
		b.complaints = append(b.complaints, string(event.Params))
	}
}

// value is what a script gives. Each %s in it stands for an argument, as a string literal.
func value[T any](b *browser, script string, args ...any) T {
	b.t.Helper()
	literals := make([]any, len(args))
	for i, arg := range args {
		literals[i] = b.encode(arg)
	}
	var reply struct {
		Result           struct{ Value T }
		ExceptionDetails json.RawMessage
	}
	b.call("Runtime.evaluate", object{"expression": fmt.Sprintf(script, literals...), "returnByValue": true}, &reply)
	require.Empty(b.t, string(reply.ExceptionDetails), script)
	return reply.Result.Value
}

func (b *browser) waitFor(script string, args ...any) {
	b.t.Helper()
	b.process.WaitFor(fmt.Sprint(script, args), func() bool { return value[bool](b, script, args...) })
}

func (b *browser) open(url string) {
	b.t.Helper()
	b.requests = nil
	b.call("Page.navigate", object{"url": url}, nil)
	b.waitFor(`location.href === %s && document.readyState === "complete"`, url)
}

func (b *browser) resize(width, height int) {
	b.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false}, nil)
}

// text is what a person sees in the first element that matches.
func (b *browser) text(selector string) string {
	b.t.Helper()
	return value[string](b, `document.querySelector(%s).innerText`, selector)
}

func (b *browser) count(selector string) int {
	b.t.Helper()
	return value[int](b, `document.querySelectorAll(%s).length`, selector)
}

// click uses the mouse, so it misses an element that is hidden or covered.
func (b *browser) click(selector string) {
	b.t.Helper()
	at := value[[2]float64](b, `(node => {
		node.scrollIntoView({block: "center", inline: "center"});
		const box = node.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(document.querySelector(%s))`, selector)
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", object{"type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1}, nil)
	}
}

func (b *browser) search(text string) {
	b.t.Helper()
	b.click("#search")
	b.call("Input.insertText", object{"text": text}, nil)
}

func (b *browser) screenshot() []byte {
	var shot struct{ Data []byte }
	b.call("Page.captureScreenshot", object{"format": "png"}, &shot)
	return shot.Data
}
