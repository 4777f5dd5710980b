// Ledger makes five attempts at each call to the vault.
package main

import (
	"context"
	"log"
	"net"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"example.com/bank/pb"
)

type server struct {
	pb.UnimplementedLedgerServer
	vault grpc_health_v1.HealthClient
}

func (s *server) ask(ctx context.Context) (err error) {
	for range 5 {
		if _, err = s.vault.Check(ctx, &grpc_health_v1.HealthCheckRequest{}); err == nil {
			break
		}
	}
	return err
}

// Balance passes the vault's code on, and so the front retries it.
func (s *server) Balance(ctx context.Context, in *pb.Empty) (*pb.Empty, error) {
	if err := s.ask(ctx); err != nil {
		return nil, err
	}
	return in, nil
}

// History answers with a code that the front does not retry.
func (s *server) History(ctx context.Context, in *pb.Empty) (*pb.Empty, error) {
	if err := s.ask(ctx); err != nil {
		return nil, status.Errorf(codes.Internal, "vault: %v", err)
	}
	return in, nil
}

func main() {
	conn, err := grpc.NewClient("vault:9000")
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", "localhost:9000")
	if err != nil {
		log.Fatal(err)
	}
	s := grpc.NewServer()
	pb.RegisterLedgerServer(s, &server{vault: grpc_health_v1.NewHealthClient(conn)})
	log.Fatal(s.Serve(listener))
}
