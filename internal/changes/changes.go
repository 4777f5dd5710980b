// Package changes finds the lines that differ from a git revision.
package changes

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sourcegraph/go-diff/diff"

	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/source"
)

// evidence matches the files that a finding can point at: code and mesh manifests.
var evidence = []string{"*.go", "*.yaml", "*.yml", "*.json"}

// Set is the changed lines of a work tree.
type Set struct {
	spans  map[string][]span // by absolute path
	source source.Files
}

// span is a run of lines, both ends included.
type span struct{ first, last int }

// Since returns what the work tree around dir has changed since it forked from
// rev: commits, uncommitted edits and new files.
func Since(ctx context.Context, dir, rev string) (*Set, error) {
	root, err := git(ctx, dir, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	commit, err := git(ctx, root, "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	if err != nil {
		return nil, fmt.Errorf("git has no revision %q: check the name, or fetch it", rev)
	}
	// Against rev itself, what others have merged since would count as changed here.
	base, err := git(ctx, root, "merge-base", commit, "HEAD")
	if err != nil {
		return nil, fmt.Errorf("%s and HEAD share no history: in a shallow clone, run git fetch --unshallow", rev)
	}
	// Most options undo the user's settings. Only the hunks' headers matter, and
	// blank indicators keep a removed "-- comment" from being taken for a file's.
	patch, err := git(ctx, root, append([]string{"diff", "--unified=0", "--inter-hunk-context=0", "--find-renames", "--ignore-cr-at-eol", "--text",
		"--output-indicator-old= ", "--output-indicator-new= ",
		"--no-color", "--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/", base, "--"}, evidence...)...)
	if err != nil {
		return nil, err
	}
	set, err := parse(root, patch+"\n")
	if err != nil {
		return nil, fmt.Errorf("reading git diff: %w", err)
	}
	untracked, err := git(ctx, root, append([]string{"ls-files", "-z", "--others", "--exclude-standard", "--"}, evidence...)...)
	for name := range strings.SplitSeq(untracked, "\x00") {
		set.spans[filepath.Join(root, name)] = []span{{1, math.MaxInt}}
	}
	return set, err
}

func parse(root, patch string) (*Set, error) {
	files, err := diff.ParseMultiFileDiff([]byte(patch))
	if err != nil {
		return nil, err
	}
	set := &Set{spans: map[string][]span{}}
	for _, f := range files {
		name := filepath.Join(root, strings.TrimPrefix(f.NewName, "b/"))
		for _, h := range f.Hunks {
			s := span{int(h.NewStartLine), int(h.NewStartLine) + int(h.NewLines) - 1}
			if h.NewLines == 0 {
				s.last = s.first + 1 // a deletion touches the lines on both sides
			}
			set.spans[name] = append(set.spans[name], s)
		}
	}
	return set, nil
}

// Touches reports whether the change includes the line at p. A composite
// literal counts as a whole, since a removed field causes a finding on its
// first line.
func (s *Set) Touches(p ir.Pos) bool {
	spans := s.spans[p.File]
	if spans == nil {
		return false
	}
	last := s.source.Get(p.File).LiteralEnd(p.Line)
	return slices.ContainsFunc(spans, func(s span) bool { return s.first <= last && p.Line <= s.last })
}

func git(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir = dir
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(exit.Stderr))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}
