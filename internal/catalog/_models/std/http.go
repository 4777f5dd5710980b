//reslint:package net/http

package http

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/url"
	"strings"
	"time"

	"reslint/model"
)

type Header map[string][]string

func CanonicalHeaderKey(string) string

func (h Header) Set(key, value string) { h[CanonicalHeaderKey(key)] = []string{value} }
func (h Header) Add(key, value string) { h.Set(key, value) }
func (h Header) Del(key string)        { delete(h, CanonicalHeaderKey(key)) }

func (h Header) Values(key string) []string { return h[CanonicalHeaderKey(key)] }

func (h Header) Get(key string) string {
	if v := h.Values(key); len(v) > 0 {
		return v[0]
	}
	return ""
}

func (h Header) Clone() Header {
	if !model.Known(h) {
		return h
	}
	c := Header{}
	for key, v := range h {
		c[key] = v
	}
	return c
}

type Request struct {
	Method  string
	URL     *url.URL
	Header  Header
	Body    io.ReadCloser
	GetBody func() (io.ReadCloser, error)
	ctx     context.Context

	RPC, Harmless bool // for models: it carries a call that is judged as gRPC's are, and one that is safe to repeat
}

var NoBody io.ReadCloser = noBody{}

type noBody struct{ io.ReadCloser }

func MaxBytesReader(_ any, r io.ReadCloser, _ int64) io.ReadCloser { return r }

func NewRequest(method, address string, body io.Reader) (*Request, error) {
	return NewRequestWithContext(nil, method, address, body)
}

func NewRequestWithContext(ctx context.Context, method, address string, body io.Reader) (*Request, error) {
	u, err := url.Parse(address)
	r := &Request{Method: method, URL: u, Header: Header{}, ctx: ctx}
	if body != nil {
		r.Body = io.NopCloser(body)
	}
	switch b := body.(type) {
	case *bytes.Buffer:
		r.GetBody = replay(*b)
	case *bytes.Reader:
		r.GetBody = replay(*b)
	case *strings.Reader:
		r.GetBody = replay(*b)
	}
	return r, err
}

func replay[T any](snapshot T) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) {
		fresh := snapshot
		return io.NopCloser(model.As[io.Reader](&fresh)), nil
	}
}

func (r *Request) Context() context.Context {
	if model.Sure(r.ctx) && r.ctx == nil {
		return context.Background()
	}
	return r.ctx
}

func (r *Request) WithContext(ctx context.Context) *Request {
	c := *r
	c.ctx = ctx
	return &c
}

func (r *Request) Clone(ctx context.Context) *Request {
	c := r.WithContext(ctx)
	c.Header = r.Header.Clone()
	if model.Known(r.URL) && r.URL != nil {
		u := *r.URL
		c.URL = &u
	}
	return c
}

type Response struct {
	Status     string
	StatusCode int
	Header     Header
	Body       io.ReadCloser
	Request    *Request
}

// NewResponse is for models: the reply with a status. A 429 says when to come back.
func NewResponse(r *Request, status int) *Response {
	resp := &Response{Status: model.Reply[string](), StatusCode: status, Header: model.Reply[Header](), Body: model.Reply[io.ReadCloser](), Request: r}
	if model.Replaying() && status >= 400 {
		resp.Header = Header{}
		if status == 429 && !model.Terse() {
			resp.Header["Retry-After"] = []string{model.Asked("2")}
		}
	}
	return resp
}

type RoundTripper interface {
	RoundTrip(*Request) (*Response, error)
}

type Transport struct {
	ResponseHeaderTimeout time.Duration
	DialContext           func(ctx context.Context, network, address string) (net.Conn, error)
	Dial                  func(network, address string) (net.Conn, error)
}

var DefaultTransport RoundTripper = &Transport{}

func (t *Transport) Clone() *Transport {
	c := *t
	return &c
}

func (t *Transport) RoundTrip(r *Request) (*Response, error) {
	return send(model.Limit(r.Context(), t.ResponseHeaderTimeout, t), r, model.SetsDeadline(t.DialContext) || model.SetsDeadline(t.Dial))
}

func send(ctx context.Context, r *Request, unsure bool) (*Response, error) {
	method := r.Method
	if model.Sure(method) && method == "" {
		method = "GET"
	}
	call := model.Call{Ctx: ctx, Protocol: "http", Method: method, Target: r.URL.String(), Header: r.Header, Body: r.Body, Unsure: unsure}
	if model.Sure(r.RPC) && r.RPC {
		call.Protocol, call.Method, call.Target, call.Harmless = "grpc", r.URL.Path, r.URL.Host, r.Harmless
	}
	status, err := model.Send(call)
	if err != nil {
		return nil, err
	}
	return NewResponse(r, status), nil
}

type Client struct {
	Transport RoundTripper
	Timeout   time.Duration
}

var DefaultClient = &Client{}

func (c *Client) Do(r *Request) (resp *Response, err error) {
	r = r.WithContext(model.Limit(r.Context(), c.Timeout, c))
	switch rt := c.Transport; {
	case !model.Known(rt) || rt != nil && model.Opaque(rt):
		resp, err = send(r.ctx, r, true)
	case rt == nil:
		resp, err = DefaultTransport.RoundTrip(r)
	default:
		resp, err = rt.RoundTrip(r)
	}
	if err != nil {
		return nil, model.Told[error](&url.Error{Op: verbs[r.Method], Err: err})
	}
	return resp, nil
}

var verbs = map[string]string{"GET": "Get", "HEAD": "Head", "POST": "Post", "PUT": "Put", "PATCH": "Patch", "DELETE": "Delete"}

func (c *Client) do(method, address string, body io.Reader) (*Response, error) {
	r, _ := NewRequest(method, address, body)
	return c.Do(r)
}

func (c *Client) Get(address string) (*Response, error)  { return c.do("GET", address, nil) }
func (c *Client) Head(address string) (*Response, error) { return c.do("HEAD", address, nil) }

func (c *Client) Post(address, _ string, body io.Reader) (*Response, error) {
	return c.do("POST", address, body)
}

func (c *Client) PostForm(address string, form url.Values) (*Response, error) {
	return c.do("POST", address, strings.NewReader(form.Encode()))
}

func Get(address string) (*Response, error)  { return DefaultClient.Get(address) }
func Head(address string) (*Response, error) { return DefaultClient.Head(address) }

func Post(address, contentType string, body io.Reader) (*Response, error) {
	return DefaultClient.Post(address, contentType, body)
}

func PostForm(address string, form url.Values) (*Response, error) {
	return DefaultClient.PostForm(address, form)
}

type HandlerFunc func(w any, r *Request)

func (f HandlerFunc) ServeHTTP(w any, r *Request) { f(w, r) }
