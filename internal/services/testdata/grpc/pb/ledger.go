// Package pb has the shape of what protoc-gen-go-grpc writes.
package pb

import (
	"context"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/emptypb"
)

type Empty = emptypb.Empty

type LedgerClient interface {
	Balance(ctx context.Context, in *Empty, opts ...grpc.CallOption) (*Empty, error)
	History(ctx context.Context, in *Empty, opts ...grpc.CallOption) (*Empty, error)
}

type ledgerClient struct{ cc grpc.ClientConnInterface }

func NewLedgerClient(cc grpc.ClientConnInterface) LedgerClient { return &ledgerClient{cc} }

func (c *ledgerClient) Balance(ctx context.Context, in *Empty, opts ...grpc.CallOption) (*Empty, error) {
	out := new(Empty)
	if err := c.cc.Invoke(ctx, "/bank.Ledger/Balance", in, out, opts...); err != nil {
		return nil, err
	}
	return out, nil
}

func (c *ledgerClient) History(ctx context.Context, in *Empty, opts ...grpc.CallOption) (*Empty, error) {
	out := new(Empty)
	if err := c.cc.Invoke(ctx, "/bank.Ledger/History", in, out, opts...); err != nil {
		return nil, err
	}
	return out, nil
}

type LedgerServer interface {
	Balance(context.Context, *Empty) (*Empty, error)
	History(context.Context, *Empty) (*Empty, error)
}

type UnimplementedLedgerServer struct{}

func (UnimplementedLedgerServer) Balance(context.Context, *Empty) (*Empty, error) {
	return nil, status.Error(codes.Unimplemented, "method Balance not implemented")
}

func (UnimplementedLedgerServer) History(context.Context, *Empty) (*Empty, error) {
	return nil, status.Error(codes.Unimplemented, "method History not implemented")
}

func RegisterLedgerServer(s grpc.ServiceRegistrar, srv LedgerServer) {
	s.RegisterService(&Ledger_ServiceDesc, srv)
}

var Ledger_ServiceDesc = grpc.ServiceDesc{ServiceName: "bank.Ledger", HandlerType: (*LedgerServer)(nil)}
