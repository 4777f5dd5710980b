//reslint:package crypto/tls

package tls

import (
	"context"
	"net"
	"time"

	"reslint/model"
)

type Config struct{}

func Dial(network, address string, config *Config) (*Conn, error) {
	return DialWithDialer(&net.Dialer{}, network, address, config)
}

func DialWithDialer(d *net.Dialer, _, address string, _ *Config) (*Conn, error) {
	return dial(context.Background(), d, address)
}

type Dialer struct{ NetDialer *net.Dialer }

func (d *Dialer) Dial(network, address string) (any, error) {
	return d.DialContext(context.Background(), network, address)
}

func (d *Dialer) DialContext(ctx context.Context, _, address string) (any, error) {
	if model.Known(d.NetDialer) && d.NetDialer == nil {
		return dial(ctx, &net.Dialer{}, address)
	}
	return dial(ctx, d.NetDialer, address)
}

// The dialer's timeout and deadline cover the handshake too.
func dial(ctx context.Context, d *net.Dialer, address string) (*Conn, error) {
	_, err := model.Send(model.Call{Ctx: d.Bound(ctx), Protocol: "tls", Target: address})
	return &Conn{net.Connected(address)}, err
}

// Conn waits as the connection under it does.
type Conn struct{ tcp *net.TCPConn }

func (c *Conn) Read(p []byte) (int, error)        { return c.tcp.Read(p) }
func (c *Conn) Write(p []byte) (int, error)       { return c.tcp.Write(p) }
func (c *Conn) SetDeadline(t time.Time) error     { return c.tcp.SetDeadline(t) }
func (c *Conn) SetReadDeadline(t time.Time) error { return c.tcp.SetDeadline(t) }
func (c *Conn) Reply() error                      { return c.tcp.Reply() }
