package fix

import (
	"cmp"
	"context"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// runtimeGo is the version of Go that the runtime needs.
const runtimeGo = "1.21"

// RequiresRuntime reports whether the text of a go.mod file requires the runtime.
func RequiresRuntime(goMod []byte) bool {
	mod, err := modfile.ParseLax("go.mod", goMod, nil)
	return err == nil && slices.ContainsFunc(mod.Require, isRuntime)
}

func isRuntime(r *modfile.Require) bool { return r.Mod.Path == RuntimeModule }

// RequireRuntime works out how a module's go.mod and go.sum change when it
// requires the runtime. It puts their texts in before and after, and writes to neither.
func RequireRuntime(ctx context.Context, module string, before, after map[string][]byte) error {
	goMod := filepath.Join(module, "go.mod")
	text, err := os.ReadFile(goMod)
	if err != nil || RequiresRuntime(text) {
		return err
	}
	mod, err := modfile.Parse(goMod, text, nil)
	if err != nil {
		return err
	}
	refuse := func(why, steps string) error {
		return fmt.Errorf("nothing was fixed, as the runtime cannot be added to %s: %s\nTo add it, run: go get %s%s\nOr leave out -runtime, for fixes that need only the standard library",
			goMod, why, RuntimeModule, steps)
	}
	if _, err := os.Stat(filepath.Join(module, "vendor", "modules.txt")); err == nil {
		return refuse("the module is vendored", "/retry, import that package, and run: go mod vendor")
	}
	if mod.Go == nil || version.Compare("go"+mod.Go.Version, "go"+runtimeGo) < 0 {
		return refuse("it would raise the module's version of Go to "+runtimeGo, "")
	}

	scratch, err := os.MkdirTemp("", "reslint-runtime")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	files := []string{"go.mod", "go.sum"}
	for _, name := range files {
		before[filepath.Join(module, name)], _ = os.ReadFile(filepath.Join(module, name)) // there may be no go.sum
		if err := os.WriteFile(filepath.Join(scratch, name), before[filepath.Join(module, name)], 0o600); err != nil {
			return err
		}
	}
	wanted := "latest"
	for _, r := range mod.Replace {
		if r.Old.Path == RuntimeModule { // then any version will do, and none need be published
			wanted = cmp.Or(r.Old.Version, "v0.0.0")
		}
	}
	get := exec.CommandContext(ctx, "go", "get", "-modfile", filepath.Join(scratch, "go.mod"), RuntimeModule+"@"+wanted)
	get.Dir, get.Env = module, append(os.Environ(), "GOWORK=off", "PWD="+module)
	if out, err := get.CombinedOutput(); err != nil {
		return refuse(strings.TrimSpace(string(out)), "")
	}
	for _, name := range files {
		edited, err := os.ReadFile(filepath.Join(scratch, name))
		if err == nil && name == "go.mod" {
			edited, err = markDirect(edited)
		}
		if err != nil {
			return err
		}
		old := string(before[filepath.Join(module, name)])
		if text := strings.ReplaceAll(strings.ReplaceAll(string(edited), "\r\n", "\n"), "\n", newline(old)); text != old {
			after[filepath.Join(module, name)] = []byte(text)
		}
	}
	return nil
}

// markDirect drops the runtime's "// indirect", which go get writes as nothing imports it yet.
func markDirect(goMod []byte) ([]byte, error) {
	mod, err := modfile.Parse("go.mod", goMod, nil)
	if err != nil {
		return nil, err
	}
	var required []*modfile.Require
	for _, r := range mod.Require {
		required = append(required, &modfile.Require{Mod: r.Mod, Indirect: r.Indirect && !isRuntime(r)})
	}
	mod.SetRequireSeparateIndirect(required)
	mod.Cleanup()
	return mod.Format()
}
