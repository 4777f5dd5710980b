package abortonerror

import (
	"context"
	"net/http"

	"example.com/engine/idioms/web"
)

func abortUpload(ctx context.Context) {
	r, _ := http.NewRequestWithContext(ctx, "DELETE", "https://a.example/upload", nil)
	web.Client.Do(r)
}

func Run(ctx context.Context) error {
	err := web.GetContext(ctx, "https://a.example/upload")
	if err != nil {
		abortUpload(context.Background()) // want lostdeadline?
	}
	return err
}
