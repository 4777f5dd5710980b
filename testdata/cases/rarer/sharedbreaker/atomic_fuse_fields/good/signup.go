package signup

import (
	"context"
	"errors"
	"net/http"
	"time"

	"example.com/twins/sharedbreaker/atomic_fuse_fields/good/fuse"
	"github.com/redis/go-redis/v9"
)

type Flow struct {
	fuses struct{ captcha, quota fuse.Fuse }
	hc    *http.Client
	kv    *redis.Client
}

func New() *Flow {
	return &Flow{hc: &http.Client{Timeout: 3 * time.Second}, kv: redis.NewClient(&redis.Options{Addr: "quota.example:6379"})}
}

func (f *Flow) Human(token string) (ok bool, err error) {
	err = f.fuses.captcha.Do(func() error {
		resp, err := f.hc.Get("https://captcha.example/verify/" + token)
		if err != nil {
			return err
		}
		resp.Body.Close()
		if resp.StatusCode >= 500 {
			return errors.New(resp.Status)
		}
		ok = resp.StatusCode == http.StatusOK
		return nil
	})
	return ok, err
}

func (f *Flow) Remember(ctx context.Context, addr string) error {
	return f.fuses.quota.Do(func() error { return f.kv.Set(ctx, addr, 1, time.Hour).Err() })
}
