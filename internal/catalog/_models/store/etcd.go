//reslint:package go.etcd.io/etcd/client/v3

// Package etcd has no timeout: DialTimeout does not bound a call, which waits for a connection.
// It makes 100 attempts at a read or a lease, with jitter, after Unavailable, and one at a write.
// Watch and KeepAlive are streams. The attempts of Do, and of calls that administer a cluster,
// are not counted.
package etcd

import (
	"context"
	"math/rand"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"reslint/model"
	"reslint/model/sdk"
)

type Config struct {
	Endpoints          []string
	DialOptions        []any
	MaxUnaryRetries    int
	BackoffWaitBetween time.Duration
}

type Client struct {
	conn     *grpc.ClientConn
	attempts int
	wait     time.Duration
}

func New(config Config) (*Client, error) {
	conn, err := grpc.NewClient("etcd", config.DialOptions...)
	conn.WaitsForReady = true
	return &Client{conn, sdk.Or(config.MaxUnaryRetries, 100), sdk.Or(config.BackoffWaitBetween, 25*time.Millisecond)}, err
}

func NewFromURL() (*Client, error)  { return New(Config{}) }
func NewFromURLs() (*Client, error) { return New(Config{}) }

// A txn gathers its parts until it is committed.
type txn struct {
	client *Client
	ctx    context.Context
}

func (t *txn) ANY(op model.Op) (any, error) {
	if op.Name != "Commit" {
		return t, nil
	}
	return nil, sdk.Conceal(t.client.conn.Invoke(t.ctx, "/etcdserverpb.KV/Txn", nil, nil))
}

var (
	once     = map[string]string{"Put": "KV/Put", "Delete": "KV/DeleteRange", "Compact": "KV/Compact"}
	repeated = map[string]string{
		"Get": "KV/Range", "Grant": "Lease/LeaseGrant", "Revoke": "Lease/LeaseRevoke", "TimeToLive": "Lease/LeaseTimeToLive",
		"Leases": "Lease/LeaseLeases",
	}
)

func (c *Client) ANY(op model.Op) (any, error) {
	switch {
	case !op.HasContext:
		return sdk.Other(op)
	case op.Name == "Txn":
		return &txn{c, op.Ctx}, nil
	case sdk.Is(op.Name, " Watch KeepAlive Snapshot SnapshotWithVersion GetStream "):
		return nil, sdk.Conceal(model.Do(model.Call{Ctx: op.Ctx, Protocol: "grpc", Method: op.Name, Target: "etcd", Stream: true}))
	case sdk.Is(op.Name, " Put Delete Compact "):
		return nil, sdk.Conceal(c.conn.Invoke(op.Ctx, "/etcdserverpb."+once[op.Name], op.Args, nil))
	case sdk.Is(op.Name, " Get Grant Revoke TimeToLive Leases ") && model.Known(c.conn):
		return nil, sdk.Conceal(c.repeat(op.Ctx, "/etcdserverpb."+repeated[op.Name], op.Args))
	}
	return nil, sdk.Unseen("grpc", op)
}

func (c *Client) repeat(ctx context.Context, method string, request any) error {
	for n := 1; ; n++ {
		err := c.conn.Invoke(ctx, method, request, nil)
		if n >= c.attempts || status.Code(err) != codes.Unavailable {
			return err
		}
		if err := model.Sleep(ctx, time.Duration(float64(c.wait)*(0.9+0.2*rand.Float64())), false); err != nil {
			return err
		}
	}
}

// ANY covers the parts of a client, and those that were built out of sight.
func ANY(op model.Op) (any, error) {
	switch {
	case sdk.Is(op.Name, " NewKV NewLease NewWatcher NewCluster NewAuth NewMaintenance "):
		return model.As[*Client](op.Last), nil
	case op.Type != "" && op.HasContext:
		return model.Unknown[*Client]().ANY(op)
	}
	return sdk.Other(op)
}
