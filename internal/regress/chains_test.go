package regress

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/driver"
)

var seeds = flag.Int("seeds", 200, "random programs of each kind")

// A chain is a random program: a remote call, and steps that each call the one
// before. In a step, STEP is its name, NEXT the step before, COUNT its number of
// attempts and WAIT its pause.
type chain struct {
	steps    []string
	attempts []int // of the steps that retry, innermost first
}

func (c chain) String() string { return strings.Join(c.steps, "\n") }

var calls = []string{
	`func STEP() error { return check((&http.Client{Timeout: time.Second}).Get("https://a.example/x")) }`,
	`func STEP() error { return check((&http.Client{}).Get("https://a.example/x")) }`,
	`func STEP() error { return check((&http.Client{Timeout: time.Second}).Post("https://a.example/orders", "", nil)) }`,
}

var waits = []string{"time.Sleep(time.Second)", "time.Sleep(rand.N(time.Second))", "<-time.After(time.Second + rand.N(time.Second))", "_ = 0"}

var retries = []string{
	`func STEP() (err error) { for range COUNT { if err = NEXT(); err == nil { break }; WAIT }; return err }`,
	`func STEP() (err error) { for i := 0; i < COUNT; i++ { if i > 0 { WAIT }; if err = NEXT(); err == nil { return nil } }; return }`,
	`func STEP() error { for left := COUNT - 1; ; left-- { if err := NEXT(); err == nil || left == 0 { return err }; WAIT } }`,
	`func STEP() error { err := NEXT(); for n := 1; err != nil && n < COUNT; n++ { WAIT; err = NEXT() }; return err }`,
	`func STEP() error { for range COUNT - 1 { if NEXT() == nil { return nil }; WAIT }; return NEXT() }`,
	`func STEP() error { n := 0; again: err := NEXT(); if n++; err != nil && n < COUNT { WAIT; goto again }; return err }`,
	`func STEP() error { n := 0; loop: for { switch n++; { case NEXT() == nil: return nil; case n >= COUNT: break loop }; WAIT }; return errors.New("gave up") }`,
	`func STEP() error { return fromSTEP(1) }
	func fromSTEP(n int) error { err := NEXT(); if err == nil || n == COUNT { return err }; WAIT; return fromSTEP(n + 1) }`,
	`func STEP() error { var try func(int) error; try = func(left int) error { err := NEXT(); if err != nil && left > 1 { WAIT; return try(left - 1) }; return err }; return try(COUNT) }`,
	`type tallySTEP struct{ made, most int }
	func (t *tallySTEP) more() bool { t.made++; return t.made < t.most }
	func STEP() error { t := &tallySTEP{most: COUNT}; for { if err := NEXT(); err == nil || !t.more() { return err }; WAIT } }`,
	`func upToSTEP(yield func(int) bool) { for i := 0; i < COUNT && yield(i); i++ { WAIT } }
	func STEP() (err error) { for range upToSTEP { if err = NEXT(); err == nil { break } }; return err }`,
	`func STEP() error { var errs []error; for len(errs) < COUNT { err := NEXT(); if err == nil { return nil }; errs = append(errs, err); WAIT }; return errors.Join(errs...) }`,
	`func STEP() (err error) { for _, pause := range [COUNT]time.Duration{} { if err = NEXT(); err == nil { break }; time.Sleep(pause); WAIT }; return err }`,
	`func STEP() (err error) { n := 0; more := func() bool { n++; return n <= COUNT }; for more() { if err = NEXT(); err == nil { break }; WAIT }; return err }`,
	`func STEP() (err error) { for n, done := 0, false; !done; n++ { err = NEXT(); done = err == nil || n+1 == COUNT; WAIT }; return err }`,
	`func STEP() error { return trySTEP(COUNT) }
	func trySTEP(left int) error { if err := NEXT(); err != nil { return laterSTEP(left-1, err) }; return nil }
	func laterSTEP(left int, err error) error { if left == 0 { return err }; WAIT; return trySTEP(left) }`,
	`func STEP() error { return helper.Retry(COUNT, NEXT) }`,
	`func STEP() error { _, err := helper.Value(COUNT, func() (int, error) { return 1, NEXT() }); return err }`,
}

// links pass a call on, and its error back.
var links = []string{
	`func STEP() error { if err := NEXT(); err != nil { return fmt.Errorf("step: %w", err) }; return nil }`,
	`func STEP() (err error) { defer func() { if err != nil { err = errors.Join(errors.New("step"), err) } }(); return NEXT() }`,
	`func STEP() (err error) { func() { err = NEXT() }(); return err }`,
	`func STEP() error { done := make(chan error, 1); go func() { done <- NEXT() }(); return <-done }`,
	`func STEP() (err error) { var wg sync.WaitGroup; wg.Go(func() { err = NEXT() }); wg.Wait(); return err }`,
	`type portSTEP struct{}
	func (portSTEP) Run() error { return NEXT() }
	func STEP() error { var port interface{ Run() error } = portSTEP{}; return port.Run() }`,
	`func applySTEP[T any](f func() T) T { return f() }
	func STEP() error { return applySTEP(NEXT) }`,
	`var tableSTEP = map[string]func() error{"next": NEXT}
	func STEP() error { return tableSTEP["next"]() }`,
	`type resultSTEP struct{ err error }
	func STEP() error { done := make(chan resultSTEP); go func() { done <- resultSTEP{NEXT()} }(); select { case r := <-done: return r.err; case <-time.After(time.Hour): return errors.New("late") } }`,
	`func okSTEP() bool { return NEXT() == nil }
	func STEP() error { if !okSTEP() { return errors.New("failed") }; return nil }`,
	`type jobSTEP struct{ err error }
	func (j *jobSTEP) run() { j.err = NEXT() }
	func STEP() error { var j jobSTEP; run := j.run; run(); return j.err }`,
	`var muSTEP sync.Mutex
	func STEP() error { muSTEP.Lock(); defer muSTEP.Unlock(); for i := range 3 { fmt.Println(i) }; return NEXT() }`,
}

const helpers = `func Check(resp *http.Response, err error) error {
	if err != nil { return err }
	defer resp.Body.Close()
	if resp.StatusCode >= 500 { return errors.New(resp.Status) }
	return nil
}
func Retry(attempts int, op func() error) (err error) {
	for range attempts { if err = op(); err == nil { break }; time.Sleep(rand.N(time.Second)) }
	return err
}
func Value[T any](attempts int, op func() (T, error)) (T, error) {
	for n := 1; ; n++ { if v, err := op(); err == nil || n >= attempts { return v, err }; time.Sleep(rand.N(time.Second)) }
}`

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func newChain(seed int) chain {
	r := rand.New(rand.NewPCG(uint64(seed), 0))
	c := chain{steps: []string{strings.ReplaceAll(pick(r, calls), "check", "helper.Check")}}
	for range 1 + r.IntN(3) {
		for r.IntN(2) == 0 {
			c.steps = append(c.steps, pick(r, links))
		}
		count := 2 + r.IntN(4)
		c.steps = append(c.steps, strings.NewReplacer("COUNT", strconv.Itoa(count), "WAIT", pick(r, waits)).Replace(pick(r, retries)))
		c.attempts = append(c.attempts, count)
	}
	return c
}

// write adds the chain to files: as one package, or with the helpers and each
// step in a package of their own.
func (c chain) write(files map[string]string, dir string, apart bool) {
	add := func(pkg, code string, imports ...string) {
		files[dir+"/"+pkg+"/code.go"] = goFile(pkg, code, imports...)
	}
	whole := []string{helpers}
	for i, step := range c.steps {
		before := fmt.Sprint("p", i-1)
		step = strings.NewReplacer("STEP", fmt.Sprint("Step", i), "NEXT", fmt.Sprint(before, ".Step", i-1)).Replace(step)
		if apart {
			add(fmt.Sprint("p", i), step, "app/"+dir+"/helper", "app/"+dir+"/"+before)
		}
		whole = append(whole, unqualified(step))
	}
	if apart {
		add("helper", helpers)
	} else {
		add("whole", strings.Join(whole, "\n"))
	}
}

var qualifier = regexp.MustCompile(`\b(helper|p\d+)\.`)

func unqualified(code string) string { return qualifier.ReplaceAllString(code, "") }

// goFile puts the imports that code uses before it.
func goFile(pkg, code string, imports ...string) string {
	head := "package " + pkg + "\n"
	for _, path := range append(imports, "context", "errors", "fmt", "math/rand/v2", "net/http", "sync", "time") {
		name := strings.TrimSuffix(path, "/v2")
		if strings.Contains(code, name[strings.LastIndex(name, "/")+1:]+".") {
			head += "import " + strconv.Quote(path) + "\n"
		}
	}
	return head + code + "\n"
}

// chainOf returns the seed of the chain that a file belongs to.
func chainOf(t *testing.T, dir, file string) int {
	folder, _, _ := strings.Cut(relative(dir, file), "/")
	seed, err := strconv.Atoi(folder)
	check(t, err)
	return seed
}

func chainModule(t *testing.T, count int, apart bool) (dir string, files map[string]string) {
	files = map[string]string{}
	for seed := range count {
		newChain(seed).write(files, strconv.Itoa(seed), apart)
	}
	return newModule(t, files), files
}

func TestAttemptsOfRandomRetries(t *testing.T) {
	t.Parallel()
	dir, _ := chainModule(t, *seeds, false)
	paths := make([][]*callpath.Path, *seeds)
	for _, p := range analyse(t, driver.Options{Dir: dir}).Eval.Paths {
		seed := chainOf(t, dir, p.Site.File)
		paths[seed] = append(paths[seed], p)
	}
	for seed, paths := range paths {
		c := newChain(seed)
		// Other paths may start at an inner step.
		paths = slices.DeleteFunc(paths, func(p *callpath.Path) bool {
			return !strings.HasSuffix(p.Entry.Func, fmt.Sprint(":Step", len(c.steps)-1))
		})
		if len(paths) == 0 {
			t.Errorf("seed %d: no path from the last step\n%s", seed, c)
		}
		for _, p := range paths {
			var got []int
			for _, layer := range p.Retries {
				got = append(got, layer.Counts[callpath.Status503])
			}
			if !slices.Equal(got, c.attempts) {
				t.Errorf("seed %d: attempts %v, want %v\n%s", seed, got, c.attempts, c)
				break
			}
		}
	}
}
