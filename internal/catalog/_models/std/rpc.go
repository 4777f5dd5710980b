//reslint:package net/rpc

package rpc

import (
	"context"
	"net"

	"reslint/model"
)

type Client struct {
	address string
	local   bool
	conn    *net.TCPConn
}

// NewClient has whatever deadline its connection has.
func NewClient(conn any) *Client {
	if tcp, ok := conn.(*net.TCPConn); model.Sure(conn) && ok {
		return &Client{conn: tcp}
	}
	return model.Unknown[*Client]()
}

func Dial(network, address string) (*Client, error) {
	c := &Client{address: address, local: network == "unix"}
	return c, c.send("dial", "")
}

func DialHTTP(network, address string) (*Client, error) {
	c := &Client{address: address, local: network == "unix"}
	return c, c.send("rpc", "")
}

func DialHTTPPath(network, address, _ string) (*Client, error) { return DialHTTP(network, address) }

func (c *Client) Call(method string, _, reply any) error {
	model.Escape(reply)
	return c.send("rpc", method)
}

// Go leaves the wait to its caller.
func (c *Client) Go(method string, _, reply any) any {
	model.Escape(reply)
	if !model.Known(c) || !c.local {
		go model.Do(model.Call{Ctx: model.Unknown[context.Context](), Protocol: "rpc", Method: method, Target: c.address, Unsure: true})
	}
	return model.Unknown[any]()
}

func (c *Client) send(protocol, method string) error {
	if model.Known(c) && c.local {
		return model.Local()
	}
	if model.Known(c) && c.conn != nil {
		return c.conn.Command(protocol, method, "", false)
	}
	return model.Do(model.Call{Ctx: context.Background(), Protocol: protocol, Method: method, Target: c.address, Unsure: !model.Known(c)})
}
