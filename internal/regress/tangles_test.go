package regress

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/reslint/reslint/internal/driver"
)

// A tangle is a random program that makes no sense, but compiles. Each word in
// capitals stands for one of its expansions, and DIGIT for the number of a function.
var grammar = map[string][]string{
	"BLOCK": {"SIMPLE", "SIMPLE", "NESTED", "NESTED", "SIMPLE; BLOCK", "NESTED; BLOCK"},
	"SIMPLE": {
		"err = CALL", "err = CALL", "if err = CALL; COND { return err }", "n++", "n *= 2", "n--", "s.n += n", "url += \"/x\"",
		"time.Sleep(time.Duration(n) * time.Second)", "time.Sleep(rand.N(time.Second))", "if COND { panic(err) }", "if COND { return nil }",
		"s.errs <- err", "err = <-s.errs", "s = &state{next: s, op: s.op}", "s = s.next", "s.next = s", "shared = s", "s = shared",
		"s.op = func() error { return CALL }", "s.ops = append(s.ops, s.op)", "s.table[url] = s", "s = s.table[url]", "s.runner = s",
		"err = fmt.Errorf(\"%d: %w\", n, err)", "err = &state{err: err}", "err = errors.Join(err, s.err)", "s.err = err",
		"ctx, s.cancel = context.WithTimeout(ctx, time.Second)", "s.cancel()", "s.client = &http.Client{Transport: s}", "*s = *s.next",
	},
	"NESTED": {
		"if COND { BLOCK } else { BLOCK }", "for COND { BLOCK }", "for range 3 { BLOCK; if COND { break } }",
		"for { BLOCK; if COND { continue }; BLOCK; if COND { break } }", "for i := 0; i < n; i++ { BLOCK }",
		"for _, s.op = range s.ops { BLOCK }", "for url, s = range s.table { BLOCK }", "for err = range s.errs { BLOCK }",
		"for n = range count { BLOCK }", "switch { case COND: BLOCK; fallthrough; case COND: BLOCK }",
		"select { case err = <-s.errs: BLOCK; case <-ctx.Done(): BLOCK; case <-time.After(time.Second): }",
		"switch err.(type) { case *state: BLOCK; case nil: BLOCK }", "err = func() error { BLOCK; return err }()",
		"go func() error { BLOCK; return err }()", "defer func() error { recover(); BLOCK; return err }()",
		"err = twice(func() error { BLOCK; return err })", "{ JUMPS }",
	},
	// The first jump gives the loop a second way in.
	"JUMPS": {"if COND { goto bLABEL }; aLABEL: SIMPLE; bLABEL: SIMPLE; if COND { goto aLABEL }", "aLABEL: SIMPLE; if COND { goto aLABEL }"},
	"COND":  {"err != nil", "err == nil", "n < 4", "s.n > n", "s == nil", "errors.Is(err, s.err)", "ctx.Err() == nil", "rand.N(2) == 0"},
	"CALL":  {"get(ctx, s, url)", "get(ctx, s, url)", "FDIGIT(ctx, s, n+1)", "s.op()", "s.Run()", "s.runner.Run()", "twice(s.Run)"},
	"DIGIT": {"0", "1", "2"},
}

const tangleBase = `type runner interface{ Run() error }
type state struct {
	runner
	n int; err error; errs chan error; next *state; table map[string]*state
	op func() error; ops []func() error; cancel func(); client *http.Client
}
var shared = &state{errs: make(chan error), table: map[string]*state{}, client: &http.Client{}}
func (s *state) Run() error { return F0(context.Background(), s, s.n) }
func (s *state) Error() string { return fmt.Sprint(s.err, time.Now(), rand.Int(), errors.ErrUnsupported) }
func (s *state) Unwrap() error { return s.err }
func (s *state) RoundTrip(req *http.Request) (*http.Response, error) { return s.next.client.Do(req) }
func count(yield func(int) bool) { for i := 0; yield(i); i++ {} }
func twice[T comparable](f func() T) (v T) { if first := f(); first != v { v = f() }; return v }
func get(ctx context.Context, s *state, url string) error {
	req, _ := http.NewRequestWithContext(ctx, "POST", url, nil)
	_, err := s.client.Do(req)
	return err
}
func Start() error { return shared.Run() }
`

var symbol = regexp.MustCompile(`BLOCK|SIMPLE|NESTED|JUMPS|COND|CALL|DIGIT`)

func newTangle(seed int) string {
	r, labels := rand.New(rand.NewPCG(uint64(seed), 1)), 0
	var expand func(text string, depth int) string
	expand = func(text string, depth int) string {
		labels++
		return symbol.ReplaceAllStringFunc(strings.ReplaceAll(text, "LABEL", strconv.Itoa(labels)), func(name string) string {
			if name == "BLOCK" && depth > 5 {
				name = "SIMPLE"
			}
			return expand(pick(r, grammar[name]), depth+1)
		})
	}
	code := tangleBase
	for i := range grammar["DIGIT"] {
		code += fmt.Sprintf("func F%d(ctx context.Context, s *state, n int) (err error) {\nurl := \"https://a.example\"; _ = url\n%s\nreturn err\n}\n",
			i, expand("BLOCK\nerr = CALL\nBLOCK", 0))
	}
	return goFile("tangle", code)
}

// A hang fails this test by the timeout of go test.
func TestRandomProgramsEndAndRunsAgree(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	for seed := range *seeds {
		files[fmt.Sprint(seed, "/code.go")] = newTangle(seed)
	}
	opts := driver.Options{Dir: newModule(t, files)}
	first, second := analyse(t, opts), analyse(t, opts)
	if !reflect.DeepEqual(first.Eval, second.Eval) || !reflect.DeepEqual(first.Findings, second.Findings) {
		t.Error("two runs differ")
	}
	reached := map[string]bool{}
	for _, p := range first.Eval.Paths {
		reached[p.Site.File] = true
	}
	if len(reached) < *seeds/2 {
		t.Errorf("a remote call was reached in only %d of %d programs", len(reached), *seeds)
	}
}
