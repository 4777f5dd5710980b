package feeds

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/eapache/go-resiliency/breaker"
)

type Feed struct {
	URL string `json:"url"`
}

type Poller struct {
	hc  *http.Client
	out chan<- []byte
}

func (p *Poller) pull(f Feed) error {
	resp, err := p.hc.Get(f.URL)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= 500 {
		return errors.New(resp.Status)
	}
	b, err := io.ReadAll(resp.Body)
	if err == nil {
		p.out <- b
	}
	return err
}

func Follow(ctx context.Context, opml io.Reader, out chan<- []byte) error {
	var feeds []Feed
	if err := json.NewDecoder(opml).Decode(&feeds); err != nil {
		return err
	}
	p := &Poller{&http.Client{Timeout: 10 * time.Second}, out}
	var wg sync.WaitGroup
	for _, f := range feeds {
		wg.Go(func() {
			cb := breaker.New(3, 1, 10*time.Minute)
			tick := time.NewTicker(time.Minute)
			defer tick.Stop()
			for {
				select {
				case <-ctx.Done():
					return
				case <-tick.C:
					if err := cb.Run(func() error { return p.pull(f) }); err != nil {
						slog.Warn("feed", "url", f.URL, "err", err)
					}
				}
			}
		})
	}
	wg.Wait()
	return nil
}
