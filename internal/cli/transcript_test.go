package cli

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reslint/reslint/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite the expected output in transcripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"reslint": func() { os.Exit(Main(os.Args[1:])) }})
}

// TestTranscripts runs the scripts in testdata/transcripts. Besides the
// commands of testscript they have "exits CODE PROGRAM ARGS...", and the
// condition [git].
func TestTranscripts(t *testing.T) {
	cache := t.TempDir()
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	runtime, err := filepath.Abs("../../runtime")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "../../testdata/transcripts",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, testenv.GitEnv...)
			env.Vars = append(env.Vars, "RUNTIME="+runtime)
			env.Vars = append(env.Vars, "RESLINT_CACHE="+cache, "GOCACHE="+strings.TrimSpace(string(goCache)), "GOPROXY=off", "GOTOOLCHAIN=local")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Condition: func(tool string) (bool, error) {
			_, err := testenv.Tool(tool)
			if errors.Is(err, testenv.ErrSkip) {
				return false, nil
			}
			return true, err
		},
	})
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
