// Package sdk is judged as a library, whatever its example and its test helpers do with it.
package sdk

import (
	"context"
	"net/http"

	"example.com/engine/remote"
)

func Ack(ctx context.Context, url string) error {
	return remote.GetContext(context.Background(), url) // want lostdeadline
}

func Ping(url string) error {
	return remote.Check(http.Get(url)) // want notimeout
}
