package profile

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v4"
	"golang.org/x/sync/errgroup"
)

type View struct{ Account, Badges []byte }

var hc = &http.Client{Timeout: 3 * time.Second}

func get(ctx context.Context, target string) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, target, nil)
	if err != nil {
		return nil, err
	}
	resp, err := hc.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= 500 {
		return nil, errors.New(resp.Status)
	}
	return io.ReadAll(resp.Body)
}

func limited(ctx context.Context, n uint64) backoff.BackOff {
	return backoff.WithContext(backoff.WithMaxRetries(backoff.NewExponentialBackOff(), n), ctx)
}

func assemble(ctx context.Context, user string) (View, error) {
	var v View
	var badgeErr error
	var g errgroup.Group
	g.Go(func() (err error) {
		v.Account, err = get(ctx, "https://accounts.example/"+user)
		return err
	})
	g.Go(func() error {
		v.Badges, badgeErr = backoff.RetryWithData(func() ([]byte, error) {
			return get(ctx, "https://badges.example/"+user)
		}, limited(ctx, 2))
		return nil
	})
	err := g.Wait()
	if badgeErr != nil {
		slog.Warn("no badges", "err", badgeErr)
	}
	return v, err
}

func Load(ctx context.Context, user string) (View, error) {
	return backoff.RetryWithData(func() (View, error) { return assemble(ctx, user) }, limited(ctx, 3))
}
