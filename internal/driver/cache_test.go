package driver

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/reslint/reslint/internal/cache"
	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/finding"
	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/rule"
)

// In variable, each «a¦b» is a place that a test can edit. Many of the choices
// are of one length, and all files keep one modification time.
const variable = `-- go.mod --
module app
go «1.24¦1.21»
require x.test/lib v1.0.0
replace x.test/lib => ./«lib¦alt»
-- lib/go.mod --
module x.test/lib
go 1.21
-- lib/lib.go --
package lib
import ("net/http"; "time")
const Limit = «1¦2» * time.Second
func Get(c *http.Client, url string) { c.«Get ¦Head»(url) }
func Post(c *http.Client, url string) { c.Post(url, "", nil) }
-- alt/go.mod --
module x.test/lib
go 1.21
-- alt/lib.go --
package lib
import "net/http"
const Limit = 0
func Get(c *http.Client, url string) { for i := 0; i < «3¦4»; i++ { if _, err := c.Get(url); err == nil { return } } }
func Post(c *http.Client, url string) {}
-- conf/conf.go --
package conf«¦
// A line that moves the rest.»
type Count = «int    ¦float64»
const Attempts Count = «2¦5»
const Base = "http://«a¦b».test"
-- conf/extra.go --
//go:build «extra¦other»
package conf
import "net/http"
func init() { http.DefaultClient.Timeout = 1e9 }
-- client/client.go --
package client
import ("net/http"; "app/conf"; "x.test/lib")
const Attempts = conf.Attempts
type Client struct{ http *http.Client }
func New() *Client { return &Client{«&http.Client{Timeout: lib.Limit}¦http.DefaultClient»} }
func (c *Client) Fetch(path «string¦string, _ ...int») { lib.«Get ¦Post»(c.http, conf.Base+path) } // «one¦two»
func helper() { _ = «1¦x» }
-- client/client_test.go --
package client
import "net/http"
func probe() { http.Get("http://«a¦b».test/probe") }
-- main.go --
package main
import ("net/http"; "app/client")
func main() {
	client.New().Fetch("/«x¦y»")
	for i := 0; i < int(client.Attempts); i++ {
		defer func() { println(i) }()
		if _, err := http.Get("http://c.test"); err == nil { return }
	}
}
`

// editor writes variants of variable.
type editor struct {
	dir     string
	parts   []string // fixed text and sets of choices, in turn
	choices []int
}

func newEditor(t *testing.T) *editor {
	parts := strings.Split(strings.ReplaceAll(variable, "»", "«"), "«")
	e := &editor{dir: tree(t, ""), parts: parts, choices: make([]int, len(parts))}
	e.save(t)
	return e
}

func (e *editor) save(t *testing.T) {
	var archive strings.Builder
	for i, part := range e.parts {
		options := strings.Split(part, "¦")
		archive.WriteString(options[e.choices[i]%len(options)])
	}
	for _, file := range txtar.Parse([]byte(archive.String())).Files {
		path, when := filepath.Join(e.dir, file.Name), time.Unix(1e9, 0)
		write(t, path, string(file.Data))
		check(t, os.Chtimes(path, when, when))
	}
}

// change takes the next choice at the place that offers these.
func (e *editor) change(t *testing.T, choices string) {
	e.choices[slices.Index(e.parts, choices)]++
	e.save(t)
}

// everyPath makes a finding of all that is known of each call.
var everyPath = &rule.Rule{Name: "everypath", Check: func(paths []*callpath.Path, report func(finding.Finding)) {
	for _, p := range paths {
		text := fmt.Sprint(p.Call, p.Bounds)
		for _, retry := range p.Retries {
			text += fmt.Sprint(retry.Attempts)
		}
		report(finding.Finding{Pos: p.Site, Message: text, Paths: []*callpath.Path{p}})
	}
}}

// outcome spells all that a run and a load give.
func outcome(t *testing.T, opts Options) string {
	res, err := Run(t.Context(), opts)
	if err != nil {
		return err.Error()
	}
	prog, err := Load(t.Context(), opts)
	if err != nil {
		return err.Error()
	}
	defer prog.Close()
	text := fmt.Sprintf("%+v\n", *res)
	opts.NeedPaths = true // those are cached apart from the findings
	if res, err = Run(t.Context(), opts); err != nil {
		return err.Error()
	}
	for _, f := range res.Findings {
		text += fmt.Sprintln(f.Message, f.Paths[0].Stack)
	}
	for _, p := range append(prog.Own(), prog.Read("x.test/lib")) {
		if p != nil {
			text += fmt.Sprintf("%s %x\n", p.Path, sha256.Sum256(ir.Encode(p)))
		}
	}
	return text
}

func uncached(t *testing.T, opts Options) string {
	defer t.Setenv("RESLINT_CACHE", cache.Dir())
	t.Setenv("RESLINT_CACHE", "off")
	return outcome(t, opts)
}

// damage cuts short, or removes, some entries.
func damage(t *testing.T, r *rand.Rand) {
	entries, _ := filepath.Glob(filepath.Join(cache.Dir(), "*", "*"))
	for _, entry := range entries {
		switch r.IntN(4) {
		case 0:
			check(t, os.Truncate(entry, r.Int64N(100)))
		case 1:
			check(t, os.Remove(entry))
		}
	}
}

func TestTheCacheNeverChangesAResult(t *testing.T) {
	e, r := newEditor(t), rand.New(rand.NewPCG(1, 2))
	opts := Options{Dir: e.dir, Rules: []*rule.Rule{everyPath}}
	var edits []func()
	for i := 1; i < len(e.parts); i += 2 {
		edits = append(edits, func() { e.choices[i]++; e.save(t) })
	}
	toggle := func(list []string, item string) []string {
		return []string{item}[len(list):]
	}
	edits = append(edits,
		func() { opts.Tags = strings.Join(toggle(strings.Fields(opts.Tags), "extra"), "") },
		func() { opts.Patterns = toggle(opts.Patterns, "./client") },
		func() { opts.Tests = !opts.Tests },
		func() {
			opts.Rules = []*rule.Rule{everyPath, {Name: "again", Check: everyPath.Check}}[:3-len(opts.Rules)]
		},
		func() {
			opts.Eval.Custom.Entries = []catalog.Entry{{Func: "app/client.Client.Fetch", Timeout: 7e9}}[len(opts.Eval.Custom.Entries):]
		},
		func() { damage(t, r) },
	)
	if first := outcome(t, opts); !strings.Contains(first, "http://a.test/x") {
		t.Fatalf("the call in the dependency was not found:\n%s", first)
	}
	seen := map[string]bool{}
	order := r.Perm(len(edits))
	breaks := slices.Index(e.parts, "1¦x") / 2
	order = slices.Insert(order, min(slices.Index(order, breaks)+2, len(order)), breaks) // and is soon mended
	for step, i := range append(order, r.Perm(len(edits))[:8]...) {
		edits[i]()
		got, want := outcome(t, opts), uncached(t, opts)
		if got != want {
			t.Fatalf("step %d, edit %d: cached:\n%s\nuncached:\n%s", step, i, got, want)
		}
		seen[got] = true
	}
	if len(seen) < len(edits)*2/3 {
		t.Errorf("only %d outcomes: the edits test too little", len(seen))
	}
}

func TestOnlyWhatAnEditTouchesIsRedone(t *testing.T) {
	e := newEditor(t)
	var mu sync.Mutex
	var work []string
	note := func(what string) {
		mu.Lock()
		defer mu.Unlock()
		work = append(work, what)
	}
	opts := Options{Dir: e.dir, Rules: []*rule.Rule{{Name: "spy", Check: func([]*callpath.Path, func(finding.Finding)) { note("rules") }}}}
	opts.beforeLowering = func(s *Source) {
		if strings.HasPrefix(s.Path, "app") {
			note(s.Types.Name())
		}
	}
	for _, step := range []struct{ edit, want string }{
		{"", "client conf main rules"},
		{"", ""},
		{"one¦two", "client"},
		{"&http.Client{Timeout: lib.Limit}¦http.DefaultClient", "client rules"},
		{"string¦string, _ ...int", "client main rules"},
		{"2¦5", "client conf main rules"},
	} {
		if work = nil; step.edit != "" {
			e.change(t, step.edit)
		}
		_, err := Run(t.Context(), opts)
		check(t, err)
		if slices.Sort(work); strings.Join(work, " ") != step.want {
			t.Errorf("after editing %q: redid %v, want %s", step.edit, work, step.want)
		}
	}
}

func TestRunsAgreeWhateverTheCoresAndCompany(t *testing.T) {
	opts := Options{Dir: newEditor(t).dir, Tests: true, Rules: []*rule.Rule{everyPath}}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := uncached(t, opts)
	runtime.GOMAXPROCS(8)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			if got := outcome(t, opts); got != want {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
		})
	}
	wg.Wait()
}
