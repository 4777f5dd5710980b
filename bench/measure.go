//go:build unix

package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

type bench struct {
	ctx          context.Context
	work, module string
	files, lines int
	edited       string // relative to the module
	summary      string // reslint's last words

	rows    []row // in the order first measured
	samples map[row][]sample
}

type row struct{ situation, tool string }

// The situations.
const (
	warmUp    = "warming up"
	first     = "first run"
	unchanged = "nothing changed"
	edited    = "one file edited"
	emptyCI   = "all caches empty"
)

type sample struct {
	wall, cpu time.Duration
	memory    int64 // bytes, at the peak of the largest process
}

// A tool is a command, and the situations to time it in.
type tool struct {
	name       string
	command    []string
	situations []string // in this order: first, unchanged, edited, emptyCI
}

const pluginConfig = `version: "2"
linters:
  default: none
  enable: [reslint]
  settings:
    custom:
      reslint:
        type: module
`

// tools builds what is to be timed. Like reslint, the peers leave out test files.
func (b *bench) tools() ([]tool, error) {
	reslint, err := b.build("..", "./cmd/reslint")
	if err != nil {
		return nil, err
	}
	usual, all := []string{first, unchanged, edited}, []string{first, unchanged, edited, emptyCI}
	tools := []tool{
		{"reslint", []string{reslint, "./..."}, all},
		{"reslint FILE (the hook)", []string{reslint, b.edited}, []string{edited}},
		{"reslint -diff (as -fix)", []string{reslint, "-diff", "./..."}, []string{first, edited}},
		{"reslint map", []string{reslint, "map", "./..."}, []string{first, edited}},
	}
	if *vet {
		tools = append(tools, tool{"go vet with reslint", []string{"go", "vet", "-vettool=" + reslint, "./..."}, []string{unchanged, edited}})
	}
	lint := func(command string, args ...string) []string {
		return append([]string{command, "run", "--tests=false", "--allow-parallel-runners"}, args...)
	}
	if *plugin != "" {
		config := filepath.Join(b.module, "reslint-bench.yml")
		if err := os.WriteFile(config, []byte(pluginConfig), 0o666); err != nil {
			return nil, err
		}
		tools = append(tools, tool{"plugin", lint(*plugin, "--config", config, "./..."), usual})
	}
	if *alone {
		return tools, nil
	}
	noctx, err := b.build(".", "./noctx")
	return append(tools,
		tool{"golangci-lint", lint(*golangci, "--no-config", "--enable-only=noctx", "./..."), all},
		tool{"noctx", []string{noctx, "-test=false", "./..."}, []string{first}},
	), err
}

// measureAll takes the tools in turn within each run, so that a slow spell of
// the machine falls on all of them.
func (b *bench) measureAll() error {
	tools, err := b.tools()
	if err != nil {
		return err
	}
	for run := range 1 + *runs {
		for _, t := range tools {
			situations := t.situations
			if run == 0 {
				situations = []string{warmUp}
			}
			for _, situation := range situations {
				if situation == emptyCI && (!*fresh || run < *runs) {
					continue
				}
				if err := b.measure(t, situation); err != nil {
					return fmt.Errorf("%s, %s: %w", t.name, situation, err)
				}
			}
		}
	}
	return nil
}

func (b *bench) measure(t tool, situation string) error {
	cache := filepath.Join(b.work, "cache", t.name)
	env := []string{"RESLINT_CACHE=" + cache, "GOLANGCI_LINT_CACHE=" + cache}
	var err error
	switch situation {
	case first:
		// An edit for another tool may have left the build cache behind.
		_, err = b.goOutput(b.module, "list", "-export", "-deps", "./...")
		err = cmp.Or(err, os.RemoveAll(cache))
	case emptyCI:
		env = append(env, "GOCACHE="+filepath.Join(cache, "build"))
		err = os.RemoveAll(cache)
	case unchanged, edited:
		if t.situations[0] == situation { // it has yet to see the other tools' edits
			_, err = b.execute(t, env)
		}
		if situation == edited {
			err = cmp.Or(err, b.edit())
		}
	}
	if err != nil {
		return err
	}
	s, err := b.execute(t, env)
	if err != nil {
		return err
	}
	log.Printf("%s, %s: %.2f s", t.name, situation, s.wall.Seconds())
	if r := (row{situation, t.name}); situation != warmUp {
		if b.samples[r] == nil {
			b.rows = append(b.rows, r)
		}
		b.samples[r] = append(b.samples[r], s)
	}
	return nil
}

func (b *bench) execute(t tool, env []string) (sample, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(b.ctx, t.command[0], t.command[1:]...)
	cmd.Dir, cmd.Stderr = b.module, &stderr
	cmd.Env = append(cmd.Environ(), env...)
	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	findings := 1 // the exit code for them
	if t.name == "noctx" {
		findings = 3
	}
	if err != nil && cmd.ProcessState.ExitCode() != findings {
		return sample{}, fmt.Errorf("%w\n%s", err, &stderr)
	}
	if t.name == "reslint" {
		b.summary = strings.Join(strings.Fields(stderr.String()), " ")
	}
	state := cmd.ProcessState
	memory := int64(state.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // not on every system
	if runtime.GOOS != "darwin" {
		memory <<= 10
	}
	return sample{wall, state.UserTime() + state.SystemTime(), memory}, nil
}

// median returns the median of each figure, or zeros if there is no such row.
func (b *bench) median(situation, tool string) sample {
	samples := b.samples[row{situation, tool}]
	return sample{
		wall:   middle(samples, func(s sample) time.Duration { return s.wall }),
		cpu:    middle(samples, func(s sample) time.Duration { return s.cpu }),
		memory: middle(samples, func(s sample) int64 { return s.memory }),
	}
}

func middle[T ~int64](samples []sample, figure func(sample) T) T {
	if len(samples) == 0 {
		return 0
	}
	var values []T
	for _, s := range samples {
		values = append(values, figure(s))
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func (b *bench) printSamples() {
	fmt.Println("| situation | tool | wall | CPU | peak memory |\n| --- | --- | ---: | ---: | ---: |")
	for _, situation := range []string{first, edited, unchanged, emptyCI} {
		for _, r := range b.rows {
			if m := b.median(r.situation, r.tool); r.situation == situation {
				fmt.Printf("| %s | %s | %.2f s | %.2f s | %d MB |\n", situation, r.tool, m.wall.Seconds(), m.cpu.Seconds(), m.memory>>20)
			}
		}
	}
}

func (b *bench) printRatios() {
	if *alone {
		return
	}
	wall := func(situation, tool string) float64 { return b.median(situation, tool).wall.Seconds() }
	fmt.Println("\n| situation | comparison | ratio |\n| --- | --- | ---: |")
	ratio := func(situation, what string, a, b float64) {
		if a > 0 && b > 0 {
			fmt.Printf("| %s | %s | %.2f |\n", situation, what, a/b)
		}
	}
	ratio(first, "time: the faster peer / reslint", min(wall(first, "noctx"), wall(first, "golangci-lint")), wall(first, "reslint"))
	for _, situation := range []string{edited, unchanged, emptyCI} {
		ratio(situation, "time: golangci-lint / reslint", wall(situation, "golangci-lint"), wall(situation, "reslint"))
	}
	ratio(first, "memory: noctx / reslint", float64(b.median(first, "noctx").memory), float64(b.median(first, "reslint").memory))
	for _, situation := range []string{first, edited} {
		ratio(situation, "time: plugin / golangci-lint", wall(situation, "plugin"), wall(situation, "golangci-lint"))
	}
}
