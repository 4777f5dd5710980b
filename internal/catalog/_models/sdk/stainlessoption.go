//reslint:package github.com/openai/openai-go/option github.com/openai/openai-go/v[0-9]/option github.com/openai/openai-go/bedrock github.com/openai/openai-go/v[0-9]/bedrock github.com/anthropics/anthropic-sdk-go/option github.com/anthropics/anthropic-sdk-go/v[0-9]/option github.com/anthropics/anthropic-sdk-go/bedrock github.com/anthropics/anthropic-sdk-go/v[0-9]/bedrock github.com/openai/openai-go/azure github.com/openai/openai-go/v[0-9]/azure github.com/anthropics/anthropic-sdk-go/vertex github.com/anthropics/anthropic-sdk-go/v[0-9]/vertex

package option

import (
	"net/http"
	"strings"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

type middleware func(*http.Request, func(*http.Request) (*http.Response, error)) (*http.Response, error)

// Config is for models: what the options set.
type Config struct {
	Base        string
	Client      sdk.Doer
	Header      http.Header
	Retries     int
	Timeout     time.Duration
	Unsure      bool
	middlewares []middleware
}

type Func func(*Config)

func (c *Config) Apply(opts []Func) {
	for _, o := range opts {
		if model.Known(o) {
			model.As[Func](o)(c)
		} else {
			c.Unsure = true
		}
	}
}

func (c *Config) Send(i int, r *http.Request) (*http.Response, error) {
	switch {
	case !model.Known(c.middlewares) || i >= len(c.middlewares):
		return sdk.Send(c.Client, r)
	case !model.Known(c.middlewares[i]):
		return sdk.Send(model.Unknown[sdk.Doer](), r)
	}
	return c.middlewares[i](r, func(r *http.Request) (*http.Response, error) { return c.Send(i+1, r) })
}

func WithBaseURL(url string) Func             { return func(c *Config) { c.Base = url } }
func WithHTTPClient(client sdk.Doer) Func     { return func(c *Config) { c.Client = client } }
func WithMaxRetries(n int) Func               { return func(c *Config) { c.Retries = n } }
func WithRequestTimeout(d time.Duration) Func { return func(c *Config) { c.Timeout = d } }
func WithHeaderAdd(name, value string) Func   { return WithHeader(name, value) }

func WithHeader(name, value string) Func {
	return func(c *Config) {
		c.Header = c.Header.Clone()
		c.Header.Set(name, value)
	}
}

func WithMiddleware(all ...middleware) Func {
	return func(c *Config) { c.middlewares = append(c.middlewares, all...) }
}

// ANY covers the other options, which change neither attempts nor timeouts.
func ANY(op model.Op) (any, error) {
	if strings.HasPrefix(op.Name, "With") {
		return Func(func(*Config) {}), nil
	}
	return sdk.Other(op)
}
