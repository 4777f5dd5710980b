//reslint:package github.com/imroc/req/v3

// Package req has a timeout of 2 minutes, and one attempt. With a retry count it sends any
// method again after an error, a fixed 100ms later, unless a condition replaces that rule.
package req

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"reslint/model"
	"reslint/model/sdk"
)

type (
	condition func(*Response, error) bool
	interval  func(*Response, int) time.Duration
)

type policy struct {
	count      int
	wait       interval
	conditions []condition
	hooks      []func(*Response, error)
}

type Client struct {
	BaseURL string
	Headers http.Header
	client  *http.Client
	retry   policy
	before  []func(*Client, *Request) error
	after   []func(*Client, *Response) error
	ownRule bool // for what counts as a success
}

func C() *Client {
	return &Client{
		Headers: http.Header{},
		client:  &http.Client{Transport: &http.Transport{}, Timeout: 2 * time.Minute},
		retry:   policy{wait: fixed(100 * time.Millisecond)},
	}
}

func NewClient() *Client { return C() }

var standard = C()

func DefaultClient() *Client     { return standard }
func SetDefaultClient(c *Client) { standard = c }

func fixed(d time.Duration) interval { return func(*Response, int) time.Duration { return d } }

const verbs = " Get Post Put Patch Delete Head Options Query "

// ANY covers the functions that use the default client.
func ANY(op model.Op) (any, error) {
	switch {
	case op.Type != "":
		return sdk.Other(op)
	case sdk.Is(strings.TrimPrefix(op.Name, "Must"), verbs) || strings.HasPrefix(op.Name, "SetBody") || strings.HasPrefix(op.Name, "SetHeader") ||
		strings.HasPrefix(op.Name, "SetRetry") || strings.HasPrefix(op.Name, "AddRetry") || op.Name == "SetContext":
		return standard.R().ANY(op)
	case sdk.Is(op.Name, " R NewRequest DevMode SetTimeout SetBaseURL GetClient OnBeforeRequest OnAfterResponse WrapRoundTrip WrapRoundTripFunc ") ||
		strings.Contains(op.Name, "Common"):
		return standard.ANY(op)
	}
	return sdk.Other(op)
}

func (c *Client) R() *Request {
	return &Request{Headers: c.Headers.Clone(), client: c, retry: c.retry, ctx: context.Background()}
}

func (c *Client) Do(r *http.Request) (*http.Response, error) { return c.client.Do(r) }

func (c *Client) Clone() *Client {
	clone, client := *c, *c.client
	clone.client, clone.Headers = &client, c.Headers.Clone()
	return &clone
}

func (c *Client) ANY(op model.Op) (any, error) {
	switch name := plain(op.Name); {
	case sdk.Is(name, " R NewRequest "):
		return c.R(), nil
	case sdk.Is(name, verbs):
		r := c.R()
		r.Method = strings.ToUpper(name)
		if urls := model.As[[]string](op.Last); len(urls) > 0 {
			r.RawURL = urls[0]
		}
		return r, nil
	case name == "GetClient":
		return c.client, nil
	case name == "SetTimeout":
		c.client.Timeout = model.As[time.Duration](op.Last)
	case name == "SetBaseURL":
		c.BaseURL = model.As[string](op.Last)
	case name == "OnBeforeRequest":
		c.before = append(c.before, model.As[func(*Client, *Request) error](op.Last))
	case name == "OnAfterResponse":
		c.after = append(c.after, model.As[func(*Client, *Response) error](op.Last))
	case name == "SetResultStateCheckFunc":
		c.ownRule = true
	case strings.HasPrefix(name, "WrapRoundTrip") || strings.HasPrefix(name, "SetDial") || sdk.Is(name, " GetTransport SetUnixSocket SetResponseHeaderTimeout "):
		model.Escape(op.Args)
		c.client.Transport = model.Unknown[http.RoundTripper]()
	case configure(name, op, &c.retry, c.Headers):
	case strings.HasPrefix(name, "Get") || name == "NewParallelDownload":
		return sdk.Other(op)
	default:
		model.Escape(op.Args)
	}
	return c, model.Local()
}

// plain turns the name of a client's setting into that of a request's.
func plain(name string) string {
	switch {
	case strings.HasPrefix(name, "SetCommon"):
		return "Set" + strings.TrimPrefix(name, "SetCommon")
	case strings.HasPrefix(name, "AddCommon"):
		return "Add" + strings.TrimPrefix(name, "AddCommon")
	}
	return name
}

// configure applies a setting that clients and requests share, and reports whether it is one.
func configure(name string, op model.Op, p *policy, header http.Header) bool {
	switch name {
	case "SetHeader", "SetHeaderNonCanonical":
		header.Set(model.As[string](op.Args[0]), model.As[string](op.Last))
	case "SetHeaders", "SetHeadersNonCanonical":
		for key, value := range model.As[map[string]string](op.Last) {
			header.Set(key, value)
		}
	case "SetRetryCount":
		p.count = model.As[int](op.Last)
	case "SetRetryInterval":
		p.wait = model.As[interval](op.Last)
	case "SetRetryFixedInterval":
		p.wait = fixed(model.As[time.Duration](op.Last))
	case "SetRetryBackoffInterval":
		first, longest := model.As[time.Duration](op.Args[0]), model.As[time.Duration](op.Last)
		p.wait = func(_ *Response, n int) time.Duration { return sdk.Spread(sdk.Doubling(first, longest, n), 0.5) }
	case "SetRetryCondition":
		p.conditions = []condition{model.As[condition](op.Last)}
	case "AddRetryCondition":
		p.conditions = append(p.conditions, model.As[condition](op.Last))
	case "SetRetryHook":
		p.hooks = []func(*Response, error){model.As[func(*Response, error)](op.Last)}
	case "AddRetryHook":
		p.hooks = append(p.hooks, model.As[func(*Response, error)](op.Last))
	default:
		return false
	}
	return true
}

type Request struct {
	Method, RawURL string
	Headers        http.Header
	RetryAttempt   int
	body           string
	client         *Client
	retry          policy
	ctx            context.Context
	after          []func(*Client, *Response) error
}

func (r *Request) Context() context.Context { return r.ctx }

func (r *Request) ANY(op model.Op) (any, error) {
	switch verb := strings.TrimPrefix(op.Name, "Must"); {
	case sdk.Is(verb, verbs):
		return r.Send(strings.ToUpper(verb), model.As[string](op.Last))
	case op.Name == "SetContext":
		r.ctx = op.Ctx
	case op.Name == "SetURL":
		r.RawURL = model.As[string](op.Last)
	case op.Name == "SetClient":
		r.client = model.As[*Client](op.Last)
	case op.Name == "GetClient":
		return r.client, nil
	case op.Name == "OnAfterResponse":
		r.after = append(r.after, model.As[func(*Client, *Response) error](op.Last))
	case strings.HasPrefix(op.Name, "SetBody") || strings.HasPrefix(op.Name, "SetFormData"):
		r.body = model.Encode(op.Last)
	case configure(op.Name, op, &r.retry, r.Headers):
	case strings.HasPrefix(op.Name, "Get") || op.Name == "TraceInfo":
		return sdk.Other(op)
	default:
		model.Escape(op.Args)
	}
	return r, nil
}

func (r *Request) Send(method, url string) (*Response, error) {
	r.Method, r.RawURL = method, url
	resp := r.Do()
	return resp, resp.Err
}

func (r *Request) Do(ctx ...context.Context) *Response {
	if len(ctx) > 0 && ctx[0] != nil {
		r.ctx = ctx[0]
	}
	if !model.Known(r.retry.wait) {
		return r.attempt()
	}
	for n := 0; ; n++ {
		r.RetryAttempt = n
		resp := r.attempt()
		if r.retry.count >= 0 && n >= r.retry.count || model.Replaying() && errors.Is(resp.Err, context.Canceled) || !r.retry.takes(resp) {
			return resp
		}
		for _, hook := range r.retry.hooks {
			hook(resp, resp.Err)
		}
		_ = model.Sleep(context.Background(), r.retry.wait(resp, n+1), false)
	}
}

func (p policy) takes(resp *Response) bool {
	for _, holds := range p.conditions {
		if holds(resp, resp.Err) {
			return true
		}
	}
	return len(p.conditions) == 0 && resp.Err != nil
}

func (r *Request) attempt() *Response {
	c, resp := r.client, &Response{Request: r}
	for _, f := range c.before {
		_ = f(c, r)
	}
	url := r.RawURL
	if absolute := strings.HasPrefix(url, "http"); !model.Sure(absolute) || !absolute {
		url = c.BaseURL + url
	}
	var body io.Reader
	if !model.Sure(r.body) || r.body != "" {
		body = strings.NewReader(r.body)
	}
	request, _ := http.NewRequestWithContext(r.ctx, r.Method, url, body)
	request.Header = r.Headers
	resp.Response, resp.Err = c.client.Do(request)
	resp.inspect(c.after)
	resp.inspect(r.after)
	return resp
}

type Response struct {
	*http.Response
	Err     error
	Request *Request
}

func (r *Response) inspect(after []func(*Client, *Response) error) {
	for _, f := range after {
		if err := f(r.Request.client, r); err != nil {
			r.Err = err
		}
	}
}

func (r *Response) GetStatusCode() int {
	if r.Response == nil {
		return 0
	}
	return r.StatusCode
}

func (r *Response) GetHeader(key string) string {
	if r.Response == nil {
		return ""
	}
	return r.Header.Get(key)
}

func (r *Response) within(least, most int) bool {
	if r.Request.client.ownRule {
		return model.Reply[bool]()
	}
	return r.GetStatusCode() >= least && r.GetStatusCode() <= most
}

func (r *Response) IsSuccessState() bool { return r.within(200, 299) }
func (r *Response) IsErrorState() bool   { return r.within(400, 999) }
func (r *Response) IsSuccess() bool      { return r.IsSuccessState() }
func (r *Response) IsError() bool        { return r.IsErrorState() }

func (r *Response) ANY(op model.Op) (any, error) {
	if model.Escape(op.Args); r.Err != nil {
		return nil, r.Err
	}
	return nil, model.Local()
}
