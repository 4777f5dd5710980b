package bad

import (
	"context"
	"net/http"
	"time"
)

var client = &http.Client{Timeout: 5 * time.Second}

func Count(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "https://shop.example/stock", nil)
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func Show(w http.ResponseWriter, r *http.Request) {
	if err := Count(context.Background()); err != nil { // want `^lostdeadline: .* does not get the context of bad.Show`
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
}

func Refresh(ctx context.Context) (err error) {
	for range 3 {
		if err = Count(ctx); err == nil {
			break
		}
		time.Sleep(5 * time.Second) // want `^lostdeadline: the wait .* ignores the context`
	}
	return err
}
