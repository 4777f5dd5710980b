package regress

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/finding"
)

// libraryFindings returns the findings in an app that depends on example.com/lamp.
func libraryFindings(t *testing.T, lamp, app string) []finding.Finding {
	t.Helper()
	dir := newModule(t, map[string]string{
		"go.mod":       "module app\n\ngo 1.26\n\nrequire example.com/lamp v1.0.0\n\nreplace example.com/lamp => ./lamp\n",
		"lamp/go.mod":  "module example.com/lamp\n\ngo 1.26\n",
		"lamp/lamp.go": lamp,
		"app.go":       app,
	})
	return analyse(t, driver.Options{Dir: dir, Patterns: []string{"."}}).Findings
}

// withLibrary sums them up.
func withLibrary(t *testing.T, lamp, app string) (findings []string) {
	t.Helper()
	for _, f := range libraryFindings(t, lamp, app) {
		findings = append(findings, fmt.Sprintf("%s, and %d more", f.Rule, len(f.Related)))
	}
	return findings
}

func TestALibrarysOwnClientIsOneCause(t *testing.T) {
	t.Parallel()
	got := withLibrary(t, `package lamp

import "net/http"

func Get(path string) error {
	client := &http.Client{}
	_, err := client.Get("http://lamp.example" + path)
	return err
}
`, `package app

import "example.com/lamp"

func State() error { return lamp.Get("/state") }

func Usage() error { return lamp.Get("/usage") }
`)
	if want := []string{"notimeout, and 1 more"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALibrarysServingLoopIsNoRetry(t *testing.T) {
	t.Parallel()
	got := withLibrary(t, `package lamp

func Serve(replies chan string, handle func() error) {
	for {
		if err := handle(); err != nil {
			replies <- "failed"
			continue
		}
		replies <- "done"
	}
}
`, `package app

import (
	"net/http"
	"time"

	"example.com/lamp"
)

func Run(replies chan string) {
	client := &http.Client{Timeout: time.Second}
	lamp.Serve(replies, func() error {
		_, err := client.Get("http://lamp.example")
		if err != nil {
			time.Sleep(time.Second)
		}
		return err
	})
}
`)
	if len(got) > 0 {
		t.Errorf("got %q, want no findings", got)
	}
}

func TestALibraryThatSeemsToPanicDoesNotEndTheWalk(t *testing.T) {
	t.Parallel()
	got := withLibrary(t, `package lamp

import (
	"context"
	"reflect"
)

type Lamp struct{ watts int }

func Light(ctx context.Context) {
	var l Lamp
	reflect.Indirect(reflect.ValueOf(&l))
	if l.watts == 0 {
		panic("no watts")
	}
}
`, `package main

import (
	"context"
	"net/http"

	"example.com/lamp"
)

func main() {
	ctx := context.Background()
	lamp.Light(ctx)
	fetch(ctx)
}

func fetch(ctx context.Context) {
	req, _ := http.NewRequestWithContext(ctx, "GET", "http://lamp.example", nil)
	_, _ = http.DefaultClient.Do(req)
}
`)
	if want := []string{"notimeout, and 0 more"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALibrarysTokenRequestIsNotTheUsersPOST(t *testing.T) {
	t.Parallel()
	got := withLibrary(t, `package lamp

import (
	"math/rand"
	"net/http"
	"time"
)

var client = &http.Client{Timeout: time.Second}

func refreshToken() error {
	_, err := client.Post("http://login.example/sessions", "", nil)
	return err
}

func CreateLamp() (err error) {
	for range 3 {
		if err = refreshToken(); err == nil {
			if _, err = client.Get("http://lamp.example"); err == nil {
				break
			}
		}
		time.Sleep(time.Duration(rand.Intn(1e9)))
	}
	return err
}
`, `package app

import "example.com/lamp"

func Light() error { return lamp.CreateLamp() }
`)
	if got != nil {
		t.Errorf("got %q, want none", got)
	}
}

func TestARetryIsSeenThoughTheFailureIsLostInALibrary(t *testing.T) {
	t.Parallel()
	got := withLibrary(t, `package lamp

import (
	"net/http"
	"time"
)

var client = &http.Client{Timeout: time.Second}

func Get(path string) error {
	errs := []error{nil}
	_, errs[0] = client.Get("http://lamp.example" + path) // a write that is not followed
	return errs[0]
}
`, `package app

import (
	"time"

	"example.com/lamp"
)

func State() {
	for n := 0; n < 3 && lamp.Get("/state") != nil; n++ {
		time.Sleep(time.Second)
	}
}
`)
	if want := []string{"nojitter, and 1 more"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCodeIsReachedAfterALibraryThatSeemsAlwaysToFail(t *testing.T) {
	t.Parallel()
	got := withLibrary(t, `package lamp

import (
	"errors"
	"net/http"
)

type Token struct{ claims map[string]string }

func (t *Token) Claims(into *string) error {
	if t.claims == nil {
		return errors.New(http.StatusText(400))
	}
	*into = t.claims["mail"]
	return nil
}
`, `package app

import (
	"net/http"
	"time"

	"example.com/lamp"
)

func Login() {
	(&http.Client{Timeout: time.Second}).Get("http://a.test/token")
	var mail string
	if new(lamp.Token).Claims(&mail) == nil && mail != "" {
		http.Get("http://a.test/user")
	}
}
`)
	if want := []string{"notimeout, and 0 more"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOneKindOfSourceIsNoProof(t *testing.T) {
	t.Parallel()
	const lamp = `package lamp

import (
	"net/http"
	"os"
	"strings"
)

func isKind(source string) bool { return strings.HasPrefix(source, %q) }

func Load(source string) (err error) {
	if isKind(source) {
		_, err = http.Get(source)
		return err
	}
	_, err = os.Stat(source)
	return err
}
`
	for prefix, strict := range map[string]bool{"oci://": true, "https://": false} {
		found := libraryFindings(t, fmt.Sprintf(lamp, prefix), `package app

import "example.com/lamp"

func Load(source string) error { return lamp.Load(source) }
`)
		if len(found) != 1 || found[0].Strict != strict {
			t.Errorf("%s: got %v, want one finding with Strict = %v", prefix, found, strict)
		}
	}
}

func TestClientsGivenToOneLibraryAreCausesOfTheirOwn(t *testing.T) {
	t.Parallel()
	found := libraryFindings(t, `package lamp

import "net/http"

type Lamp struct{ client *http.Client }

func New(c *http.Client) *Lamp {
	if c == nil {
		c = http.DefaultClient
	}
	return &Lamp{c}
}

func (l *Lamp) On() error {
	_, err := l.client.Get("http://lamp.example")
	return err
}
`, `package app

import (
	"net/http"

	"example.com/lamp"
)

func Own() {
	l := lamp.New(&http.Client{})
	_ = l.On()
}

func Shared() {
	l := lamp.New(nil)
	_ = l.On()
}
`)
	if len(found) != 2 {
		t.Errorf("got %v, want two causes", found)
	}
}

func TestAClientsOwnWaitAndItsLostContextAreOneFinding(t *testing.T) {
	t.Parallel()
	got := withLibrary(t, `package lamp

import (
	"math/rand"
	"net/http"
	"time"
)

var client = &http.Client{Timeout: time.Second}

func Do(req *http.Request) (err error) {
	for range 3 {
		if _, err = client.Do(req); err == nil {
			break
		}
		select {
		case <-req.Context().Done():
			return err
		case <-time.After(time.Second + time.Duration(rand.Intn(1e9))):
		}
	}
	return err
}
`, `package app

import (
	"context"
	"net/http"

	"example.com/lamp"
)

func State(context.Context) error {
	req, _ := http.NewRequestWithContext(context.Background(), "GET", "http://lamp.example", nil)
	return lamp.Do(req)
}
`)
	if len(got) != 1 || !strings.HasPrefix(got[0], "lostdeadline") {
		t.Errorf("got %q, want one lostdeadline", got)
	}
}

func TestAFuncThatRunsALibrarysCallbackIsNotItsCaller(t *testing.T) {
	t.Parallel()
	found := libraryFindings(t, `package lamp

import "net/http"

func Sync(section func(func() error) error) error {
	return section(func() error {
		_, err := http.Get("http://lamp.example")
		return err
	})
}
`, `package app

import "example.com/lamp"

func Sync() error { return lamp.Sync(section) }

func section(f func() error) error { return f() }
`)
	if len(found) != 1 || found[0].Pos.Line != 5 {
		t.Errorf("got %v, want one finding on line 5", found)
	}
}

func TestAReplacedDefaultClientOutlastsARootThatNeverReturns(t *testing.T) {
	t.Parallel()
	dir := newModule(t, map[string]string{"main.go": `package main

import (
	"flag"
	"net/http"
	"os"
	"time"
)

func serve(string) error {
	if os.Getenv("UPDATE") != "" {
		http.DefaultClient = &http.Client{Timeout: time.Minute}
		os.Exit(0)
	}
	select {}
}

func Update() { _, _ = http.Get("http://releases.example") }

func main() { flag.Func("serve", "", serve) }
`})
	if found := analyse(t, driver.Options{Dir: dir}).Findings; len(found) > 0 {
		t.Errorf("got %v, want none", found)
	}
}

func TestALibraryHelperRunsEachTypeThatItIsGiven(t *testing.T) {
	t.Parallel()
	got := withLibrary(t, `package lamp

import "context"

type Task interface{ Run(context.Context) error }

func Run(ctx context.Context, task Task) error { return task.Run(ctx) }
`, `package app

import (
	"context"
	"net/http"

	"example.com/lamp"
)

type count struct{}

func (count) Run(context.Context) error {
	n := 0
	for _, r := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30} {
		n += r
	}
	return nil
}

type fetch struct{}

func (fetch) Run(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, "GET", "http://lamp.example", nil)
	_, err := http.DefaultClient.Do(req)
	return err
}

func All() {
	_ = lamp.Run(context.Background(), count{})
	_ = lamp.Run(context.Background(), fetch{})
}
`)
	if want := []string{"notimeout, and 0 more"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
