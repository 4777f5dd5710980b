//reslint:package net

package net

import (
	"context"
	"strings"
	"time"

	"reslint/model"
)

type Error interface {
	error
	Timeout() bool
	Temporary() bool
}

type OpError struct {
	Op, Net string
	Err     error
}

func (e *OpError) Error() string   { return e.Op + " tcp: " + e.Err.Error() }
func (e *OpError) Unwrap() error   { return e.Err }
func (e *OpError) Temporary() bool { return e.Timeout() }

func (e *OpError) Timeout() bool {
	model.Examine()
	t, ok := e.Err.(interface{ Timeout() bool })
	return ok && t.Timeout()
}

func JoinHostPort(host, port string) string { return host + ":" + port }

type Dialer struct {
	Timeout  time.Duration
	Deadline time.Time
}

func Dial(network, address string) (Conn, error) {
	return (*Dialer).dial(nil, context.Background(), network, address, 0)
}

func DialTimeout(network, address string, d time.Duration) (Conn, error) {
	return (*Dialer).dial(nil, context.Background(), network, address, d)
}

type TCPAddr struct{}

func DialTCP(network string, _, _ *TCPAddr) (*TCPConn, error) {
	conn, err := Dial(network, model.Unknown[string]())
	if err != nil {
		return nil, err
	}
	return conn.(*TCPConn), nil
}

func (d *Dialer) Dial(network, address string) (Conn, error) {
	return d.DialContext(context.Background(), network, address)
}

func (d *Dialer) DialContext(ctx context.Context, network, address string) (Conn, error) {
	return d.dial(ctx, network, address, d.Timeout+time.Duration(d.Deadline))
}

func (d *Dialer) dial(ctx context.Context, network, address string, limit time.Duration) (Conn, error) {
	c := &TCPConn{address: address, local: model.Known(network) && strings.HasPrefix(network, "unix")}
	if c.local || model.Known(network) && strings.HasPrefix(network, "udp") {
		return c, model.Local() // nothing goes over the network yet
	}
	if err := send(model.Call{Ctx: model.Limit(ctx, limit, d), Protocol: "dial", Target: address}); err != nil {
		return nil, err
	}
	return c, nil
}

type Conn interface {
	Read([]byte) (int, error)
	Write([]byte) (int, error)
	SetDeadline(time.Time) error
}

type TCPConn struct {
	address string
	asked   bool
	local   bool
	limit   time.Duration
}

func (c *TCPConn) Write([]byte) (int, error) {
	c.asked = true
	return model.Unknown[int](), model.Local()
}

// Read is the wait for a reply if it follows a write, on a connection made for that.
func (c *TCPConn) Read([]byte) (int, error) { return model.Unknown[int](), c.Await("tcp", "read") }

// Await waits for the peer, for the models of protocols over a connection.
func (c *TCPConn) Await(protocol, method string) error {
	if c.local {
		return model.Local()
	}
	return send(model.Call{Ctx: model.Limit(context.Background(), c.limit, c), Protocol: protocol, Method: method, Target: c.address, Stream: method == "read" && (!c.asked || model.Lasting(c))})
}

func (c *TCPConn) SetReadDeadline(t time.Time) error { return c.SetDeadline(t) }

func (c *TCPConn) SetDeadline(t time.Time) error {
	c.limit = 0
	if !t.IsZero() {
		c.limit = time.Until(t)
	}
	return model.Local()
}

// send has no status to give.
func send(c model.Call) error {
	_, err := model.Send(c)
	return err
}
