package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/reslint/reslint/analyzers"
	"github.com/reslint/reslint/internal/config"
)

// flags is the flag set of a command that analyses code. Such a command makes
// one, adds its own flags, and calls parse and then configure.
type flags struct {
	*flag.FlagSet
	usage string

	dir, config, mesh, rules, tags string
	strict, tests                  bool
}

func newFlags(name, usage string) *flags {
	f := &flags{FlagSet: flag.NewFlagSet(name, flag.ContinueOnError), usage: usage}
	f.SetOutput(io.Discard)
	f.StringVar(&f.dir, "C", ".", "change to `dir` first")
	f.StringVar(&f.config, "config", "", "read the configuration from `file`, not from the nearest .reslint.yaml")
	f.StringVar(&f.mesh, "mesh", "", "add the retries and timeouts of the Istio and Envoy manifests in `dir`")
	f.StringVar(&f.rules, "rules", "", "run only the rules in this `list`, with commas between")
	f.BoolVar(&f.strict, "strict", false, "also show findings that are likely but not proven")
	f.StringVar(&f.tags, "tags", "", "`list` of build tags, with commas between")
	f.BoolVar(&f.tests, "tests", false, "also check test files")
	return f
}

// parse returns the arguments that are not flags. Flags may follow them.
func (f *flags) parse(args []string, help io.Writer) ([]string, error) {
	var rest []string
	for {
		if err := f.Parse(args); errors.Is(err, flag.ErrHelp) {
			_, _ = fmt.Fprintf(help, "%s\nFlags:\n", f.usage)
			f.SetOutput(help)
			f.PrintDefaults()
			return nil, err
		} else if err != nil {
			return nil, fmt.Errorf("%w (%s -help lists the flags)", err, f.Name())
		}
		if parsed := len(args) - f.NArg(); f.NArg() == 0 || parsed > 0 && args[parsed-1] == "--" {
			return append(rest, f.Args()...), nil
		}
		rest, args = append(rest, f.Arg(0)), f.Args()[1:]
	}
}

// given reports whether the command line has a flag.
func (f *flags) given(name string) (ok bool) {
	f.Visit(func(fl *flag.Flag) { ok = ok || fl.Name == name })
	return ok
}

// configure enters the working folder and reads the configuration. Flags win
// over the file.
func (a *app) configure(f *flags) (err error) {
	if err := a.chdir(f.dir); err != nil {
		return err
	}
	if f.config != "" {
		a.config, err = config.Load(f.config, analyzers.Rules)
	} else {
		a.config, err = config.Find(a.dir, analyzers.Rules)
	}
	if err != nil {
		return err
	}
	if f.given("mesh") {
		a.config.Mesh = f.mesh
	}
	if f.given("strict") {
		a.config.Strict = f.strict
	}
	if f.given("tests") {
		a.config.Tests = f.tests
	}
	if f.given("tags") {
		a.config.Tags = strings.Fields(strings.ReplaceAll(f.tags, ",", " "))
	}
	if f.given("rules") {
		if a.config.Rules, err = config.Select(analyzers.Rules, f.rules); err != nil {
			return fmt.Errorf("-rules: %w", err)
		}
	}
	return nil
}

// choices lists the keys of a table for a message.
func choices[T any](table map[string]T) string {
	return strings.Join(slices.Sorted(maps.Keys(table)), ", ")
}
