package setups

import (
	"net"
	"net/smtp"
	"time"
)

func SilentSMTP(url string) error {
	c, err := smtp.Dial(address(url))
	if err != nil {
		return err
	}
	return c.Noop()
}

// greeted has a deadline for the greeting, and another for what follows.
func greeted(url string, then time.Time) (*smtp.Client, error) {
	conn, err := net.DialTimeout("tcp", address(url), time.Second)
	if err != nil {
		return nil, err
	}
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	c, err := smtp.NewClient(conn, "localhost")
	_ = conn.SetDeadline(then)
	return c, err
}

func SilentSMTPDeadline(url string) error {
	c, err := greeted(url, time.Now().Add(brief))
	if err != nil {
		return err
	}
	return c.Mail("a@example.com")
}

func SilentSMTPDeadlineLifted(url string) error {
	c, err := greeted(url, time.Time{})
	if err != nil {
		return err
	}
	return c.Mail("a@example.com")
}

func SilentSMTPDataDeadlineLifted(url string) error {
	conn, err := net.DialTimeout("tcp", address(url), time.Second)
	if err != nil {
		return err
	}
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	c, err := smtp.NewClient(conn, "localhost")
	if err != nil {
		return err
	}
	w, err := c.Data()
	if err != nil {
		return err
	}
	_ = conn.SetDeadline(time.Time{})
	return w.Close()
}
