//reslint:package github.com/go-resty/resty/v2 resty.dev/v3

// Package resty has no timeout and one attempt. With a retry count, v2 sends any
// method again after a network error, unless a condition replaces that rule; v3
// sends only idempotent methods again, after a timeout or when a condition holds.
package resty

import (
	"context"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

func v3() bool { return model.Package() == "resty.dev/v3" }

type condition func(*Response, error) bool

// policy is set on a client, and in part or whole on a request.
type policy struct {
	conditions []condition
	timeout    time.Duration
	anyMethod  bool
	noDefault  bool
	delay      func(*Response, error) (time.Duration, error)
}

type Client struct {
	BaseURL, HostURL string
	Header           http.Header
	RetryCount       int
	RetryWaitTime    time.Duration
	RetryMaxWaitTime time.Duration
	RetryConditions  []condition
	RetryAfter       func(*Client, *Response) (time.Duration, error)

	policy  policy
	http    *http.Client
	ctx     context.Context
	before  []func(*Client, *Request) error
	after   []func(*Client, *Response) error
	prepare func(*Client, *http.Request) error
}

func New() *Client { return NewWithClient(&http.Client{Transport: &http.Transport{}}) }

func NewWithClient(hc *http.Client) *Client {
	return &Client{Header: http.Header{}, RetryWaitTime: 100 * time.Millisecond, RetryMaxWaitTime: 2 * time.Second, http: hc}
}

func (c *Client) GetClient() *http.Client { return c.http }
func (c *Client) Client() *http.Client    { return c.http }

func (c *Client) SetBaseURL(url string) *Client               { c.BaseURL = url; return c }
func (c *Client) SetHostURL(url string) *Client               { c.BaseURL = url; return c }
func (c *Client) SetHeader(name, value string) *Client        { c.Header.Set(name, value); return c }
func (c *Client) SetHeaders(all map[string]string) *Client    { setAll(c.Header, all); return c }
func (c *Client) SetContext(ctx context.Context) *Client      { c.ctx = ctx; return c }
func (c *Client) SetTransport(t http.RoundTripper) *Client    { c.http.Transport = t; return c }
func (c *Client) SetRetryCount(n int) *Client                 { c.RetryCount = n; return c }
func (c *Client) SetRetryWaitTime(d time.Duration) *Client    { c.RetryWaitTime = d; return c }
func (c *Client) SetRetryMaxWaitTime(d time.Duration) *Client { c.RetryMaxWaitTime = d; return c }
func (c *Client) SetRetryAllowNonIdempotent(on bool) *Client  { c.policy.anyMethod = on; return c }
func (c *Client) SetAllowNonIdempotentRetry(on bool) *Client  { c.policy.anyMethod = on; return c }
func (c *Client) SetRetryDefaultConditions(on bool) *Client   { c.policy.noDefault = !on; return c }
func (c *Client) AddRetryCondition(f condition) *Client       { return c.AddRetryConditions(f) }

func (c *Client) SetTimeout(d time.Duration) *Client {
	if v3() {
		c.policy.timeout = d
	} else {
		c.http.Timeout = d
	}
	return c
}

func (c *Client) AddRetryConditions(fs ...condition) *Client {
	c.RetryConditions = append(c.RetryConditions, fs...)
	return c
}

func (c *Client) AddRetryAfterErrorCondition() *Client {
	return c.AddRetryCondition(func(r *Response, _ error) bool { return r.IsError() })
}

func (c *Client) SetRetryAfter(f func(*Client, *Response) (time.Duration, error)) *Client {
	c.RetryAfter = f
	return c
}

func (c *Client) SetRetryDelayStrategy(f func(*Response, error) (time.Duration, error)) *Client {
	c.policy.delay = f
	return c
}

func RetryConstantDelayStrategy(d time.Duration) func(*Response, error) (time.Duration, error) {
	return func(*Response, error) (time.Duration, error) { return d, nil }
}

func RetryConditionStatusTooManyRequests(r *Response, _ error) bool { return r.StatusCode() == 429 }
func RetryConditionStatus5XX(r *Response, _ error) bool             { return r.StatusCode() >= 500 }
func RetryConditionStatusZero(r *Response, _ error) bool            { return r.StatusCode() == 0 }

func (c *Client) OnBeforeRequest(f func(*Client, *Request) error) *Client {
	c.before = append(c.before, f)
	return c
}

func (c *Client) OnAfterResponse(f func(*Client, *Response) error) *Client {
	c.after = append(c.after, f)
	return c
}

func (c *Client) AddRequestMiddleware(f func(*Client, *Request) error) *Client {
	return c.OnBeforeRequest(f)
}

func (c *Client) AddResponseMiddleware(f func(*Client, *Response) error) *Client {
	return c.OnAfterResponse(f)
}

func (c *Client) SetPreRequestHook(f func(*Client, *http.Request) error) *Client {
	c.prepare = f
	return c
}

func (c *Client) Clone() *Client {
	clone := *c
	return &clone
}

// ANY covers the other setters. The transport that one gives out can be changed unseen.
func (c *Client) ANY(op model.Op) (any, error) {
	if sdk.Is(op.Name, " Transport HTTPTransport ") {
		return c.http.Transport, nil
	}
	if op.Fails {
		return sdk.Other(op)
	}
	return c, nil
}

type Request struct {
	Method, URL      string
	Header           http.Header
	Body             any
	Attempt          int
	RetryCount       int
	RetryWaitTime    time.Duration
	RetryMaxWaitTime time.Duration

	client *Client
	policy policy
	ctx    context.Context
	params string
	result any
}

func (c *Client) NewRequest() *Request { return c.R() }

func (c *Client) R() *Request {
	return &Request{
		Header: http.Header{}, RetryCount: c.RetryCount, RetryWaitTime: c.RetryWaitTime, RetryMaxWaitTime: c.RetryMaxWaitTime,
		client: c, policy: c.policy, ctx: c.ctx,
	}
}

func (r *Request) SetContext(ctx context.Context) *Request   { r.ctx = ctx; return r }
func (r *Request) WithContext(ctx context.Context) *Request  { r.ctx = ctx; return r }
func (r *Request) SetHeader(name, value string) *Request     { r.Header.Set(name, value); return r }
func (r *Request) SetHeaderVerbatim(name, v string) *Request { r.Header.Set(name, v); return r }
func (r *Request) SetHeaders(all map[string]string) *Request { setAll(r.Header, all); return r }
func (r *Request) SetBody(body any) *Request                 { r.Body = body; return r }
func (r *Request) SetFormData(form any) *Request             { r.Body = model.Encode(form); return r }
func (r *Request) SetFormDataFromValues(form any) *Request   { return r.SetFormData(form) }
func (r *Request) SetQueryParams(all any) *Request           { r.params += model.Encode(all); return r }
func (r *Request) SetQueryParam(name, value string) *Request {
	r.params += name + "=" + value + "&"
	return r
}
func (r *Request) SetPathParam(_, value string) *Request        { r.params += model.Mix("", value); return r }
func (r *Request) SetResult(v any) *Request                     { r.result = v; return r }
func (r *Request) SetMethod(method string) *Request             { r.Method = method; return r }
func (r *Request) SetURL(url string) *Request                   { r.URL = url; return r }
func (r *Request) SetTimeout(d time.Duration) *Request          { r.policy.timeout = d; return r }
func (r *Request) SetRetryCount(n int) *Request                 { r.RetryCount = n; return r }
func (r *Request) SetRetryWaitTime(d time.Duration) *Request    { r.RetryWaitTime = d; return r }
func (r *Request) SetRetryMaxWaitTime(d time.Duration) *Request { r.RetryMaxWaitTime = d; return r }
func (r *Request) SetRetryAllowNonIdempotent(on bool) *Request  { r.policy.anyMethod = on; return r }
func (r *Request) SetAllowNonIdempotentRetry(on bool) *Request  { r.policy.anyMethod = on; return r }
func (r *Request) SetRetryDefaultConditions(on bool) *Request   { r.policy.noDefault = !on; return r }
func (r *Request) AddRetryCondition(f condition) *Request       { return r.AddRetryConditions(f) }

func (r *Request) AddRetryConditions(fs ...condition) *Request {
	r.policy.conditions = append(r.policy.conditions, fs...)
	return r
}

func (r *Request) SetRetryConditions(fs ...condition) *Request {
	client := *r.client
	client.RetryConditions = nil
	r.client, r.policy.conditions = &client, fs
	return r
}

func (r *Request) SetRetryDelayStrategy(f func(*Response, error) (time.Duration, error)) *Request {
	r.policy.delay = f
	return r
}

func (r *Request) Context() context.Context {
	if model.Sure(r.ctx) && r.ctx == nil {
		return context.Background()
	}
	return r.ctx
}

// ANY covers the other setters.
func (r *Request) ANY(model.Op) (any, error) { return r, nil }

func setAll(h http.Header, all map[string]string) {
	for name, value := range all {
		h.Set(name, value)
	}
}

func (r *Request) Get(url string) (*Response, error)     { return r.Execute("GET", url) }
func (r *Request) Head(url string) (*Response, error)    { return r.Execute("HEAD", url) }
func (r *Request) Post(url string) (*Response, error)    { return r.Execute("POST", url) }
func (r *Request) Put(url string) (*Response, error)     { return r.Execute("PUT", url) }
func (r *Request) Patch(url string) (*Response, error)   { return r.Execute("PATCH", url) }
func (r *Request) Delete(url string) (*Response, error)  { return r.Execute("DELETE", url) }
func (r *Request) Options(url string) (*Response, error) { return r.Execute("OPTIONS", url) }
func (r *Request) Send() (*Response, error)              { return r.Execute(r.Method, r.URL) }

func (r *Request) Execute(method, url string) (*Response, error) {
	r.Method, r.URL = method, url
	c, ctx := r.client, r.Context()
	if !model.Known(c) {
		req, _ := http.NewRequestWithContext(ctx, method, model.Unknown[string]()+url, r.body())
		req.Header = model.Unknown[http.Header]()
		raw, err := model.Unknown[*http.Client]().Do(req)
		return &Response{Request: r, RawResponse: raw}, err
	}
	for n := 0; ; n++ {
		r.Attempt = n + 1
		resp, err, final := r.send(ctx, method, url)
		if n >= r.RetryCount || sdk.Over(ctx, err) || !r.retries(resp, err, final) {
			return resp, err
		}
		wait, stop := r.wait(resp, err, n)
		if stop != nil {
			return resp, stop
		}
		if err := model.Sleep(ctx, wait, false); err != nil {
			return resp, err
		}
	}
}

// send makes one attempt. The error of a middleware is final.
func (r *Request) send(ctx context.Context, method, url string) (resp *Response, err error, final bool) {
	c := r.client
	for _, f := range c.before {
		f(c, r)
		ctx = r.Context()
	}
	if base := c.BaseURL + c.HostURL; model.Known(url) && strings.HasPrefix(url, "/") || model.Known(base) && base != "" && !model.Known(url) {
		url = base + url
	}
	if r.params != "" {
		url += "?" + r.params
	}
	req, _ := http.NewRequestWithContext(model.Limit(ctx, r.policy.timeout, nil), method, url, r.body())
	for name, values := range c.Header {
		req.Header[name] = values
	}
	for name, values := range r.Header {
		req.Header[name] = values
	}
	if c.prepare != nil {
		c.prepare(c, req)
	}
	raw, err := c.http.Do(req)
	resp = &Response{Request: r, RawResponse: raw}
	if err != nil {
		return resp, err, false
	}
	model.Escape(r.result)
	for _, f := range c.after {
		if err := f(c, resp); err != nil {
			return resp, err, true
		}
	}
	return resp, nil, false
}

func (r *Request) body() io.Reader {
	switch body := r.Body.(type) {
	case nil:
		return nil
	case string:
		return strings.NewReader(body)
	case []byte:
		return strings.NewReader(string(body))
	case io.Reader:
		if !v3() { // which rewinds it, or does not retry
			return body
		}
	}
	return strings.NewReader(model.Encode(r.Body))
}

func (r *Request) retries(resp *Response, err error, final bool) bool {
	again := err != nil && !final
	if v3() {
		if !r.policy.anyMethod && (!model.Sure(r.Method) || r.Method == "POST" || r.Method == "PATCH") {
			return false
		}
		if again && !r.policy.noDefault && os.IsTimeout(err) {
			return true
		}
		again = false
	}
	for _, holds := range append(r.policy.conditions, r.client.RetryConditions...) {
		if holds(resp, err) {
			return true
		}
		again = false
	}
	return again
}

func (r *Request) wait(resp *Response, err error, n int) (time.Duration, error) {
	least, most := r.RetryWaitTime, r.RetryMaxWaitTime
	wait := least
	if !model.Known(least) || !model.Known(most) || most < 0 {
		wait = sdk.Spread(least, 0.5)
	} else if least < most { // otherwise the least wait swallows the random part
		wait = least + sdk.Spread(sdk.Doubling(least, most, n)-least, 0.5)
	}
	if r.policy.delay != nil {
		wait, _ = r.policy.delay(resp, err)
	}
	if v3() {
		return sdk.RetryAfter(resp.RawResponse, wait), nil
	}
	if ask := r.client.RetryAfter; ask != nil {
		if asked, err := ask(r.client, resp); err != nil || asked != 0 {
			return max(least, min(asked, most)), err
		}
	}
	return wait, nil
}

type Response struct {
	Request     *Request
	RawResponse *http.Response
}

func (r *Response) StatusCode() int {
	if r.RawResponse == nil {
		return 0
	}
	return r.RawResponse.StatusCode
}

func (r *Response) Header() http.Header {
	if r.RawResponse == nil {
		return http.Header{}
	}
	return r.RawResponse.Header
}

func (r *Response) IsError() bool         { return r.StatusCode() > 399 }
func (r *Response) IsStatusFailure() bool { return r.IsError() }
func (r *Response) IsSuccess() bool       { return r.StatusCode() > 199 && r.StatusCode() < 300 }
func (r *Response) IsStatusSuccess() bool { return r.IsSuccess() }
