package config

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"

	"github.com/reslint/reslint/internal/catalog"
	"github.com/reslint/reslint/internal/rule"
)

var all = []*rule.Rule{{Name: "one"}, {Name: "two"}, {Name: "three"}}

const full = `# every key
rules: [three, one, two]
disable: [two]
strict: true
tests: yes
tags: [linux, e2e]
exclude: [gen/]
baseline: ci/known.json
fix-timeout: 1m30s
catalog:
  funcs:
    - func: example.com/kit.Client.Do
      remote: true
      attempts: 3
      timeout: &short 2s
  key-headers: [X-Once]
  safe-posts: ["/search/**"]
mesh: deploy
services: {billing.svc: ./cmd/billing}
values: {Retries: "4", Timeout: *short, Factor: 1.5}
`

func fullConfig(dir string) *Config {
	return &Config{
		Dir: dir, Rules: []*rule.Rule{all[0], all[2]}, Strict: true, Tests: true, Tags: []string{"linux", "e2e"},
		exclude: []string{"**/gen"}, Baseline: filepath.Join(dir, "ci", "known.json"), FixTimeout: 90 * time.Second,
		Catalog: catalog.Custom{
			Entries:    []catalog.Entry{{Func: "example.com/kit.Client.Do", Remote: true, Attempts: 3, Timeout: 2e9}},
			KeyHeaders: []string{"X-Once"}, SafePosts: []string{"/search/**"},
		},
		Mesh: filepath.Join(dir, "deploy"), Services: map[string]string{"billing.svc": "./cmd/billing"},
		Values: map[string]float64{"Retries": 4, "Timeout": 2e9, "Factor": 1.5},
	}
}

func write(t *testing.T, file, text string) {
	t.Helper()
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, dir, text string) (*Config, error) {
	t.Helper()
	write(t, filepath.Join(dir, ".reslint.yaml"), text)
	return Find(filepath.Join(dir, "some", "package"), all)
}

func TestEveryKeyAsSaved(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(full)
	for name, text := range map[string]string{
		"clean":   full,
		"crlf":    strings.ReplaceAll(full, "\n", "\r\n"),
		"bom":     "\uFEFF" + full,
		"utf-16":  utf16,
		"markers": "---\n" + full + "---\n",
	} {
		dir := t.TempDir()
		if got, err := load(t, dir, text); err != nil || !reflect.DeepEqual(got, fullConfig(dir)) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestEmptyIsDefault(t *testing.T) {
	dir := t.TempDir()
	for _, text := range []string{"", "# nothing yet\n", "---\n", "rules:\nexclude: []\n"} {
		if got, err := load(t, dir, text); err != nil || !reflect.DeepEqual(got, Default(dir, all)) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
	if got, err := FromSettings(nil, dir, all); err != nil || !reflect.DeepEqual(got, Default(dir, all)) {
		t.Errorf("no settings: got %+v, %v", got, err)
	}
}

func TestSettingsHaveTheSameKeys(t *testing.T) {
	var settings any
	if err := yaml.Unmarshal([]byte(strings.Replace(full, "yes", "true", 1)), &settings); err != nil {
		t.Fatal(err)
	}
	data, _ := json.Marshal(settings)
	if err := json.Unmarshal(data, &settings); err != nil {
		t.Fatal(err)
	}
	if got, err := FromSettings(settings, "/p", all); err != nil || !reflect.DeepEqual(got, fullConfig("/p")) {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := FromSettings(map[string]any{"stict": true}, "/p", all); err == nil || !strings.HasPrefix(err.Error(), `unknown key "stict"`) {
		t.Errorf("got %v", err)
	}
}

func TestErrorsNameLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"strict: true\nstrikt: true":                           `:2: unknown key "strikt" (the keys are baseline, catalog,`,
		"strict: true\nstrict: false":                          `:2: key "strict" is set twice`,
		"\nstrict: maybe":                                      `:2: strict: want true or false, found "maybe"`,
		"rules:\n- one\n- four":                                `:3: rules: unknown rule "four" (the rules are one, two, three)`,
		"rules: one":                                           `:1: rules: want a list, found "one"`,
		"rules: [one]\ndisable: [one]":                         `disable: no rule is left to run`,
		"fix-timeout: 30":                                      `:1: fix-timeout: want a duration such as 30s, found "30"`,
		"fix-timeout: -1s":                                     `:1: fix-timeout: want a duration`,
		"exclude: ['a[']":                                      `:1: exclude: "a[" is not a valid glob`,
		"values:\n  N: many":                                   `:2: values: N: want a number, or a duration such as 5s, found "many"`,
		"values:\n  N: NaN":                                    `:2: values: N: want a number`,
		"services: [a]":                                        `:1: services: want keys and values, found a list`,
		"catalog:\n  funcs:\n  - remote: true":                 `:3: catalog: funcs: the entry has no func`,
		"catalog:\n  funcs:\n  - func: a.B":                    `:3: catalog: funcs: the entry for a.B needs remote, attempts or timeout`,
		"catalog:\n  funcs:\n  - func: (*a.T).M":               `:3: catalog: funcs: func: want import/path.Func`,
		"catalog:\n  funcs:\n  - func: a.B\n    attempts: 2.5": `:4: catalog: funcs: attempts: want a whole number above 0`,
		"catalog: &loop\n  funcs: [*loop]":                     `:2: catalog: funcs: unknown key "funcs"`,
		"- strict":                                             `:1: want keys and values, found a list`,
		"strict: true\n---\nstrict: false":                     `:2: want one YAML document`,
		"rules:\n\t- one":                                      `line 2: found character that cannot start any token`,
		"tags: " + strings.Repeat("[", 10_001):                 `exceeded max depth of 10000`,
		"tags: " + strings.Repeat("[", 9) + "x]]]]]]]]]":       `:1: tags: want text, found a list`,
		"strict: true\n" + strings.Repeat("#", maxSize<<20):    `larger than the limit of 1 MiB`,
	} {
		if _, err := load(t, t.TempDir(), text); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), ".reslint.yaml") {
			t.Errorf("%.60q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestTwoFilesAreAmbiguous(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, ".reslint.yml"), "strict: true")
	if c, err := Find(dir, all); err != nil || !c.Strict {
		t.Fatalf("got %+v, %v", c, err)
	}
	if _, err := load(t, dir, ""); err == nil || !strings.Contains(err.Error(), "keep one") {
		t.Errorf("got %v", err)
	}
}

func TestExcluded(t *testing.T) {
	dir := t.TempDir()
	c, err := load(t, dir, "exclude: [mocks, '*_gen.go', /tools, ./hack/..., 'api/**/old.go', cmd/demo/]")
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]bool{
		"mocks/a.go": true, "a/mocks/b/c.go": true, "mocksy/a.go": false, "a/b_gen.go": true,
		"tools/a.go": true, "a/tools/a.go": false, "hack/a/b.go": true, "api/old.go": true, "api/v1/old.go": true,
		"cmd/demo/main.go": true, "x/cmd/demo/main.go": false, "main.go": false,
	} {
		if got := c.Excluded(filepath.Join(dir, file)); got != want {
			t.Errorf("Excluded(%s) = %v", file, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(full)
	f.Add("a: &a [*a]\n<<: *a\n? [x]\n: y\n")
	f.Fuzz(func(t *testing.T, text string) {
		c, err := parse("/p/.reslint.yaml", []byte(text), all)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "/p/.reslint.yaml:") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		if len(c.Rules) == 0 || c.FixTimeout <= 0 {
			t.Fatalf("accepted an unusable configuration: %+v", c)
		}
		c.Excluded("/p/a/b.go")
	})
}
