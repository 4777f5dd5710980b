package integration

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"go.yaml.in/yaml/v3"
)

const customMain = `package main

import (
	"fmt"
	"os"

	"github.com/golangci/golangci-lint/v2/pkg/commands"

	_ %q
)

func main() {
	if err := commands.Execute(commands.BuildInfo{}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(3)
	}
}
`

// buildCustom builds what .custom-gcl.yml describes. "golangci-lint custom"
// would clone from GitHub; this takes the same source from the module proxy.
var buildCustom = sync.OnceValues(func() (string, error) {
	root, err := filepath.Abs("../..")
	if err != nil {
		return "", err
	}
	data, err := os.ReadFile(filepath.Join(root, ".custom-gcl.yml"))
	if err != nil {
		return "", err
	}
	var custom struct {
		Version string
		Plugins [1]struct{ Module, Import, Path string }
	}
	if err := yaml.Unmarshal(data, &custom); err != nil {
		return "", err
	}
	dir, p := filepath.Join(scratch, "custom"), custom.Plugins[0]
	err = writeFiles(dir, map[string]string{
		"main.go": fmt.Sprintf(customMain, p.Import),
		"go.mod": fmt.Sprintf("module custom\nrequire github.com/golangci/golangci-lint/v2 %s\nrequire %s v0.0.0\nreplace %[2]s => %q\n",
			custom.Version, p.Module, filepath.Join(root, p.Path)),
	})
	if err != nil {
		return "", err
	}
	build := exec.Command("go", "build", "-mod=mod", "-ldflags=-s -w", "-o", "custom-gcl")
	build.Dir, build.Env = dir, append(os.Environ(), "GOWORK=off")
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return filepath.Join(dir, "custom-gcl"), nil
})

// newPluginUser returns a user with the manual's .golangci.yml, and ./custom-gcl.
func newPluginUser(t *testing.T) *user {
	u := newUser(t)
	u.install()
	u.addLayers()
	binary, err := buildCustom()
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(binary, filepath.Join(u.dir, "custom-gcl")); err != nil {
		t.Fatal(err)
	}
	u.setenv("GOLANGCI_LINT_CACHE="+t.TempDir(), "TMPDIR="+t.TempDir()) // which holds its lock
	u.write(".golangci.yml", u.snippet("golangci-lint.md", "enable: [reslint]"))
	return u
}

const pluginRun = "./custom-gcl run --enable-only reslint ./..."

func TestPlugin(t *testing.T) {
	u := newPluginUser(t)
	if !strings.Contains(u.read(filepath.Join(u.repo, ".custom-gcl.yml")), u.snippet("golangci-lint.md", "plugins:")) {
		t.Error("the manual differs from .custom-gcl.yml")
	}
	checkDriver(u, pluginRun)
	u.edit("jobs/jobs.go", "()) }", "()) } //nolint:reslint", func() { u.finds(pluginRun, inShop) })

	// Another checkout gets the facts of the packages that it has not edited from the cache.
	u.finds(pluginRun, inShop, inJobs)
	u.finds("cp -r . '"+u.bin+"/copy'; cd '"+u.bin+"/copy'; echo >>jobs/jobs.go; echo >>cmd/shop/main.go; "+pluginRun, inShop, inJobs)

	// The settings take the place of the file.
	u.write(".reslint.yaml", "disable: [notimeout]")
	u.edit(".golangci.yml", "issues:", "        settings: {colour: red}\nissues:", func() { u.match(u.sh(3, pluginRun), "colour") })
	u.edit(".golangci.yml", "issues:", u.snippet("golangci-lint.md", "strict: true")+"issues:", func() {
		u.finds(pluginRun, inShop, inJobs, inWeb)
		u.sh(1, "./custom-gcl run --fix ./...")
	})
	u.write(".reslint.yaml", "")
	checkFixed(u, pluginRun)
}

func TestPluginFindsTheCases(t *testing.T) {
	u := newPluginUser(t)
	checkShare(u, filepath.Join(u.dir, "custom-gcl"), "run", "--config", filepath.Join(u.dir, ".golangci.yml"), "--enable-only", "reslint",
		"--path-mode=abs", "--max-issues-per-linter=0", "--max-same-issues=0", "--allow-parallel-runners", "./...")
}
