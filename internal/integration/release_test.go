package integration

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/reslint/reslint/internal/project"
	"github.com/reslint/reslint/internal/testenv"
)

// The two ways of publishing have a version each, as they share a module cache.
const (
	gitVersion = "v0.1.0"
	zipVersion = "v0.2.0"
)

// scratch holds what the tests share.
var scratch string

func TestMain(m *testing.M) {
	flag.Parse()
	if testing.Short() || runtime.GOOS == "windows" {
		return
	}
	var err error
	if scratch, err = os.MkdirTemp("", "reslint-integration"); err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

// release is the work tree, published in the scratch folder.
type release struct {
	repo string   // a git repository, tagged gitVersion
	env  []string // under which the go command gets zipVersion and all dependencies from disk
}

var publish = sync.OnceValues(func() (*release, error) {
	r := &release{repo: filepath.Join(scratch, "repo")}
	out, err := exec.Command("sh", "-ec", "go mod download; go env GOMODCACHE GOCACHE").Output()
	if err != nil {
		return nil, fmt.Errorf("go mod download: %w", err)
	}
	modCache, buildCache, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	r.env = append([]string{
		"GOPROXY=file://" + scratch + "/proxy,file://" + modCache + "/cache/download", "GOSUMDB=off", "GOPRIVATE=", "GONOPROXY=",
		"GOMODCACHE=" + filepath.Join(scratch, "mod"), "GOCACHE=" + buildCache, "GOTOOLCHAIN=local", "GOWORK=",
		"GOFLAGS=-modcacherw -trimpath", // -trimpath lets builds from other folders share the build cache
		"GIT_ALLOW_PROTOCOL=file", "RESLINT_CACHE=" + filepath.Join(scratch, "cache"),
	}, testenv.GitEnv...)

	commit := exec.Command("sh", "-ec", `
		git init -q -b main "$0"
		git --git-dir="$0/.git" --work-tree=../.. add --all :/
		cd "$0"
		git commit -q -m release
		git restore .
		git tag $1
		git tag runtime/$1`, r.repo, gitVersion)
	commit.Env = append(os.Environ(), r.env...)
	if out, err := commit.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w: %s", err, out)
	}
	if err := serveZip(project.Module, r.repo); err != nil {
		return nil, err
	}
	return r, serveZip(project.Module+"/runtime", filepath.Join(r.repo, "runtime"))
})

// serveZip adds a module to the proxy in the scratch folder.
func serveZip(path, dir string) error {
	var archive bytes.Buffer
	if err := zip.CreateFromDir(&archive, module.Version{Path: path, Version: zipVersion}, dir); err != nil {
		return err
	}
	goMod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return err
	}
	return writeFiles(filepath.Join(scratch, "proxy", path, "@v"), map[string]string{
		"list":               zipVersion + "\n",
		zipVersion + ".info": `{"Version": "` + zipVersion + `"}`,
		zipVersion + ".mod":  string(goMod),
		zipVersion + ".zip":  archive.String(),
	})
}

func writeFiles(dir string, files map[string]string) error {
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}
