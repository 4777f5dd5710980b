package integration

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// layered is a module whose faults cross packages. jobs reaches stock only
// through shelf, and go vet passes on the facts of direct imports alone.
var layered = map[string]string{
	"stock/stock.go": `package stock

import (
	"context"
	"net/http"
)

var client = &http.Client{}

func Count(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "https://example.com/stock", nil)
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
`,
	"shelf/shelf.go": `package shelf

import (
	"context"

	"example.com/shop/stock"
)

func Count(ctx context.Context) error { return stock.Count(ctx) }
`,
	"jobs/jobs.go": `package jobs

import (
	"context"

	"example.com/shop/shelf"
)

func Nightly() error { return shelf.Count(context.Background()) }
`,
	"cmd/shop/main.go": `package main

import (
	"log"

	"example.com/shop"
	"example.com/shop/jobs"
)

func main() { log.Print(shop.Ping(), jobs.Nightly()) }
`,
	"jobs/jobs_test.go": `package jobs

import "net/http"

var reply, failure = http.Get("https://example.com/test")
`,
	"web/web.go": `package web

import "net/http"

func Handle(w http.ResponseWriter, r *http.Request) {
	req, _ := http.NewRequestWithContext(r.Context(), http.MethodGet, "https://example.com/page", nil)
	if resp, err := http.DefaultClient.Do(req); err == nil {
		_ = resp.Body.Close()
	}
}
`,
}

// The diagnostics that layered and faulty can give, cut short.
const (
	inShop  = "shop.go:10: notimeout"
	inJobs  = "jobs/jobs.go:9: notimeout at stock/stock.go:8"
	inTest  = "jobs/jobs_test.go:5: notimeout"
	inWeb   = "web/web.go:7: notimeout (likely)"
	timeout = "Timeout: 10 * time.Second"
)

// A diagnostic is a line from go vet or golangci-lint.
type diagnostic struct{ place, rule, cause string }

var diagnosticLine = regexp.MustCompile(`(?m)^(?:\./)?(\S+:\d+):\d+: (\w+(?: \(likely\))?): (?:at (\S+), )?`)

func diagnostics(out string) (all []diagnostic) {
	for _, m := range diagnosticLine.FindAllStringSubmatch(out, -1) {
		all = append(all, diagnostic{m[1], m[2], m[3]})
	}
	return all
}

func (u *user) addLayers() {
	u.setenv("GOFLAGS=") // with -trimpath, go vet would answer from another folder's run
	for name, text := range layered {
		u.write(name, text)
	}
}

// finds runs a script, and checks that it reports exactly what is wanted.
func (u *user) finds(script string, want ...string) {
	u.Helper()
	out := u.sh(min(len(want), 1), script)
	var got []string
	for _, d := range diagnostics(out) {
		got = append(got, strings.TrimSuffix(d.place+": "+d.rule+" at "+d.cause, " at "))
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		u.Errorf("%s\nwant %q, got:\n%s", script, want, out)
	}
}

// edit runs f with a text replaced in one file.
func (u *user) edit(name, old, new string, f func()) {
	u.Helper()
	before := u.read(name)
	u.write(name, strings.Replace(before, old, new, 1))
	f()
	u.write(name, before)
}

// checkDriver tests what all drivers must do. Every run after the first has a
// warm cache, which must not hide a change of code, settings or baseline.
func checkDriver(u *user, run string) {
	u.write(".reslint.yaml", "fix-timeout: 10s\n")
	u.finds(run, inShop, inJobs)
	u.finds(run, inShop, inJobs)

	const directive = " //reslint:ignore notimeout it is local"
	u.edit("stock/stock.go", "Client{}", "Client{}"+directive, func() { u.finds(run, inShop) })
	u.edit("jobs/jobs.go", "()) }", "()) }"+directive, func() { u.finds(run, inShop) })
	u.edit("shop.go", "Client{}", "Client{} //reslint:ignore notimeout", func() { u.finds(run, inShop, inJobs, "shop.go:10: badignore") })

	// go vet starts afresh for each set of settings, so there are few.
	u.edit(".reslint.yaml", "\n", "\nstrict: true\ntests: true\nexclude: [stock]\n", func() { u.finds(run, inShop, inWeb, inTest) })
	u.edit(".reslint.yaml", "\n", "\ndisable: [notimeout]\n", func() { u.finds(run) })
	u.edit(".reslint.yaml", "\n", "\ncolour: red\n", func() { u.match(u.sh(0, "! "+run), `\.reslint\.yaml:2: .*colour`) })
	u.edit(".reslint.yaml", "\n", "\nbaseline: accepted.json\n", func() {
		u.write("accepted.json", "")
		u.finds(run, inShop, inJobs)
		u.sh(0, "reslint -write-baseline accepted.json")
		u.finds(run)
	})
}

// checkFixed tests the module after its fixes were applied.
func checkFixed(u *user, run string) {
	u.match(u.read("shop.go"), regexp.QuoteMeta(timeout))
	u.sh(0, "go build ./...")
	u.finds(run, inJobs)
}

// checkShare compares a driver with the command on the modules of test cases.
// These need their libraries, so they run in the tests' own environment.
func checkShare(u *user, driver ...string) {
	run := func(dir string, args ...string) string {
		cmd := exec.CommandContext(u.Context(), args[0], args[1:]...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "RESLINT_CACHE="+u.TempDir(), "GOLANGCI_LINT_CACHE="+u.TempDir())
		out, err := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != 1 {
			u.Fatalf("%s: want exit code 1, got %v:\n%s", args, err, out)
		}
		return string(out)
	}
	found, all := 0, 0
	for _, dir := range []string{"../../testdata/cases/twins", "../../testdata/cases/reported"} {
		var report struct {
			Findings []struct {
				Rule, File string
			}
		}
		if err := json.NewDecoder(strings.NewReader(run(dir, filepath.Join(u.bin, "reslint"), "-format", "json"))).Decode(&report); err != nil {
			u.Fatal(err)
		}
		seen := map[string]bool{}
		for _, f := range report.Findings {
			seen[f.Rule+" in "+caseOf(f.File)] = false
		}
		for _, d := range diagnostics(run(dir, driver...)) {
			name := d.rule + " in " + caseOf(d.place)
			if _, ok := seen[name]; !ok {
				u.Errorf("%s: the command does not report %s", d.place, name)
				continue
			}
			seen[name] = true
		}
		for name, ok := range seen {
			if all++; ok {
				found++
			} else {
				u.Log("missed", name)
			}
		}
	}
	u.Logf("found %d of %d", found, all)
	if all == 0 || found*100 < all*95 {
		u.Error("want 95% of what the command finds")
	}
}

// caseOf returns the "rule/name/side" that a file belongs to.
var caseOf = regexp.MustCompile(`[^/]+/[^/]+/(bad|good)/`).FindString
