package driver

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// listed is what go list says of a package. Only these fields are asked for,
// which spares it stamping versions and looking for embedded files.
type listed struct {
	ImportPath string // for a variant that a test needs, followed by " [path.test]"
	Name, Dir  string
	ForTest    string
	Standard   bool
	Match      []string
	GoFiles    []string
	CgoFiles   []string
	HFiles     []string
	Imports    []string
	ImportMap  map[string]string
	Module     *module
	Error      *listError
}

type module struct {
	Version, GoVersion string
	Main               bool
	Replace            *module
}

type listError struct {
	Pos, Err string
}

// goEnv has the settings of the go command that can change a result.
type goEnv struct {
	GOVERSION, GOROOT, GOFLAGS, GOEXPERIMENT, GOFIPS140 string
	GOMOD, GOWORK, GOMODCACHE, GO111MODULE              string
	GOOS, GOARCH, GO386, GOAMD64, GOARM, GOARM64        string
	GOMIPS, GOMIPS64, GOPPC64, GORISCV64, GOWASM        string
	CC, CGO_ENABLED, CGO_CFLAGS, CGO_CPPFLAGS           string //nolint:staticcheck // the go command's names
}

// fieldNames lists the fields of a struct, which are the ones to ask for.
func fieldNames[T any]() (names []string) {
	for field := range reflect.TypeFor[T]().Fields() {
		names = append(names, field.Name)
	}
	return names
}

// goCommand runs the go command in dir, and decodes each JSON value that it prints.
func goCommand[T any](ctx context.Context, dir string, args ...string) ([]*T, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append([]string{"GOGC=400"}, cmd.Environ()...) // a fifth faster
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("cannot run the go command: %w", err))
	}
	var values []*T
	for decoder := json.NewDecoder(stdout); err == nil && decoder.More(); {
		values = append(values, new(T))
		err = decoder.Decode(values[len(values)-1])
	}
	_ = stdout.Close() // or a command with more to say would never end
	if failure := cmd.Wait(); failure != nil {
		err = errors.New(cmp.Or(strings.TrimSpace(stderr.String()), "go "+args[0]+": "+failure.Error()))
	}
	return values, cmp.Or(ctx.Err(), err)
}

// goList runs go list with the tags and overlay of opts, for the fields of T.
func goList[T any](ctx context.Context, opts *Options, args ...string) ([]*T, error) {
	flags := []string{"list", "-e", "-json=" + strings.Join(fieldNames[T](), ",")}
	if opts.Tags != "" { // otherwise those of GOFLAGS hold
		flags = append(flags, "-tags="+opts.Tags)
	}
	if opts.Tests {
		flags = append(flags, "-test")
	}
	if len(opts.Overlay) > 0 {
		dir, err := os.MkdirTemp("", "reslint-overlay")
		if err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		index, err := writeOverlay(dir, opts.Overlay)
		if err != nil {
			return nil, err
		}
		flags = append(flags, "-overlay="+index)
	}
	return goCommand[T](ctx, opts.Dir, append(flags, args...)...)
}

// writeOverlay writes the files for the go command's -overlay flag.
func writeOverlay(dir string, overlay map[string][]byte) (index string, err error) {
	replace := map[string]string{}
	for name, text := range overlay {
		replace[name] = filepath.Join(dir, strconv.Itoa(len(replace)))
		if err := os.WriteFile(replace[name], text, 0o600); err != nil {
			return "", err
		}
	}
	data, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	index = filepath.Join(dir, "overlay.json")
	return index, os.WriteFile(index, data, 0o600)
}

func readEnv(ctx context.Context, dir string) (*goEnv, error) {
	if _, err := os.Stat(dir); err != nil {
		return nil, err
	}
	envs, err := goCommand[goEnv](ctx, dir, append([]string{"env", "-json"}, fieldNames[goEnv]()...)...)
	if err != nil {
		return nil, err
	}
	if len(envs) == 0 {
		return nil, errors.New("go env printed nothing")
	}
	env := envs[0]
	if env.GOMOD == os.DevNull {
		env.GOMOD = ""
	}
	if env.GOWORK == "off" {
		env.GOWORK = ""
	}
	return env, nil
}

// mainModules returns the folders of the main modules.
func mainModules(ctx context.Context, dir string, env *goEnv) (dirs []string, err error) {
	switch {
	case env.GOWORK != "":
		modules, err := goCommand[struct{ Dir string }](ctx, dir, "list", "-m", "-json=Dir")
		for _, m := range modules {
			dirs = append(dirs, m.Dir)
		}
		return dirs, err
	case env.GOMOD != "":
		return []string{filepath.Dir(env.GOMOD)}, nil
	}
	return nil, nil
}

// widen adds patterns for the whole of the main modules to the user's.
func widen(patterns []string, dir string, modules []string) (asked, added []string) {
	// ./... at the root of a workspace means its modules, though go list refuses it.
	inModule := slices.ContainsFunc(modules, func(module string) bool { return within(dir, module) })
	for _, pattern := range patterns {
		if pattern != "./..." || inModule {
			asked = append(asked, pattern)
		}
	}
	for _, module := range modules {
		switch whole := filepath.Join(module, "..."); {
		case slices.Contains(asked, whole), module == dir && slices.Contains(asked, "./..."):
		case !inModule && within(module, dir) && slices.Contains(patterns, "./..."):
			asked = append(asked, whole)
		default:
			added = append(added, whole)
		}
	}
	return asked, added
}

// within reports whether path is dir or lies under it.
func within(path, dir string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}
