package integration

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
)

type comment struct {
	Path, Body string
	Line       int
	StartLine  int `json:"start_line"`
}

// serveGitHub points reviewdog at a stand-in for GitHub whose pull request is
// the user's last commit. The channel gets the comments of the review.
func (u *user) serveGitHub() <-chan []comment {
	reviews := make(chan []comment, 1)
	mux := http.NewServeMux()
	for route, body := range map[string]string{
		"GET /repos/o/r":                  `{"html_url": "https://example.com/o/r"}`,
		"GET /repos/o/r/pulls/1":          u.sh(0, "git diff origin/main HEAD"),
		"GET /repos/o/r/pulls/1/comments": "[]",
	} {
		mux.HandleFunc(route, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) })
	}
	mux.HandleFunc("POST /repos/o/r/pulls/1/reviews", func(w http.ResponseWriter, r *http.Request) {
		var review struct{ Comments []comment }
		if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
			u.Error(err)
		}
		reviews <- review.Comments
		_, _ = io.WriteString(w, "{}")
	})
	server := httptest.NewServer(mux)
	u.Cleanup(server.Close)
	u.setenv("GITHUB_API="+server.URL+"/", "REVIEWDOG_GITHUB_API_TOKEN=dummy", "CI_REPO_OWNER=o", "CI_REPO_NAME=r",
		"CI_PULL_REQUEST=1", "CI_COMMIT="+strings.TrimSpace(u.sh(0, "git rev-parse HEAD")))
	return reviews
}

func TestReviewdogSuggestionCompiles(t *testing.T) {
	u := newUser(t, "reviewdog")
	u.install()
	u.sh(0, "git commit -q -a -m change")
	reviews := u.serveGitHub()
	out := u.sh(0, u.snippet("review-bots.md", "reviewdog"))

	var comments []comment
	if len(reviews) > 0 {
		comments = <-reviews
	}
	if len(comments) != 1 {
		t.Fatalf("want one comment, got %+v:\n%s", comments, out)
	}
	c := comments[0]
	u.match(c.Body, `\[notimeout\]\(.*/docs/rules/notimeout.md\)`)
	u.match(c.Body, `/shop.go#L13$`) // a step of the evidence
	suggestion := regexp.MustCompile("(?s)```suggestion\n(.*?\n)```").FindStringSubmatch(c.Body)
	if suggestion == nil {
		t.Fatalf("no suggestion in:\n%s", c.Body)
	}

	// Accept it as GitHub does: it replaces the lines that the comment is on.
	lines := strings.SplitAfter(u.read(c.Path), "\n")
	u.write(c.Path, strings.Join(slices.Replace(lines, cmp.Or(c.StartLine, c.Line)-1, c.Line, suggestion[1]), ""))
	u.sh(0, `go build; reslint; test -z "$(gofmt -l .)"`)
}

func TestReviewdogReadsFormats(t *testing.T) {
	u := newUser(t, "reviewdog")
	u.install()
	for _, format := range []string{"rdjson", "checkstyle", "sarif"} {
		u.match(u.sh(0, "reslint -format "+format+" 2>/dev/null | reviewdog -f="+format+" -filter-mode=nofilter -reporter=rdjsonl"),
			`"path": ?"shop.go", ?"range": ?\{"start": ?\{"line": ?10,`)
	}
}
