package owners

import (
	"context"
	"net/http"
	"sync"
	"time"

	"example.com/engine/remote"
)

var noContext = context.Background() // want lostdeadline

func Shared(_ context.Context, url string) error { return remote.GetContext(noContext, url) }

// A session outlives the request that opens it.
type session struct {
	ctx   context.Context
	close context.CancelFunc
}

func newSession() *session {
	ctx, cancel := context.WithCancel(context.Background()) // want lostdeadline?
	return &session{ctx, cancel}
}

func Open(_ http.ResponseWriter, _ *http.Request) {
	_ = remote.GetContext(newSession().ctx, "http://sessions.test")
}

// Passing the context on also ends the wait, so this is one fault and not two.
func notify(_ context.Context, url string) error {
	return remote.Check(http.Get(url)) // want lostdeadline
}

func Alert(url string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	return notify(ctx, url)
}

var install sync.Once

func Download(_ context.Context, url string) {
	install.Do(func() { _ = remote.GetContext(context.Background(), url) })
}

type registry struct{ session *session }

func (r *registry) get(url string) *session {
	if r.session != nil {
		return r.session
	}
	_ = remote.GetContext(context.Background(), url)
	r.session = &session{}
	return r.session
}

func (r *registry) Use(_ context.Context, url string) { r.get(url) }
