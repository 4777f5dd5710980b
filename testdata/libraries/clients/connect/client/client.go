package client

import (
	"context"
	"math/rand"
	"net/http"
	"os"
	"time"

	"example.com/libraries/clients/connect/shopconnect"
	"github.com/bufbuild/connect-go"
)

func order() *shopconnect.Request { return connect.NewRequest(&shopconnect.Order{Item: "hat"}) }

func sign(token string) connect.UnaryInterceptorFunc {
	return func(next connect.UnaryFunc) connect.UnaryFunc {
		return func(ctx context.Context, req connect.AnyRequest) (connect.AnyResponse, error) {
			req.Header().Set("Authorization", token)
			return next(ctx, req)
		}
	}
}

func Signed() error {
	c := shopconnect.NewOrdersClient(&http.Client{}, os.Getenv("SHOP"), connect.WithInterceptors(sign("token")))
	_, err := c.GetOrder(context.Background(), order()) // want notimeout
	return err
}

func UnknownInterceptor(i connect.Interceptor) error {
	c := shopconnect.NewOrdersClient(&http.Client{}, os.Getenv("SHOP"), connect.WithInterceptors(i))
	_, err := c.GetOrder(context.Background(), order())
	return err
}

func UnknownOptions(opts ...connect.ClientOption) error {
	_, err := shopconnect.NewOrdersClient(&http.Client{}, os.Getenv("SHOP"), opts...).GetOrder(context.Background(), order())
	return err
}

func Stream() error {
	_, err := shopconnect.NewOrdersClient(&http.Client{}, os.Getenv("SHOP")).ListOrders(context.Background(), order())
	return err
}

func bounded() *shopconnect.OrdersClient {
	return shopconnect.NewOrdersClient(&http.Client{Timeout: time.Second}, os.Getenv("SHOP"))
}

func pause() { time.Sleep(time.Duration(rand.Int63n(int64(time.Second)))) }

func Read() (err error) {
	for range 3 {
		if _, err = bounded().GetOrder(context.Background(), order()); connect.CodeOf(err) != connect.CodeUnavailable {
			break
		}
		pause()
	}
	return err
}

func Create() (err error) {
	for range 3 { // want nonidempotentretry?
		if _, err = bounded().CreateOrder(context.Background(), order()); connect.CodeOf(err) != connect.CodeUnavailable {
			break
		}
		pause()
	}
	return err
}

func DeclaredIdempotent() (err error) {
	for range 3 {
		if _, err = bounded().CreateTag(context.Background(), order()); connect.CodeOf(err) != connect.CodeUnavailable {
			break
		}
		pause()
	}
	return err
}
