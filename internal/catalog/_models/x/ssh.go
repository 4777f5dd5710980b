//reslint:package golang.org/x/crypto/ssh

// Package ssh has a Timeout that ends the TCP dial only. The handshake has no bound
// but a deadline on the connection that NewClientConn is given. Sessions are not judged.
package ssh

import (
	"context"
	"net"
	"time"

	"reslint/model"
)

type ClientConfig struct{ Timeout time.Duration }

func Dial(network, address string, config *ClientConfig) (any, error) {
	model.Escape(config)
	if _, err := net.DialTimeout(network, address, config.Timeout); err != nil {
		return nil, err
	}
	return model.Unknown[any](), handshake(context.Background(), address, model.Sure(network) && network == "unix")
}

func NewClientConn(conn net.Conn, address string, config *ClientConfig) (c, channels, requests any, err error) {
	model.Escape(config)
	if tcp, ok := conn.(*net.TCPConn); model.Sure(conn) && ok {
		err = tcp.Handshake("ssh")
	} else {
		err = handshake(model.Unknown[context.Context](), address, true)
	}
	return model.Unknown[any](), model.Unknown[any](), model.Unknown[any](), err
}

func handshake(ctx context.Context, address string, unsure bool) error {
	_, err := model.Send(model.Call{Ctx: ctx, Protocol: "ssh", Method: "handshake", Target: address, Unsure: unsure})
	return err
}
