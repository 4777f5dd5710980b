package driver

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/reslint/reslint/analyzers"
)

// shapes make programs of size n that are hard on a whole-program analysis.
// Each has a head, and a part that is repeated with %[1]d from 0 and %[2]d from 1.
var shapes = []struct {
	name, head, part string
	n                int
}{
	{"chain", `-- main.go --
package main
import "net/http"
func main() { f0(&http.Client{}, "http://a.test") }
func fN(c *http.Client, url string) error { _, err := c.Get(url); return err }
`, `func f%[1]d(c *http.Client, url string) error {
	if err := f%[2]d(c, url); err != nil { return err }
	_, err := c.Head(url)
	return err
}
`, 200},
	{"callers", `-- lib.go --
package lib
import ("net/http"; "time")
var client = &http.Client{}
func retry(n int, call func() error) (err error) {
	for range n {
		if err = call(); err == nil { break }
		time.Sleep(time.Second)
	}
	return err
}
`, `func F%[1]d() error {
	return retry(3, func() error { _, err := client.Get("http://a.test/%[1]d"); return err })
}
`, 200},
	{"implementations", `-- lib.go --
package lib
import "net/http"
type Store interface{ Load() error }
type client = http.Client
`, `type S%[1]d struct{ c client }
func New%[1]d() Store { return &S%[1]d{} }
func (s *S%[1]d) Load() error { _, err := s.c.Get("http://a.test/%[1]d"); return err }
func Use%[1]d(s Store) error { return s.Load() }
`, 200},
	{"mains", `-- lib.go --
package lib
import "net/http"
var Client = &http.Client{}
func Fetch(url string) error { _, err := Client.Get(url); return err }
`, `-- cmd/m%[1]d/main.go --
package main
import "app"
func main() {
	for range 3 {
		if lib.Fetch("http://a.test/%[1]d") == nil { return }
	}
}
`, 50},
}

// BenchmarkGrowth reports how much longer ten times the code takes. The time of
// the head alone, most of it the go command's, is taken off both.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range shapes {
		b.Run(shape.name, func(b *testing.B) {
			var dirs []string
			for _, n := range []int{0, shape.n, 10 * shape.n} {
				var archive strings.Builder
				archive.WriteString(goMod + strings.Replace(shape.head, "fN", fmt.Sprint("f", n), 1))
				for i := range n {
					fmt.Fprintf(&archive, shape.part, i, i+1)
				}
				dirs = append(dirs, tree(b, archive.String()))
			}
			var took [3]time.Duration
			for b.Loop() {
				for i, dir := range dirs {
					start := time.Now()
					runUncached(b, dir)
					took[i] += time.Since(start)
				}
			}
			b.ReportMetric(took[1].Seconds()/float64(b.N), "s@1x")
			b.ReportMetric(took[2].Seconds()/float64(b.N), "s@10x")
			b.ReportMetric(float64(took[2]-took[0])/float64(took[1]-took[0]), "growth")
		})
	}
}

// BenchmarkModule is for profiling a first run on the module in $RESLINT_BENCH.
func BenchmarkModule(b *testing.B) {
	dir := os.Getenv("RESLINT_BENCH")
	if dir == "" {
		b.Skip("RESLINT_BENCH names no folder")
	}
	for b.Loop() {
		runUncached(b, dir)
	}
}

func runUncached(b *testing.B, dir string) {
	b.Setenv("RESLINT_CACHE", "off")
	res, err := Run(b.Context(), Options{Dir: dir, Rules: analyzers.Rules})
	check(b, err)
	if len(res.Errors) > 0 {
		b.Fatal(res.Errors)
	}
	b.ReportMetric(float64(res.Roots), "roots")
	b.ReportMetric(float64(len(res.Spent)), "spent")
	b.ReportMetric(float64(len(res.Findings)), "findings")
}
