// A func that is given to reflection may be called with any context.
package main

import (
	"context"
	"os"
	"reflect"

	"example.com/engine/remote"
)

func handle(context.Context) error {
	return remote.GetContext(context.TODO(), "http://queue.test") // want lostdeadline
}

func start(handler any) { reflect.ValueOf(handler).Call(nil) }

func main() {
	if os.Getenv("DEBUG") != "" {
		_ = handle(context.Background())
		return
	}
	start(handle)
}
