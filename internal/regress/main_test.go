package regress

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reslint/reslint/analyzers"
	"github.com/reslint/reslint/internal/cli"
	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/finding"
)

const root = "../.."

func TestMain(m *testing.M) {
	// A cached result would test nothing.
	if err := os.Setenv("RESLINT_CACHE", "off"); err != nil {
		panic(err)
	}
	reslint := func() { os.Exit(cli.Main(os.Args[1:])) }
	testscript.Main(m, map[string]func(){
		"reslint":         reslint,
		"damaged-reslint": func() { damage(); reslint() },
	})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inRepo returns the absolute form of a path from the root of the repository.
func inRepo(t *testing.T, path string) string {
	t.Helper()
	abs, err := filepath.Abs(filepath.Join(root, path))
	check(t, err)
	abs, err = filepath.EvalSymlinks(abs)
	check(t, err)
	return abs
}

// relative returns the path of a file in dir, with slashes.
func relative(dir, file string) string {
	return filepath.ToSlash(strings.TrimPrefix(file, dir+string(filepath.Separator)))
}

// newModule writes a module "app" with the given files, and returns its folder.
func newModule(t *testing.T, files map[string]string) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module app\n\ngo 1.26\n"), 0o666))
	for name, text := range files {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		check(t, os.WriteFile(path, []byte(text), 0o666))
	}
	return dir
}

// analyse runs all rules on a module, all of which must be analysed.
func analyse(t *testing.T, opts driver.Options) *driver.Result {
	t.Helper()
	opts.Rules, opts.NeedPaths = analyzers.Rules, true
	res, err := driver.Run(t.Context(), opts)
	check(t, err)
	for _, e := range res.Errors {
		t.Error(e)
	}
	if len(res.Errors) > 0 {
		t.FailNow()
	}
	res.Findings = finding.Gather(res.Findings)
	return res
}

// run runs a command of TestMain in the root of the repository.
func run(t *testing.T, wantCode int, name string, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = root, &out, &errs
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != wantCode {
		t.Fatalf("%s: %v, want exit code %d\n%s%s", cmd, err, wantCode, &out, &errs)
	}
	return out.String(), errs.String()
}
