package setups

import (
	"context"

	"github.com/failsafe-go/failsafe-go/failsafegrpc"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/retry"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/timeout"
	"github.com/redis/go-redis/v9"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/types/known/emptypb"
)

const serviceConfig = `{"methodConfig": [{"name": [{"service": "shop.Stock"}], "retryPolicy": {
	"maxAttempts": 9, "initialBackoff": "0.001s", "maxBackoff": "0.001s", "backoffMultiplier": 1,
	"retryableStatusCodes": ["UNAVAILABLE", "INTERNAL"]}}]}`

func invoke(url string, opts ...grpc.DialOption) error {
	conn, err := grpc.NewClient(address(url), append(opts, grpc.WithTransportCredentials(insecure.NewCredentials()))...)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	return conn.Invoke(context.Background(), "/shop.Stock/Get", &emptypb.Empty{}, &emptypb.Empty{})
}

func GRPCServiceConfig(url string) error {
	return invoke(url, grpc.WithDefaultServiceConfig(serviceConfig))
}

func GRPCInterceptorOff(url string) error {
	return invoke(url, grpc.WithUnaryInterceptor(retry.UnaryClientInterceptor()))
}

func GRPCInterceptorOverServiceConfig(url string) error {
	interceptor := retry.UnaryClientInterceptor(retry.WithMax(3), retry.WithBackoff(retry.BackoffLinear(tiny)))
	return invoke(url, grpc.WithUnaryInterceptor(interceptor), grpc.WithDefaultServiceConfig(serviceConfig))
}

func GRPCFailsafe(url string) error {
	return invoke(url, grpc.WithUnaryInterceptor(failsafegrpc.NewUnaryClientInterceptor(failsafegrpc.NewRetryPolicyBuilder[any]().Build())))
}

func SilentGRPC(url string) error { return invoke(url) }

func SilentGRPCInterceptor(url string) error {
	return invoke(url, grpc.WithUnaryInterceptor(timeout.UnaryClientInterceptor(brief)))
}

func Redis(url string) error {
	return redis.NewClient(&redis.Options{Addr: address(url)}).Incr(context.Background(), "n").Err()
}

func LoopOverRedisWithoutRetries(url string) error {
	c := redis.NewClient(&redis.Options{Addr: address(url), MaxRetries: -1})
	return twice(func() error {
		_, err := c.Incr(context.Background(), "n").Result()
		return err
	})
}

func SilentRedisTimeout(url string) error {
	return redis.NewClient(&redis.Options{Addr: address(url), ReadTimeout: brief}).Incr(context.Background(), "n").Err()
}

func SilentRedisTimeoutOff(url string) error {
	return redis.NewClient(&redis.Options{Addr: address(url), ReadTimeout: -1}).Incr(context.Background(), "n").Err()
}
