//reslint:package github.com/hashicorp/vault/api

// Package api is Vault's client. With DefaultConfig it makes 3 attempts, with
// jitter, after a network error, 429 or 5xx, all within 60s.
package api

import (
	"net/http"
	"strings"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

type Config struct {
	HttpClient                 *http.Client
	Timeout                    time.Duration
	MaxRetries                 int
	MinRetryWait, MaxRetryWait time.Duration
	CheckRetry                 any
}

func DefaultConfig() *Config {
	return &Config{HttpClient: &http.Client{Transport: &http.Transport{}}, Timeout: time.Minute, MaxRetries: 2}
}

func (c *Config) ReadEnvironment() error {
	c.Timeout = model.Setting("$VAULT_CLIENT_TIMEOUT", c.Timeout)
	return model.Local()
}

type Client struct{ config *Config }

func NewClient(c *Config) (*Client, error) {
	if model.Known(c) && c == nil {
		c = DefaultConfig()
	}
	if model.Known(c.HttpClient) && c.HttpClient == nil {
		c.HttpClient = DefaultConfig().HttpClient
	}
	return &Client{c}, model.Local()
}

func (c *Client) SetMaxRetries(n int)              { c.config.MaxRetries = n }
func (c *Client) SetClientTimeout(d time.Duration) { c.config.Timeout = d }
func (c *Client) SetCheckRetry(f any)              { c.config.CheckRetry = f }

func (c *Client) Clone() (*Client, error) {
	config := *c.config
	return NewClient(&config)
}

type ResponseError struct{ StatusCode int }

func (e *ResponseError) Error() string { return model.Reply[string]() }

func ANY(op model.Op) (any, error) {
	if op.Fails && sdk.Is(op.Type, " Logical Sys Auth TokenAuth KVv1 KVv2 SSH ") {
		return nil, sdk.Unseen("http", op)
	}
	return sdk.Other(op)
}

func (c *Client) ANY(op model.Op) (any, error) {
	config := c.config
	switch {
	case sdk.Is(op.Name, " Logical Sys Auth KVv1 KVv2 SSH WithNamespace ") || op.Type == "Auth" && op.Name == "Token":
		return c, nil
	case !op.Fails || op.Type == "Client" && !strings.HasPrefix(op.Name, "RawRequest"):
		return sdk.Other(op)
	case !model.Known(config.CheckRetry) || config.CheckRetry != nil:
		return nil, sdk.Unseen("http", op)
	}
	ctx := model.Limit(sdk.Context(op), config.Timeout, config)
	for n := 0; ; n++ {
		resp, err := config.HttpClient.Do(sdk.Request(ctx, "vault://vault", op))
		if n >= config.MaxRetries || sdk.Over(ctx, err) || !sdk.Transient(resp, err) {
			if err == nil && resp.StatusCode == 404 && (strings.HasPrefix(op.Name, "Read") || strings.HasPrefix(op.Name, "List")) {
				return nil, nil // there is no such secret
			}
			return nil, sdk.Failure(resp, err, func(resp *http.Response) error { return &ResponseError{resp.StatusCode} })
		}
		if err := model.Sleep(ctx, sdk.Spread(sdk.Or(config.MaxRetryWait, 1500*time.Millisecond)*time.Duration(n+1), 1.0/3), false); err != nil {
			return nil, err
		}
	}
}
