//reslint:package github.com/valyala/fasthttp

// Package fasthttp makes 5 attempts at GET, HEAD and PUT after a reset or a timeout,
// with no wait and no option for one. It has no timeout, and takes no context.
package fasthttp

import (
	"context"
	"errors"
	"syscall"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

// Request stands for its header and its URI.
type Request struct {
	method, url string
	header      map[string][]string
	timeout     time.Duration
	streamed    bool
}

func AcquireRequest() *Request { return &Request{header: map[string][]string{}} }

func (r *Request) SetRequestURI(url string)   { r.url = url }
func (r *Request) SetTimeout(d time.Duration) { r.timeout = d }
func (r *Request) SetBodyStream()             { r.streamed = true }

// ANY reaches the request through a pointer to one of its parts, so it must not
// replace it whole.
func (r *Request) ANY(op model.Op) (any, error) {
	switch op.Name {
	case "SetMethod", "SetMethodBytes":
		r.method = model.As[string](op.Last)
	case "Set", "Add":
		if r.header != nil {
			r.header[model.As[string](op.Args[0])] = []string{model.As[string](op.Last)}
		}
	}
	return nil, model.Local()
}

type Response struct{ status int }

func AcquireResponse() *Response    { return &Response{} }
func (r *Response) StatusCode() int { return r.status }

type Client struct {
	ReadTimeout                             time.Duration
	MaxIdemponentCallAttempts               int
	RetryIf, RetryIfErr, RetryIfErrUpstream any
	Dial, DialTimeout                       any
}

type HostClient Client

func (c *HostClient) ANY(op model.Op) (any, error) { return (*Client)(c).ANY(op) }

func ANY(op model.Op) (any, error) {
	if op.Type == "" {
		return (&Client{}).ANY(op)
	}
	return sdk.Other(op)
}

func (c *Client) ANY(op model.Op) (any, error) {
	if !sdk.Is(op.Name, " Do DoRedirects DoTimeout DoDeadline ") {
		return sdk.Other(op)
	}
	r := model.As[*Request](op.Args[0])
	ctx, method := model.Limit(context.Background(), r.timeout, nil), r.method
	if op.Name == "DoTimeout" {
		ctx = model.Limit(ctx, model.As[time.Duration](op.Last), nil)
	} else if op.Name == "DoDeadline" {
		ctx = model.Limit(ctx, time.Until(model.As[time.Time](op.Last)), nil)
	}
	if model.Sure(method) && method == "" {
		method = "GET"
	}
	timed := op.Name == "DoTimeout" || op.Name == "DoDeadline" || r.timeout != 0
	plain := model.Known(c.RetryIf) && c.RetryIf == nil && c.RetryIfErr == nil && c.RetryIfErrUpstream == nil
	repeats := plain && model.Sure(method) && sdk.Is(method, " GET HEAD PUT ") && !r.streamed
	for n := 1; ; n++ {
		status, err := model.Send(model.Call{
			Ctx: model.Limit(ctx, c.ReadTimeout, c), Protocol: "http", Method: method, Target: r.url, Header: r.header,
			Unsure: model.SetsDeadline(c.Dial) || model.SetsDeadline(c.DialTimeout),
		})
		if err == nil {
			model.As[*Response](op.Args[1]).status = status
			return nil, nil
		}
		if !repeats || n >= sdk.Or(c.MaxIdemponentCallAttempts, 5) || errors.Is(err, syscall.ECONNREFUSED) || timed && c.ReadTimeout == 0 && !sdk.Reset(err) {
			return nil, err
		}
		model.Sleep(ctx, 0, true)
	}
}
