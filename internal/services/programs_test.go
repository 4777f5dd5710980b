package services_test

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/reslint/reslint/analyzers/layeredretry"
	"github.com/reslint/reslint/internal/callpath"
	"github.com/reslint/reslint/internal/driver"
	"github.com/reslint/reslint/internal/eval"
	"github.com/reslint/reslint/internal/rule"
	"github.com/reslint/reslint/internal/services"
)

const example = "../../examples/chain"

// analyse returns the messages of layeredretry, and the most requests on any path.
func analyse(t *testing.T, dir string, hosts services.Hosts, values map[string]float64) (messages string, most int) {
	t.Helper()
	t.Setenv("RESLINT_CACHE", "off")
	res, err := driver.Run(t.Context(), driver.Options{
		Dir: dir, NeedPaths: true, Rules: []*rule.Rule{layeredretry.Rule}, Eval: eval.Options{Answers: hosts != nil, Values: values},
		Extend: driver.Extension{Paths: func(res *callpath.Result) []*callpath.Path {
			return append(services.Chains(res.Paths, res.Handlers, hosts), res.Paths...)
		}},
	})
	if err != nil {
		t.Fatal(err)
	}
	if len(res.Errors) > 0 {
		t.Fatal(res.Errors[0])
	}
	for _, f := range res.Findings {
		messages += fmt.Sprintln(f.Message, len(f.Paths[0].Hops), "hops")
	}
	for _, p := range res.Eval.Paths {
		_, _, requests, _ := p.Stacked()
		most = max(most, requests)
	}
	return messages, most
}

func TestGRPC(t *testing.T) {
	download := exec.Command("go", "mod", "download", "-C", "testdata/grpc")
	if out, err := download.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	messages, most := analyse(t, "testdata/grpc", nil, nil)
	if most != 30 || !strings.Contains(messages, "across front, ledger and vault") || !strings.Contains(messages, "3 x 5 x 2 = 30") {
		t.Errorf("want 30 requests from the front, got %d:\n%s", most, messages)
	}
	if n := strings.Count(messages, "across front"); n != 1 {
		t.Errorf("want a finding for Balance and none for History, got:\n%s", messages)
	}
}

// TestExample runs the three services, and compares the requests that reach
// their database with what the analysis says.
func TestExample(t *testing.T) {
	bin := t.TempDir()
	if out, err := exec.Command("go", "build", "-C", example, "-o", bin, "./...").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	hosts := services.Hosts{"orders": "example.com/chain/orders", "stock": "example.com/chain/stock"}
	for want, values := range map[int]map[string]float64{64: nil, 4: {"-stock-attempts": 1, "-db-attempts": 1}} {
		messages, predicted := analyse(t, example, hosts, values)
		if predicted != want || (messages == "") != (want == 4) {
			t.Errorf("the analysis says %d requests, want %d:\n%s", predicted, want, messages)
		}

		var requests atomic.Int32
		db := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			requests.Add(1)
			w.WriteHeader(http.StatusServiceUnavailable)
		}))
		t.Cleanup(db.Close)
		url, next := db.URL, "-db"
		for _, name := range []string{"stock", "orders", "gateway"} {
			args := []string{"-listen", "127.0.0.1:0", next, url}
			if n, ok := values[next+"-attempts"]; ok {
				args = append(args, next+"-attempts", fmt.Sprint(n))
			}
			url, next = start(t, filepath.Join(bin, name), args), "-"+name
		}
		resp, err := http.Get(url + "/checkout")
		if err != nil {
			t.Fatal(err)
		}
		_ = resp.Body.Close()
		if got := int(requests.Load()); got != want {
			t.Errorf("the database got %d requests, want %d", got, want)
		}
	}
}

// start runs a service until the test ends, and returns its URL.
func start(t *testing.T, program string, args []string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	address, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return "http://" + strings.TrimSpace(address)
}
