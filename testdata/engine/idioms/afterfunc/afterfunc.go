package afterfunc

import (
	"context"
	"net/http"
	"time"
)

func Run() {
	ctx, cancel := context.WithCancel(context.Background())
	t := time.AfterFunc(time.Second, cancel)
	defer t.Stop()
	r, _ := http.NewRequestWithContext(ctx, "GET", "https://a.example", nil)
	http.DefaultClient.Do(r)
}
