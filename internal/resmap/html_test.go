package resmap

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/testenv"
)

const markup = `</script><img src="x"><!-- & é`

// manyPaths returns 500 paths to 10 hosts. The last is the worst, and has a finding.
func manyPaths(dir string) Input {
	in := Input{Dir: dir}
	at := ir.Pos{File: filepath.Join(dir, "a b.go"), Line: 1}
	for i := range 500 {
		p := &callpath.Path{
			Entry: callpath.Entry{Func: fmt.Sprint("app:Handler", strings.Repeat("W", i%25), i), Pos: at},
			Call:  callpath.Call{Protocol: callpath.HTTP, Method: "GET", Target: fmt.Sprintf("http://host%d/v1/%d", i%10, i), Site: at},
			Stack: []callpath.Frame{{Func: "app:get", Pos: at, Own: true}},
		}
		for depth := range i % 4 {
			r := layer(2+(i+depth)%5, callpath.Outage)
			if i == 499 {
				r = layer(10, callpath.Outage)
			}
			r.Func, r.Pos = fmt.Sprint("app:retry", depth), at
			p.Retries = append(p.Retries, r)
		}
		in.Paths = append(in.Paths, p)
	}
	in.Findings = []finding.Finding{{Rule: "layeredretry", Pos: at, Message: "message " + markup, Paths: in.Paths[499:]}}
	return in
}

func TestPage(t *testing.T) {
	chromium, dir := testenv.NeedTool(t, "chromium"), t.TempDir()
	visit, err := os.ReadFile("testdata/visit.js")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "a b.go"), []byte("\uFEFF// source "+markup+"\r\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	var page bytes.Buffer
	if err := writeHTML(&page, New(manyPaths(dir))); err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(dir, "map.html")
	if err := os.WriteFile(file, fmt.Appendf(page.Bytes(), "<script>%s</script>", visit), 0o666); err != nil {
		t.Fatal(err)
	}

	args := strings.Fields("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking " +
		"--disable-component-update --disable-sync --enable-logging=stderr --window-size=1400,900 --dump-dom")
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	var log bytes.Buffer
	cmd := exec.CommandContext(t.Context(), chromium, append(args, "--user-data-dir="+filepath.Join(dir, "profile"), file)...)
	cmd.Stderr = &log
	dom, err := cmd.Output()
	title := regexp.MustCompile(`<title>(%7B.*)</title>`).FindSubmatch(dom)
	if err != nil || title == nil || strings.Contains(log.String(), "CONSOLE") {
		t.Fatalf("the page failed: %v\n%s", err, &log)
	}
	var seen map[string]any
	text, _ := url.PathUnescape(string(title[1]))
	if err := json.Unmarshal([]byte(text), &seen); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]any{
		"rows": 500, "entries": 10, "topDependency": "host9", "edge": true, "faults": 0,
		"images": 0, "closed": true, "pickedByNode": true, "leastAttempts": 1,
		"searched": 50, "missed": 0, "withFindings": 1, "allEntries": 500, "allFaults": 0,
	} {
		if fmt.Sprint(seen[name]) != fmt.Sprint(want) {
			t.Errorf("%s: got %v, want %v", name, seen[name], want)
		}
	}
	for _, want := range []string{"10 x 10 x 10 = 1000", "layeredretry: message " + markup, "// source " + markup, "a b.go:1"} {
		if !strings.Contains(fmt.Sprint(seen["evidence"]), want) {
			t.Errorf("the evidence lacks %s:\n%s", want, seen["evidence"])
		}
	}
}
