package setups

import (
	"context"
	"errors"
	"net/http"

	"connectrpc.com/connect"
	"github.com/hashicorp/go-retryablehttp"
	"google.golang.org/protobuf/types/known/emptypb"
)

const procedure = "/shop.v1.Orders/GetOrder"

func orders(client connect.HTTPClient, url string, opts ...connect.ClientOption) *connect.Client[emptypb.Empty, emptypb.Empty] {
	return connect.NewClient[emptypb.Empty, emptypb.Empty](client, url+procedure, connect.WithProtoJSON(), connect.WithClientOptions(opts...))
}

func getOrder(ctx context.Context, client connect.HTTPClient, url string, opts ...connect.ClientOption) error {
	_, err := orders(client, url, opts...).CallUnary(ctx, connect.NewRequest(&emptypb.Empty{}))
	return err
}

func LoopOverConnect(url string) error {
	return twice(func() error { return getOrder(context.Background(), &http.Client{}, url) })
}

func ConnectCodeOf(url string) (err error) {
	for range 3 {
		if err = getOrder(context.Background(), &http.Client{}, url); connect.CodeOf(err) != connect.CodeUnavailable {
			break
		}
	}
	return err
}

func ConnectErrorAs(url string) (err error) {
	for range 3 {
		err = getOrder(context.Background(), &http.Client{}, url)
		var coded *connect.Error
		if !errors.As(err, &coded) || coded.Code() == connect.CodeInvalidArgument || coded.Code() == connect.CodeNotFound {
			break
		}
	}
	return err
}

type resender struct{ connect.Interceptor }

func (resender) WrapUnary(next connect.UnaryFunc) connect.UnaryFunc {
	return func(ctx context.Context, req connect.AnyRequest) (connect.AnyResponse, error) {
		for n := 1; ; n++ {
			resp, err := next(ctx, req)
			if n == 3 || !req.Spec().IsClient || connect.CodeOf(err) != connect.CodeResourceExhausted {
				return resp, err
			}
		}
	}
}

func ConnectInterceptor(url string) error {
	return getOrder(context.Background(), &http.Client{}, url, connect.WithInterceptors(resender{}))
}

func ConnectOverRetryablehttp(url string) error {
	inner := retryablehttp.NewClient()
	inner.RetryMax, inner.RetryWaitMin, inner.RetryWaitMax, inner.Logger = 2, tiny, tiny, nil
	return getOrder(context.Background(), inner.StandardClient(), url)
}

func LoopOverConnectStream(url string) error {
	return twice(func() error {
		stream, err := orders(&http.Client{}, url).CallServerStream(context.Background(), connect.NewRequest(&emptypb.Empty{}))
		if err != nil {
			return err
		}
		for stream.Receive() {
		}
		return stream.Err()
	})
}

func LoopOverConnectStreamUnread(url string) error {
	return twice(func() error {
		_, err := orders(&http.Client{}, url).CallServerStream(context.Background(), connect.NewRequest(&emptypb.Empty{}))
		return err
	})
}

func SilentConnect(url string) error { return getOrder(context.Background(), http.DefaultClient, url) }

func SilentConnectClientTimeout(url string) error {
	return getOrder(context.Background(), &http.Client{Timeout: brief}, url)
}

func SilentConnectDeadline(url string) error {
	ctx, cancel := context.WithTimeout(context.Background(), brief)
	defer cancel()
	return getOrder(ctx, &http.Client{}, url)
}

func SilentConnectInterceptor(url string) error {
	limit := connect.UnaryInterceptorFunc(func(next connect.UnaryFunc) connect.UnaryFunc {
		return func(ctx context.Context, req connect.AnyRequest) (connect.AnyResponse, error) {
			ctx, cancel := context.WithTimeout(ctx, brief)
			defer cancel()
			return next(ctx, req)
		}
	})
	return getOrder(context.Background(), &http.Client{}, url, connect.WithInterceptors(limit))
}
