//reslint:package google.golang.org/grpc

// Package grpc has no deadline and one attempt, but for what the interceptors and the
// default service config add. That allows 5 attempts at most, always with jitter.
package grpc

import (
	"context"
	"errors"
	"math/rand"
	"strings"
	"syscall"
	"time"

	"./codes"
	"./status"
	"reslint/model"
)

type (
	UnaryInvoker           func(ctx context.Context, method string, req, reply any, cc *ClientConn, opts ...any) error
	UnaryClientInterceptor func(ctx context.Context, method string, req, reply any, cc *ClientConn, invoker UnaryInvoker, opts ...any) error
)

type ClientConn struct {
	target       string
	interceptors []UnaryClientInterceptor
	config       string
	noRetry      bool
	mostAttempts int
	block        bool
	dialTimeout  time.Duration
	unsure       bool

	WaitsForReady bool // for models: a refused connection holds a call until its deadline
}

// An option that the model does not know is unknown, and changes nothing.
type option func(*ClientConn)

func WithUnaryInterceptor(i UnaryClientInterceptor) option {
	return func(cc *ClientConn) { cc.interceptors = append([]UnaryClientInterceptor{i}, cc.interceptors...) }
}

func WithChainUnaryInterceptor(is ...UnaryClientInterceptor) option {
	return func(cc *ClientConn) { cc.interceptors = append(cc.interceptors, is...) }
}

func WithDefaultServiceConfig(s string) option { return func(cc *ClientConn) { cc.config = s } }
func WithDisableRetry() option                 { return func(cc *ClientConn) { cc.noRetry = true } }
func WithMaxCallAttempts(n int) option         { return func(cc *ClientConn) { cc.mostAttempts = n } }
func WithBlock() option                        { return func(cc *ClientConn) { cc.block = true } }
func WithReturnConnectionError() option        { return WithBlock() }
func WithTimeout(d time.Duration) option       { return func(cc *ClientConn) { cc.dialTimeout = d } }

// ANY covers the other options, and the server.
func ANY(op model.Op) (any, error) {
	if op.Type == "" && strings.HasPrefix(op.Name, "With") {
		return option(func(*ClientConn) {}), nil
	}
	if op.Type == "" && strings.Contains(callOptions, " "+op.Name+" ") {
		model.Escape(op.Args)
		return callOption{}, nil
	}
	if op.Name == "RegisterService" {
		model.Serve(model.As[*ServiceDesc](op.Args[0]).ServiceName, op.Args[1])
		return nil, nil
	}
	if op.Name == "Invoke" {
		return nil, invoke(op.Ctx, model.As[string](op.Args[1]), op.Args[2], op.Args[3], &ClientConn{target: model.Unknown[string](), unsure: true})
	}
	model.Escape(op.Args)
	return nil, model.Local()
}

// An interceptor looks for its own among the options of a call, and must see that these are not.
const callOptions = " StaticMethod WaitForReady Header Trailer Peer MaxCallRecvMsgSize MaxCallSendMsgSize UseCompressor PerRPCCredentials "

type callOption struct{}

type ServiceDesc struct{ ServiceName string }

func NewClient(target string, opts ...any) (*ClientConn, error) {
	cc := &ClientConn{target: target, mostAttempts: 5}
	for _, o := range opts {
		if model.Known(o) {
			model.As[option](o)(cc)
		} else {
			cc.unsure = true
		}
	}
	return cc, model.Local()
}

func Dial(target string, opts ...any) (*ClientConn, error) {
	return DialContext(context.Background(), target, opts...)
}

func DialContext(ctx context.Context, target string, opts ...any) (*ClientConn, error) {
	cc, err := NewClient(target, opts...)
	if cc.block { // no request is sent, so no status comes back
		_, err = model.Send(model.Call{Ctx: model.Limit(ctx, cc.dialTimeout, nil), Protocol: "tcp", Method: "connect", Target: target, Unsure: cc.unsure})
	}
	return cc, err
}

func (cc *ClientConn) Invoke(ctx context.Context, method string, req, reply any, opts ...any) error {
	if !model.Known(cc) {
		cc = &ClientConn{target: model.Unknown[string](), unsure: true}
	}
	return cc.chain(0)(ctx, method, req, reply, cc, opts...)
}

func (cc *ClientConn) chain(i int) UnaryInvoker {
	if !model.Known(cc.interceptors) || i >= len(cc.interceptors) {
		return invoke
	}
	if !model.Known(cc.interceptors[i]) {
		unsure := *cc
		unsure.unsure = true
		return func(ctx context.Context, method string, req, reply any, _ *ClientConn, opts ...any) error {
			return cc.chain(i+1)(ctx, method, req, reply, &unsure, opts...)
		}
	}
	return func(ctx context.Context, method string, req, reply any, conn *ClientConn, opts ...any) error {
		return cc.interceptors[i](ctx, method, req, reply, conn, cc.chain(i+1), opts...)
	}
}

// invoke applies the service config: one deadline, and retries with jitter.
func invoke(ctx context.Context, method string, req, reply any, cc *ClientConn, _ ...any) error {
	var policy string
	if cc.config != "" {
		config := methodConfig(cc.config, method)
		_, timeout := model.JSON(config, "timeout")
		ctx = model.Limit(ctx, time.Duration(timeout), nil)
		policy, _ = model.JSON(config, "retryPolicy")
	}
	if !model.Sure(policy) || policy == "" || cc.noRetry {
		return cc.send(ctx, method, req, reply)
	}
	_, attempts := model.JSON(policy, "maxAttempts")
	_, wait := model.JSON(policy, "initialBackoff")
	_, longest := model.JSON(policy, "maxBackoff")
	_, factor := model.JSON(policy, "backoffMultiplier")
	retried, _ := model.JSON(policy, "retryableStatusCodes")
	for n := 1; ; n++ {
		err := cc.send(ctx, method, req, reply)
		if err == nil || n >= min(int(attempts), cc.mostAttempts) || !strings.Contains(retried, codes.Name(status.Code(err))) {
			return err
		}
		if model.Sleep(ctx, time.Duration(min(wait, longest)*(0.8+0.4*rand.Float64())), false) != nil {
			return err
		}
		wait *= factor
	}
}

// methodConfig returns the first entry that names the method, its service, or all.
func methodConfig(config, method string) string {
	if !model.Sure(config) {
		return config
	}
	for _, i := range []string{"0", "1", "2", "3"} {
		entry, _ := model.JSON(config, "methodConfig."+i)
		for _, j := range []string{"0", "1", "2", "3"} {
			if entry == "" {
				return "{}"
			}
			name, _ := model.JSON(entry, "name."+j)
			if name == "" {
				break
			}
			service, _ := model.JSON(name, "service")
			only, _ := model.JSON(name, "method")
			if service == "" || method == "/"+service+"/"+only || only == "" && strings.HasPrefix(method, "/"+service+"/") {
				return entry
			}
		}
	}
	return "{}"
}

func (cc *ClientConn) send(ctx context.Context, method string, req, reply any) error {
	model.Escape(reply)
	code, err := model.Send(model.Call{Ctx: ctx, Protocol: "grpc", Method: method, Target: cc.target, Body: model.Encode(req), Client: cc, Unsure: cc.unsure})
	if !model.Replaying() {
		return err
	}
	if model.Sure(cc.WaitsForReady) && cc.WaitsForReady && errors.Is(err, syscall.ECONNREFUSED) {
		err = context.DeadlineExceeded
	}
	return model.Told(status.Error(codes.Of(code, err), model.Reply[string]()))
}

func (cc *ClientConn) NewStream(ctx context.Context, _ any, method string, _ ...any) (any, error) {
	code, err := model.Send(model.Call{Ctx: ctx, Protocol: "grpc", Method: method, Target: cc.target, Stream: true})
	if !model.Replaying() {
		return model.Unknown[any](), err
	}
	return model.Reply[any](), model.Told(status.Error(codes.Of(code, err), model.Reply[string]()))
}
