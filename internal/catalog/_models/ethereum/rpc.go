//reslint:package github.com/ethereum/go-ethereum/rpc

// Package rpc makes one attempt, and has no timeout but that of an HTTP client that it
// is given. A URL from configuration is taken to be HTTP. IPC is local, and a websocket
// is not judged for a timeout, since its pings find a dead peer. No call counts as a POST.
package rpc

import (
	"context"
	"net/http"
	"strings"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

type Client struct {
	client *http.Client
	url    string
	local  bool
}

type option func(*Client)

func WithHTTPClient(client *http.Client) option {
	return func(c *Client) {
		if !model.Known(client) || client != nil {
			c.client = client
		}
	}
}

func Dial(url string) (*Client, error) { return DialOptions(context.Background(), url) }

func DialContext(ctx context.Context, url string) (*Client, error) { return DialOptions(ctx, url) }

// DialOptions uses its context for a websocket's handshake only: HTTP connects on each call.
func DialOptions(ctx context.Context, url string, opts ...option) (*Client, error) {
	switch {
	case surely(strings.HasPrefix(url, "ws://")) || surely(strings.HasPrefix(url, "wss://")):
		return DialWebsocket(ctx, url)
	case isPath(url):
		return DialIPC()
	}
	c := &Client{client: &http.Client{}, url: url}
	for _, set := range opts {
		if model.Known(set) {
			set(c)
		} else {
			c.client = model.Unknown[*http.Client]()
		}
	}
	return c, model.Local()
}

func surely(b bool) bool { return model.Sure(b) && b }

// isPath reports whether an endpoint is known to be a local socket or pipe.
func isPath(url string) bool {
	return surely(!strings.Contains(url, "://")) && model.Sure(url) || surely(strings.HasPrefix(url, "/")) || surely(strings.HasSuffix(url, ".ipc"))
}

func DialHTTP(url string) (*Client, error) { return DialHTTPWithClient(url, nil) }

func DialHTTPWithClient(url string, client *http.Client) (*Client, error) {
	c := &Client{client: &http.Client{}, url: url}
	WithHTTPClient(client)(c)
	return c, model.Local()
}

func DialWebsocket(ctx context.Context, url string) (*Client, error) {
	err := model.Do(model.Call{Ctx: ctx, Protocol: "websocket", Method: "connect", Target: url, Stream: true})
	return &Client{client: model.Unknown[*http.Client](), url: url}, sdk.Conceal(err)
}

func DialWebsocketWithDialer(ctx context.Context, url string) (*Client, error) {
	return DialWebsocket(ctx, url)
}

func DialInProc() *Client         { return &Client{client: model.Unknown[*http.Client](), local: true} }
func DialIPC() (*Client, error)   { return DialInProc(), model.Local() }
func DialStdIO() (*Client, error) { return DialIPC() }
func DialIO() (*Client, error)    { return DialIPC() }

func (c *Client) ANY(op model.Op) (any, error) {
	switch {
	case op.Name == "SupportedModules":
		return nil, c.Send(model.Limit(context.Background(), 10*time.Second, nil), op)
	case sdk.Is(op.Name, " Call CallContext BatchCall BatchCallContext Notify Subscribe EthSubscribe ShhSubscribe "):
		return nil, c.Send(sdk.Context(op), op)
	}
	return sdk.Other(op)
}

// Send is for models: it makes one call.
func (c *Client) Send(ctx context.Context, op model.Op) error {
	r := sdk.Request(ctx, c.url, op)
	model.Escape(op.Args)
	if surely(c.local) {
		return model.Local()
	}
	if strings.Contains(op.Name, "Subscribe") {
		sdk.StayOpen(r)
	}
	resp, err := c.client.Do(r)
	return sdk.Failure(resp, err, nil)
}

// ANY covers the other options, and the server.
func ANY(op model.Op) (any, error) {
	if op.Type == "" && strings.HasPrefix(op.Name, "With") {
		return option(func(*Client) {}), nil
	}
	return sdk.Other(op)
}
