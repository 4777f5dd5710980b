// Code generated in the manner of protoc-gen-connect-go. DO NOT EDIT.

package shopconnect

import (
	"context"
	"strings"

	"github.com/bufbuild/connect-go"
)

type Order struct{ Item string }

type (
	Request  = connect.Request[Order]
	Response = connect.Response[Order]
)

type OrdersClient struct {
	get, create, add, list *connect.Client[Order, Order]
}

func NewOrdersClient(client connect.HTTPClient, baseURL string, opts ...connect.ClientOption) *OrdersClient {
	baseURL = strings.TrimRight(baseURL, "/")
	return &OrdersClient{
		get:    connect.NewClient[Order, Order](client, baseURL+"/shop.v1.Orders/GetOrder", opts...),
		create: connect.NewClient[Order, Order](client, baseURL+"/shop.v1.Orders/CreateOrder", opts...),
		add: connect.NewClient[Order, Order](client, baseURL+"/shop.v1.Orders/CreateTag",
			connect.WithIdempotency(connect.IdempotencyIdempotent), connect.WithClientOptions(opts...)),
		list: connect.NewClient[Order, Order](client, baseURL+"/shop.v1.Orders/ListOrders", opts...),
	}
}

func (c *OrdersClient) GetOrder(ctx context.Context, req *Request) (*Response, error) {
	return c.get.CallUnary(ctx, req)
}

func (c *OrdersClient) CreateOrder(ctx context.Context, req *Request) (*Response, error) {
	return c.create.CallUnary(ctx, req)
}

func (c *OrdersClient) CreateTag(ctx context.Context, req *Request) (*Response, error) {
	return c.add.CallUnary(ctx, req)
}

func (c *OrdersClient) ListOrders(ctx context.Context, req *Request) (*connect.ServerStreamForClient[Order], error) {
	return c.list.CallServerStream(ctx, req)
}
