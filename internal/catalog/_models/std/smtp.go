//reslint:package net/smtp

package smtp

import (
	"context"
	"net"

	"reslint/model"
)

type Client struct{ conn net.Conn }

func SendMail(address string, _ any, _ string, _ []string, _ []byte) error {
	return model.Do(model.Call{Ctx: context.Background(), Protocol: "smtp", Method: "MAIL", Target: address})
}

func Dial(address string) (*Client, error) {
	return &Client{}, model.Do(model.Call{Ctx: context.Background(), Protocol: "smtp", Target: address})
}

// NewClient waits for the server's greeting.
func NewClient(conn net.Conn, _ string) (*Client, error) {
	if tcp, ok := conn.(*net.TCPConn); ok && model.Known(conn) {
		return &Client{conn}, tcp.Await("smtp", "")
	}
	return &Client{conn}, model.Local()
}
