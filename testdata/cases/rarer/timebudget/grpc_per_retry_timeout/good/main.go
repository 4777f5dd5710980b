package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"time"

	grpcretry "github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/retry"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
)

const (
	probeBudget = 2 * time.Second
	perAttempt  = 500 * time.Millisecond
)

type prober struct{ client healthpb.HealthClient }

func dial(target string) (*prober, error) {
	retrying := grpcretry.UnaryClientInterceptor(
		grpcretry.WithMax(3),
		grpcretry.WithPerRetryTimeout(perAttempt),
		grpcretry.WithCodes(codes.Unavailable),
	)
	cc, err := grpc.NewClient(target, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithUnaryInterceptor(retrying))
	if err != nil {
		return nil, err
	}
	return &prober{client: healthpb.NewHealthClient(cc)}, nil
}

func (p *prober) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), probeBudget)
	defer cancel()
	resp, err := p.client.Check(ctx, &healthpb.HealthCheckRequest{})
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, resp.GetStatus())
}

func main() {
	p, err := dial("billing.example:443")
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(http.ListenAndServe(":8081", p))
}
