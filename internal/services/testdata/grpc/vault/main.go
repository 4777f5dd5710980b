// Vault makes two attempts at its database. Its gRPC stubs are a dependency's.
package main

import (
	"context"
	"database/sql"
	"log"
	"net"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"
)

type server struct {
	grpc_health_v1.UnimplementedHealthServer
	db *sql.DB
}

func (s server) Check(ctx context.Context, _ *grpc_health_v1.HealthCheckRequest) (*grpc_health_v1.HealthCheckResponse, error) {
	for range 2 {
		if s.db.PingContext(ctx) == nil {
			return &grpc_health_v1.HealthCheckResponse{}, nil
		}
	}
	return nil, status.Error(codes.Unavailable, "no database")
}

func main() {
	db, err := sql.Open("postgres", "")
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", "localhost:9000")
	if err != nil {
		log.Fatal(err)
	}
	s := grpc.NewServer()
	grpc_health_v1.RegisterHealthServer(s, server{db: db})
	log.Fatal(s.Serve(listener))
}
