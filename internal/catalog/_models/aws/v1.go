//reslint:package github.com/aws/aws-sdk-go/aws

package aws

import (
	"context"
	"net/http"

	"reslint/model"
	"reslint/model/sdk"
)

type Config struct {
	HTTPClient *http.Client
	MaxRetries *int
	Retryer    any
}

func NewConfig() *Config { return &Config{} }

func (c *Config) WithHTTPClient(client *http.Client) *Config { c.HTTPClient = client; return c }
func (c *Config) WithMaxRetries(n int) *Config               { c.MaxRetries = &n; return c }
func (c *Config) ANY(model.Op) (any, error)                  { return c, nil }

func (c *Config) Copy(others ...*Config) *Config {
	merged := *c
	merged.MergeIn(others...)
	return &merged
}

func (c *Config) MergeIn(others ...*Config) {
	for _, o := range others {
		if model.Known(o) && o == nil {
			continue
		}
		if !model.Known(o.HTTPClient) || o.HTTPClient != nil {
			c.HTTPClient = o.HTTPClient
		}
		if !model.Known(o.MaxRetries) || o.MaxRetries != nil {
			c.MaxRetries = o.MaxRetries
		}
		if !model.Known(o.Retryer) || o.Retryer != nil {
			c.Retryer = o.Retryer
		}
	}
}

func BackgroundContext() context.Context { return context.Background() }
func Int(n int) *int                     { return &n }
func String(s string) *string            { return &s }

func ANY(op model.Op) (any, error) { return sdk.Other(op) }
