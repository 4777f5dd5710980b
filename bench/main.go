//go:build unix

// Bench times reslint beside its peers on a copy of any module, and prints the
// results as Markdown. docs/performance.md has the method.
//
//	go run -C bench . [flags] /path/to/module
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
)

var (
	runs     = flag.Int("runs", 5, "runs of each command; the median counts")
	golangci = flag.String("golangci", "golangci-lint", "the golangci-lint `command`")
	plugin   = flag.String("plugin", "", "also time this golangci-lint `command`, built with the reslint plugin")
	fresh    = flag.Bool("fresh", false, "also time one run each with an empty build cache (minutes)")
	vet      = flag.Bool("vet", false, "also time go vet -vettool=reslint (minutes)")
	alone    = flag.Bool("alone", false, "leave out the peers")
	editFile = flag.String("edit", "", "the `file` to edit, within the module (default: the first with an HTTP call)")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() != 1 || *runs < 1 {
		log.Print("usage: go run -C bench . [flags] /path/to/module")
		flag.PrintDefaults()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, flag.Arg(0))
	stop()
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(ctx context.Context, module string) (err error) {
	if _, err := os.Stat(filepath.Join(module, "go.mod")); err != nil {
		return fmt.Errorf("%w (a relative path starts from the bench folder)", err)
	}
	work, err := os.MkdirTemp("", "reslint-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(work)) }()
	b := &bench{ctx: ctx, work: work, module: filepath.Join(work, "module"), samples: map[row][]sample{}}
	if err := os.CopyFS(b.module, os.DirFS(module)); err != nil {
		return err
	}
	if err := b.surveyModule(); err != nil {
		return err
	}
	if err := b.measureAll(); err != nil {
		return err
	}
	fmt.Printf("%s: %d lines in %d files. %s, %d cores, medians of %d runs. The edits are to %s.\n\n",
		filepath.Base(module), b.lines, b.files, runtime.Version(), runtime.NumCPU(), *runs, b.edited)
	fmt.Printf("reslint says: %s\n\n", b.summary)
	b.printSamples()
	b.printRatios()
	return nil
}

// build compiles a main package into the work folder, and returns its path.
func (b *bench) build(dir, pkg string) (string, error) {
	log.Print("building ", pkg)
	path := filepath.Join(b.work, filepath.Base(pkg))
	_, err := b.goOutput(dir, "build", "-o", path, pkg)
	return path, err
}

func (b *bench) goOutput(dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(b.ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", strings.Join(args, " "), err)
	}
	return string(out), nil
}
