package mesh

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/ir"
)

func load(t *testing.T, manifest string) (*Mesh, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "m.yaml"), []byte(manifest), 0o666); err != nil {
		t.Fatal(err)
	}
	return Load(dir)
}

func mustLoad(t *testing.T, file string) *Mesh {
	t.Helper()
	m, err := Load(filepath.Join("testdata", file))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// call makes a path from "METHOD URL", or from a gRPC method and target.
func call(text string) *callpath.Path {
	method, target, _ := strings.Cut(text, " ")
	p := &callpath.Path{Call: callpath.Call{Protocol: callpath.HTTP, Method: method, Target: target}}
	if strings.HasPrefix(method, "/") {
		p.Protocol = callpath.GRPC
	}
	return p
}

// describe writes what a mesh does to a call, with the line that each part cites.
func describe(t *testing.T, m *Mesh, text string) string {
	t.Helper()
	cited := func(pos ir.Pos) string {
		data, err := os.ReadFile(pos.File)
		if err != nil {
			t.Fatal(err)
		}
		return strings.TrimSpace(strings.Split(string(data), "\n")[pos.Line-1])
	}
	var parts []string
	for _, p := range m.Apply([]*callpath.Path{call(text)}) {
		for _, r := range p.Retries {
			on := strings.NewReplacer("a refused connection", "refused", "a ", "", ",", "", " or", "").Replace(r.On.String())
			parts = append(parts, fmt.Sprintf("%.0f on %s [%s]", r.Attempts.Value, on, cited(r.Pos)))
		}
		for _, b := range p.Bounds {
			parts = append(parts, fmt.Sprintf("%v around %d [%s]", time.Duration(b.Limit.Value), b.Within, cited(b.Pos)))
		}
		if p.Unsure != "" {
			parts = append(parts, "unsure")
		}
	}
	return strings.Join(parts, "; ")
}

func TestRoutes(t *testing.T) {
	const (
		billing  = "4 on refused reset timeout 500 503 [attempts: 3]; 2s around 0 [perTryTimeout: 2s]; 10s around 1 [timeout: 10s]"
		fallback = "3 on refused [apiVersion: networking.istio.io/v1]"
		shared   = "2 on refused reset 500 503 [retry_on: 5xx]; 15s around 1 [- match: {prefix: /}]"
	)
	for file, calls := range map[string]map[string]string{
		"istio.yaml": {
			"GET http://billing/pay":                              billing,
			"GET http://billing.shop:8080/pay/{id}":               billing,
			"GET http://billing.shop.svc/pay":                     billing,
			"GET http://me@Billing.shop.svc.cluster.local./pay?x": billing,
			"GET https://billing/pay":                             "",
			"GET http://billing.com/pay":                          "",
			"GET http://billing.other.svc/pay":                    fallback,
			"GET http://{host}/pay":                               "",
			"GET http://localhost/pay":                            "",
			"GET http://10.0.0.1/pay":                             "",
			"POST http://billing/refund":                          "",
			"GET http://billing/refund":                           "3 on refused [- route: [{destination: {host: billing}}]]",
			"GET http://billing:9090/x":                           "6 on 429 503 [retries: {attempts: 5, retryOn: \"503, 429\"}]",
			"GET http://billing/v7/old":                           "",
			"GET http://billing/{}":                               "3 on  [- route: [{destination: {host: billing}}]]; unsure",
			"/a.B/C dns:///billing:9000":                          "3 on refused 503 [- route: [{destination: {host: billing}}]]",
			"/a.B/C billing":                                      "",
			"GET http://search/":                                  "8 on refused [retries: {attempts: 7, retryOn: 5xx}]; unsure",
			"GET http://eu.partner.example/a/b":                   "2 on refused [retries: {attempts: 1}]; 3s around 1 [timeout: 3s]",
			"GET http://www.example.com/":                         "",
			"GET http://cache.shop:80/":                           "3 on refused [- apiVersion: v1]",
			"GET http://cache.shop:81/":                           "",
		},
		"envoy.yaml": {
			"GET http://stock:8080/":                  shared,
			"GET http://stock.shop.svc:8080/":         shared,
			"GET http://stock:9090/":                  "",
			"GET http://stock:8080/reserve/1":         "4 on 503 [num_retries: 3]",
			"POST http://stock:8080/reserve/1":        "",
			"GET http://stock:8080/reserved":          shared,
			"/a.B/C stock:8080":                       "2 on 500 [retry_policy: {retry_on: internal}]; 1.5s around 1 [timeout: {seconds: 1, nanos: 500000000}]",
			"GET http://localhost:10000/":             "1s around 0 [route: {cluster: app, timeout: 1s}]",
			"GET http://app/":                         "1s around 0 [route: {cluster: app, timeout: 1s}]",
			"GET http://elsewhere.example.com:10001/": "",
		},
		"wrapped": {
			"GET http://any/":       "5 on refused [attempts: 4]",
			"GET http://json/":      `3 on refused reset 503 ["numRetries": "2",]; 15s around 1 [{]`,
			"GET http://configmap/": "7s around 0 [route: {cluster: c, timeout: 7s}]",
		},
	} {
		m := mustLoad(t, file)
		for text, want := range calls {
			if got := describe(t, m, text); got != want {
				t.Errorf("%s: %s\n got %s\nwant %s", file, text, got, want)
			}
		}
	}
}

// A proxy turns failed connections into 503, so only a loop that retries 503
// multiplies its attempts.
func TestWhatTheCallerSees(t *testing.T) {
	m := mustLoad(t, "istio.yaml")
	for _, c := range []struct {
		on       callpath.Outcomes
		timeout  time.Duration
		requests int
	}{
		{callpath.Outage, 0, 16},
		{1 << callpath.Status503, 0, 16},
		{noReply, 0, 4},
		{noReply, 5 * time.Second, 12}, // it gives up during the third slow attempt
		{noReply, time.Second, 4},
	} {
		p := call("GET http://billing/pay")
		p.Retries = []*callpath.Retry{{On: c.on, Counts: map[callpath.Outcome]int{}}}
		for _, o := range c.on.List() {
			p.Retries[0].Counts[o] = 4
		}
		p.Bounds = []callpath.Bound{{Limit: callpath.Number{Known: true, Value: float64(c.timeout)}}}
		q := m.Apply([]*callpath.Path{p})[0]
		if _, _, requests, _ := q.Stacked(); requests != c.requests {
			t.Errorf("a loop on %v with a timeout of %v sends %d requests, want %d", c.on, c.timeout, requests, c.requests)
		}
		if own := q.Bounds[len(q.Bounds)-1]; own.Within != 1 || p.Bounds[0].Within != 0 || p.Retries[0].On != c.on {
			t.Errorf("the caller's timeout must span the proxy's attempts, and its own path stay as it was")
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	data, err := os.ReadFile("testdata/istio.yaml")
	if err != nil {
		t.Fatal(err)
	}
	want := describe(t, mustLoad(t, "istio.yaml"), "GET http://billing/pay")
	m, err := load(t, "\uFEFF"+strings.ReplaceAll(strings.ReplaceAll(string(data), "\r", ""), "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	if got := describe(t, m, "GET http://billing/pay"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBadManifests(t *testing.T) {
	const head = "apiVersion: networking.istio.io/v1\nkind: VirtualService\nspec:\n"
	aliases := "a0: &a0 [x]\n"
	for i := range 30 {
		aliases += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for _, c := range []struct{ manifest, want string }{
		{"# a chart\n{{- if .Values.mesh }}\n" + head + "{{- end }}\n", "m.yaml:2: this is a template"},
		{head + "  hosts:\n  - {{ .Values.host }}\n", "m.yaml:5: this is a template"},
		{head + "  hosts: [\"{{ .Values.host }}\"]\n", "m.yaml:4: this is a template"},
		{head + "  http:\n  - retries:\n      attempts: ${TRIES}\n", "m.yaml:6: this is a template"},
		{head + "  http:\n  - retries: {attempts: -1}\n", `m.yaml:5: want a number of retries from 0 to 65535, found "-1"`},
		{head + "  http:\n  - timeout: 5\n", `m.yaml:5: want a duration such as 2s, found "5"`},
		{head + "  http:\n  - match: [{uri: {regex: '('}}]\n", "m.yaml:5: want a regular expression"},
		{head + "  http: {route: []}\n", "m.yaml:4: did not expect keys and values here"},
		{head + "  hosts: [a]\n  hosts: [b]\n", `m.yaml:5: mapping key "hosts" already defined`},
		{head + "  hosts: [a\n", "m.yaml:3: did not find expected"},
		{"x: |\n  virtual_hosts:\n  - domains: [[a]]\n", "m.yaml:3: want a host name"},
		{strings.ToLower(head) + "  http: []\n", `m.yaml:2: want the kind VirtualService, found "virtualservice"`},
		{"\x00\x01", "m.yaml: yaml: control characters"},
		{"apiVersion: apps/v1\nkind: Deployment\n", "holds no Istio or Envoy configuration"},
		{"", "holds no Istio or Envoy configuration"},
		{strings.Repeat("[", 201) + strings.Repeat("]", 201), "m.yaml: nested deeper than the limit of 200 levels"},
		{strings.Repeat("[", 1<<20), "m.yaml: nested deeper than the limit of 200 levels"},
		{"a: &a [*a]\n", "m.yaml: nested deeper than the limit of 200 levels"},
		{aliases, "m.yaml: holds more than the limit of 5000000 values"},
		{strings.Repeat("#", 16<<20+1), "m.yaml: larger than the limit of 16 MiB"},
	} {
		if _, err := load(t, c.manifest); !strings.Contains(cmp.Or(err, os.ErrInvalid).Error(), c.want) {
			t.Errorf("%.120q\n got %v\nwant %s", c.manifest, err, c.want)
		}
	}
}

// FuzzRead checks that no manifest makes the reader or a match panic.
func FuzzRead(f *testing.F) {
	for _, file := range []string{"istio.yaml", "envoy.yaml", "wrapped/config.yml", "wrapped/routes.json"} {
		data, err := os.ReadFile(filepath.Join("testdata", file))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data, "GET http://billing/pay")
		f.Add(data, "/a.B/C stock:8080")
	}
	f.Fuzz(func(t *testing.T, data []byte, text string) {
		m := &Mesh{}
		if err := m.readFile("m.yaml", data); err != nil {
			if !strings.HasPrefix(err.Error(), "m.yaml:") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		m.tables = append(m.tables, m.istio.tables()...)
		if len(m.Apply([]*callpath.Path{call(text)})) == 0 {
			t.Error("the path was lost")
		}
	})
}
