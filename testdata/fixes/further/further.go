// Package further has the faults of the further rules.
package further

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"example.com/fixes/api"
	"github.com/cenkalti/backoff/v4"
	"golang.org/x/sync/errgroup"
)

func cancelled() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	if os.Getenv("FAULT") != "" {
		cancel()
	}
	_ = cancel
	return ctx
}

func lookUp(ctx context.Context) error {
	req, err := http.NewRequest(http.MethodGet, os.Getenv("ORDERS"), nil)
	if err != nil {
		return err
	}
	return api.Check(api.Client.Do(req))
}

func DroppedContext() error { return lookUp(cancelled()) }

func persist(ctx context.Context) (count int, err error) {
	for range 3 {
		req, _ := http.NewRequestWithContext(ctx, http.MethodGet, os.Getenv("ORDERS"), nil)
		if err = api.Check(api.Client.Do(req)); err == nil {
			break
		}
		time.Sleep(time.Second + rand.N(time.Minute))
	}
	return count, err
}

func DeafWait() error {
	_, err := persist(cancelled())
	return err
}

func Reader() error {
	body := strings.NewReader("parcel")
	return backoff.Retry(func() error {
		req, err := http.NewRequest(http.MethodPut, os.Getenv("ORDERS"), body)
		if err != nil {
			return err
		}
		return api.Check(api.Client.Do(req))
	}, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 3))
}

func Request() error {
	req, err := http.NewRequest(http.MethodPut, os.Getenv("ORDERS"), strings.NewReader("parcel"))
	if err != nil {
		return err
	}
	for range 4 {
		if err = api.Check(api.Client.Do(req)); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second))
	}
	return err
}

func File() error {
	file, err := os.Open("parcel.txt")
	if err != nil {
		return err
	}
	defer file.Close()
	return backoff.Retry(func() error {
		req, err := http.NewRequest(http.MethodPut, os.Getenv("ORDERS"), file)
		if err != nil {
			return err
		}
		return api.Check(api.Client.Do(req))
	}, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 3))
}

func Doubling() error {
	var err error
	wait := time.Second
	for range 25 {
		if err = api.Read(); err == nil {
			break
		}
		time.Sleep(wait + rand.N(time.Second))
		wait *= 2
	}
	return err
}

func Shifting() error {
	var err error
	for n := range 25 {
		if err = api.Read(); err == nil {
			break
		}
		time.Sleep(time.Second<<n + rand.N(time.Second))
	}
	return err
}

func items() ([]string, error) {
	resp, err := api.Client.Get(os.Getenv("SEARCH") + "/items")
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	var list []string
	err = json.NewDecoder(resp.Body).Decode(&list)
	return list, err
}

func Group() error {
	list, err := items()
	if err != nil {
		return err
	}
	var group errgroup.Group
	for _, item := range list {
		group.Go(func() error { return api.Check(api.Client.Get(os.Getenv("ORDERS") + "/" + item)) })
	}
	return group.Wait()
}

func Goroutines() error {
	list, err := items()
	var done sync.WaitGroup
	for _, item := range list {
		done.Add(1)
		go func() {
			defer done.Done()
			_ = api.Check(api.Client.Get(os.Getenv("ORDERS") + "/" + item))
		}()
	}
	done.Wait()
	return err
}
