// Package watching has functions that ask whether their context is done.
package watching

import (
	"context"
	"net/http"

	"example.com/engine/remote"
)

func load() error { return remote.GetContext(context.Background(), "http://a.test") } // want lostdeadline

func Run(ctx context.Context) {
	_ = load()
	<-ctx.Done()
}

func look() error { return remote.GetContext(context.Background(), "http://b.test") } // want lostdeadline

func Handle(_ http.ResponseWriter, r *http.Request) {
	if r.Context().Err() == nil {
		_ = look()
	}
}

func finish(job string) error { return remote.GetContext(context.Background(), "http://c.test/"+job) } // want lostdeadline

func Work(ctx context.Context, jobs chan string) {
	for job := range jobs {
		_ = finish(job)
		if ctx.Err() != nil {
			return
		}
	}
}

func drain() error { return remote.GetContext(context.Background(), "http://d.test") }

func Serve(ctx context.Context, jobs chan string) {
	for {
		select {
		case <-jobs:
		case <-ctx.Done():
			_ = drain()
			return
		}
	}
}
