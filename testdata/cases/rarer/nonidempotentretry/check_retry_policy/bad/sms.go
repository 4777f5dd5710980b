package sms

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"syscall"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

type Gateway struct{ *retryablehttp.Client }

func shouldResend(ctx context.Context, resp *http.Response, err error) (bool, error) {
	if ctx.Err() != nil {
		return false, ctx.Err()
	}
	if err != nil {
		return errors.Is(err, syscall.ECONNREFUSED), nil
	}
	switch resp.StatusCode {
	case http.StatusTooManyRequests, http.StatusBadGateway, http.StatusGatewayTimeout:
		return true, nil
	}
	return false, nil
}

func NewGateway() Gateway {
	g := Gateway{retryablehttp.NewClient()}
	g.HTTPClient.Timeout = 6 * time.Second
	g.RetryMax = 3
	g.Backoff = retryablehttp.RateLimitLinearJitterBackoff
	g.CheckRetry = shouldResend
	return g
}

func (g Gateway) Text(ctx context.Context, to, text string) error {
	raw, err := json.Marshal(map[string]string{"to": to, "text": text})
	if err != nil {
		return err
	}
	req, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, "https://sms.example/v1/messages", raw)
	if err != nil {
		return err
	}
	resp, err := g.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= 300 {
		return fmt.Errorf("sms: %s", resp.Status)
	}
	return nil
}

func Remind(ctx context.Context, phone string) error {
	return NewGateway().Text(ctx, phone, "Your appointment is tomorrow.")
}
