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

type Request struct {
	Header   RequestHeader
	url      string
	timeout  time.Duration
	streamed bool
}

func AcquireRequest() *Request { return &Request{} }

func (r *Request) SetRequestURI(url string)   { r.url = url }
func (r *Request) SetTimeout(d time.Duration) { r.timeout = d }
func (r *Request) SetBodyStream()             { r.streamed = true }

type RequestHeader struct {
	method string
	all    map[string][]string
}

func (h *RequestHeader) SetMethod(method string)      { h.method = method }
func (h *RequestHeader) SetMethodBytes(method []byte) { h.method = string(method) }
func (h *RequestHeader) Add(name, value string)       { h.Set(name, value) }

func (h *RequestHeader) Set(name, value string) {
	if h.all == nil {
		h.all = map[string][]string{}
	}
	h.all[name] = []string{value}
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
	ctx, method := model.Limit(context.Background(), r.timeout, nil), r.Header.method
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
			Ctx: model.Limit(ctx, c.ReadTimeout, c), Protocol: "http", Method: method, Target: r.url, Header: r.Header.all,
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
