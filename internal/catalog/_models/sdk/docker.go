//reslint:package github.com/docker/docker/client github.com/moby/moby/client

// Package docker makes one attempt, and has no timeout until WithTimeout or a client
// with one. Calls that last as long as a transfer or a container are streams.
package docker

import (
	"net/http"
	"strings"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

type Client struct {
	client *http.Client
	host   string // without its scheme
	doubt  int    // unknown once an option may have done anything
}

type Opt func(*Client) error

func NewClientWithOpts(opts ...Opt) (*Client, error) {
	c := &Client{client: &http.Client{Transport: &http.Transport{}}, host: "docker"}
	for _, set := range opts {
		if model.Known(set) {
			set(c)
		} else {
			c.doubt = model.Unknown[int]()
		}
	}
	return c, model.Local()
}

func New(opts ...Opt) (*Client, error) { return NewClientWithOpts(opts...) }
func NewEnvClient() (*Client, error)   { return New() }

func NewClient(host, _ string, client *http.Client) (*Client, error) {
	return New(WithHost(host), WithHTTPClient(client))
}

func WithHost(url string) Opt {
	return func(c *Client) error {
		_, c.host, _, _ = model.SplitURL(url)
		return nil
	}
}

func WithHTTPClient(client *http.Client) Opt {
	return func(c *Client) error {
		if !model.Known(client) || client != nil {
			c.client = client
		}
		return nil
	}
}

func WithTimeout(d time.Duration) Opt {
	return func(c *Client) error { c.client.Timeout = d; return nil }
}

func WithDialContext() Opt {
	return func(c *Client) error { c.doubt = model.Unknown[int](); return nil }
}

func FromEnv() error { return nil }

// lasting are the calls that go on for as long as a transfer or a container does.
const lasting = " ContainerAttach ContainerExecAttach ExecAttach ContainerExecStart ExecStart ContainerExport ContainerLogs ContainerStats ContainerWait" +
	" CopyFromContainer CopyToContainer DialHijack ImageBuild ImageCreate ImageImport ImageLoad ImagePull ImagePush ImageSave PluginInstall ServiceLogs TaskLogs "

func (c *Client) ANY(op model.Op) (any, error) {
	if !op.HasContext || !op.Fails {
		return sdk.Other(op)
	}
	client := c.client
	if !model.Sure(c.doubt) {
		client = &http.Client{Timeout: client.Timeout, Transport: model.Unknown[http.RoundTripper]()}
	}
	r := sdk.Request(op.Ctx, "http://"+c.host, op)
	if sdk.Is(op.Name, lasting) {
		sdk.StayOpen(r)
	}
	resp, err := client.Do(r)
	return nil, sdk.Conceal(sdk.Failure(resp, err, nil))
}

// ANY covers the other options, and clients that were built out of sight.
func ANY(op model.Op) (any, error) {
	switch {
	case op.Type == "" && strings.HasPrefix(op.Name, "With"):
		return Opt(func(*Client) error { return nil }), nil
	case strings.HasSuffix(op.Type, "APIClient"):
		return (&Client{client: &http.Client{}, host: "docker", doubt: model.Unknown[int]()}).ANY(op)
	}
	return sdk.Other(op)
}
