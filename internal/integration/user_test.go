package integration

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/reslint/reslint/internal/testenv"
)

// clean and faulty are one file before and after a change that adds a client
// with no timeout. It already imports time, so the fix needs no new import.
const (
	clean = `package shop

import "time"

const Pause = time.Second
`
	faulty = `package shop

import (
	"net/http"
	"time"
)

const Pause = time.Second

var client = &http.Client{}

func Ping() error {
	resp, err := client.Get("https://example.com/ping")
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
`
)

// A user has a git repository with a module in it. Its origin/main is clean,
// and its work tree has one fault.
type user struct {
	*testing.T
	*release
	dir, bin string
	vars     []string
}

func newUser(t *testing.T, tools ...string) *user {
	for _, tool := range append(tools, "git", "bash") {
		testenv.NeedTool(t, tool)
	}
	r, err := publish()
	if err != nil {
		t.Fatal(err)
	}
	u := &user{T: t, release: r, dir: t.TempDir(), bin: t.TempDir()}
	u.vars = append(u.vars, r.env...)
	u.setenv("HOME="+scratch, "GOBIN="+u.bin, "PATH="+u.bin+":"+os.Getenv("PATH"))
	u.write("go.mod", "module example.com/shop\n\ngo 1.26\n")
	u.write("shop.go", clean)
	u.sh(0, "git init -q -b main; git add .; git commit -q -m start; git update-ref refs/remotes/origin/main HEAD")
	u.write("shop.go", faulty)
	return u
}

// install puts reslint on the user's PATH, as the manual says to.
func (u *user) install() {
	u.Helper()
	u.sh(0, "cd '"+u.repo+"'\n"+u.snippet("cli.md", "go install"))
}

func (u *user) setenv(vars ...string) { u.vars = append(u.vars, vars...) }

// sh runs a script as CI systems do, checks its exit code, and returns its
// output. The script sees no variable of the machine that runs the tests.
func (u *user) sh(code int, script string) string {
	u.Helper()
	cmd := exec.CommandContext(u.Context(), "bash", "-ec", script)
	cmd.Dir, cmd.Env = u.dir, u.vars
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		u.Fatalf("%s\nwant exit code %d, got %v:\n%s", script, code, err, out)
	}
	return string(out)
}

func (u *user) write(name, text string) {
	u.Helper()
	if err := writeFiles(u.dir, map[string]string{name: text}); err != nil {
		u.Fatal(err)
	}
}

func (u *user) read(name string) string {
	u.Helper()
	if !filepath.IsAbs(name) {
		name = filepath.Join(u.dir, name)
	}
	data, err := os.ReadFile(name)
	if err != nil {
		u.Fatal(err)
	}
	return string(data)
}

func (u *user) match(text, pattern string) {
	u.Helper()
	if !regexp.MustCompile("(?m)" + pattern).MatchString(text) {
		u.Errorf("no match for %s in:\n%s", pattern, text)
	}
}

var codeBlock = regexp.MustCompile("(?ms)^```\\w*\n(.*?)^```$")

// snippet returns the first code block of a page of the manual that has a text.
func (u *user) snippet(page, text string) string {
	u.Helper()
	for _, m := range codeBlock.FindAllStringSubmatch(u.read(filepath.Join(u.repo, "docs", page)), -1) {
		if strings.Contains(m[1], text) {
			return m[1]
		}
	}
	u.Fatalf("docs/%s has no snippet with %q", page, text)
	return ""
}
