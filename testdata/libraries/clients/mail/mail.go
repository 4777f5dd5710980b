package mail

import (
	"context"
	"crypto/tls"
	"net"
	"net/smtp"
	"time"
)

func deliver(c *smtp.Client, to []string, message []byte) error {
	defer c.Quit()
	if err := c.Mail("shop@example.com"); err != nil {
		return err
	}
	for _, address := range to {
		if err := c.Rcpt(address); err != nil {
			continue
		}
	}
	w, err := c.Data()
	if err != nil {
		return err
	}
	if _, err := w.Write(message); err != nil {
		return err
	}
	return w.Close()
}

func Dialed(to []string) error {
	c, err := smtp.Dial("mail.example:25") // want notimeout
	if err != nil {
		return err
	}
	return deliver(c, to, nil)
}

func NoDeadline(to []string) error {
	conn, err := net.DialTimeout("tcp", "mail.example:25", time.Second) // want notimeout
	if err != nil {
		return err
	}
	c, err := smtp.NewClient(conn, "mail.example")
	if err != nil {
		return err
	}
	return deliver(c, to, nil)
}

func Lifted() error {
	conn, err := net.DialTimeout("tcp", "mail.example:25", time.Second) // want notimeout `Noop`
	if err != nil {
		return err
	}
	conn.SetDeadline(time.Now().Add(time.Minute))
	c, err := smtp.NewClient(conn, "mail.example")
	if err != nil {
		return err
	}
	conn.SetDeadline(time.Time{})
	return c.Noop()
}

func Retried(c *smtp.Client) (err error) {
	for range 3 {
		if err = c.Mail("shop@example.com"); err == nil {
			return nil
		}
		time.Sleep(time.Second) // want nojitter
	}
	return err
}

func Deadline(to []string) error {
	conn, err := net.DialTimeout("tcp", "mail.example:25", time.Second)
	if err != nil {
		return err
	}
	conn.SetDeadline(time.Now().Add(time.Minute))
	c, err := smtp.NewClient(conn, "mail.example")
	if err != nil {
		return err
	}
	if err := c.StartTLS(&tls.Config{ServerName: "mail.example"}); err != nil {
		return err
	}
	return deliver(c, to, nil)
}

func Unseen(ctx context.Context, c *smtp.Client, to []string) error { return deliver(c, to, nil) }

func UnseenConn(conn net.Conn, to []string) error {
	c, err := smtp.NewClient(conn, "mail.example")
	if err != nil {
		return err
	}
	return deliver(c, to, nil)
}

func Socket(to []string) error {
	conn, err := net.Dial("unix", "/run/mail.sock")
	if err != nil {
		return err
	}
	c, err := smtp.NewClient(conn, "localhost")
	if err != nil {
		return err
	}
	return deliver(c, to, nil)
}
