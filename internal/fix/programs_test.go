package fix_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reslint/reslint/internal/cli"
	"github.com/reslint/reslint/internal/fix"
)

var update = flag.Bool("update", false, "rewrite the expected patches")

const programs = "../../testdata/fixes"

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"reslint": func() { os.Exit(cli.Main(os.Args[1:])) }})
}

// command runs a program in a folder. Exit code 1 means findings, and is no failure of reslint.
func command(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir, cmd.Stderr, cmd.Env = dir, &stderr, append(os.Environ(), "RESLINT_CACHE="+filepath.Join(dir, ".cache"))
	out, err := cmd.Output()
	if err != nil && (name != "reslint" || cmd.ProcessState.ExitCode() != 1) {
		t.Fatalf("%s %s: %v\n%s%s", name, args, err, out, &stderr)
	}
	return string(out)
}

func copyPrograms(t *testing.T) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(programs)); err != nil {
		t.Fatal(err)
	}
	command(t, dir, "go", "mod", "download")
	return dir
}

// fixPrograms returns a fixed copy of the programs, having compared the fixes with the expected patch.
func fixPrograms(t *testing.T, form string) string {
	dir := copyPrograms(t)
	if form == "runtime" {
		checkout, err := filepath.Abs("../../runtime")
		if err != nil {
			t.Fatal(err)
		}
		command(t, dir, "go", "mod", "edit", "-require", fix.RuntimeModule+"@v0.0.0", "-replace", fix.RuntimeModule+"="+checkout)
	}
	patch, expected := command(t, dir, "reslint", "-diff"), filepath.Join(programs, form+".patch")
	if *update {
		if err := os.WriteFile(expected, []byte(patch), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, _ := os.ReadFile(expected); patch != string(want) {
		t.Errorf("the fixes differ from %s; to see how, run this test with -update and then git diff", expected)
	}
	command(t, dir, "reslint", "-fix")
	if again := command(t, dir, "reslint", "-diff"); again != "" {
		t.Errorf("a second run has more to fix:\n%s", again)
	}
	if unformatted := command(t, dir, "gofmt", "-l", "."); unformatted != "" {
		t.Errorf("not formatted: %s", unformatted)
	}
	return dir
}

// The reports' fixes are not analysed again, so an unsafe one must not even be offered.
func TestUnsafeFixesAreNotOffered(t *testing.T) {
	var report struct {
		Findings []struct {
			Rule string
			Line int
			Fix  any
		}
	}
	if err := json.Unmarshal([]byte(command(t, copyPrograms(t), "reslint", "-format", "json", "./left")), &report); err != nil {
		t.Fatal(err)
	}
	if len(report.Findings) < 5 {
		t.Errorf("want a finding for each of the 5 programs, got %+v", report.Findings)
	}
	for _, f := range report.Findings {
		if f.Fix != nil {
			t.Errorf("left.go:%d: %s has the fix %v", f.Line, f.Rule, f.Fix)
		}
	}
}

// binary is the folder of the programs, with their executable in it.
type binary string

func build(t *testing.T, dir string) binary {
	command(t, dir, "go", "test", "-c", "-trimpath", "-o", "programs.exe")
	return binary(dir)
}

// outcome is how one run of a program went.
type outcome struct {
	ok     bool
	waited time.Duration // on the fake clock
	traffic
}

type process struct {
	server *server
	ended  chan struct{}
	output bytes.Buffer
}

// start runs a program against a server that has a fault, and a second that has none.
func (b binary) start(t *testing.T, program string, f fault) *process {
	p := &process{server: newServer(t, f), ended: make(chan struct{})}
	clock := "FakeClock"
	if strings.HasPrefix(program, "timeouts.") || strings.HasPrefix(program, "breakers.") {
		clock = "RealClock"
	}
	ctx, kill := context.WithTimeout(context.Background(), 2*time.Minute)
	cmd := exec.CommandContext(ctx, filepath.Join(string(b), "programs.exe"), "-test.run", clock)
	cmd.Dir, cmd.Stdout, cmd.Stderr = string(b), &p.output, &p.output
	cmd.Env = []string{"PROGRAM=" + program, "FAULT=" + string(f), "ORDERS=" + p.server.URL, "SEARCH=" + newServer(t, healthy).URL}
	go func() {
		defer close(p.ended)
		if err := cmd.Run(); err != nil {
			p.output.WriteString(err.Error())
		}
	}()
	t.Cleanup(func() {
		kill()
		<-p.ended
	})
	return p
}

func (b binary) run(t *testing.T, program string, f fault) (o outcome) {
	p := b.start(t, program, f)
	<-p.ended
	_, result, _ := strings.Cut(p.output.String(), "\nresult: ")
	if _, err := fmt.Sscan(result, &o.ok, &o.waited); err != nil {
		t.Fatalf("%s: %v\n%s", f, err, &p.output)
	}
	p.server.mu.Lock()
	defer p.server.mu.Unlock()
	o.traffic = p.server.seen
	return o
}
