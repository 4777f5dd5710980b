// Package testenv helps tests that run outside tools.
package testenv

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// GitEnv shields git from the settings of whoever runs the tests.
var GitEnv = []string{
	"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
	"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
	"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
}

// ErrSkip marks a missing tool that a test may do without.
var ErrSkip = errors.New("skipped outside CI")

// Tool returns the path of a program. If it is missing, the error is ErrSkip,
// except in CI.
func Tool(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("CI") != "true" {
		err = fmt.Errorf("%w: %w", ErrSkip, err)
	}
	return path, err
}

// NeedTool returns the path of a program. Without it the test is skipped,
// except in CI, where it fails.
func NeedTool(t testing.TB, name string) string {
	t.Helper()
	path, err := Tool(name)
	if errors.Is(err, ErrSkip) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return path
}
