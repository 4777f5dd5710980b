package regress

import (
	"fmt"
	"slices"
	"testing"

	"github.com/reslint/reslint/internal/driver"
)

func TestALibrarysOwnClientIsOneCause(t *testing.T) {
	t.Parallel()
	dir := newModule(t, map[string]string{
		"go.mod":      "module app\n\ngo 1.26\n\nrequire example.com/lamp v1.0.0\n\nreplace example.com/lamp => ./lamp\n",
		"lamp/go.mod": "module example.com/lamp\n\ngo 1.26\n",
		"lamp/lamp.go": `package lamp

import "net/http"

func Get(path string) error {
	client := &http.Client{}
	_, err := client.Get("http://lamp.example" + path)
	return err
}
`,
		"app.go": `package app

import "example.com/lamp"

func State() error { return lamp.Get("/state") }

func Usage() error { return lamp.Get("/usage") }
`,
	})
	var got []string
	for _, f := range analyse(t, driver.Options{Dir: dir, Patterns: []string{"."}}).Findings {
		got = append(got, fmt.Sprintf("%s, and %d more", f.Rule, len(f.Related)))
	}
	if want := []string{"notimeout, and 1 more"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
