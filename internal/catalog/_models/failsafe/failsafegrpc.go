//reslint:package github.com/failsafe-go/failsafe-go/failsafegrpc

// Package failsafegrpc runs unary calls inside policies. Its retry policy takes
// Unavailable, DeadlineExceeded and ResourceExhausted.
package failsafegrpc

import (
	"context"

	failsafe ".."
	"../retrypolicy"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"reslint/model"
)

func NewRetryPolicyBuilder() *retrypolicy.Policy {
	p := retrypolicy.NewBuilder()
	p.ANY(model.Op{Name: "HandleIf", Last: func(_ any, err error) bool {
		code := status.Code(err)
		return code == codes.Unavailable || code == codes.DeadlineExceeded || code == codes.ResourceExhausted
	}})
	return p
}

func RetryPolicyBuilder() *retrypolicy.Policy { return NewRetryPolicyBuilder() }

func NewUnaryClientInterceptor(policies ...failsafe.Applier) grpc.UnaryClientInterceptor {
	return NewUnaryClientInterceptorWithExecutor(failsafe.With(policies...))
}

func NewUnaryClientInterceptorWithExecutor(runner *failsafe.Runner) grpc.UnaryClientInterceptor {
	return func(ctx context.Context, method string, req, reply any, cc *grpc.ClientConn, invoke grpc.UnaryInvoker, opts ...any) error {
		return runner.Within(ctx).RunWithExecution(func(a *failsafe.Attempt) error { return invoke(a.Ctx, method, req, reply, cc, opts...) })
	}
}
