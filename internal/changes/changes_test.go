package changes

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reslint/reslint/internal/ir"
	"github.com/reslint/reslint/internal/testenv"
)

// repo is a git repository whose owner has unusual settings for git diff.
type repo struct {
	*testing.T
	dir string
}

func newRepo(t *testing.T) repo {
	testenv.NeedTool(t, "git")
	for _, kv := range testenv.GitEnv {
		key, value, _ := strings.Cut(kv, "=")
		t.Setenv(key, value)
	}
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	r := repo{t, dir}
	r.git("init", "-b", "main")
	for key, value := range map[string]string{"diff.noprefix": "true", "diff.renames": "false", "color.ui": "always", "diff.interHunkContext": "9"} {
		r.git("config", key, value)
	}
	return r
}

func (r repo) git(args ...string) {
	r.Helper()
	if _, err := git(r.Context(), r.dir, args...); err != nil {
		r.Fatal(err)
	}
}

func (r repo) write(name string, lines ...string) {
	r.Helper()
	if err := os.WriteFile(filepath.Join(r.dir, name), []byte(strings.Join(lines, "\n")), 0o666); err != nil {
		r.Fatal(err)
	}
}

func (r repo) commit() {
	r.git("add", ".")
	r.git("commit", "-m", "change")
}

// check compares the lines, of the first n of each file, that differ from main.
func (r repo) check(n int, want map[string][]int) {
	r.Helper()
	set, err := Since(r.Context(), r.dir, "main")
	if err != nil {
		r.Fatal(err)
	}
	for name, lines := range want {
		var got []int
		for line := 1; line <= n; line++ {
			if set.Touches(ir.Pos{File: filepath.Join(r.dir, name), Line: line}) {
				got = append(got, line)
			}
		}
		if !slices.Equal(got, lines) {
			r.Errorf("%s: got lines %v, want %v", name, got, lines)
		}
	}
}

func TestKindsOfChange(t *testing.T) {
	r := newRepo(t)
	r.write("cut.go", "a", "b", "c", "d", "e")
	r.write("literal.go", "package p", "var c = T{", "A: 1,", "B: 2,", "Timeout: 3,", "}")
	r.write("moved.go", "m1", "m2", "m3", "m4", "")
	r.write("deleted.go", "x")
	r.write("mesh.yaml", "retries:", "  attempts: 1")
	r.write("endings.go", "n", "o", "")
	r.write("theirs.go", "p", "q")
	r.commit()
	r.git("branch", "topic")
	r.write("theirs.go", "p", "changed on main")
	r.commit()
	r.git("switch", "topic")
	r.write("cut.go", "a", "b", "d", "e")
	r.git("mv", "moved.go", "re named.go")
	r.git("rm", "deleted.go")
	r.commit()
	r.write("re named.go", "m1", "m2", "m3", "new", "")
	r.write("literal.go", "package p", "var c = T{", "A: 1,", "B: 2,", "}")
	r.write("endings.go", "n\r", "o\r", "")
	r.write("mesh.yaml", "retries:", "  attempts: 3")
	r.write("untracked é.go", "u")
	r.check(5, map[string][]int{
		"cut.go": {2, 3}, "literal.go": {2, 4, 5}, "re named.go": {4}, "endings.go": nil, "theirs.go": nil, "untracked é.go": {1, 2, 3, 4, 5},
		"mesh.yaml": {2},
	})
}

// Whatever the names and the text, the lines that were rewritten are the change.
func TestRandomEdits(t *testing.T) {
	const length = 30
	r := newRepo(t)
	random := rand.New(rand.NewPCG(1, 2))
	line := func() string {
		starts := []string{"", "-- a/", "++ b/", "@@ -1 +1 @@", "diff --git ", `\ No newline`, "Only in x: "}
		return fmt.Sprint(starts[random.IntN(len(starts))], random.Int())
	}
	files, want := map[string][]string{}, map[string][]int{}
	for i := range 40 {
		name := fmt.Sprint([]string{"plain", "with space", "é", "é and space"}[i%4], i, ".go")
		for range length {
			files[name] = append(files[name], line())
		}
		r.write(name, files[name]...)
	}
	r.commit()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		lines := files[name]
		for i := range lines {
			if random.IntN(3) == 0 {
				lines[i], want[name] = line(), append(want[name], i+1)
			}
		}
		r.write(name, lines...)
	}
	r.check(length, want)
}

func TestBadRevision(t *testing.T) {
	r := newRepo(t)
	r.write("a.go", "a")
	r.commit()
	r.git("switch", "--orphan", "apart")
	r.write("b.go", "b")
	r.commit()
	for rev, want := range map[string]string{"nope": `no revision "nope"`, "": "no revision", "--all": "no revision", "main": "share no history"} {
		if _, err := Since(t.Context(), r.dir, rev); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", rev, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("diff --git a/a.go b/a.go\nindex 1..2 100644\n--- a/a.go\n+++ b/a.go\n@@ -1 +1,2 @@\n-a\n+b\n+c\n@@ -5 +5,0 @@\n-d\n")
	f.Add("diff --git \"a/\\303\" \"b/\\304\"\nsimilarity index 100%\nrename from \"\\303\"\nrename to \"\\304\"\n")
	f.Fuzz(func(t *testing.T, patch string) {
		if set, err := parse("/r", patch); (set == nil) == (err == nil) {
			t.Fatalf("got %v and %v", set, err)
		}
	})
}
