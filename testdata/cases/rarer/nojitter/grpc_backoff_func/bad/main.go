package main

import (
	"context"
	"crypto/tls"
	"fmt"
	"log"
	"time"

	grpcretry "github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/retry"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
)

type dialer struct {
	target string
	unary  []grpc.UnaryClientInterceptor
}

func (d *dialer) retrying(n uint, wait grpcretry.BackoffFunc) *dialer {
	d.unary = append(d.unary, grpcretry.UnaryClientInterceptor(grpcretry.WithMax(n), grpcretry.WithBackoff(wait)))
	return d
}

func (d *dialer) dial() (*grpc.ClientConn, error) {
	return grpc.NewClient(d.target,
		grpc.WithTransportCredentials(credentials.NewTLS(&tls.Config{})),
		grpc.WithChainUnaryInterceptor(d.unary...))
}

func quadratic(unit time.Duration) grpcretry.BackoffFunc {
	return func(_ context.Context, attempt uint) time.Duration {
		n := float64(attempt * attempt)
		return time.Duration(n * float64(unit))
	}
}

func main() {
	d := &dialer{target: "search.example:443"}
	cc, err := d.retrying(4, quadratic(100*time.Millisecond)).dial()
	if err != nil {
		log.Fatal(err)
	}
	defer cc.Close()
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	fmt.Println(healthpb.NewHealthClient(cc).Check(ctx, &healthpb.HealthCheckRequest{}))
}
