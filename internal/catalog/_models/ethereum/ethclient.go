//reslint:package github.com/ethereum/go-ethereum/ethclient

// Package ethclient sends each call with its rpc client, as do the contract bindings on
// top of it. A subscription is a stream, and a loop that awaits a receipt is a poll.
package ethclient

import (
	"context"

	"github.com/ethereum/go-ethereum/rpc"
	"reslint/model"
	"reslint/model/sdk"
)

type Client struct{ c *rpc.Client }

func Dial(url string) (*Client, error) { return DialContext(context.Background(), url) }

func DialContext(ctx context.Context, url string) (*Client, error) {
	c, err := rpc.DialContext(ctx, url)
	return NewClient(c), err
}

func NewClient(c *rpc.Client) *Client { return &Client{c} }

func (c *Client) Client() *rpc.Client { return c.c }

// Package bind asks whether its backend has these, and ANY does not answer that.
func (c *Client) PendingCallContract(ctx context.Context, msg any) ([]byte, error) {
	return c.read(ctx, "PendingCallContract", msg)
}

func (c *Client) PendingCodeAt(ctx context.Context, account any) ([]byte, error) {
	return c.read(ctx, "PendingCodeAt", account)
}

func (c *Client) CallContractAtHash(ctx context.Context, msg, block any) ([]byte, error) {
	return c.read(ctx, "CallContractAtHash", msg, block)
}

func (c *Client) CodeAtHash(ctx context.Context, account, block any) ([]byte, error) {
	return c.read(ctx, "CodeAtHash", account, block)
}

func (c *Client) read(ctx context.Context, name string, args ...any) ([]byte, error) {
	return model.Reply[[]byte](), c.c.Send(ctx, model.Op{Name: name, Args: args})
}

func (c *Client) ANY(op model.Op) (any, error) {
	if !op.HasContext || !op.Fails || op.Name == "TransactionSender" { // which a fetched transaction has cached
		return sdk.Other(op)
	}
	err := c.c.Send(op.Ctx, op)
	if model.Replaying() && err == nil && sdk.Is(op.Name, " TransactionReceipt TransactionByHash ") {
		return nil, model.Reply[error]() // a healthy server's "not yet" is ethereum.NotFound
	}
	return nil, err
}
