// Package cli is the reslint command.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/fatih/color"

	"github.com/reslint/reslint/internal/cache"
	"github.com/reslint/reslint/internal/config"
	"github.com/reslint/reslint/internal/project"
)

// Exit codes.
const (
	exitClean       = 0
	exitFindings    = 1
	exitFailed      = 2
	exitInterrupted = 130
)

// grace is how long an interrupted run gets to finish a write and clean up.
const grace = time.Second

const usage = `reslint finds resilience faults in Go programs.

Usage:
  reslint [flags] [packages | files]   check the code (default ./...)
  reslint map [flags] [packages]       show what happens when each dependency goes down
  reslint explain [rule]               list the rules, or explain one
  reslint cache clean                  empty the cache

Exit code: 0 clean, 1 findings, 2 could not analyse.
`

// A command returns its exit code. With an error, the code is exitFailed.
type command func(a *app, ctx context.Context, args []string) (int, error)

// commands holds the subcommands. Any other first argument belongs to lint.
var commands = map[string]command{
	"explain": (*app).explain,
	"map":     (*app).drawMap,
	"cache":   (*app).cache,
	"help":    func(a *app, ctx context.Context, _ []string) (int, error) { return a.lint(ctx, []string{"-help"}) },
}

// app is one run of the command.
type app struct {
	stdout, stderr io.Writer
	start          string         // the folder that the user is in
	dir            string         // the working folder, after -C
	config         *config.Config // with the flags applied
}

// Main runs the command and returns its exit code.
func Main(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal kills

	done := make(chan int, 1)
	go func() { done <- exitCode(ctx, args) }()
	select {
	case code := <-done:
		if ctx.Err() == nil {
			return code
		}
	case <-ctx.Done():
		select {
		case <-done:
		case <-time.After(grace):
		}
	}
	fmt.Fprintln(os.Stderr, project.Name+": interrupted")
	return exitInterrupted
}

func exitCode(ctx context.Context, args []string) int {
	a := &app{stdout: color.Output, stderr: color.Error}
	code, err := a.run(ctx, args)
	switch {
	case ctx.Err() != nil:
		return exitInterrupted
	case errors.Is(err, flag.ErrHelp):
		return exitClean
	case err != nil:
		a.say("%v", err)
		return exitFailed
	}
	return code
}

func (a *app) run(ctx context.Context, args []string) (int, error) {
	if err := a.chdir("."); err != nil {
		return 0, err
	}
	a.start = a.dir
	// As with the go command, -C may come before a subcommand.
	if len(args) > 2 && args[0] == "-C" && commands[args[2]] != nil {
		if err := a.chdir(args[1]); err != nil {
			return 0, err
		}
		args = args[2:]
	}
	if len(args) > 0 && commands[args[0]] != nil {
		return commands[args[0]](a, ctx, args[1:])
	}
	return a.lint(ctx, args)
}

// chdir enters a folder by its real path, so that git, the go command and
// reslint all have the same names for its files.
func (a *app) chdir(dir string) (err error) {
	if err := os.Chdir(dir); err != nil {
		return err
	}
	if a.dir, err = realPath("."); err != nil {
		return err
	}
	return os.Setenv("PWD", a.dir)
}

func realPath(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// say tells the user something on standard error, which leaves standard output
// to the report. Paths below the user's folder are made relative.
func (a *app) say(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if a.start != "" && a.start != filepath.Dir(a.start) {
		text = strings.ReplaceAll(" "+text, " "+a.start+string(filepath.Separator), " ")[1:]
	}
	_, _ = fmt.Fprintf(a.stderr, "%s: %s\n", project.Name, text)
}

func (a *app) cache(_ context.Context, args []string) (int, error) {
	if len(args) != 1 || args[0] != "clean" {
		return 0, errors.New("usage: reslint cache clean (to check a package named cache, write ./cache)")
	}
	return exitClean, cache.Clean()
}
