//reslint:package net/rpc

package rpc

import (
	"context"

	"reslint/model"
)

type Client struct {
	address string
	local   bool
}

func Dial(network, address string) (*Client, error) {
	c := &Client{address, network == "unix"}
	return c, c.send("dial", "")
}

func DialHTTP(network, address string) (*Client, error) {
	c := &Client{address, network == "unix"}
	return c, c.send("rpc", "")
}

func DialHTTPPath(network, address, _ string) (*Client, error) { return DialHTTP(network, address) }

func (c *Client) Call(method string, _, reply any) error {
	model.Escape(reply)
	return c.send("rpc", method)
}

func (c *Client) send(protocol, method string) error {
	if model.Known(c) && c.local {
		return model.Local()
	}
	// A client made from a connection has whatever deadline that has.
	return model.Do(model.Call{Ctx: context.Background(), Protocol: protocol, Method: method, Target: c.address, Unsure: !model.Known(c)})
}
