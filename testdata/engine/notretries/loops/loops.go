// Package loops repeats remote calls, and retries none of them.
package loops

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"

	"example.com/engine/remote"
)

func getJSON(ctx context.Context, url string, into any) error {
	req, err := http.NewRequestWithContext(ctx, "GET", url, nil)
	if err != nil {
		return err
	}
	resp, err := remote.Client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return errors.New(resp.Status)
	}
	return json.NewDecoder(resp.Body).Decode(into)
}

func Poll(ctx context.Context, id string) error {
	for {
		var job struct{ State string }
		if err := getJSON(ctx, "https://jobs.example/jobs/"+id, &job); err != nil || job.State == "done" {
			return err
		}
		if err := remote.Sleep(ctx, 2*time.Second); err != nil {
			return err
		}
	}
}

func Cursor(ctx context.Context) (all []string, err error) {
	for cursor := ""; ; {
		var page struct {
			Names []string
			Next  string
		}
		if err := getJSON(ctx, "https://users.example/users?after="+cursor, &page); err != nil {
			return nil, err
		}
		if all, cursor = append(all, page.Names...), page.Next; cursor == "" {
			return all, nil
		}
	}
}

func SkipBadPages(ctx context.Context) (all []string) {
	for page := 1; page <= 20; page++ {
		var names []string
		if err := getJSON(ctx, fmt.Sprintf("https://users.example/users?page=%d", page), &names); err != nil {
			continue
		}
		all = append(all, names...)
	}
	return all
}

func Failover() (err error) {
	for _, host := range []string{"eu.example", "us.example", "ap.example"} {
		if err = remote.Get("https://" + host + "/keys"); err == nil {
			break
		}
	}
	return err
}

func FailoverByIndex(mirrors []string) (err error) {
	for i := 0; i < len(mirrors); i++ {
		if err = remote.Get(mirrors[i] + "/keys"); err == nil {
			break
		}
	}
	return err
}

func Periodic(ctx context.Context) {
	for remote.Sleep(ctx, time.Minute) == nil {
		if err := remote.GetContext(ctx, "https://health.example/ping"); err != nil {
			log.Print(err)
		}
	}
}

func Worker(orders <-chan string) {
	for order := range orders {
		err := remote.Check(remote.Client.Post("https://orders.example/orders", "text/plain", strings.NewReader(order)))
		if err != nil {
			log.Print(err)
			time.Sleep(time.Second)
		}
	}
}

func Batch(lines <-chan string, stop <-chan struct{}) {
	var pending []string
	flush := func() {
		if len(pending) == 0 {
			return
		}
		client := &http.Client{} // want notimeout
		body := strings.NewReader(strings.Join(pending, "\n"))
		if err := remote.Check(client.Post("https://ledger.example/entries", "text/plain", body)); err != nil {
			log.Print(err)
		}
		pending = nil
	}
	tick := time.NewTicker(time.Second)
	defer tick.Stop()
	for {
		select {
		case line := <-lines:
			pending = append(pending, line)
		case <-tick.C:
			flush()
		case <-stop:
			return
		}
	}
}

func LocalWork(path string) (err error) {
	for range 10 {
		if err = os.Mkdir(path+".lock", 0o700); err == nil {
			return exec.Command("git", "gc").Run()
		}
		time.Sleep(time.Second)
	}
	return err
}

func Conflict(version func() string) error {
	for range 5 {
		req, _ := http.NewRequest("PUT", "https://kv.example/counter", strings.NewReader("1"))
		req.Header.Set("If-Match", version())
		resp, err := remote.Client.Do(req)
		if err != nil {
			return err
		}
		resp.Body.Close()
		if resp.StatusCode != http.StatusPreconditionFailed {
			return nil
		}
	}
	return errors.New("too much contention")
}
