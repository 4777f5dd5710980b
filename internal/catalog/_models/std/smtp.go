//reslint:package net/smtp

package smtp

import (
	"context"
	"net"

	"reslint/model"
)

type Client struct {
	address string
	conn    *net.TCPConn // nil unless it is in sight
	timed   bool         // the greeting had a deadline; if not, that is the one fault
}

func SendMail(address string, _ any, _ string, _ []string, _ []byte) error {
	return model.Do(model.Call{Ctx: context.Background(), Protocol: "smtp", Method: "MAIL", Target: address})
}

func Dial(address string) (*Client, error) {
	return &Client{address: address}, model.Do(model.Call{Ctx: context.Background(), Protocol: "smtp", Target: address})
}

// NewClient waits for the server's greeting.
func NewClient(conn net.Conn, _ string) (*Client, error) {
	if tcp, ok := conn.(*net.TCPConn); ok && model.Known(conn) {
		return &Client{conn: tcp, timed: tcp.Timed()}, tcp.Await("smtp", "")
	}
	return &Client{address: model.Unknown[string]()}, model.Local()
}

func (c *Client) Hello(name string) error  { return c.await("EHLO", name) }
func (c *Client) StartTLS() error          { return c.await("STARTTLS", nil) }
func (c *Client) Verify(addr string) error { return c.await("VRFY", addr) }
func (c *Client) Mail(from string) error   { return c.await("MAIL", from) }
func (c *Client) Rcpt(to string) error     { return c.await("RCPT", to) }
func (c *Client) Reset() error             { return c.await("RSET", nil) }
func (c *Client) Noop() error              { return c.await("NOOP", nil) }
func (c *Client) Quit() error              { return c.await("QUIT", nil) }

func (c *Client) Auth(auth any) error {
	model.Escape(auth)
	return c.await("AUTH", auth)
}

func (c *Client) Data() (any, error) { return &dataCloser{c}, c.await("DATA", nil) }

type dataCloser struct{ c *Client }

func (*dataCloser) Write([]byte) (int, error) { return model.Unknown[int](), model.Local() }

// Close waits for the server to accept the message.
func (d *dataCloser) Close() error { return d.c.await("DATA", nil) }

func (c *Client) await(command string, arg any) error {
	query := "?" + model.Mix("", arg)
	if model.Known(c.conn) && c.conn != nil {
		return c.conn.Command("smtp", command, query, !model.Sure(c.timed) || !c.timed)
	}
	_, err := model.Send(model.Call{Ctx: model.Unknown[context.Context](), Protocol: "smtp", Method: command, Target: c.address + query, Unsure: true})
	return err
}
