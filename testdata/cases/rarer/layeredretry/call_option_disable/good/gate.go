package gate

import (
	"context"
	"crypto/tls"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v5"
	grpcretry "github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/retry"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
)

type Gate struct{ health healthpb.HealthClient }

func Dial(target string) (*Gate, error) {
	cc, err := grpc.NewClient(target,
		grpc.WithTransportCredentials(credentials.NewTLS(&tls.Config{})),
		grpc.WithUnaryInterceptor(grpcretry.UnaryClientInterceptor(grpcretry.WithMax(4))))
	if err != nil {
		return nil, err
	}
	return &Gate{healthpb.NewHealthClient(cc)}, nil
}

func (g *Gate) status(ctx context.Context, name string, opts ...grpc.CallOption) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	r, err := g.health.Check(ctx, &healthpb.HealthCheckRequest{Service: name}, opts...)
	if err != nil {
		return "", fmt.Errorf("status of %s: %w", name, err)
	}
	return r.Status.String(), nil
}

// Quick serves the dashboard.
func (g *Gate) Quick(ctx context.Context, name string) (string, error) {
	return g.status(ctx, name)
}

// Patient serves deploys, which can afford to wait.
func (g *Gate) Patient(ctx context.Context, name string) (string, error) {
	return backoff.Retry(ctx, func() (string, error) {
		return g.status(ctx, name, grpcretry.Disable())
	}, backoff.WithMaxTries(6))
}
