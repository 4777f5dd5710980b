package deps

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

type Resolver struct {
	hc   *http.Client
	sem  *semaphore.Weighted
	seen sync.Map
	wg   sync.WaitGroup
}

func NewResolver() *Resolver {
	return &Resolver{hc: &http.Client{Timeout: 10 * time.Second}, sem: semaphore.NewWeighted(12)}
}

func (r *Resolver) requires(ctx context.Context, name string) (names []string, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://pkg.example.com/"+name+"/requires", nil)
	if err != nil {
		return nil, err
	}
	if err := r.sem.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer r.sem.Release(1)
	resp, err := r.hc.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	err = json.NewDecoder(resp.Body).Decode(&names)
	return names, err
}

func (r *Resolver) visit(ctx context.Context, name string) {
	defer r.wg.Done()
	if _, dup := r.seen.LoadOrStore(name, true); dup {
		return
	}
	names, err := r.requires(ctx, name)
	if err != nil {
		slog.Warn("resolve", "name", name, "err", err)
		return
	}
	for _, next := range names {
		r.wg.Add(1)
		go r.visit(ctx, next)
	}
}

func (r *Resolver) Walk(ctx context.Context, root string) {
	r.wg.Add(1)
	r.visit(ctx, root)
	r.wg.Wait()
}
