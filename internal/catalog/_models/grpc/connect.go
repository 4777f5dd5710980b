//reslint:package connectrpc.com/connect github.com/bufbuild/connect-go

// Package connect makes one attempt, and has no timeout, but for what its HTTP client and
// unary interceptors add. Its calls are judged as gRPC calls, not as POSTs.
package connect

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"google.golang.org/grpc/codes"
	"reslint/model"
	"reslint/model/sdk"
)

// Code numbers errors as gRPC does.
type Code uint32

type Error struct {
	code Code
	err  error
}

func NewError(c Code, underlying error) *Error { return &Error{c, underlying} }

func (e *Error) Error() string { return model.Reply[string]() }
func (e *Error) Code() Code    { return e.code }
func (e *Error) Unwrap() error { return e.err }

func CodeOf(err error) Code {
	if !model.Replaying() {
		return model.Unknown[Code]()
	}
	var coded *Error
	if errors.As(err, &coded) {
		return coded.code
	}
	return Code(codes.Unknown)
}

type Spec struct {
	StreamType       uint8
	Schema           any
	Procedure        string
	IsClient         bool
	IdempotencyLevel int
}

type Request struct {
	Msg    any
	spec   Spec
	header http.Header
}

func NewRequest(message any) *Request { return &Request{Msg: message, header: http.Header{}} }

func (r *Request) Any() any   { return r.Msg }
func (r *Request) Spec() Spec { return r.spec }

func (r *Request) Header() http.Header {
	if model.Known(r.header) && r.header == nil {
		r.header = http.Header{}
	}
	return r.header
}

type (
	UnaryFunc            func(ctx context.Context, request any) (any, error)
	UnaryInterceptorFunc func(UnaryFunc) UnaryFunc
	Interceptor          interface{ WrapUnary(UnaryFunc) UnaryFunc }
)

func (f UnaryInterceptorFunc) WrapUnary(next UnaryFunc) UnaryFunc {
	if !model.Known(f) {
		return model.Unknown[UnaryFunc]()
	}
	return f(next)
}

type Client struct {
	client sdk.Doer
	url    string
	spec   Spec
	chain  []Interceptor
}

type option func(*Client)

func WithInterceptors(chain ...Interceptor) option {
	return func(c *Client) {
		if model.Sure(len(chain)) {
			c.chain = append(c.chain, chain...)
		} else {
			c.doubt()
		}
	}
}

func WithClientOptions(opts ...any) option {
	return func(c *Client) {
		if !model.Sure(len(opts)) {
			c.doubt()
		}
		for _, o := range opts {
			if model.Known(o) {
				model.As[option](o)(c)
			} else {
				c.doubt()
			}
		}
	}
}

func WithOptions(opts ...any) option   { return WithClientOptions(opts...) }
func WithIdempotency(level int) option { return func(c *Client) { c.spec.IdempotencyLevel = level } }

func unchanged(*Client) {}

func WithAcceptCompression() option   { return unchanged }
func WithCodec() option               { return unchanged }
func WithCompressMinBytes() option    { return unchanged }
func WithGRPC() option                { return unchanged }
func WithGRPCWeb() option             { return unchanged }
func WithHTTPGet() option             { return unchanged }
func WithHTTPGetMaxURLSize() option   { return unchanged }
func WithProtoJSON() option           { return unchanged }
func WithReadMaxBytes() option        { return unchanged }
func WithResponseInitializer() option { return unchanged }
func WithSchema() option              { return unchanged }
func WithSendCompression() option     { return unchanged }
func WithSendGzip() option            { return unchanged }
func WithSendMaxBytes() option        { return unchanged }

func NewClient(client sdk.Doer, url string, opts ...any) *Client {
	_, _, procedure, _ := model.SplitURL(url)
	c := &Client{client: client, url: url, spec: Spec{Schema: model.Unknown[any](), Procedure: procedure, IsClient: true}}
	WithClientOptions(opts...)(c)
	return c
}

// doubt says that something out of sight may bound the calls or retry them.
func (c *Client) doubt() { c.client = &http.Client{Transport: model.Unknown[http.RoundTripper]()} }

func (c *Client) CallUnary(ctx context.Context, request *Request) (any, error) {
	own := *c
	call := UnaryFunc(func(ctx context.Context, request any) (any, error) {
		if err := own.send(ctx, model.As[*Request](request), false); err != nil {
			return nil, err
		}
		return model.Reply[any](), nil
	})
	if model.Sure(len(c.chain)) {
		call = own.wrap(call, 0)
	} else {
		own.doubt()
	}
	return call(ctx, &Request{Msg: request.Msg, spec: c.spec, header: request.Header()})
}

// wrap puts the interceptors from i on around a call, the first one outermost.
func (c *Client) wrap(call UnaryFunc, i int) UnaryFunc {
	if i >= len(c.chain) {
		return call
	}
	call = c.wrap(call, i+1)
	if next := c.chain[i]; model.Known(next) && next == nil {
		return call
	} else if model.Known(next) && !model.Opaque(next) {
		if wrapped := next.WrapUnary(call); model.Known(wrapped) {
			return wrapped
		}
	}
	c.doubt()
	return call
}

func (c *Client) send(ctx context.Context, request *Request, stays bool) error {
	r, _ := http.NewRequestWithContext(ctx, "POST", c.url, strings.NewReader(model.Encode(request.Msg)))
	r.RPC, r.Harmless, r.Header = true, c.spec.IdempotencyLevel != 0, request.Header().Clone()
	if stays {
		r.Header = http.Header{}
		sdk.StayOpen(r)
	}
	resp, err := sdk.Send(c.client, r)
	switch {
	case !model.Replaying():
		return model.Unknown[error]()
	case err != nil:
		return model.Told[error](NewError(Code(codes.Of(0, cause(err))), err))
	case resp.StatusCode < 400:
		return nil
	}
	return model.Told[error](NewError(Code(codes.Of(resp.StatusCode, nil)), errors.New(model.Reply[string]())))
}

// cause returns what decides the code of a network's error. Since 1.21.1, a reset counts as canceled.
func cause(err error) error {
	if errors.Is(err, context.Canceled) || model.Package() == "connectrpc.com/connect" && !model.Before("v1.21.1") && sdk.Reset(err) {
		return context.Canceled
	}
	return err
}

// A stream keeps the error of its call until it is read.
type stream struct{ err error }

func (c *Client) open(ctx context.Context, request *Request) *stream {
	return &stream{c.send(ctx, request, true)}
}

func (c *Client) CallServerStream(ctx context.Context, request *Request) (*serverStream, error) {
	return &serverStream{c.send(ctx, request, true)}, model.Local()
}

func (c *Client) CallClientStream(ctx context.Context) *stream { return c.open(ctx, &Request{}) }
func (c *Client) CallBidiStream(ctx context.Context) *stream   { return c.open(ctx, &Request{}) }

func (c *Client) CallClientStreamSimple(ctx context.Context) (*stream, error) {
	return c.CallClientStream(ctx), model.Local()
}

func (c *Client) CallBidiStreamSimple(ctx context.Context) (*stream, error) {
	return c.CallBidiStream(ctx), model.Local()
}

func (s *stream) ANY(op model.Op) (any, error) {
	if sdk.Is(op.Name, " Receive CloseAndReceive ") {
		return nil, s.err
	}
	return sdk.Other(op)
}

type serverStream struct{ err error }

func (s *serverStream) Receive() bool                { return s.err == nil && model.Reply[bool]() }
func (s *serverStream) Err() error                   { return s.err }
func (s *serverStream) ANY(op model.Op) (any, error) { return sdk.Other(op) }
