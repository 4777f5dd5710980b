// Package vettool lets the command serve go vet -vettool and go fix -fixtool.
package vettool

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/reslint/reslint/analyzers"
	"github.com/reslint/reslint/internal/engine"
	"github.com/reslint/reslint/internal/project"
)

// Called reports whether the arguments are the go command's: it asks for the
// tool's version, then for its flags, and then gives it a file for each package.
func Called(args []string) bool {
	return asksVersion(args) || slices.Equal(args, []string{"-flags"}) || len(args) > 0 && filepath.Base(args[len(args)-1]) == "vet.cfg"
}

func asksVersion(args []string) bool { return slices.Equal(args, []string{"-V=full"}) }

// Main answers the go command, and returns the exit code.
func Main(args []string) int {
	if !asksVersion(args) {
		unitchecker.Main(analyzers.All...) // it exits
	}
	id, err := buildID()
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", project.Name, err)
		return 2
	}
	fmt.Printf("%s version devel buildID=%x\n", project.Name, id)
	return 0
}

// buildID is the tool's part of the go command's cache key. It covers the
// settings as well as the program, so that a change to them takes effect.
func buildID() ([]byte, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	settings, err := engine.FindSettings(engine.ModuleRoot(dir))
	if err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return nil, err
	}
	id := sha256.Sum256(append(program, settings.Digest()...))
	return id[:], nil
}
