//reslint:package github.com/openai/openai-go github.com/openai/openai-go/v[0-9] github.com/anthropics/anthropic-sdk-go github.com/anthropics/anthropic-sdk-go/v[0-9]

// Package stainless is the OpenAI and Anthropic SDKs, which one generator makes.
// They make 3 attempts at any request, with jitter, after a network error, 429 or
// 5xx. Response headers are awaited for 10 minutes since openai-go 3.33.0 and
// anthropic-sdk-go 1.39.0, and for ever before, or with a client of one's own.
package stainless

import (
	"net/http"
	"strings"
	"time"

	"./internal/apierror"
	"./option"
	"reslint/model"
	"reslint/model/sdk"
)

type Client struct{ config *option.Config }

// generating has the paths of the requests that are paid for again when repeated.
var generating = map[string]string{
	"ChatCompletion.New": "/chat/completions", "Completion.New": "/completions", "Embedding.New": "/embeddings", "Response.New": "/responses",
}

func anthropic() bool { return strings.Contains(model.Package(), "anthropic") }

func NewClient(opts ...option.Func) Client {
	config := &option.Config{Base: "https://api.openai.com/v1", Retries: 2}
	since := "v3.33.0"
	if anthropic() {
		config.Base, since = "https://api.anthropic.com", "v1.39.0"
	}
	if !model.Before(since) {
		config.Client = &http.Client{Transport: &http.Transport{ResponseHeaderTimeout: 10 * time.Minute}}
	}
	config.Apply(opts)
	return Client{config}
}

// ANY covers the services that are built alone or out of sight, and the helpers.
func ANY(op model.Op) (any, error) {
	switch {
	case op.Type == "" && strings.HasPrefix(op.Name, "New") && strings.HasSuffix(op.Name, "Service"):
		c := NewClient(model.As[[]option.Func](op.Last)...)
		return &c, nil
	case op.HasContext && strings.HasSuffix(op.Type, "Service"):
		return nil, sdk.Unseen("http", op)
	}
	return nil, model.Local()
}

func (c *Client) ANY(op model.Op) (any, error) {
	if !op.HasContext {
		return nil, model.Local()
	}
	if !model.Known(c.config) {
		return nil, sdk.Unseen("http", op)
	}
	config := *c.config
	if op.Name == "New" && sdk.Is(op.Type, " MessageService BetaMessageService ") && anthropic() && config.Timeout == 0 {
		config.Timeout = 10 * time.Minute
	}
	config.Apply(model.As[[]option.Func](op.Last))
	if config.Unsure {
		return nil, sdk.Unseen("http", op)
	}
	for n := 0; ; n++ {
		r := sdk.Request(model.Limit(op.Ctx, config.Timeout, c.config), config.Base, op)
		r.Method = strings.TrimSuffix(op.Type, "Service") + "." + op.Name
		if path := generating[r.Method]; path != "" {
			r.Method, r.URL.Path = "POST", r.URL.Path+path
		}
		r.Header = config.Header.Clone()
		resp, err := config.Send(0, r)
		if n >= config.Retries || sdk.Over(op.Ctx, err) || !sdk.Transient(resp, err) {
			return nil, sdk.Failure(resp, err, apierror.New)
		}
		if err := model.Sleep(op.Ctx, sdk.Capped(sdk.RetryAfter(resp, sdk.Spread(sdk.Doubling(time.Second/2, 8*time.Second, n), 0.25))), false); err != nil {
			return nil, err
		}
	}
}
