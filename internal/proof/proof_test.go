// Package proof checks reslint's knowledge of libraries against the libraries
// themselves. It runs the set-ups in testdata/proof against failing loopback
// servers, and compares what arrives with what reslint predicts from their source.
package proof

import (
	"context"
	"encoding/json"
	"fmt"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/reslint/reslint/analyzers"
	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/rule"
)

const module = "../../testdata/proof"

var analysis = sync.OnceValues(func() (*driver.Result, error) {
	dir, err := filepath.Abs(module)
	if err != nil {
		return nil, err
	}
	return driver.Run(context.Background(), driver.Options{Dir: dir, Rules: analyzers.Rules, NeedPaths: true})
})

func analyse(t *testing.T) *driver.Result {
	t.Helper()
	result, err := analysis()
	if err != nil {
		t.Fatal(err)
	}
	if len(result.Errors) > 0 || len(result.Eval.Failures) > 0 {
		t.Fatalf("not analysed: %v %v", result.Errors, result.Eval.Failures)
	}
	return result
}

// An observation is what one set-up did against one failing server.
type observation struct {
	Setup, Failure string
	Requests       int
	PostedAgain    bool
	Returned       bool
}

// observe runs the set-ups. It passes on only what the go command needs, so that
// no SDK finds a real account, endpoint or proxy.
func observe(t *testing.T) map[string][]observation {
	t.Helper()
	dir := t.TempDir()
	program, out := filepath.Join(dir, "setups.exe"), filepath.Join(dir, "seen.json")
	run := exec.Command(program, "-out", out)
	run.Env = []string{"HOME=" + dir, "AWS_EC2_METADATA_DISABLED=true"}
	for _, cmd := range []*exec.Cmd{exec.Command("go", "test", "-C", module, "-c", "-vet=off", "-o", program, "./setups"), run} {
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", cmd, err, output)
		}
	}
	data, err := os.ReadFile(out)
	if err != nil {
		t.Fatal(err)
	}
	var seen []observation
	if err := json.Unmarshal(data, &seen); err != nil {
		t.Fatal(err)
	}
	bySetup := map[string][]observation{}
	for _, o := range seen {
		bySetup[o.Setup] = append(bySetup[o.Setup], o)
	}
	return bySetup
}

var outcomes = map[string]callpath.Outcome{
	"400": callpath.Status400, "404": callpath.Status404, "429": callpath.Status429,
	"500": callpath.Status500, "503": callpath.Status503, "reset": callpath.Reset,
}

// requests returns the predicted count, or 0 if reslint is not sure of one.
func requests(p *callpath.Path, o callpath.Outcome) int {
	n := 1
	for _, r := range p.Retries {
		if r.Maybe.Has(o) {
			return 0
		}
		if r.On.Has(o) {
			n *= r.Counts[o]
		}
	}
	return n
}

func reports(paths []*callpath.Path, name string) bool {
	return slices.ContainsFunc(rule.Run(analyzers.Rules, paths), func(f finding.Finding) bool { return f.Rule == name })
}

func TestPredictionsMatchTheLibraries(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles the libraries")
	}
	seen := observe(t)
	predicted := map[string][]*callpath.Path{}
	for _, p := range analyse(t).Eval.Paths {
		if name, ok := strings.CutPrefix(p.Entry.Func, "example.com/proof/setups:"); ok && token.IsExported(name) {
			predicted[name] = append(predicted[name], p)
			if seen[name] == nil {
				t.Errorf("%s was not run", name)
			}
		}
	}
	var counted, counts, posts, silent int
	for name, observations := range seen {
		paths := predicted[name]
		if len(paths) == 0 {
			t.Errorf("%s: no remote call found", name)
			continue
		}
		if strings.HasPrefix(name, "Silent") {
			silent++
			if hangs, said := !observations[0].Returned, reports(paths, "notimeout"); hangs != said {
				t.Errorf("%s: hangs %t, predicted %t", name, hangs, said)
			}
			continue
		}
		counted++
		again := false
		for _, o := range observations {
			counts++
			again = again || o.PostedAgain && callpath.MayHaveRun.Has(outcomes[o.Failure])
			for _, p := range paths {
				if said := requests(p, outcomes[o.Failure]); said != o.Requests {
					t.Errorf("%s on %s: %d requests, predicted %d", name, o.Failure, o.Requests, said)
				}
			}
		}
		if strings.HasPrefix(name, "Post") {
			posts++
			if said := reports(paths, "nonidempotentretry"); said != again {
				t.Errorf("%s: sends a POST again %t, predicted %t", name, again, said)
			}
		}
	}
	t.Logf("%d counts of %d set-ups; %d checked for a repeated POST; %d more for a timeout", counts, counted, posts, silent)
}

func TestRuntimeUse(t *testing.T) {
	var got, want []string
	for _, f := range analyse(t).Findings {
		if filepath.Base(filepath.Dir(f.Pos.File)) == "usage" {
			got = append(got, fmt.Sprintf("%s:%d %s", filepath.Base(f.Pos.File), f.Pos.Line, f.Rule))
		}
	}
	for _, name := range []string{"correct.go", "misuse.go"} {
		source, err := os.ReadFile(filepath.Join(module, "usage", name))
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(source), "\n") {
			if _, wanted, ok := strings.Cut(line, "// want "); ok {
				want = append(want, fmt.Sprintf("%s:%d %s", name, i+1, strings.TrimSpace(wanted)))
			}
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
