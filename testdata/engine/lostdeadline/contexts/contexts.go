// Package contexts has a context, and does not always use it.
package contexts

import (
	"context"
	"database/sql"
	"log"
	"math/rand/v2"
	"net/http"
	"time"

	"example.com/engine/remote"
)

const url = "https://orders.example/recent"

func Handler(w http.ResponseWriter, r *http.Request) {
	if err := remote.GetContext(context.Background(), url); err != nil { // want lostdeadline
		w.WriteHeader(http.StatusBadGateway)
	}
}

func NoContext(ctx context.Context) error {
	return remote.Check(remote.Client.Get(url)) // want lostdeadline
}

func LongSleep(ctx context.Context) (err error) {
	for range 3 {
		if err = remote.GetContext(ctx, url); err == nil {
			break
		}
		time.Sleep(2*time.Second + rand.N(time.Second)) // want lostdeadline
	}
	return err
}

func ShortSleep(ctx context.Context) (err error) {
	for range 3 {
		if err = remote.GetContext(ctx, url); err == nil {
			break
		}
		time.Sleep(rand.N(50 * time.Millisecond)) // want lostdeadline?
	}
	return err
}

func Library(ctx context.Context, db *sql.DB) error {
	return db.Ping() // want lostdeadline?
}

func OwnDeadline(ctx context.Context) error {
	if err := remote.GetContext(ctx, url); err != nil {
		return err
	}
	audit, cancel := context.WithTimeout(context.Background(), time.Second) // want lostdeadline?
	defer cancel()
	return remote.GetContext(audit, "https://audit.example/seen")
}

func Background(ctx context.Context) {
	go func() { log.Print(remote.GetContext(context.Background(), url)) }()
}

func CleanUp(ctx context.Context) error {
	defer remote.Get("https://locks.example/release")
	return remote.GetContext(ctx, "https://locks.example/acquire")
}

func Shutdown(ctx context.Context) error {
	<-ctx.Done()
	last, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return remote.GetContext(last, "https://consul.example/leave")
}

func Detached(ctx context.Context) error { return remote.GetContext(context.WithoutCancel(ctx), url) }
