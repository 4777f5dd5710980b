package sms

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/sony/gobreaker/v2"
)

type Gateway struct {
	cb *gobreaker.TwoStepCircuitBreaker[struct{}]
	hc *http.Client
}

func New() *Gateway {
	return &Gateway{
		cb: gobreaker.NewTwoStepCircuitBreaker[struct{}](gobreaker.Settings{Name: "sms"}),
		hc: &http.Client{Timeout: 5 * time.Second},
	}
}

func (g *Gateway) Credit(ctx context.Context) (credit int, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://sms.example.com/credit", nil)
	if err != nil {
		return 0, err
	}
	done, err := g.cb.Allow()
	if err != nil {
		return 0, err
	}
	defer func() { done(err) }()
	resp, err := g.hc.Do(req)
	if err != nil {
		return 0, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return 0, fmt.Errorf("sms: %s", resp.Status)
	}
	err = json.NewDecoder(resp.Body).Decode(&credit)
	return credit, err
}
